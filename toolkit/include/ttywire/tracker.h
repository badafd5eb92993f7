/// Blocks and the tracker of tracker.hpp, for C99. The rules at the top of ttywire.h apply here too.
#ifndef TTYWIRE_TRACKER_H
#define TTYWIRE_TRACKER_H

#include "ttywire/ttywire.h"

// NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

// ---- Blocks (block.hpp) ----

enum { TTYWIRE_BLOCK_KIND_COMMAND, TTYWIRE_BLOCK_KIND_IN_BAND, TTYWIRE_BLOCK_KIND_BOOTSTRAP };

/// One prompt, and the command that was run from it.
typedef struct ttywire_block {
  size_t size;
  uint32_t kind;  ///< TTYWIRE_BLOCK_KIND_*
  bool finished, is_truncated, has_exit_code, has_session_id;
  int32_t exit_code;
  uint64_t session_id;
  ttywire_string id, pwd, background, header, command, output;
  bool has_prompt;  ///< A Precmd hook has supplied the fields below.
  bool has_ps1_is_encoded, ps1_is_encoded, has_honor_ps1, honor_ps1, is_after_in_band_command;
  ttywire_string prompt_pwd, ps1, rprompt, git_head, git_branch, virtual_env, conda_env, node_version, kube_config;
} ttywire_block;

/// A departure from the normal prompt cycle.
typedef struct ttywire_recovery {
  size_t size;
  uint32_t input;               ///< TTYWIRE_INPUT_*
  uint32_t from, to;            ///< TTYWIRE_PHASE_*
  uint32_t action;              ///< TTYWIRE_ACTION_*
  uint32_t reason;              ///< TTYWIRE_IGNORE_*
  uint64_t suppressed_repeats;  ///< Identical records suppressed since the last one.
} ttywire_recovery;

/// Each callback that takes a block runs at most once for that block.
typedef struct ttywire_block_callbacks {
  size_t size;
  void* user;
  void (*on_prompt)(void* user, const ttywire_block* block);
  void (*on_command_started)(void* user, const ttywire_block* block);
  void (*on_block_completed)(void* user, const ttywire_block* block);
  /// Follows the next block's `on_prompt`, when the shell is ready again.
  void (*on_after_block_completed)(void* user, const ttywire_block* block);
  void (*on_recovery)(void* user, const ttywire_recovery* recovery, ttywire_range where);
  /// A full reset (RIS, `ESC c`) has removed the status records and the progress bar.
  void (*on_reset)(void* user);
} ttywire_block_callbacks;

// ---- Your grid (`Tracker::Grid` in tracker.hpp, which defines the anchor) ----

enum { TTYWIRE_REACH_CURSOR, TTYWIRE_REACH_END_OF_CONTENT };
enum {
  TTYWIRE_BOUNDARY_PROMPT_START,
  TTYWIRE_BOUNDARY_COMMAND_START,
  TTYWIRE_BOUNDARY_OUTPUT_START,
  TTYWIRE_BOUNDARY_END
};

typedef struct ttywire_excerpt {
  size_t size;
  ttywire_string text;  ///< It must outlive `read`. The library copies it as soon as `read` has returned.
  bool is_truncated;    ///< The anchor's row has left the scrollback.
} ttywire_excerpt;

typedef struct ttywire_grid_state {
  size_t size;
  uint32_t columns, cursor_column;
  bool alternate_screen;
} ttywire_grid_state;

typedef struct ttywire_cursor_row {
  size_t size;
  uint32_t written;           ///< The column after the last cell that was written, even with a blank, and not erased.
  bool has_wrapped_text_end;  ///< The row above wrapped into this row.
  uint32_t wrapped_text_end;  ///< In the row above, the column after the last cell that is not blank.
} ttywire_cursor_row;

/// Your screen. A struct that a callback must fill arrives zeroed, with its `size` set.
/// If `read` is null, a block has no text except for a command that a hook or a mark carried.
typedef struct ttywire_grid {
  size_t size;
  void* user;
  /// The text from the anchor to a TTYWIRE_REACH_*. Wrapped rows are joined, and other rows end in a line feed.
  void (*read)(void* user, uint32_t reach, ttywire_excerpt* excerpt);
  void (*move_anchor_to_cursor)(void* user);
  void (*state)(void* user, ttywire_grid_state* state);
  /// The columns that a line of text takes. If this is null, each code point counts as one column.
  size_t (*width)(void* user, ttywire_string line);
  /// If this is null, the marker that zsh and fish draw for a missing newline stays in a block's output.
  void (*cursor_row)(void* user, ttywire_cursor_row* row);
  /// The cursor is at a TTYWIRE_BOUNDARY_* of the active block.
  void (*on_boundary)(void* user, uint32_t boundary);
  /// Leave the alternate screen, and end bracketed paste.
  void (*reset_modes)(void* user);
  /// Blank the screen, and home the cursor.
  void (*clear)(void* user);
} ttywire_grid;

// ---- Feeding a tracker ----

/// Each pointer may be null, and what it points to is copied.
typedef struct ttywire_tracker_options {
  size_t size;
  const ttywire_grid* grid;
  /// For the tracker's decoder. Each callback for a message runs after the state has changed.
  const ttywire_decoder_options* messages;
  const ttywire_block_callbacks* blocks;
  bool no_recovery;
} ttywire_tracker_options;

enum { TTYWIRE_START_USER, TTYWIRE_START_SHARED_SESSION, TTYWIRE_START_IN_BAND, TTYWIRE_START_BOOTSTRAP };
enum {
  TTYWIRE_OUTCOME_ACCEPTED,
  TTYWIRE_OUTCOME_COALESCED,
  TTYWIRE_OUTCOME_REJECTED_EXECUTING,
  TTYWIRE_OUTCOME_IGNORED_TERMINATED
};

/// Keeps blocks, the agent's state, status records, progress and notifications. A callback may read the tracker, and
/// gets TTYWIRE_BUSY from a function that changes it.
typedef struct ttywire_tracker ttywire_tracker;

ttywire_result ttywire_tracker_new(const ttywire_tracker_options* options, ttywire_tracker** tracker);
void ttywire_tracker_free(ttywire_tracker* tracker);
/// The decoder to give the stream to, or null if `tracker` is null. The tracker owns it, so freeing it does nothing.
ttywire_decoder* ttywire_tracker_decoder(ttywire_tracker* tracker);
/// `kind` is a TTYWIRE_START_*. Write the command to the pty only if `*outcome` is TTYWIRE_OUTCOME_ACCEPTED.
ttywire_result ttywire_tracker_start_command(ttywire_tracker* tracker, ttywire_string command, uint32_t kind,
                                             uint32_t* outcome);
/// The process is gone: the active block is finished with no exit code, and later hooks are ignored.
ttywire_result ttywire_tracker_terminate(ttywire_tracker* tracker);
/// Call it when your parser meets a full reset (RIS, `ESC c`). A callback such as `on_bytes` may call it.
ttywire_result ttywire_tracker_reset(ttywire_tracker* tracker);
/// Appends `count` blocks from elsewhere, and forgets the phase. If the last is unfinished, it becomes the active
/// block.
ttywire_result ttywire_tracker_restore(ttywire_tracker* tracker, const ttywire_block* const* blocks, size_t count);
/// The time since any fixed moment, used only to limit the rate of recovery records. A callback may call it.
ttywire_result ttywire_tracker_set_time(ttywire_tracker* tracker, int64_t now_ms);

// ---- Reading a tracker: your own, or the one from `ttywire_terminal_tracker` ----
// The strings of a result live until the tracker is next changed, or freed. An `index` past the end is a bad argument.

typedef struct ttywire_summary {
  size_t size;
  uint32_t phase;                                  ///< TTYWIRE_PHASE_*
  size_t finished_blocks, records, notifications;  ///< How many are kept.
} ttywire_summary;

ttywire_result ttywire_tracker_summary(const ttywire_tracker* tracker, ttywire_summary* summary);
/// Oldest first.
ttywire_result ttywire_tracker_finished_block(const ttywire_tracker* tracker, size_t index, ttywire_block* block);
/// A copy of the active block, with its output so far. If there is no active block, `id` is absent. The strings live
/// until the next call of this function, or until the tracker is freed.
ttywire_result ttywire_tracker_active_block(const ttywire_tracker* tracker, ttywire_block* block);
ttywire_result ttywire_tracker_agent(const ttywire_tracker* tracker, ttywire_agent_state* state);
/// An OSC 7501 record, with the app that it inherits. Least recently updated first.
ttywire_result ttywire_tracker_record(const ttywire_tracker* tracker, size_t index, ttywire_program_status* record);
/// The state is TTYWIRE_PROGRESS_REMOVED if there is no bar.
ttywire_result ttywire_tracker_progress(const ttywire_tracker* tracker, ttywire_progress* progress);
/// Oldest first.
ttywire_result ttywire_tracker_notification(const ttywire_tracker* tracker, size_t index,
                                            ttywire_notification* notification);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size)

#endif
