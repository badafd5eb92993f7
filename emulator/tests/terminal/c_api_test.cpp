// What terminal.h adds to `Terminal`: options, conversions and refusals. fuzz/c_api.cpp compares the two at length.
#include <string>

#include "c/support.hpp"
#include "ttywire/terminal.h"

namespace ttywire::test {
namespace {

Owned<ttywire_terminal> c_terminal(ttywire_terminal_options options, const std::string& bytes) {
  options.size = sizeof options;
  auto terminal = make(ttywire_terminal_new, ttywire_terminal_free, &options);
  REQUIRE(ttywire_terminal_feed(terminal.get(), bytes.data(), bytes.size()) == TTYWIRE_OK);
  return terminal;
}

std::string text_of(auto function, auto... arguments) {
  ttywire_string text{};
  REQUIRE(function(arguments..., &text) == TTYWIRE_OK);
  return shown(text);
}

std::string shown_color(ttywire_color color) {
  return std::to_string(color.kind) + ' ' + std::to_string(color.number) + ' ' + std::to_string(color.rgb);
}

}  // namespace

TEST_CASE("C terminal: cells have their text, style, colours and link") {
  const auto terminal =
      c_terminal({}, "\033]4;9;rgb:00/01/02\a\033]11;#000007\a\033[1;4:3;91;48;2;0;2;1m\033]8;;https://a.example\a漢");
  ttywire_cell cell{.size = sizeof cell};
  REQUIRE(ttywire_terminal_cell(terminal.get(), 0, 0, &cell) == TTYWIRE_OK);
  CHECK(shown(cell.text) + shown(cell.link) == "漢https://a.example");
  CHECK((cell.width == 2 && cell.flags == TTYWIRE_STYLE_BOLD && cell.underline == TTYWIRE_UNDERLINE_CURLY));
  CHECK(shown_color(cell.foreground) + ", " + shown_color(cell.background) == "1 9 258, 2 0 513");
  REQUIRE(ttywire_terminal_cell(terminal.get(), UINT32_MAX, UINT32_MAX, &cell) == TTYWIRE_OK);
  CHECK(shown(cell.text) + shown_color(cell.background) == " 0 0 7");

  ttywire_palette palette{.size = sizeof palette};
  REQUIRE(ttywire_terminal_palette(terminal.get(), &palette) == TTYWIRE_OK);
  CHECK((palette.background == 7 && palette.numbered[9] == 0x000102 && palette.numbered[255] == 0xEEEEEE));
}

TEST_CASE("C terminal: options set the size, the scrollback, the string limit and the sessions") {
  const std::string lines = "1\r\n2\r\n3\r\nabcde";
  const auto small = c_terminal({.columns = 4, .rows = 2, .scrollback_lines = 1}, lines);
  CHECK(text_of(ttywire_terminal_screen, small.get()) == "abcd\ne\n");
  CHECK(text_of(ttywire_terminal_visible_text, small.get()) == "abcde");
  CHECK(text_of(ttywire_terminal_history, small.get(), 0U) == "3\nabcde");
  CHECK(text_of(ttywire_terminal_history, small.get(), 1U) == "abcde");
  CHECK(text_of(ttywire_terminal_text_from, small.get(), 4U) == "e");
  CHECK(text_of(ttywire_terminal_history, c_terminal({.rows = 1, .no_scrollback = true}, lines).get(), 0U) == "abcde");

  std::string rules;
  const ttywire_decoder_options messages{
      .size = sizeof messages,
      .user = &rules,
      .on_diagnostic = [](void* user, const ttywire_diagnostic* diagnostic,
                          ttywire_range) { *static_cast<std::string*>(user) += shown(diagnostic->rule) + ' '; },
      .max_string = 40,
      .require_registered_sessions = true};
  const auto strict =
      c_terminal({.messages = &messages}, "\033]2;" + std::string(50, 'x') +
                                              "\a\033]9278;k;A;Preexec\a\033]9278;k;B;command;ls\a\033]9278;k;C\a");
  CHECK(rules == "osc/too-long shell-hook/unregistered-session ");
  ttywire_screen_state state{.size = sizeof state};
  REQUIRE(ttywire_terminal_screen_state(strict.get(), &state) == TTYWIRE_OK);
  CHECK((state.columns == 120 && state.rows == 40 && state.title.length == 0));
}

TEST_CASE("C terminal: bad arguments are refused and send nothing") {
  ttywire_terminal* none = nullptr;
  const ttywire_terminal_options wide{.size = sizeof wide, .columns = TTYWIRE_MAX_DIMENSION + 1};
  CHECK(ttywire_terminal_new(&wide, &none) == TTYWIRE_BAD_ARGUMENT);
  CHECK(ttywire_terminal_flush(none) == TTYWIRE_BAD_ARGUMENT);

  const auto owned = c_terminal({}, "\033[?1000;1006h");
  ttywire_terminal* const terminal = owned.get();
  bool is_sent = false;
  ttywire_mouse_event click{.size = sizeof click, .button = TTYWIRE_BUTTON_FORWARD + 1, .row = 1, .column = 2};
  ttywire_cell no_size{};
  for (const ttywire_result result :
       {ttywire_terminal_send_mouse(terminal, &click, &is_sent), ttywire_terminal_send_key(terminal, str("a"), 16),
        ttywire_terminal_send_paste(terminal, {nullptr, 1}), ttywire_terminal_resize(terminal, 0, 5),
        ttywire_terminal_cell(terminal, 0, 0, &no_size), ttywire_terminal_take_input(terminal, nullptr)}) {
    CHECK(result == TTYWIRE_BAD_ARGUMENT);
  }
  CHECK(ttywire_terminal_send_key(terminal, str("hyper"), 0) == TTYWIRE_NOT_ENCODABLE);

  click.button = TTYWIRE_BUTTON_RIGHT;
  click.modifiers = TTYWIRE_MODIFIER_SHIFT;
  CHECK(ttywire_terminal_send_mouse(terminal, &click, &is_sent) == TTYWIRE_OK);
  CHECK(ttywire_terminal_send_key(terminal, str("f5"), TTYWIRE_MODIFIER_CTRL) == TTYWIRE_OK);
  CHECK(text_of(ttywire_terminal_take_input, terminal) == "\033[<6;3;2M\033[15;5~");
}

TEST_CASE("C terminal: its tracker can be read, but not changed or freed") {
  const auto terminal = c_terminal({}, "\033]133;A\a$ \033]133;B\als\r\n\033]133;C\afile");
  auto* const tracker = const_cast<ttywire_tracker*>(ttywire_terminal_tracker(terminal.get()));  // As a binding may.
  ttywire_tracker_free(tracker);
  CHECK(ttywire_tracker_terminate(tracker) == TTYWIRE_BAD_ARGUMENT);
  CHECK(ttywire_tracker_decoder(tracker) == nullptr);
  ttywire_block block{.size = sizeof block};
  REQUIRE(ttywire_tracker_active_block(tracker, &block) == TTYWIRE_OK);
  CHECK(shown(block.command) + '|' + shown(block.output) == "ls|file");
  CHECK(ttywire_tracker_active_block(ttywire_terminal_tracker(nullptr), &block) == TTYWIRE_BAD_ARGUMENT);
}

TEST_CASE("C terminal: a callback may read it but not change it") {
  struct Seen {
    ttywire_terminal* terminal = nullptr;
    std::string screen;
    ttywire_result resized = TTYWIRE_OK;
  } seen;
  const ttywire_block_callbacks blocks{
      .size = sizeof blocks, .user = &seen, .on_command_started = [](void* user, const ttywire_block*) {
        Seen& into = *static_cast<Seen*>(user);
        into.screen = text_of(ttywire_terminal_screen, into.terminal);
        into.resized = ttywire_terminal_resize(into.terminal, 1, 1);
      }};
  const auto terminal = c_terminal({.blocks = &blocks, .rows = 1}, "$ ls");
  seen.terminal = terminal.get();
  REQUIRE(ttywire_terminal_feed(seen.terminal, "\033]133;C\alater", 13) == TTYWIRE_OK);
  CHECK(seen.screen == "$ ls\n");
  CHECK(seen.resized == TTYWIRE_BUSY);
}

}  // namespace ttywire::test
