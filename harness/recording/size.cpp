#include "recording/size.hpp"

#include <charconv>

#include "ttywire/terminal.hpp"

namespace ttywire::recording {

std::optional<std::uint64_t> parse_decimal(std::string_view text) noexcept {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<Size> make_size(std::optional<std::uint64_t> columns, std::optional<std::uint64_t> rows) noexcept {
  const auto fits = [](std::uint64_t count) { return count >= 1 && count <= Terminal::max_dimension; };
  if (!columns || !rows || !fits(*columns) || !fits(*rows)) return std::nullopt;
  return Size{static_cast<std::uint16_t>(*columns), static_cast<std::uint16_t>(*rows)};
}

std::optional<Size> parse_size(std::string_view text) noexcept {
  const std::size_t cross = text.find('x');
  if (cross == std::string_view::npos) return std::nullopt;
  return make_size(parse_decimal(text.substr(0, cross)), parse_decimal(text.substr(cross + 1)));
}

}  // namespace ttywire::recording
