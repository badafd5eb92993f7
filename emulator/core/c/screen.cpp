// Reads a terminal's screen for C.
#include <algorithm>
#include <iterator>
#include <string>

#include "core/c/handle.hpp"

using namespace ttywire;

namespace {

std::uint32_t packed(Rgb color) {
  return std::uint32_t{color.red} << 16U | std::uint32_t{color.green} << 8U | std::uint32_t{color.blue};
}

ttywire_color c_color(Color color, Rgb shown) {
  if (const auto number = palette_index(color)) return {TTYWIRE_COLOR_NUMBERED, *number, packed(shown)};
  return {color == Color::standard ? TTYWIRE_COLOR_DEFAULT : TTYWIRE_COLOR_RGB, 0, packed(shown)};
}

/// Gives a view of `read(terminal)`, which `place` keeps.
ttywire_result give_text(ttywire_terminal* terminal, std::string ttywire_terminal::* place, ttywire_string* text,
                         auto read) {
  return c::use(terminal, [&](c::Arguments& arguments) {
    if (arguments.ready(text)) *text = c::to_c(terminal->*place = read(terminal->inner));
  });
}

}  // namespace

ttywire_result ttywire_terminal_screen_state(ttywire_terminal* terminal, ttywire_screen_state* state) {
  return c::get(terminal, state, [&] {
    const ScreenState now = terminal->inner.screen_state();
    return ttywire_screen_state{.columns = terminal->inner.columns(),
                                .rows = terminal->inner.rows(),
                                .cursor_row = now.cursor_row,
                                .cursor_column = now.cursor_column,
                                .scrolled_rows = terminal->inner.scrolled_rows(),
                                .title = c::to_c(terminal->title = now.title),
                                .mouse_tracking = c::to_c(now.mouse_tracking),
                                .mouse_encoding = c::to_c(now.mouse_encoding),
                                .modify_other_keys = now.modify_other_keys,
                                .cursor_visible = now.cursor_visible,
                                .alternate_screen = now.alternate_screen,
                                .bracketed_paste = now.bracketed_paste,
                                .application_cursor_keys = now.application_cursor_keys,
                                .application_keypad = now.application_keypad,
                                .synchronized_output = now.synchronized_output,
                                .newline_mode = now.newline_mode,
                                .backarrow_sends_bs = now.backarrow_sends_bs,
                                .focus_reports = now.focus_reports,
                                .alternate_scroll = now.alternate_scroll};
  });
}

ttywire_result ttywire_terminal_cell(ttywire_terminal* terminal, uint32_t row, uint32_t column, ttywire_cell* cell) {
  return c::get(terminal, cell, [&] {
    const Cell& found = terminal->cell = terminal->inner.cell(row, column);
    const Style& style = found.style;
    const ColorPalette& palette = terminal->inner.palette();
    return ttywire_cell{.text = c::to_c(found.text),
                        .link = c::to_c(found.link),
                        .width = found.width,
                        .flags = style.flags,
                        .underline = c::to_c(style.underline),
                        .foreground = c_color(style.foreground, palette.as_foreground(style.foreground)),
                        .background = c_color(style.background, palette.as_background(style.background))};
  });
}

ttywire_result ttywire_terminal_palette(const ttywire_terminal* terminal, ttywire_palette* palette) {
  return c::get(terminal, palette, [&] {
    const ColorPalette& colors = terminal->inner.palette();
    ttywire_palette view{.foreground = packed(colors.foreground),
                         .background = packed(colors.background),
                         .cursor = packed(colors.cursor)};
    std::ranges::transform(colors.numbered, std::begin(view.numbered), packed);
    return view;
  });
}

ttywire_result ttywire_terminal_screen(ttywire_terminal* terminal, ttywire_string* text) {
  return give_text(terminal, &ttywire_terminal::screen, text, [](const Terminal& inner) {
    std::string rows;
    for (const std::string& row : inner.screen()) rows.append(row).push_back('\n');
    return rows;
  });
}

ttywire_result ttywire_terminal_visible_text(ttywire_terminal* terminal, ttywire_string* text) {
  return give_text(terminal, &ttywire_terminal::visible_text, text,
                   [](const Terminal& inner) { return inner.visible_text(); });
}

ttywire_result ttywire_terminal_history(ttywire_terminal* terminal, size_t max_lines, ttywire_string* text) {
  return give_text(terminal, &ttywire_terminal::history, text,
                   [&](const Terminal& inner) { return inner.history(c::or_default(max_lines, SIZE_MAX)); });
}

ttywire_result ttywire_terminal_text_from(ttywire_terminal* terminal, uint64_t row, ttywire_string* text) {
  return give_text(terminal, &ttywire_terminal::text_from, text,
                   [&](const Terminal& inner) { return inner.text_from(row); });
}
