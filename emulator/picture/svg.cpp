#include "picture/svg.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "base/utf8.hpp"

namespace ttywire {
namespace {

// In pixels. The usual monospace fonts are 0.6 of their size wide.
constexpr unsigned font_size = 15;
constexpr unsigned glyph_width = 9;
constexpr unsigned line_height = 18;
constexpr unsigned baseline = 14;
constexpr unsigned margin = 8;

/// A part of a cell, in eighths.
struct Eighths {
  unsigned left = 0;
  unsigned top = 0;
  unsigned right = 8;
  unsigned bottom = 8;
};

/// The filled parts of a solid block element. A font's own leave gaps between the cells of a logo or a bar.
std::vector<Eighths> parts_of_block(char32_t code) {
  // From U+2596. The bits are the upper left, upper right, lower left and lower right quarter.
  constexpr std::array<unsigned, 10> quarters{4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
  if (code == U'▀') return {{.bottom = 4}};
  if (code >= U'▁' && code <= U'█') return {{.top = U'█' - code}};
  if (code >= U'▉' && code <= U'▏') return {{.right = U'▐' - code}};
  if (code == U'▐') return {{.left = 4}};
  if (code == U'▔') return {{.bottom = 1}};
  if (code == U'▕') return {{.left = 7}};
  std::vector<Eighths> parts;
  for (unsigned bit = 0; bit < 4 && code >= U'▖' && code <= U'▟'; ++bit) {
    const unsigned left = bit % 2 * 4;
    const unsigned top = bit / 2 * 4;
    if ((quarters.at(code - U'▖') & (1U << bit)) != 0) parts.push_back({left, top, left + 4, top + 4});
  }
  return parts;
}

/// A cell holds no controls, so of what XML forbids only two noncharacters are left.
void append_as_xml(std::string& out, std::string_view character) {
  while (!character.empty()) {
    const utf8::Character next = utf8::front(character);
    if (next.code == '&' || next.code == '<' || next.code == '>') {
      out += fmt::format("&#{};", static_cast<unsigned>(next.code));
    } else {
      utf8::append(out, next.code == 0xFFFE || next.code == 0xFFFF ? utf8::replacement : next.code);
    }
    character.remove_prefix(next.size);
  }
}

Rgb halfway(Rgb one, Rgb other) {
  const auto mean = [](unsigned left, unsigned right) { return static_cast<std::uint8_t>((left + right) / 2); };
  return {mean(one.red, other.red), mean(one.green, other.green), mean(one.blue, other.blue)};
}

class SvgWriter {
 public:
  explicit SvgWriter(const Picture& picture) : picture_(picture) {}

  std::string document() {
    for (const PictureRow& row : picture_.rows) {
      if (!row.empty()) add_row(row);
      top_ += line_height;
    }
    const ScreenState& state = picture_.state;
    if (state.cursor_visible) {
      texts_ += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}" opacity="0.5"/>)"
                            "\n",
                            left_of(state.cursor_column), margin + (state.cursor_row * line_height), glyph_width,
                            line_height, hex_color(picture_.palette.cursor));
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-size="{2}")"
        R"( font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace">
<style>text {{ white-space: pre; unicode-bidi: bidi-override; font-variant-ligatures: none }}</style>
<g shape-rendering="crispEdges">
<rect width="{0}" height="{1}" fill="{3}"/>
{4}</g>
{5}</svg>
)",
        left_of(picture_.columns) + margin, top_ + margin, font_size, hex_color(picture_.palette.background), shapes_,
        texts_);
  }

 private:
  static unsigned left_of(unsigned column) { return margin + (column * glyph_width); }

  void add_row(const PictureRow& row) {
    texts_ += fmt::format(R"(<text y="{}" xml:space="preserve">)", top_ + baseline);
    for (const Run& run : row) {
      Rgb foreground = picture_.palette.as_foreground(run.style.foreground);
      Rgb background = picture_.palette.as_background(run.style.background);
      if (run.style.has(Style::inverse)) std::swap(foreground, background);
      if (run.style.has(Style::faint)) foreground = halfway(foreground, background);
      if (background != picture_.palette.background)
        fill(left_of(run.column), 0, run.width * glyph_width, line_height, background);
      if (run.style.has(Style::invisible)) continue;
      add_lines(run, foreground);
      add_text(run, foreground);
    }
    texts_ += "</text>\n";
  }

  void fill(double left, double top, double width, double height, Rgb color) {
    shapes_ += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>)"
                           "\n",
                           left, top_ + top, width, height, hex_color(color));
  }

  void add_lines(const Run& run, Rgb foreground) {
    const auto line_at = [&](unsigned top) { fill(left_of(run.column), top, run.width * glyph_width, 1, foreground); };
    if (run.style.has(Style::overline)) line_at(0);
    if (run.style.has(Style::struck)) line_at(line_height / 2);
    if (run.style.underline != Underline::none) line_at(baseline + 1);
    if (run.style.underline == Underline::doubled) line_at(baseline + 3);
  }

  /// Every character gets its own position, so that the columns line up in any font.
  void add_text(const Run& run, Rgb foreground) {
    texts_ += fmt::format(R"(<tspan fill="{}"{}{}>)", hex_color(foreground),
                          run.style.has(Style::bold) ? R"( font-weight="bold")" : "",
                          run.style.has(Style::italic) ? R"( font-style="italic")" : "");
    std::string positions;
    std::string text;
    const auto end_span = [&](std::string_view attributes = {}) {
      if (!text.empty()) texts_ += fmt::format(R"(<tspan x="{}"{}>{}</tspan>)", positions, attributes, text);
      positions.clear();
      text.clear();
    };
    run.each_character([&](std::string_view character, unsigned column, unsigned /*width*/) {
      const bool is_block = add_block(utf8::front(character).code, column, foreground);
      // Viewers disagree on how many positions a character of several UTF-16 units uses up.
      const bool stands_alone = is_block || character.size() > 3 || utf8::length(character) > 1;
      if (stands_alone) end_span();
      positions += fmt::format("{}{}", positions.empty() ? "" : " ", left_of(column));
      append_as_xml(text, character);
      if (stands_alone) end_span(is_block ? R"( fill="none")" : "");
    });
    end_span();
    texts_ += "</tspan>";
  }

  bool add_block(char32_t code, unsigned column, Rgb foreground) {
    constexpr double across = glyph_width / 8.0;
    constexpr double down = line_height / 8.0;
    const std::vector<Eighths> parts = parts_of_block(code);
    for (const auto& [left, top, right, bottom] : parts) {
      fill(left_of(column) + (left * across), top * down, (right - left) * across, (bottom - top) * down, foreground);
    }
    return !parts.empty();
  }

  const Picture& picture_;
  unsigned top_ = margin;  ///< Of the row that is being added.
  std::string shapes_;
  std::string texts_;
};

}  // namespace

std::string to_svg(const Picture& picture) { return SvgWriter(picture).document(); }

}  // namespace ttywire
