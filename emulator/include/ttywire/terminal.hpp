#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ttywire/agent/records.hpp"
#include "ttywire/agent/status.hpp"
#include "ttywire/block.hpp"
#include "ttywire/cell.hpp"
#include "ttywire/input.hpp"
#include "ttywire/lifecycle/coordinator.hpp"
#include "ttywire/protocol/decoder.hpp"
#include "ttywire/protocol/shell_hook.hpp"
#include "ttywire/tracker.hpp"
#include "ttywire/vt/parser.hpp"

namespace ttywire {

struct TerminalOptions {
  unsigned columns = 120;  ///< This and `rows` are kept within 1 and `Terminal::max_dimension`.
  unsigned rows = 40;
  std::size_t scrollback_lines = 10'000;
  bool is_viewer = false;  ///< Accept hooks from any session, as the viewer of a shared one must.
  bool recovery = true;
  /// The most bytes of one OSC, DCS or other string. A longer one is dropped, with a diagnostic.
  std::size_t max_string = vt::default_max_string;
  bool checksums = false;  ///< Answer DECRQCRA, with which a program can read the screen.
};

/// Which mouse events a program wants. Each kind includes those above it. The comments give the private mode.
enum class MouseTracking : std::uint8_t {
  off,
  presses,  ///< 9: only presses of the first three buttons, without modifiers.
  clicks,   ///< 1000: releases, the wheel and modifiers too.
  drags,    ///< 1002: motion while a button is down.
  motion,   ///< 1003: all motion.
};

enum class MouseEncoding : std::uint8_t {
  bytes,  ///< `CSI M` and three bytes.
  utf8,   ///< 1005
  sgr,    ///< 1006
  urxvt,  ///< 1015
};

/// What a program has asked of the terminal, as far as it matters to whoever types into it or looks at it.
struct ScreenState {
  unsigned cursor_row = 0;  ///< From 0, as is the column.
  unsigned cursor_column = 0;
  bool cursor_visible = true;
  bool alternate_screen = false;
  bool bracketed_paste = false;
  bool application_cursor_keys = false;
  bool synchronized_output = false;
  std::string title;
  bool application_keypad = false;
  bool newline_mode = false;        ///< LNM: Return sends CR LF.
  bool backarrow_sends_bs = false;  ///< DECBKM: Backspace sends BS, and not DEL.
  bool focus_reports = false;
  bool alternate_scroll = false;  ///< 1007: on the alternate screen, a wheel that is not tracked sends arrow keys.
  MouseTracking mouse_tracking = MouseTracking::off;
  MouseEncoding mouse_encoding = MouseEncoding::bytes;
  unsigned modify_other_keys = 0;  ///< xterm's level, from 0 to 2.

  bool operator==(const ScreenState&) const = default;
};

/// A headless terminal: bytes in, state out. It does no I/O and reads no clock.
class Terminal {
 public:
  static constexpr unsigned max_dimension = 1000;
  static constexpr std::size_t notifications_kept = Tracker::notifications_kept;
  static constexpr std::size_t text_bytes_kept = Tracker::text_bytes_kept;
  static constexpr std::size_t blocks_kept = Tracker::blocks_kept;
  static constexpr std::size_t block_bytes_kept = Tracker::block_bytes_kept;

  /// `listener`, if given, must outlive the terminal. It receives each message after the state has changed.
  explicit Terminal(TerminalListener* listener = nullptr, const TerminalOptions& options = {});
  Terminal(Terminal&&) noexcept;
  Terminal& operator=(Terminal&&) noexcept;
  ~Terminal();

  // From the pty

  void feed(std::string_view bytes);
  /// Gives up on a sequence that is still open, and reports it. More may be fed afterwards.
  void flush();
  /// The process is gone: the active block is finished with no exit code, and later hooks are ignored. Status records
  /// that are working or blocked are removed.
  void terminate();

  // To the pty

  /// Asks to run `command`. If the outcome is `accepted`, the command and a carriage return are added to the input.
  lifecycle::StartOutcome start_command(std::string_view command,
                                        lifecycle::StartKind kind = lifecycle::StartKind::user);
  /// Adds a key to the input, as xterm sends it. Returns false if there is no such key.
  ///
  /// `key` is one character, as the keyboard's layout gave it, or a name in any case: enter, tab, escape, backspace,
  /// space, up, down, left, right, home, end, pageup, pagedown, insert, delete, begin, find, select, help, menu, f1 to
  /// f35, kp_0 to kp_9, kp_enter, kp_add, kp_subtract, kp_multiply, kp_divide, kp_decimal, kp_separator or kp_equal.
  /// Modifiers may also come before it, as in "ctrl+shift+up". There, shift changes a symbol as on a US keyboard.
  bool send_key(std::string_view key, Modifiers modifiers = {});
  /// Adds a paste, in brackets if the program wants them. Line breaks become CR, and controls other than tabs become
  /// spaces.
  void send_paste(std::string_view text);
  /// Adds a mouse event, and returns whether the program wanted it. A position outside the screen counts as the nearest
  /// cell, and a move within one cell is not sent.
  bool send_mouse(const MouseEvent& event);
  /// Adds a focus report, if the program wants them.
  void send_focus(bool has_focus);
  /// What is waiting to be written to the pty, in order: answers to queries, commands, and what was sent. Do not write
  /// it when replaying a recording.
  [[nodiscard]] std::string take_input();

  // From the embedder

  /// Unless this is a viewer, only hooks from registered sessions count.
  void register_session(std::uint64_t id);
  /// Appends blocks from elsewhere, and forgets the phase. If the last is unfinished, it becomes the active block.
  void restore(std::span<const Block> blocks);
  void resize(unsigned columns, unsigned rows);
  /// Blanks the screen and the scrollback, and homes the cursor, even in the middle of an escape sequence.
  void clear();
  /// Used only to limit the rate of recovery records.
  void set_time(lifecycle::Time now) noexcept;

  // State

  [[nodiscard]] unsigned columns() const noexcept;
  [[nodiscard]] unsigned rows() const noexcept;
  /// A cell of the screen in use, counted from 0. Outside the screen it is blank.
  [[nodiscard]] Cell cell(unsigned row, unsigned column) const;
  /// xterm's colours, in light grey on black, as programs have changed them.
  [[nodiscard]] const ColorPalette& palette() const noexcept;
  /// One line for each row, without trailing blanks.
  [[nodiscard]] std::vector<std::string> screen() const;
  /// The screen down to its last text, with wrapped lines joined.
  [[nodiscard]] std::string visible_text() const;
  /// The last lines of the scrollback and the primary screen, with wrapped lines joined. Its cost grows with the text.
  [[nodiscard]] std::string history(std::size_t max_lines = SIZE_MAX) const;
  /// How many rows have left the top of the primary screen, which is the number of its first row. `resize` renumbers.
  [[nodiscard]] std::uint64_t scrolled_rows() const noexcept;
  /// The end of `history`, from the row with this number or the oldest one kept.
  [[nodiscard]] std::string text_from(std::uint64_t row) const;
  [[nodiscard]] ScreenState screen_state() const;

  /// The source of the results below, for code that also serves a terminal with its own grid.
  [[nodiscard]] const Tracker& tracker() const noexcept;
  [[nodiscard]] lifecycle::Phase phase() const noexcept;
  /// Oldest first.
  [[nodiscard]] const std::deque<Block>& finished_blocks() const noexcept;
  /// With its output so far. Absent after `terminate`, and after `restore` until the shell's next hook.
  [[nodiscard]] std::optional<Block> active_block() const;

  /// Absent until the first event or the start of `codex`, and again once that command has ended.
  [[nodiscard]] const std::optional<agent::State>& agent() const noexcept;
  /// The records of OSC 7501. A primary prompt ends those that are working or blocked, and RIS all of them.
  [[nodiscard]] const program_status::Records& program_status() const noexcept;
  /// The bar of OSC 9;4, until the program removes it or RIS does.
  [[nodiscard]] const std::optional<Progress>& progress() const noexcept;
  /// The latest notifications, oldest first. Those that `agent::reduce` takes for Codex only go to the listener.
  [[nodiscard]] const std::deque<Notification>& notifications() const noexcept;

 private:
  class Core;
  std::unique_ptr<Core> core_;
};

}  // namespace ttywire
