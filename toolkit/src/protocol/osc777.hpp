#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ttywire/protocol/decoder.hpp"

/// The frame that plain notifications and cli-agent events share: `ESC ] 777;notify;TITLE;BODY BEL`.
namespace ttywire::osc777 {

inline constexpr std::string_view introducer = "\x1b]777;notify;";
/// Bytes besides the title and the body.
inline constexpr std::size_t overhead = introducer.size() + 2;

[[nodiscard]] inline std::string frame(std::string_view title, std::string_view body) {
  std::string sequence;
  sequence.reserve(overhead + title.size() + body.size());
  sequence.append(introducer).append(title).append(1, ';').append(body).append(1, '\a');
  return sequence;
}

/// Tells the listener what one OSC 777 means.
void read(const vt::Osc& osc, Listener& listener);

}  // namespace ttywire::osc777
