#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ttywire/vt/parser.hpp"

namespace ttywire::vt::testing {

/// One event as a line of text, such as `csi ?1;2:3 h`.
struct Entry {
  std::string line;
  ByteRange where;

  bool operator==(const Entry&) const = default;
};

/// A sink that writes everything down, and joins adjacent text.
class Transcript {
 public:
  void on_text(const Text& text);
  void on_control(const Control& control);
  void on_esc(const Esc& esc);
  void on_csi(const Csi& csi);
  void on_osc(const Osc& osc);
  void on_dcs(const Dcs& dcs);
  void on_string(const OpaqueString& string);
  void on_passthrough(const Passthrough& passthrough);
  void on_drop(const Drop& drop);

  std::vector<Entry> entries;
  std::vector<std::string> runs;  ///< The text as it was cut.
};

/// Feeds `input` in chunks whose sizes cycle through `sizes`, and finishes. Each chunk is a buffer of its own that is
/// overwritten once fed, so a view that outlives it shows.
Transcript transcribe(std::string_view input, const std::vector<std::size_t>& sizes = {std::string_view::npos},
                      ParserOptions options = {});

/// The lines, joined by " | ".
std::string lines(const Transcript& transcript);
/// The same, each with its range.
std::string placed_lines(const Transcript& transcript);

}  // namespace ttywire::vt::testing
