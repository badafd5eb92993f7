#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "ttywire/vt/events.hpp"

/// Two readers of what lies between an introducer and its final byte: a quick one and a complete one.
namespace ttywire::vt::detail {

[[nodiscard]] constexpr bool is_intermediate(char byte) noexcept { return byte >= ' ' && byte <= '/'; }
[[nodiscard]] constexpr bool is_digit(char byte) noexcept { return byte >= '0' && byte <= '9'; }
[[nodiscard]] constexpr bool is_prefix(char byte) noexcept { return byte >= '<' && byte <= '?'; }
[[nodiscard]] constexpr bool is_final(char byte) noexcept { return byte >= '@' && byte <= '~'; }

[[nodiscard]] constexpr std::uint16_t with_digit(std::uint16_t value, char digit) noexcept {
  const unsigned grown = (value * 10U) + static_cast<unsigned>(digit - '0');
  return static_cast<std::uint16_t>(grown < UINT16_MAX ? grown : UINT16_MAX);
}

/// Reads the usual CSI, which ends well within the chunk and has neither intermediates, long numbers nor anything
/// amiss. `at` is the index of its ESC. Returns the index of its final byte, or 0 for any other sequence.
[[nodiscard, gnu::always_inline]] inline std::size_t read_plain_csi(std::string_view chunk, std::size_t at,
                                                                    char& prefix, Parameters& parameters) noexcept {
  constexpr std::size_t max_digits = 4;  // So few cannot overflow, and need one check of the bounds between them.
  if (at + 3 + max_digits >= chunk.size() || chunk[at + 1] != '[') return 0;
  at += 2;
  if (!is_digit(chunk[at])) {
    if (is_prefix(chunk[at])) prefix = chunk[at++];
    if (is_final(chunk[at])) {
      parameters.count = parameters.sub_mask = 0;
      return at;
    }
  }
  parameters.sub_mask = 0;
  for (std::uint32_t count = 1;; ++count) {
    unsigned value = 0;
#pragma GCC unroll 4
    for (std::size_t digits = 0; digits < max_digits; ++digits, ++at) {
      const unsigned digit = static_cast<unsigned char>(chunk[at]) - unsigned{'0'};
      if (digit > 9) break;
      value = (value * 10) + digit;
    }
    const char byte = chunk[at];
    parameters.values[count - 1] = static_cast<std::uint16_t>(value);
    if (is_final(byte)) {
      parameters.count = count;
      return at;
    }
    if (count == Parameters::capacity || ++at + max_digits >= chunk.size()) return 0;
    if (byte == ';') continue;
    if (byte != ':') return 0;
    parameters.sub_mask |= 1U << count;
  }
}

/// Collects any header a byte at a time, in constant space.
class Header {
 public:
  static constexpr std::size_t max_intermediates = 4;

  /// Takes a byte from 0x20 to 0x3F. Returns the reason if the sequence can no longer be delivered.
  [[nodiscard]] std::optional<DropReason> add(char byte) noexcept;

  [[nodiscard]] char prefix() const noexcept { return prefix_; }
  [[nodiscard]] const Parameters& parameters() const noexcept { return parameters_; }
  [[nodiscard]] std::string_view intermediates() const noexcept { return {intermediates_.data(), intermediate_count_}; }

 private:
  char prefix_ = 0;
  Parameters parameters_;
  std::array<char, max_intermediates> intermediates_{};
  std::size_t intermediate_count_ = 0;
};

}  // namespace ttywire::vt::detail
