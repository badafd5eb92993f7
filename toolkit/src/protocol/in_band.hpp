#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ttywire/protocol/decoder.hpp"

namespace ttywire::shell {

/// Collects `LENGTH;HEX`, which is sent as ordinary text between two OSC 9277 markers.
class InBandReader {
 public:
  /// The text between the markers.
  static constexpr std::size_t max_bytes = std::size_t{8} << 20U;

  explicit InBandReader(Listener& listener) noexcept : listener_(&listener) {}

  [[nodiscard]] bool is_open() const noexcept { return capture_.has_value(); }
  void read_marker(const vt::Osc& osc);
  /// Returns the part of `text` that is not in-band output.
  [[nodiscard]] std::string_view take(const vt::Text& text);
  /// Reports an open capture, and forgets it.
  void abandon();

 private:
  struct Capture {
    ByteRange where;
    std::size_t size = 0;
    std::optional<std::size_t> length;  ///< As far as it has been read.
    bool in_digits = false;             ///< The `;` has been read.
    std::string digits;

    /// False, and nothing changes, if `byte` cannot come next.
    [[nodiscard]] bool accept(char byte);
  };

  void close();
  void fail(const Diagnostic& diagnostic);

  Listener* listener_;
  std::optional<Capture> capture_;
};

}  // namespace ttywire::shell
