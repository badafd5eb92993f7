#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace ttywire {

/// A desktop notification for a person to read.
struct Notification {
  std::string title;  ///< Empty if it has none.
  std::string body;

  bool operator==(const Notification&) const = default;
};

/// A plain OSC 777 sequence. Controls become spaces, as does a `;` in the title, and the text is cut to fit
/// `max_bytes`. Empty if no body is left, since receivers ignore such a notification.
/// The cli-agent title is left out, so that text can never pass for an event.
[[nodiscard]] std::string encode_osc777(const Notification& notification, std::size_t max_bytes = SIZE_MAX);

}  // namespace ttywire
