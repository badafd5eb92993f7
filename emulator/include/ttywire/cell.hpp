#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace ttywire {

struct Rgb {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Rgb&) const = default;
};

/// The terminal's default, one of its 256 numbered colours, or a true colour. The four functions below make one and
/// take it apart.
enum class Color : std::uint32_t { standard = 0 };  // NOLINT(performance-enum-size): most values have no name.

[[nodiscard]] constexpr Color palette_color(unsigned index) noexcept { return Color{0x100U | (index & 0xFFU)}; }
[[nodiscard]] constexpr Color rgb_color(unsigned red, unsigned green, unsigned blue) noexcept {
  return Color{0x1000000U | (red & 0xFFU) << 16U | (green & 0xFFU) << 8U | (blue & 0xFFU)};
}

/// Absent unless it is a numbered colour.
[[nodiscard]] constexpr std::optional<std::uint8_t> palette_index(Color color) noexcept {
  if (static_cast<std::uint32_t>(color) >> 8U != 1) return std::nullopt;
  return static_cast<std::uint8_t>(color);
}

/// Absent unless it is a true colour.
[[nodiscard]] constexpr std::optional<Rgb> true_color(Color color) noexcept {
  const auto bits = static_cast<std::uint32_t>(color);
  if (bits >> 24U == 0) return std::nullopt;
  return Rgb{static_cast<std::uint8_t>(bits >> 16U), static_cast<std::uint8_t>(bits >> 8U),
             static_cast<std::uint8_t>(bits)};
}

/// What the default and the numbered colours stand for.
struct ColorPalette {
  Rgb foreground;
  Rgb background;
  Rgb cursor;
  std::array<Rgb, 256> numbered;

  [[nodiscard]] constexpr Rgb as_foreground(Color color) const noexcept { return resolve(color, foreground); }
  [[nodiscard]] constexpr Rgb as_background(Color color) const noexcept { return resolve(color, background); }
  bool operator==(const ColorPalette&) const = default;

 private:
  [[nodiscard]] constexpr Rgb resolve(Color color, Rgb standard) const noexcept {
    const std::optional<std::uint8_t> index = palette_index(color);
    return index ? numbered[*index] : true_color(color).value_or(standard);
  }
};

/// Numbered as in `CSI 4 : n m`.
enum class Underline : std::uint8_t { none, single, doubled, curly, dotted, dashed };

/// As the program set it: `inverse` has not swapped the colours, and `bold` has not brightened them.
struct Style {
  enum Flag : std::uint8_t {
    bold = 1,
    faint = 2,
    italic = 4,
    blink = 8,
    inverse = 16,
    invisible = 32,
    struck = 64,
    overline = 128,
  };

  Color foreground = Color::standard;
  Color background = Color::standard;
  std::uint8_t flags = 0;
  Underline underline = Underline::none;

  [[nodiscard]] constexpr bool has(Flag flag) const noexcept { return (flags & flag) != 0; }
  bool operator==(const Style&) const = default;
};

struct Cell {
  std::string text;  ///< A character with its combining marks, or an emoji sequence. A blank is a space.
  /// 2 for a wide character. Its right half has the width 0, no text, and the same style and link.
  unsigned width = 1;
  Style style;
  /// The target of its OSC 8 link, or empty. It is UTF-8 without controls, but any program may have chosen it.
  std::string link;

  bool operator==(const Cell&) const = default;
};

}  // namespace ttywire
