/// ttywire for C99. Each part mirrors the C++ header that its heading names, where the protocols' rules are given.
/// Blocks are in tracker.h, and the headless terminal is in terminal.h.
///
/// Structs    Zero one, set `size` to its sizeof, then set what you need: zero is every field's default. Fields are
///            only ever appended. The library takes those that your struct lacks as zero, and answers one that it does
///            not know with TTYWIRE_UNSUPPORTED unless that is zero. It fills no more than `size` bytes of a result.
/// Lifetimes  The library keeps no pointer that you pass, except callbacks and `user`. What a callback is given is
///            valid until it returns. The comment on any other string or pointer says how long it lives.
/// Callbacks  Any may be null. They run inside the call that feeds their handle, and must return without freeing it.
/// Errors     A null pointer is refused, unless it is `options` (the defaults) or goes with a length or capacity of 0.
///            Freeing null does nothing. After TTYWIRE_NO_MEMORY or TTYWIRE_FAILED a handle can only be freed: every
///            other call repeats that result. No exception leaves the library.
/// Threads    There is no global state. Use each handle from one thread at a time.
#ifndef TTYWIRE_TTYWIRE_H
#define TTYWIRE_TTYWIRE_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

// Constants are stored in fixed-width integers, since the size of an enum is the compiler's choice. Their numbers never
// change, but a later library may report new ones. The name of one is static text, or null for an unknown number.

typedef uint32_t ttywire_result;
enum {
  TTYWIRE_OK,
  TTYWIRE_BAD_ARGUMENT,   ///< A null pointer, an impossible `size`, or a number out of range.
  TTYWIRE_UNSUPPORTED,    ///< A field that is newer than this library is set.
  TTYWIRE_TOO_SMALL,      ///< The buffer does not hold the sequence.
  TTYWIRE_NOT_ENCODABLE,  ///< No sequence can express this.
  TTYWIRE_BUSY,           ///< A handle was fed from its own callback.
  TTYWIRE_NO_MEMORY,
  TTYWIRE_FAILED  ///< A callback written in C++ threw.
};
const char* ttywire_result_name(ttywire_result result);

/// The version of the library in use, as static text: "MAJOR.MINOR.PATCH".
const char* ttywire_version(void);

/// Bytes that need not end in NUL. Absent if `data` is null, which is not the same as empty.
typedef struct ttywire_string {
  const char* data;
  size_t length;
} ttywire_string;

/// Views `text` up to its NUL. Null gives an absent string.
ttywire_string ttywire_string_of(const char* text);

/// Offsets into a byte stream, half open.
typedef struct ttywire_range {
  uint64_t begin;
  uint64_t end;
} ttywire_range;

// ---- The parser (vt/parser.hpp) ----

enum {
  TTYWIRE_TOKEN_ESC,
  TTYWIRE_TOKEN_CSI,
  TTYWIRE_TOKEN_OSC,
  TTYWIRE_TOKEN_DCS,
  TTYWIRE_TOKEN_SOS,
  TTYWIRE_TOKEN_PM,
  TTYWIRE_TOKEN_APC,
  TTYWIRE_TOKEN_TEXT,
  TTYWIRE_TOKEN_CONTROL,
  TTYWIRE_TOKEN_PASSTHROUGH,
  TTYWIRE_TOKEN_DROP
};
enum { TTYWIRE_TERMINATOR_BEL, TTYWIRE_TERMINATOR_ST };
enum { TTYWIRE_MULTIPLEXER_NONE, TTYWIRE_MULTIPLEXER_TMUX, TTYWIRE_MULTIPLEXER_SCREEN };
enum {
  TTYWIRE_DROP_CANCELLED,
  TTYWIRE_DROP_INTERRUPTED,
  TTYWIRE_DROP_TOO_LONG,
  TTYWIRE_DROP_MALFORMED,
  TTYWIRE_DROP_END_OF_INPUT
};

/// A field is zero in the kinds that it does not name.
typedef struct ttywire_token {
  size_t size;
  uint32_t kind;  ///< TTYWIRE_TOKEN_*
  ttywire_range where;
  ttywire_string bytes;          ///< Text, a string's payload, what a wrapper holds, or the head of what was dropped.
  char final;                    ///< ESC, CSI, DCS; or the control itself.
  char prefix;                   ///< CSI, DCS
  ttywire_string intermediates;  ///< ESC, CSI, DCS
  const uint16_t* parameters;    ///< CSI, DCS
  uint32_t parameter_count;      ///< At most 32.
  uint32_t sub_mask;             ///< Bit i: parameter i follows a colon.
  bool has_number;               ///< OSC, as are the next three.
  bool lost_controls;
  uint32_t number;
  uint32_t terminator;   ///< TTYWIRE_TERMINATOR_*
  uint32_t multiplexer;  ///< PASSTHROUGH: TTYWIRE_MULTIPLEXER_*
  uint32_t drop_kind;    ///< DROP: the kind that it would have had.
  uint32_t drop_reason;  ///< DROP: TTYWIRE_DROP_*
} ttywire_token;

typedef struct ttywire_parser_options {
  size_t size;
  void* user;
  void (*on_token)(void* user, const ttywire_token* token);
  size_t max_string;  ///< A longer OSC or DCS string is dropped. 0 is 8 MiB.
} ttywire_parser_options;

typedef struct ttywire_parser ttywire_parser;

/// As with every handle, `*parser` is null after a failure.
ttywire_result ttywire_parser_new(const ttywire_parser_options* options, ttywire_parser** parser);
void ttywire_parser_free(ttywire_parser* parser);
/// The stream may be cut anywhere.
ttywire_result ttywire_parser_feed(ttywire_parser* parser, const char* bytes, size_t length);
/// Reports what is still open. The parser can be fed again, and its offsets run on.
ttywire_result ttywire_parser_finish(ttywire_parser* parser);

// ---- Messages (protocol/), which the decoder gives and the builders take ----

/// A `warp://cli-agent` event.
typedef struct ttywire_agent_event {
  size_t size;
  ttywire_string agent, event, session_id, cwd, project;
  ttywire_string plugin_version, query, response, error_type, summary, tool_name;
  ttywire_string tool_input;  ///< JSON text.
  ttywire_string transcript_path;
} ttywire_agent_event;

typedef struct ttywire_notification {
  size_t size;
  ttywire_string title, body;
} ttywire_notification;

enum {
  TTYWIRE_PROGRAM_IDLE,
  TTYWIRE_PROGRAM_WORKING,
  TTYWIRE_PROGRAM_BLOCKED,
  TTYWIRE_PROGRAM_DONE,
  TTYWIRE_PROGRAM_ERROR,
  TTYWIRE_PROGRAM_CLEAR
};
const char* ttywire_program_state_name(uint32_t state);
enum { TTYWIRE_NEEDS_PERMISSION, TTYWIRE_NEEDS_QUESTION, TTYWIRE_NEEDS_AUTH };

/// An OSC 7501 report. In this protocol an empty text is an absent one.
typedef struct ttywire_program_status {
  size_t size;
  uint32_t state;  ///< TTYWIRE_PROGRAM_*
  bool has_kind, has_progress;
  uint32_t kind;  ///< TTYWIRE_NEEDS_*
  uint32_t progress;
  ttywire_string id, app, title, message;
} ttywire_program_status;

enum {
  TTYWIRE_PROGRESS_REMOVED,
  TTYWIRE_PROGRESS_NORMAL,
  TTYWIRE_PROGRESS_ERROR,
  TTYWIRE_PROGRESS_INDETERMINATE,
  TTYWIRE_PROGRESS_PAUSED
};

typedef struct ttywire_progress {
  size_t size;
  uint32_t state;  ///< TTYWIRE_PROGRESS_*
  bool has_percent;
  uint32_t percent;
} ttywire_progress;

typedef struct ttywire_directory {
  size_t size;
  ttywire_string host, path;
} ttywire_directory;

enum {
  TTYWIRE_MARK_PROMPT_START,
  TTYWIRE_MARK_SIDE_PROMPT_START,
  TTYWIRE_MARK_INPUT_START,
  TTYWIRE_MARK_OUTPUT_START,
  TTYWIRE_MARK_COMMAND_END,
  TTYWIRE_MARK_COMMAND_LINE,
  TTYWIRE_MARK_DIRECTORY
};
enum { TTYWIRE_FAMILY_OSC133, TTYWIRE_FAMILY_OSC633 };

typedef struct ttywire_mark {
  size_t size;
  uint32_t kind;    ///< TTYWIRE_MARK_*
  uint32_t family;  ///< TTYWIRE_FAMILY_*
  bool has_exit_code;
  int32_t exit_code;
  ttywire_string text;
} ttywire_mark;

enum {
  TTYWIRE_HOOK_INIT_SHELL,
  TTYWIRE_HOOK_PREEXEC,
  TTYWIRE_HOOK_COMMAND_FINISHED,
  TTYWIRE_HOOK_PRECMD,
  TTYWIRE_HOOK_PROMPT_ONLY_PRECMD,
  TTYWIRE_HOOK_NOTICE
};

typedef struct ttywire_field {
  ttywire_string key, value;
} ttywire_field;

/// A field is zero in the kinds that it does not name.
typedef struct ttywire_shell_hook {
  size_t size;
  uint32_t kind;  ///< TTYWIRE_HOOK_*
  bool has_session_id;
  uint64_t session_id;
  // INIT_SHELL
  ttywire_string shell, user, hostname, wsl_name;
  bool is_subshell;
  // PREEXEC
  ttywire_string command;
  // COMMAND_FINISHED and PRECMD
  int32_t exit_code;
  ttywire_string next_block_id;
  // PRECMD and PROMPT_ONLY_PRECMD
  ttywire_string pwd, ps1, rprompt, git_head, git_branch, virtual_env, conda_env, node_version, kube_config;
  bool has_ps1_is_encoded, ps1_is_encoded, has_honor_ps1, honor_ps1, is_after_in_band_command;
  // NOTICE
  ttywire_string name;
  const ttywire_field* fields;
  size_t field_count;
} ttywire_shell_hook;

typedef struct ttywire_in_band_output {
  size_t size;
  uint32_t exit_code;
  ttywire_string command_id, output;
} ttywire_in_band_output;

enum { TTYWIRE_SEVERITY_NOTE, TTYWIRE_SEVERITY_WARNING, TTYWIRE_SEVERITY_ERROR };

typedef struct ttywire_diagnostic {
  size_t size;
  uint32_t severity;                ///< TTYWIRE_SEVERITY_*
  ttywire_string rule, cause, fix;  ///< Static text.
  ttywire_string message, detail;   ///< They may quote the input, so escape them before showing them.
} ttywire_diagnostic;

// ---- The decoder and the tap (protocol/decoder.hpp, protocol/tap.hpp) ----

typedef struct ttywire_decoder_options {
  size_t size;
  void* user;
  /// Gives back every byte of `ttywire_decoder_feed` unchanged, before any message that those bytes complete.
  void (*on_bytes)(void* user, ttywire_string bytes, ttywire_range where);
  /// `body` is the JSON as it was sent.
  void (*on_agent_event)(void* user, const ttywire_agent_event* event, ttywire_string body, ttywire_range where);
  void (*on_notification)(void* user, const ttywire_notification* notification, ttywire_range where);
  void (*on_program_status)(void* user, const ttywire_program_status* report, ttywire_range where);
  /// Answer with `ttywire_encode_status_reply`.
  void (*on_status_query)(void* user, uint32_t terminator, ttywire_range where);
  void (*on_progress)(void* user, const ttywire_progress* progress, ttywire_range where);
  void (*on_directory)(void* user, const ttywire_directory* directory, ttywire_range where);
  void (*on_shell_hook)(void* user, const ttywire_shell_hook* hook, ttywire_range where);
  void (*on_mark)(void* user, const ttywire_mark* mark, ttywire_range where);
  void (*on_in_band_output)(void* user, const ttywire_in_band_output* output, ttywire_range where);
  /// A sequence that a receiver must drop gives an error here and no other callback.
  void (*on_diagnostic)(void* user, const ttywire_diagnostic* diagnostic, ttywire_range where);
  size_t max_string;                 ///< For `ttywire_decoder_feed`. 0 is 8 MiB.
  bool require_registered_sessions;  ///< Drop the shell hooks of any other session.
} ttywire_decoder_options;

/// Reads one stream, given in one of three ways: as bytes, as the strings that your parser found, or as tokens.
typedef struct ttywire_decoder ttywire_decoder;

ttywire_result ttywire_decoder_new(const ttywire_decoder_options* options, ttywire_decoder** decoder);
void ttywire_decoder_free(ttywire_decoder* decoder);
/// The tap: picks the messages out of raw bytes, which may be cut anywhere.
ttywire_result ttywire_decoder_feed(ttywire_decoder* decoder, const char* bytes, size_t length);
/// `body` lies between `ESC ]` and the terminator, as in `777;notify;...`. `where` is only passed on to callbacks.
ttywire_result ttywire_decoder_osc(ttywire_decoder* decoder, ttywire_string body, uint32_t terminator,
                                   ttywire_range where);
/// `body` lies between `ESC P` and the terminator, as in `$d7b...`.
ttywire_result ttywire_decoder_dcs(ttywire_decoder* decoder, ttywire_string body, ttywire_range where);
/// Goes with the previous two, for in-band output: the first `*taken` bytes of this text are not to be shown.
ttywire_result ttywire_decoder_text(ttywire_decoder* decoder, ttywire_string text, ttywire_range where, size_t* taken);
/// Takes any token of a `ttywire_parser`.
ttywire_result ttywire_decoder_token(ttywire_decoder* decoder, const ttywire_token* token);
/// Reports what is still open or waits for more of its parts.
ttywire_result ttywire_decoder_finish(ttywire_decoder* decoder);
/// Gives up in-band output whose end has not come. Call it when a user's command starts; a callback may.
ttywire_result ttywire_decoder_end_capture(ttywire_decoder* decoder);
/// A callback may call it.
ttywire_result ttywire_decoder_register_session(ttywire_decoder* decoder, uint64_t session_id);

// ---- The builders (protocol/) ----
// Each writes its sequence to `buffer` with no NUL after it, and sets `*length`. If the sequence is longer than
// `capacity`, only `*length` is set, and the result is TTYWIRE_TOO_SMALL. A `max_bytes` of 0 is no limit.

enum { TTYWIRE_SPELLING_SAFE, TTYWIRE_SPELLING_COMPACT };
enum {
  TTYWIRE_CARRIER_DCS_HEX,
  TTYWIRE_CARRIER_DCS_PLAIN,
  TTYWIRE_CARRIER_OSC_HEX,
  TTYWIRE_CARRIER_OSC_PLAIN,
  TTYWIRE_CARRIER_KEY_VALUE
};

typedef struct ttywire_agent_event_options {
  size_t size;
  uint32_t spelling;       ///< TTYWIRE_SPELLING_*
  bool verbatim;           ///< Write every field as given.
  size_t max_bytes;        ///< Fields are shrunk to fit.
  ttywire_string preview;  ///< For a permission request, in place of the one taken from `tool_input`.
} ttywire_agent_event_options;

/// Unless `verbatim`, writes the fields that the named event has, with the protocol's truncations, and derives
/// `project` and the `summary` of a permission request.
ttywire_result ttywire_encode_agent_event(const ttywire_agent_event* event, const ttywire_agent_event_options* options,
                                          char* buffer, size_t capacity, size_t* length);
ttywire_result ttywire_encode_osc777(const ttywire_notification* notification, size_t max_bytes, char* buffer,
                                     size_t capacity, size_t* length);
ttywire_result ttywire_encode_osc9(const ttywire_notification* notification, size_t max_bytes, char* buffer,
                                   size_t capacity, size_t* length);
ttywire_result ttywire_encode_osc99(const ttywire_notification* notification, ttywire_string id, char* buffer,
                                    size_t capacity, size_t* length);
ttywire_result ttywire_encode_program_status(const ttywire_program_status* report, char* buffer, size_t capacity,
                                             size_t* length);
ttywire_result ttywire_encode_status_query(char* buffer, size_t capacity, size_t* length);
ttywire_result ttywire_encode_status_reply(uint32_t terminator, char* buffer, size_t capacity, size_t* length);
ttywire_result ttywire_encode_progress(const ttywire_progress* progress, char* buffer, size_t capacity, size_t* length);
ttywire_result ttywire_encode_directory(const ttywire_directory* directory, char* buffer, size_t capacity,
                                        size_t* length);
ttywire_result ttywire_encode_mark(const ttywire_mark* mark, char* buffer, size_t capacity, size_t* length);
ttywire_result ttywire_encode_shell_hook(const ttywire_shell_hook* hook, uint32_t carrier, char* buffer,
                                         size_t capacity, size_t* length);
ttywire_result ttywire_encode_in_band_output(const ttywire_in_band_output* output, char* buffer, size_t capacity,
                                             size_t* length);
/// What makes tmux or screen hand `sequence` to the terminal outside it. `sequence` may lie in `buffer`.
ttywire_result ttywire_encode_passthrough(ttywire_string sequence, uint32_t multiplexer, char* buffer, size_t capacity,
                                          size_t* length);

// ---- The gate (agent/gate.hpp) ----

enum {
  TTYWIRE_GATE_OPEN,
  TTYWIRE_GATE_NO_PROTOCOL,
  TTYWIRE_GATE_NO_CLIENT_VERSION,
  TTYWIRE_GATE_BROKEN_BUILD,
  TTYWIRE_GATE_NO_COMMON_VERSION
};

/// Whether an adapter may send cli-agent events, given WARP_CLI_AGENT_PROTOCOL_VERSION and WARP_CLIENT_VERSION.
ttywire_result ttywire_gate(ttywire_string protocol_version, ttywire_string client_version, uint32_t* gate);
/// One line for a user. It is static text.
const char* ttywire_gate_explain(uint32_t gate);

// ---- The status reducer (agent/status.hpp) ----

enum { TTYWIRE_AGENT_IDLE, TTYWIRE_AGENT_WORKING, TTYWIRE_AGENT_BLOCKED, TTYWIRE_AGENT_DONE, TTYWIRE_AGENT_FAILED };
const char* ttywire_agent_status_name(uint32_t status);
enum { TTYWIRE_ROUTING_SHOWN, TTYWIRE_ROUTING_ANNOUNCED, TTYWIRE_ROUTING_DISCARDED };

typedef struct ttywire_agent_state {
  size_t size;
  bool is_open;  ///< If not, the pane has no agent and all else is zero.
  bool is_fallback;
  uint32_t status;  ///< TTYWIRE_AGENT_*
  ttywire_string agent, session_id, cwd, project, plugin_version;
  ttywire_string query, response, message, error_type, summary, tool_name, tool_preview;
} ttywire_agent_state;

/// What a terminal shows about the agent in one pane.
typedef struct ttywire_agent ttywire_agent;

ttywire_result ttywire_agent_new(ttywire_agent** agent);
void ttywire_agent_free(ttywire_agent* agent);
/// `*announce` is whether a terminal announces the resulting status.
ttywire_result ttywire_agent_apply_event(ttywire_agent* agent, const ttywire_agent_event* event, bool* announce);
/// `*routing` is a TTYWIRE_ROUTING_*.
ttywire_result ttywire_agent_apply_notification(ttywire_agent* agent, const ttywire_notification* notification,
                                                uint32_t* routing);
/// Call it when a user's command starts.
ttywire_result ttywire_agent_detect_command(ttywire_agent* agent, ttywire_string command);
/// Call it when the agent's command has ended.
ttywire_result ttywire_agent_close(ttywire_agent* agent);
/// The strings live until `agent` is next changed, or freed.
ttywire_result ttywire_agent_get(const ttywire_agent* agent, ttywire_agent_state* state);

// ---- The OSC 7501 records (agent/records.hpp) ----

typedef struct ttywire_records ttywire_records;

ttywire_result ttywire_records_new(ttywire_records** records);
void ttywire_records_free(ttywire_records* records);
/// For RIS, apply a TTYWIRE_PROGRAM_CLEAR with no id.
ttywire_result ttywire_records_apply(ttywire_records* records, const ttywire_program_status* report);
/// For a primary prompt, or the exit of the terminal's process.
ttywire_result ttywire_records_drop_active(ttywire_records* records);
ttywire_result ttywire_records_count(const ttywire_records* records, size_t* count);
/// Least recently updated first. The strings live until `records` is next changed, or freed.
ttywire_result ttywire_records_get(const ttywire_records* records, size_t index, ttywire_program_status* report);
/// The app of this record or of its closest ancestor that has one, or else empty. It lives as the strings above do.
ttywire_result ttywire_records_app_of(const ttywire_records* records, ttywire_string id, ttywire_string* app);

// ---- The lifecycle coordinator (lifecycle/coordinator.hpp) ----

enum {
  TTYWIRE_PHASE_AWAITING_PRECMD,
  TTYWIRE_PHASE_AT_PROMPT,
  TTYWIRE_PHASE_SUBMITTED,
  TTYWIRE_PHASE_EXECUTING,
  TTYWIRE_PHASE_UNKNOWN,
  TTYWIRE_PHASE_TERMINATED
};
const char* ttywire_phase_name(uint32_t phase);
enum {
  TTYWIRE_INPUT_START_COMMAND,
  TTYWIRE_INPUT_PREEXEC,
  TTYWIRE_INPUT_COMMAND_FINISHED,
  TTYWIRE_INPUT_PRECMD_WITH_COMPLETION,
  TTYWIRE_INPUT_PROMPT_ONLY_PRECMD,
  TTYWIRE_INPUT_INIT_SHELL,
  TTYWIRE_INPUT_EXIT
};
enum { TTYWIRE_DISPOSITION_NOVEL, TTYWIRE_DISPOSITION_ACTIVE_DUPLICATE, TTYWIRE_DISPOSITION_EXISTING_COLLISION };
enum { TTYWIRE_PREEXEC_FIRST, TTYWIRE_PREEXEC_REPEAT_SAME, TTYWIRE_PREEXEC_REPEAT_DIFFERS };
enum { TTYWIRE_BLOCK_PENDING, TTYWIRE_BLOCK_EXECUTING, TTYWIRE_BLOCK_FINISHED };
enum {
  TTYWIRE_ACTION_START_ACTIVE_BLOCK,
  TTYWIRE_ACTION_APPLY_PREEXEC,
  TTYWIRE_ACTION_ACCEPT_COMMAND_FINISHED,
  TTYWIRE_ACTION_RECONCILE_COMPLETION_THEN_APPLY_PRECMD,
  TTYWIRE_ACTION_APPLY_PRECMD,
  TTYWIRE_ACTION_BEGIN_EPOCH,
  TTYWIRE_ACTION_TERMINATE,
  TTYWIRE_ACTION_IGNORE
};
const char* ttywire_action_name(uint32_t action);
enum {
  TTYWIRE_IGNORE_NONE,
  TTYWIRE_IGNORE_START_COALESCED,
  TTYWIRE_IGNORE_START_WHILE_EXECUTING,
  TTYWIRE_IGNORE_PREEXEC_REPEAT,
  TTYWIRE_IGNORE_PREEXEC_REPEAT_DIFFERS,
  TTYWIRE_IGNORE_DUPLICATE_ID,
  TTYWIRE_IGNORE_COLLIDING_ID,
  TTYWIRE_IGNORE_PROMPT_REPEAT,
  TTYWIRE_IGNORE_PROMPT_ONLY_UNPROVEN,
  TTYWIRE_IGNORE_RECOVERY_OFF,
  TTYWIRE_IGNORE_AFTER_TERMINATION
};
const char* ttywire_ignore_reason_name(uint32_t reason);

/// One input, and the live state of the active block.
typedef struct ttywire_evidence {
  size_t size;
  int64_t now_ms;        ///< The time since any fixed moment, used only to limit the rate of records.
  uint32_t kind;         ///< TTYWIRE_INPUT_*
  uint32_t disposition;  ///< TTYWIRE_DISPOSITION_*
  uint32_t preexec;      ///< TTYWIRE_PREEXEC_*
  uint32_t block_state;  ///< TTYWIRE_BLOCK_*
  bool exit_code_differs;
  bool started, got_precmd, in_band, bootstrapping, alternate_screen;
} ttywire_evidence;

typedef struct ttywire_step {
  size_t size;
  uint32_t from, to;            ///< TTYWIRE_PHASE_*
  uint32_t action;              ///< TTYWIRE_ACTION_*. A command may be written only if this starts the active block.
  uint32_t reason;              ///< TTYWIRE_IGNORE_*
  bool is_recorded;             ///< It departs from the normal cycle.
  bool has_record;              ///< Log it. Identical steps are logged at most once a minute.
  uint64_t suppressed_repeats;  ///< With a record: identical records suppressed since the last one.
  /// What the record tells the author of the shell's hooks, or null. It lives until the coordinator's next plan.
  const ttywire_diagnostic* diagnostic;
} ttywire_step;

typedef struct ttywire_coordinator_options {
  size_t size;
  bool no_recovery;
} ttywire_coordinator_options;

/// Holds one terminal's phase. For each input: plan, apply the action, then commit.
typedef struct ttywire_coordinator ttywire_coordinator;

ttywire_result ttywire_coordinator_new(const ttywire_coordinator_options* options, ttywire_coordinator** coordinator);
void ttywire_coordinator_free(ttywire_coordinator* coordinator);
ttywire_result ttywire_coordinator_plan(ttywire_coordinator* coordinator, const ttywire_evidence* evidence,
                                        ttywire_step* step);
ttywire_result ttywire_coordinator_commit(ttywire_coordinator* coordinator, const ttywire_step* step);
/// After blocks were restored from elsewhere.
ttywire_result ttywire_coordinator_forget_phase(ttywire_coordinator* coordinator);
/// `*epoch` is how many shells have been initialised.
ttywire_result ttywire_coordinator_get(const ttywire_coordinator* coordinator, uint32_t* phase, uint64_t* epoch);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size)

#endif
