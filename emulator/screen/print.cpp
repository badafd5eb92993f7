#include <algorithm>
#include <cstring>

#include "screen/screen.hpp"
#include "screen/unicode.hpp"
#include "support/utf8.hpp"

namespace ttywire {
namespace {

using screen::CharacterKind;
using screen::PackedCell;

constexpr bool is_ascii(char byte) noexcept { return static_cast<unsigned char>(byte) < 0x80; }

/// How many bytes at the start are ASCII.
std::size_t count_ascii(std::string_view text) noexcept {
  std::size_t size = 0;
  for (std::uint64_t word = 0; size + sizeof word <= text.size(); size += sizeof word) {
    std::memcpy(&word, text.data() + size, sizeof word);
    if ((word & 0x8080808080808080U) != 0) break;
  }
  while (size < text.size() && is_ascii(text[size])) ++size;
  return size;
}

/// `utf8::front`, with the well-formed characters of two and three bytes decoded in line.
utf8::Character decode_front(std::string_view text) noexcept {
  if (text.size() >= 3) {
    const char32_t lead = static_cast<unsigned char>(text[0]);
    const char32_t second = static_cast<unsigned char>(text[1]) ^ 0x80U;
    const char32_t third = static_cast<unsigned char>(text[2]) ^ 0x80U;
    if ((lead & 0xF0U) == 0xE0 && (second | third) < 0x40) {
      const char32_t code = (lead & 0x0FU) << 12U | second << 6U | third;
      if (code >= 0x800 && !utf8::is_surrogate(code)) return {code, 3, true};
    } else if (lead >= 0xC2 && lead < 0xE0 && second < 0x40) {
      return {(lead & 0x1FU) << 6U | second, 2, true};
    }
  }
  return utf8::front(text);
}

/// DEC Special Graphics.
char32_t line_drawing(char32_t code) noexcept {
  constexpr std::u32string_view from_underscore = U" ◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·";
  return code >= '_' && code <= '~' ? from_underscore[code - '_'] : code;
}

}  // namespace

void Screen::print(std::string_view text) {
  if (modes_.insert || charsets_.draws_lines[charsets_.active]) [[unlikely]] {
    while (!text.empty()) {
      const utf8::Character character = utf8::front(text);
      print_character(charsets_.draws_lines[charsets_.active] ? line_drawing(character.code) : character.code);
      text.remove_prefix(character.size);
    }
  }
  while (!text.empty()) {
    const std::size_t ascii = count_ascii(text);
    if (ascii > 0) print_ascii({text.data(), ascii});
    if (ascii == text.size()) return;
    text.remove_prefix(ascii);
    text.remove_prefix(print_unicode(text));
  }
}

void Screen::print_ascii(std::string_view text) {
  last_printed_ = static_cast<unsigned char>(text.back());
  while (!text.empty()) {
    if (cursor_.column == columns_) make_room(1);
    const auto count = static_cast<unsigned>(std::min<std::size_t>(text.size(), columns_ - cursor_.column));
    screen::Row& row = grid_.row(cursor_.row);
    const std::uint32_t style = row.pack(pen_);
    PackedCell* const cells = row.overwrite(cursor_.column, cursor_.column + count);
    cursor_.column += count;
    for (std::size_t index = 0; index < count; ++index) cells[index] = {static_cast<unsigned char>(text[index]), style};
    text.remove_prefix(count);
  }
}

/// Prints up to and including the first character that needs a decision, and returns how many bytes that was.
std::size_t Screen::print_unicode(std::string_view text) {
  const screen::CharacterKinds& kinds = screen::CharacterKinds::table();
  screen::Row& row = grid_.row(cursor_.row);
  const std::uint32_t style = row.pack(pen_);
  std::string_view rest = text;
  while (!rest.empty() && !is_ascii(rest.front())) {
    const utf8::Character character = decode_front(rest);
    rest.remove_prefix(character.size);
    const CharacterKind kind = kinds.of(character.code);
    if (kind > CharacterKind::wide || cursor_.column + 2 > columns_) {
      print_character(character.code);
      break;
    }
    const bool wide = kind == CharacterKind::wide;
    row.put(cursor_.column, character.code | (wide ? PackedCell::wide_bit : 0), style);
    cursor_.column += wide ? 2 : 1;
    last_printed_ = character.code;
  }
  return text.size() - rest.size();
}

void Screen::print_character(char32_t code) {
  const CharacterKind kind = screen::CharacterKinds::table().of(code);
  if (kind == CharacterKind::control) return;
  const bool is_mark = kind == CharacterKind::mark;
  const bool has_joined = kind > CharacterKind::wide && join_previous(code, is_mark);
  if (!has_joined && !is_mark) put(code, screen::is_wide(kind));
}

void Screen::put(char32_t code, bool wide) {
  const unsigned width = wide && columns_ > 1 ? 2 : 1;
  make_room(width);
  screen::Row& row = grid_.row(cursor_.row);
  if (modes_.insert) row.insert_blanks(cursor_.column, width, Color::standard);
  row.put(cursor_.column, code | (width == 2 ? PackedCell::wide_bit : 0), row.pack(pen_));
  cursor_.column += width;
  last_printed_ = code;
}

/// The grapheme so far is read from the cell before the cursor, so no state has to survive between two runs of text.
bool Screen::join_previous(char32_t code, bool is_mark) {
  if (cursor_.column == 0) return false;
  screen::Row& row = grid_.row(cursor_.row);
  const unsigned column = cursor_.column - (row.at(cursor_.column - 1).is_tail() ? 2 : 1);
  const PackedCell previous = row.at(column);
  if (!is_mark && previous.content < 0x80) return false;
  std::string grapheme;
  row.append_text(previous, grapheme);
  if (!is_mark && !screen::continues_grapheme(grapheme, code)) return false;

  const bool widens = !previous.is_wide() && columns_ > 1 && screen::widens_grapheme(grapheme, code);
  utf8::append(grapheme, code);
  if (grapheme.size() > screen::Row::max_grapheme_bytes) return is_mark;
  const Style style = row.style_of(previous);
  if (!widens) {
    row.put_grapheme(column, grapheme, previous.is_wide(), style);
    return true;
  }
  // It may no longer fit its row, so it is taken back and placed again.
  row.put(column, ' ', previous.style);
  cursor_.column = column;
  make_room(2);
  screen::Row& target = grid_.row(cursor_.row);
  if (modes_.insert) target.insert_blanks(cursor_.column, cursor_.column == column ? 1 : 2, Color::standard);
  target.put_grapheme(cursor_.column, grapheme, true, style);
  cursor_.column += 2;
  return true;
}

void Screen::make_room(unsigned width) {
  if (cursor_.column + width <= columns_) return;
  if (!modes_.autowrap) {
    cursor_.column = columns_ - width;
    return;
  }
  const bool is_stuck = cursor_.row + 1 == rows_ && bottom_ != rows_;  // Below the scroll region.
  if (!is_stuck) {
    grid_.row(cursor_.row).set_wrap(cursor_.column < columns_ ? screen::Wrap::before_wide : screen::Wrap::at_edge);
  }
  cursor_.column = 0;
  line_feed();
}

void Screen::repeat(unsigned count) {
  const char32_t code = last_printed_;
  if (code == 0) return;
  if (code < 0x80 && !modes_.insert) {
    print_ascii(std::string(count, static_cast<char>(code)));
    return;
  }
  const bool wide = screen::is_wide(screen::CharacterKinds::table().of(code));
  for (; count > 0; --count) put(code, wide);
}

}  // namespace ttywire
