/// The headless terminal of terminal.hpp, for C99: bytes in, state out. It does no I/O and reads no clock.
///
/// The rules at the top of ttywire.h hold here too. A callback may read the terminal, and gets TTYWIRE_BUSY from a
/// function that changes it. Rows and columns count from 0.
///
/// A string from a function of this header is a copy. It lives until the same function is next called on that
/// terminal, or until the terminal is freed.
#ifndef TTYWIRE_TERMINAL_H
#define TTYWIRE_TERMINAL_H

#include "ttywire/tracker.h"
#include "ttywire/ttywire.h"

// NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

enum { TTYWIRE_MAX_DIMENSION = 1000 };

/// Each pointer may be null, and what it points to is copied.
typedef struct ttywire_terminal_options {
  size_t size;
  /// The string limit, the rule for sessions, and callbacks, which run after the state has changed. `on_bytes` is not
  /// used, and the terminal answers a status query itself.
  const ttywire_decoder_options* messages;
  const ttywire_block_callbacks* blocks;
  uint32_t columns, rows;   ///< At most TTYWIRE_MAX_DIMENSION. 0 means 120 columns, or 40 rows.
  size_t scrollback_lines;  ///< 0 means 10,000.
  bool no_scrollback, no_recovery;
  bool checksums;  ///< Answer DECRQCRA, with which a program can read the screen.
} ttywire_terminal_options;

typedef struct ttywire_terminal ttywire_terminal;

ttywire_result ttywire_terminal_new(const ttywire_terminal_options* options, ttywire_terminal** terminal);
void ttywire_terminal_free(ttywire_terminal* terminal);

// ---- From the pty ----

/// The stream may be cut anywhere.
ttywire_result ttywire_terminal_feed(ttywire_terminal* terminal, const char* bytes, size_t length);
/// Gives up on a sequence that is still open, and reports it. More may be fed afterwards.
ttywire_result ttywire_terminal_flush(ttywire_terminal* terminal);
/// The process is gone: the active block is finished with no exit code, and later hooks are ignored.
ttywire_result ttywire_terminal_terminate(ttywire_terminal* terminal);

// ---- To the pty (input.hpp) ----

enum { TTYWIRE_MODIFIER_SHIFT = 1, TTYWIRE_MODIFIER_ALT = 2, TTYWIRE_MODIFIER_CTRL = 4, TTYWIRE_MODIFIER_SUPER = 8 };
enum { TTYWIRE_MOUSE_PRESS, TTYWIRE_MOUSE_RELEASE, TTYWIRE_MOUSE_MOVE };
enum {
  TTYWIRE_BUTTON_NONE,
  TTYWIRE_BUTTON_LEFT,
  TTYWIRE_BUTTON_MIDDLE,
  TTYWIRE_BUTTON_RIGHT,
  TTYWIRE_BUTTON_WHEEL_UP,
  TTYWIRE_BUTTON_WHEEL_DOWN,
  TTYWIRE_BUTTON_WHEEL_LEFT,
  TTYWIRE_BUTTON_WHEEL_RIGHT,
  TTYWIRE_BUTTON_BACK,
  TTYWIRE_BUTTON_FORWARD
};

typedef struct ttywire_mouse_event {
  size_t size;
  uint32_t action;  ///< TTYWIRE_MOUSE_PRESS, _RELEASE or _MOVE. One step of a wheel is a press.
  uint32_t button;  ///< TTYWIRE_BUTTON_*. For a move, the one that is held down, if any.
  uint32_t row, column;
  uint32_t modifiers;  ///< TTYWIRE_MODIFIER_*, combined with `|`.
} ttywire_mouse_event;

/// `key` is one character or a name, such as "enter", "f5" or "ctrl+up"; `Terminal::send_key` lists them. The result is
/// TTYWIRE_NOT_ENCODABLE if there is no such key.
ttywire_result ttywire_terminal_send_key(ttywire_terminal* terminal, ttywire_string key, uint32_t modifiers);
/// Line breaks become CR, and controls other than tabs become spaces.
ttywire_result ttywire_terminal_send_paste(ttywire_terminal* terminal, ttywire_string text);
/// `*is_sent` is whether the program wanted the event.
ttywire_result ttywire_terminal_send_mouse(ttywire_terminal* terminal, const ttywire_mouse_event* event, bool* is_sent);
ttywire_result ttywire_terminal_send_focus(ttywire_terminal* terminal, bool has_focus);
/// `kind` is a TTYWIRE_START_*. The command and a CR are sent only if `*outcome` is TTYWIRE_OUTCOME_ACCEPTED.
ttywire_result ttywire_terminal_start_command(ttywire_terminal* terminal, ttywire_string command, uint32_t kind,
                                              uint32_t* outcome);
/// Takes what is waiting to be written to the pty, in order: answers to queries, and what the calls above sent.
ttywire_result ttywire_terminal_take_input(ttywire_terminal* terminal, ttywire_string* bytes);

// ---- From the embedder ----

/// Each is from 1 to TTYWIRE_MAX_DIMENSION.
ttywire_result ttywire_terminal_resize(ttywire_terminal* terminal, uint32_t columns, uint32_t rows);
/// Blanks the screen and the scrollback, and homes the cursor.
ttywire_result ttywire_terminal_clear(ttywire_terminal* terminal);
/// For `require_registered_sessions`. A callback may call it.
ttywire_result ttywire_terminal_register_session(ttywire_terminal* terminal, uint64_t session_id);

// ---- The screen (cell.hpp) ----

enum {
  TTYWIRE_MOUSE_TRACKING_OFF,
  TTYWIRE_MOUSE_TRACKING_PRESSES,
  TTYWIRE_MOUSE_TRACKING_CLICKS,
  TTYWIRE_MOUSE_TRACKING_DRAGS,
  TTYWIRE_MOUSE_TRACKING_MOTION
};
enum {
  TTYWIRE_MOUSE_ENCODING_BYTES,
  TTYWIRE_MOUSE_ENCODING_UTF8,
  TTYWIRE_MOUSE_ENCODING_SGR,
  TTYWIRE_MOUSE_ENCODING_URXVT
};

typedef struct ttywire_screen_state {
  size_t size;
  uint32_t columns, rows, cursor_row, cursor_column;
  uint64_t scrolled_rows;  ///< Rows that have left the top of the primary screen, and so its first row's number.
  ttywire_string title;
  uint32_t mouse_tracking;  ///< TTYWIRE_MOUSE_TRACKING_*
  uint32_t mouse_encoding;  ///< TTYWIRE_MOUSE_ENCODING_*
  uint32_t modify_other_keys;
  bool cursor_visible, alternate_screen, bracketed_paste, application_cursor_keys, application_keypad;
  bool synchronized_output, newline_mode, backarrow_sends_bs, focus_reports, alternate_scroll;
} ttywire_screen_state;

enum { TTYWIRE_COLOR_DEFAULT, TTYWIRE_COLOR_NUMBERED, TTYWIRE_COLOR_RGB };

typedef struct ttywire_color {
  uint32_t kind;    ///< TTYWIRE_COLOR_*
  uint32_t number;  ///< NUMBERED: from 0 to 255.
  uint32_t rgb;     ///< 0xRRGGBB. For DEFAULT and NUMBERED, it comes from the terminal's palette.
} ttywire_color;

enum {
  TTYWIRE_STYLE_BOLD = 1,
  TTYWIRE_STYLE_FAINT = 2,
  TTYWIRE_STYLE_ITALIC = 4,
  TTYWIRE_STYLE_BLINK = 8,
  TTYWIRE_STYLE_INVERSE = 16,
  TTYWIRE_STYLE_INVISIBLE = 32,
  TTYWIRE_STYLE_STRUCK = 64,
  TTYWIRE_STYLE_OVERLINE = 128
};
enum {
  TTYWIRE_UNDERLINE_NONE,
  TTYWIRE_UNDERLINE_SINGLE,
  TTYWIRE_UNDERLINE_DOUBLE,
  TTYWIRE_UNDERLINE_CURLY,
  TTYWIRE_UNDERLINE_DOTTED,
  TTYWIRE_UNDERLINE_DASHED
};

typedef struct ttywire_cell {
  size_t size;
  ttywire_string text;  ///< A character with its combining marks, or an emoji sequence. A blank is a space.
  ttywire_string link;  ///< The target of its OSC 8 link, or empty. Any program may have chosen it.
  uint32_t width;       ///< 2 for a wide character, and 0 for its right half, which has no text.
  uint32_t flags;       ///< TTYWIRE_STYLE_*. Inverse has not swapped the colours, and bold has not brightened them.
  uint32_t underline;   ///< TTYWIRE_UNDERLINE_*
  ttywire_color foreground, background;
} ttywire_cell;

/// Each colour is 0xRRGGBB.
typedef struct ttywire_palette {
  size_t size;
  uint32_t foreground, background, cursor;
  uint32_t numbered[256];
} ttywire_palette;

ttywire_result ttywire_terminal_screen_state(ttywire_terminal* terminal, ttywire_screen_state* state);
/// A cell of the screen in use. Outside the screen it is blank.
ttywire_result ttywire_terminal_cell(ttywire_terminal* terminal, uint32_t row, uint32_t column, ttywire_cell* cell);
ttywire_result ttywire_terminal_palette(const ttywire_terminal* terminal, ttywire_palette* palette);
/// Every row, without trailing blanks, and with a line feed after each.
ttywire_result ttywire_terminal_screen(ttywire_terminal* terminal, ttywire_string* text);
/// The screen down to its last text, with wrapped lines joined.
ttywire_result ttywire_terminal_visible_text(ttywire_terminal* terminal, ttywire_string* text);
/// The last lines of the scrollback and the primary screen, with wrapped lines joined. A `max_lines` of 0 is no limit.
ttywire_result ttywire_terminal_history(ttywire_terminal* terminal, size_t max_lines, ttywire_string* text);
/// The end of the history, from the row with this number or the oldest one kept. A resize renumbers the rows.
ttywire_result ttywire_terminal_text_from(ttywire_terminal* terminal, uint64_t row, ttywire_string* text);

// ---- Blocks and status (tracker.h) ----

/// Gives the terminal's blocks, agent, records, progress and notifications to the functions that read a tracker. It
/// lives as long as the terminal does. It is null if `terminal` is null.
const ttywire_tracker* ttywire_terminal_tracker(const ttywire_terminal* terminal);
/// See `ttywire_tracker_restore`.
ttywire_result ttywire_terminal_restore(ttywire_terminal* terminal, const ttywire_block* const* blocks, size_t count);
/// See `ttywire_tracker_set_time`.
ttywire_result ttywire_terminal_set_time(ttywire_terminal* terminal, int64_t now_ms);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size)

#endif
