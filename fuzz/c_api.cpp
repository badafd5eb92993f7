// The input is a series of calls, which go to a terminal and a tracker in C, and to one of each in C++. Both languages
// must give the same results. The trackers' grids return whatever text the input chooses.
#include <cstdint>
#include <string>
#include <vector>

#include "support/c_calls.hpp"
#include "support/choices.hpp"
#include "support/target.hpp"
#include "ttywire/terminal.h"
#include "ttywire/terminal.hpp"

namespace ttywire::fuzz {
namespace {

template <class Struct>
Struct result_of(auto function, auto... arguments) {
  Struct result{.size = sizeof result};
  succeed(function(arguments..., &result));
  return result;
}

std::string_view text_result(auto function, auto... arguments) {
  ttywire_string text{};
  succeed(function(arguments..., &text));
  return view(text);
}

bool is_same(ttywire_string c, const std::optional<std::string>& cxx) {
  return c.data == nullptr ? !cxx : cxx == view(c);
}

void compare_block(const ttywire_block& c, const Block& cxx) {
  require(is_same(c.id, cxx.id) && is_same(c.command, cxx.command) && is_same(c.output, cxx.output) &&
              is_same(c.header, cxx.header) && is_same(c.background, cxx.background) && is_same(c.pwd, cxx.pwd) &&
              (c.has_exit_code ? cxx.exit_code == c.exit_code : !cxx.exit_code) && c.finished == cxx.finished &&
              c.is_truncated == cxx.is_truncated && c.has_prompt == cxx.prompt.has_value(),
          "C gives the same block", cxx.id);
}

void compare_trackers(const ttywire_tracker* c, const Tracker& cxx) {
  const auto counts = result_of<ttywire_summary>(ttywire_tracker_summary, c);
  require(counts.phase == static_cast<std::uint32_t>(cxx.phase()) &&
              counts.finished_blocks == cxx.finished_blocks().size() &&
              counts.records == cxx.program_status().all().size() && counts.notifications == cxx.notifications().size(),
          "C gives the same summary");
  if (counts.finished_blocks != 0) {
    compare_block(result_of<ttywire_block>(ttywire_tracker_finished_block, c, counts.finished_blocks - 1),
                  cxx.finished_blocks().back());
  }
  const auto active = result_of<ttywire_block>(ttywire_tracker_active_block, c);
  require((active.id.data != nullptr) == cxx.active_block().has_value(), "C has an active block just when C++ does");
  if (const auto block = cxx.active_block()) compare_block(active, *block);
  require(is_same(result_of<ttywire_agent_state>(ttywire_tracker_agent, c).query,
                  cxx.agent() ? cxx.agent()->query : std::nullopt),
          "C gives the same agent");
  require(result_of<ttywire_progress>(ttywire_tracker_progress, c).percent ==
              cxx.progress().value_or(Progress{}).percent.value_or(0),
          "C gives the same progress");
  if (counts.records != 0) {
    require_same(view(result_of<ttywire_program_status>(ttywire_tracker_record, c, 0U).id),
                 cxx.program_status().all().front().id, "C gives the same record");
  }
  if (counts.notifications != 0) {
    require_same(view(result_of<ttywire_notification>(ttywire_tracker_notification, c, 0U).body),
                 cxx.notifications().front().body, "C gives the same notification");
  }
}

struct ChosenGrid final : Tracker::Grid {
  std::string text;
  State chosen;
  CursorRow row;

  [[nodiscard]] Excerpt read(Reach /*reach*/) const override { return {text}; }
  [[nodiscard]] State state() const override { return chosen; }
  [[nodiscard]] CursorRow cursor_row() const override { return row; }
  void move_anchor_to_cursor() override {}

  [[nodiscard]] ttywire_grid for_c() {
    return {.size = sizeof(ttywire_grid),
            .user = this,
            .read = [](void* user, std::uint32_t,
                       ttywire_excerpt* out) { out->text = c_string(static_cast<ChosenGrid*>(user)->text); },
            .state =
                [](void* user, ttywire_grid_state* out) {
                  const State& now = static_cast<ChosenGrid*>(user)->chosen;
                  *out = {out->size, now.columns, now.cursor_column, now.alternate_screen};
                },
            .cursor_row =
                [](void* user, ttywire_cursor_row* out) {
                  const auto [written, text_end] = static_cast<ChosenGrid*>(user)->row;
                  *out = {out->size, written, text_end.has_value(), text_end.value_or(0)};
                }};
  }
};

class BothLanguages {
 public:
  void call(Choices& choices) {
    using Call = void (BothLanguages::*)(Choices&);
    (this->*choices.one_of<Call>({&BothLanguages::feed, &BothLanguages::send_keys, &BothLanguages::send_mouse,
                                  &BothLanguages::start_command, &BothLanguages::resize, &BothLanguages::change_grid,
                                  &BothLanguages::restore, &BothLanguages::read_screen, &BothLanguages::end}))(choices);
    require_same(text_result(ttywire_terminal_take_input, c_terminal_.get()), terminal_.take_input(),
                 "C gives the same input");
    compare_trackers(ttywire_terminal_tracker(c_terminal_.get()), terminal_.tracker());
    compare_trackers(c_tracker_.get(), tracker_);
  }

 private:
  static constexpr unsigned max_side = 24;

  static Modifiers modifiers_of(unsigned bits) {
    return {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0, (bits & 8U) != 0};
  }

  void feed(Choices& choices) {
    const std::string bytes = choices.text();
    succeed(ttywire_terminal_feed(c_terminal_.get(), bytes.data(), bytes.size()));
    succeed(ttywire_decoder_feed(ttywire_tracker_decoder(c_tracker_.get()), bytes.data(), bytes.size()));
    terminal_.feed(bytes);
    tap_.feed(bytes);
  }

  void send_keys(Choices& choices) {
    const unsigned held = choices.below(16);
    const std::string text = choices.text();
    const ttywire_result result = ttywire_terminal_send_key(c_terminal_.get(), c_string(text), held);
    require(result == (terminal_.send_key(text, modifiers_of(held)) ? TTYWIRE_OK : TTYWIRE_NOT_ENCODABLE),
            "C knows the same keys", text);
    succeed(ttywire_terminal_send_focus(c_terminal_.get(), held == 0));
    terminal_.send_focus(held == 0);
    require_same(text_result(ttywire_terminal_take_input, c_terminal_.get()), terminal_.take_input(),
                 "C sends the same key");

    succeed(ttywire_terminal_send_paste(c_terminal_.get(), c_string(text)));
    const std::string_view pasted = text_result(ttywire_terminal_take_input, c_terminal_.get());
    require(pasted.empty() || pasted.find('\033', 1) ==
                                  (terminal_.screen_state().bracketed_paste ? pasted.size() - 6 : std::string::npos),
            "a paste holds no ESC but those of its brackets", pasted);
  }

  void send_mouse(Choices& choices) {
    ttywire_mouse_event event{.size = sizeof event};
    event.action = choices.below(TTYWIRE_MOUSE_MOVE + 1);
    event.button = choices.below(TTYWIRE_BUTTON_FORWARD + 1);
    event.modifiers = choices.below(16);
    event.row = static_cast<std::uint32_t>(choices.number());
    event.column = static_cast<std::uint32_t>(choices.number());
    bool is_sent = false;
    succeed(ttywire_terminal_send_mouse(c_terminal_.get(), &event, &is_sent));
    require(
        is_sent == terminal_.send_mouse({static_cast<MouseAction>(event.action), static_cast<MouseButton>(event.button),
                                         event.row, event.column, modifiers_of(event.modifiers)}),
        "C sends the same mouse events");
  }

  void start_command(Choices& choices) {
    const auto kind = static_cast<lifecycle::StartKind>(choices.below(TTYWIRE_START_BOOTSTRAP + 1));
    const auto c_kind = static_cast<std::uint32_t>(kind);
    const std::string command = choices.text();
    std::uint32_t outcome = 0;
    succeed(ttywire_terminal_start_command(c_terminal_.get(), c_string(command), c_kind, &outcome));
    require(outcome == static_cast<std::uint32_t>(terminal_.start_command(command, kind)),
            "C starts the same commands");
    succeed(ttywire_tracker_start_command(c_tracker_.get(), c_string(command), c_kind, &outcome));
    require(outcome == static_cast<std::uint32_t>(tracker_.start_command(command, kind)), "C starts the same commands");
    if (outcome == TTYWIRE_OUTCOME_ACCEPTED && kind != lifecycle::StartKind::in_band) tap_.decoder().end_capture();
  }

  void resize(Choices& choices) {
    const unsigned columns = 1 + choices.below(max_side);
    const unsigned rows = 1 + choices.below(max_side);
    succeed(ttywire_terminal_resize(c_terminal_.get(), columns, rows));
    terminal_.resize(columns, rows);
  }

  void change_grid(Choices& choices) {
    grid_.chosen.columns = choices.below(max_side);
    grid_.chosen.cursor_column = choices.below(max_side);
    grid_.chosen.alternate_screen = choices.flag();
    grid_.text = choices.text();
    Choices row(grid_.text);
    grid_.row.written = row.below(max_side);
    grid_.row.wrapped_text_end = row.flag() ? std::optional(row.below(max_side)) : std::nullopt;
  }

  /// Both get the terminal's last finished block.
  void restore(Choices& /*choices*/) {
    if (terminal_.finished_blocks().empty()) return;
    const auto block =
        result_of<ttywire_block>(ttywire_tracker_finished_block, ttywire_terminal_tracker(c_terminal_.get()),
                                 terminal_.finished_blocks().size() - 1);
    const ttywire_block* const list = &block;
    succeed(ttywire_tracker_restore(c_tracker_.get(), &list, 1));
    succeed(ttywire_terminal_restore(c_terminal_.get(), &list, 1));
    const std::vector blocks{terminal_.finished_blocks().back()};
    tracker_.restore(blocks);
    terminal_.restore(blocks);
  }

  void read_screen(Choices& choices) {
    ttywire_terminal* const c = c_terminal_.get();
    const unsigned row = choices.below(max_side);
    const unsigned column = choices.below(max_side);
    const auto c_cell = result_of<ttywire_cell>(ttywire_terminal_cell, c, row, column);
    const auto c_state = result_of<ttywire_screen_state>(ttywire_terminal_screen_state, c);
    require_same(text_result(ttywire_terminal_history, c, row + 1U), terminal_.history(row + 1),
                 "C has the same history");
    require_same(text_result(ttywire_terminal_text_from, c, row), terminal_.text_from(row), "C has the same rows");
    require_same(text_result(ttywire_terminal_visible_text, c), terminal_.visible_text(), "C has the same text");
    require(text_result(ttywire_terminal_screen, c).starts_with(terminal_.screen().front() + '\n'),
            "C has the same screen");
    // These were taken first, since their strings must outlive the other calls.
    const Cell cell = terminal_.cell(row, column);
    require(view(c_cell.text) == cell.text && view(c_cell.link) == cell.link && c_cell.width == cell.width &&
                c_cell.flags == cell.style.flags,
            "C has the same cell");
    const ScreenState state = terminal_.screen_state();
    require(view(c_state.title) == state.title && c_state.cursor_row == state.cursor_row &&
                c_state.cursor_column == state.cursor_column && c_state.alternate_screen == state.alternate_screen,
            "C has the same state");
  }

  void end(Choices& choices) {
    if (choices.flag()) {
      succeed(ttywire_terminal_terminate(c_terminal_.get()));
      succeed(ttywire_tracker_terminate(c_tracker_.get()));
      terminal_.terminate();
      tap_.finish();
      tracker_.terminate();
    } else {
      succeed(ttywire_terminal_flush(c_terminal_.get()));
      succeed(ttywire_terminal_clear(c_terminal_.get()));
      succeed(ttywire_tracker_reset(c_tracker_.get()));
      terminal_.flush();
      terminal_.clear();
      tracker_.reset();
    }
  }

  ChosenGrid grid_;
  ttywire_grid c_grid_ = grid_.for_c();
  ttywire_tracker_options tracker_options_{.size = sizeof tracker_options_, .grid = &c_grid_};
  ttywire_terminal_options terminal_options_{
      .size = sizeof terminal_options_, .columns = 12, .rows = 4, .scrollback_lines = 5};
  Owned<ttywire_tracker> c_tracker_ = own(ttywire_tracker_new, ttywire_tracker_free, &tracker_options_);
  Owned<ttywire_terminal> c_terminal_ = own(ttywire_terminal_new, ttywire_terminal_free, &terminal_options_);
  Tracker tracker_{grid_};
  Tap tap_{tracker_};
  Terminal terminal_{nullptr, {.columns = 12, .rows = 4, .scrollback_lines = 5, .is_viewer = true}};
};

const Target c_api_target("c_api", [](std::string_view input) {
  BothLanguages both;
  for (Choices choices(input); !choices.empty();) both.call(choices);
});

}  // namespace
}  // namespace ttywire::fuzz
