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
[[nodiscard]] constexpr bool is_separator(char byte) noexcept { return byte == ':' || byte == ';'; }
[[nodiscard]] constexpr bool is_prefix(char byte) noexcept { return byte >= '<' && byte <= '?'; }
[[nodiscard]] constexpr bool is_final(char byte) noexcept { return byte >= '@' && byte <= '~'; }

[[nodiscard]] constexpr std::uint16_t with_digit(std::uint16_t value, char digit) noexcept {
  const unsigned grown = (value * 10U) + static_cast<unsigned>(digit - '0');
  return static_cast<std::uint16_t>(grown < UINT16_MAX ? grown : UINT16_MAX);
}

/// Reads the usual CSI, which is whole in the chunk and has neither intermediates nor anything amiss. `at` is the
/// index of its ESC. Returns the index of its final byte, or 0 for any other sequence.
[[nodiscard, gnu::always_inline]] inline std::size_t read_plain_csi(std::string_view chunk, std::size_t at,
                                                                    char& prefix, Parameters& parameters) noexcept {
  if (chunk.size() - at < 3 || chunk[at + 1] != '[') return 0;
  at += 2;
  prefix = is_prefix(chunk[at]) ? chunk[at++] : '\0';
  const std::size_t first = at;
  std::uint32_t index = 0;
  std::uint32_t sub_mask = 0;
  std::uint16_t value = 0;
  for (; at < chunk.size(); ++at) {
    const char byte = chunk[at];
    if (is_digit(byte)) {
      value = with_digit(value, byte);
      continue;
    }
    parameters.values[index++] = value;
    if (is_final(byte)) {
      parameters.count = at == first ? 0 : index;
      parameters.sub_mask = sub_mask;
      return at;
    }
    if (!is_separator(byte) || index == Parameters::capacity) break;
    sub_mask |= (byte == ':' ? 1U : 0U) << index;
    value = 0;
  }
  return 0;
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
