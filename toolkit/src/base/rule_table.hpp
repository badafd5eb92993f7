#pragma once

#include <array>
#include <cstdlib>
#include <span>
#include <string_view>

#include "ttywire/diagnostic.hpp"

namespace ttywire {

inline constexpr auto stream_rule_table = std::to_array<Rule>({
    {"osc/unterminated", Severity::error, "a sequence has no terminator, so it is lost or cut short",
     "end the sequence with BEL or ESC \\, escape any ESC in its text, and send it in a single write"},
    {"osc/cancelled", Severity::error, "a CAN or SUB byte ends a sequence before its terminator",
     "escape the bytes 0x18 and 0x1a in the text, as any JSON encoder does"},
    {"osc/too-long", Severity::error, "a sequence is longer than the receiver's limit",
     "shorten long values such as tool_input, and check that the terminator is sent"},
    {"osc/malformed-notification", Severity::error, "a notification has too few fields, no text or a misspelt header",
     "write ESC ] 777;notify;TITLE;BODY BEL; the title of an agent event is exactly warp://cli-agent"},
    {"osc/too-many-fields", Severity::warning,
     "the body has 13 or more semicolons (15 in OSC 9), and the vte parser keeps only 16 fields of an OSC",
     "write each ; inside a JSON string as \\u003b; in plain text, use another character"},
    {"osc/raw-control", Severity::warning,
     "a notification holds raw control characters, which terminals treat differently",
     "write compact JSON with controls, DEL and U+0080 to U+009F as \\u00XX; in plain text, use spaces"},
    {"osc/numeric-notification", Severity::warning,
     "the text of an OSC 9 is a number, or starts with a number and a semicolon, so terminals read it as a command",
     "put a space before the text"},
    {"osc/malformed-progress", Severity::warning, "an OSC 9;4 has an unknown state or a bad percentage",
     "write ESC ] 9;4;STATE;PERCENT BEL, with a state from 0 to 4 and a whole number from 0 to 100"},
    {"osc/malformed-chunk", Severity::error,
     "an OSC 99 notification has a malformed chunk, or its last chunk never came",
     "write ESC ] 99;METADATA;PAYLOAD ESC \\ with at most 2048 bytes of text, and d=0 in all chunks but the last"},
    {"osc/malformed-directory", Severity::warning, "an OSC 7 does not name a directory",
     "send file://HOST/PATH, with the path percent-encoded"},
    {"osc/too-many-wrappers", Severity::error, "a sequence is inside more than four multiplexers' wrappers",
     "wrap it once for each multiplexer on its way to the terminal"},
    {"status/bad-state", Severity::error, "an OSC 7501 report has no state, or an unknown one",
     "send state= with idle, working, blocked, done, error or clear, and join pairs with : rather than ;"},
    {"status/bad-id", Severity::error, "the id of an OSC 7501 report is not a path of names",
     "join names made of A-Z a-z 0-9 _ . + - with single slashes; for the root record, leave id out"},
    {"status/bad-base64", Severity::error, "the title or msg of an OSC 7501 report is not base64",
     "encode the text with the standard alphabet, not the URL-safe one, and with all of its padding or none"},
    {"status/bad-text", Severity::error,
     "the title or msg of an OSC 7501 report holds a control character or invalid UTF-8",
     "turn tabs, newlines and other controls into spaces before encoding; echo adds a newline, printf %s does not"},
    {"status/too-long", Severity::error, "an OSC 7501 report, or one of its keys or values, is over its limit",
     "before encoding, cut msg to 2048 bytes and title to 192; keep app and each segment of id within 32"},
    {"status/skipped-pair", Severity::warning,
     "a key=value pair in an OSC 7501 report is malformed, so terminals skip it",
     "use only a-z in a key, and only A-Z a-z 0-9 _ . , + / = - in a value; encode text as base64"},
    {"status/ignored-value", Severity::warning, "a value in an OSC 7501 report is bad, repeated or out of place",
     "send each key once; send kind only when blocked, and progress (0 to 100) only when working or blocked"},
    {"status/unknown-key", Severity::note, "an OSC 7501 report has a key that the protocol does not define",
     "check the spelling; the keys are state, id, kind, progress, app, title and msg"},
    {"shell-hook/malformed", Severity::error,
     "a shell hook has bad hex or JSON, an unknown name, or a missing, repeated or mistyped field",
     "escape every control character in JSON strings, write integers without quotes, and strip white space from the "
     "hex"},
    {"shell-hook/partial-completion", Severity::error, "a shell hook has only one of exit_code and next_block_id",
     "send both fields in CommandFinished, and the same pair in the Precmd that follows"},
    {"shell-hook/wrong-carrier", Severity::error, "a shell hook came in a form that receivers do not accept for it",
     "send SourcedRcFileForWarp as plain JSON, and every other hook as hex"},
    {"shell-hook/unregistered-session", Severity::error,
     "a shell hook has no session id, or one that was never registered",
     "send the id that the terminal gave the shell; keep it as text, since a floating-point number rounds 64-bit ids"},
    {"shell-hook/unfinished", Severity::error, "a key-value hook or in-band output was begun and never ended",
     "end a key-value hook with OSC 9278;k;C and in-band output with OSC 9277;B, and send each in a single write"},
    {"shell-hook/too-long", Severity::error, "a key-value hook or in-band output is longer than the receiver's limit",
     "shorten the values, or the output of the in-band command"},
    {"shell-hook/malformed-output", Severity::error, "in-band output has the wrong length or shape",
     "send LENGTH;HEX, where HEX encodes COMMAND_ID;OUTPUT;EXIT_CODE and LENGTH is the number of hex digits"},
    {"payload/empty", Severity::error, "a cli-agent sequence has no body",
     "check that the command building the JSON succeeded, and give it large values on stdin, not as arguments"},
    {"payload/invalid-json", Severity::error, "the body is not well-formed JSON",
     "build the body with a JSON encoder, and write it with printf '%s'; echo and printf's format change backslashes"},
    {"payload/invalid-utf8", Severity::error, "the body is not valid UTF-8",
     "cut text between code points, not bytes, and replace bad bytes with U+FFFD"},
    {"payload/wrong-type", Severity::error, "the body or one of its fields has a JSON type that receivers refuse",
     "send one object; v is a plain integer, tool_input is any value, and every other field is a string"},
    {"payload/missing-field", Severity::error, "a field that the event needs is absent or null",
     "begin every event with v, agent, event, session_id, cwd and project"},
    {"payload/duplicate-key", Severity::error, "a known field appears twice, so receivers drop the event",
     "merge extra fields into the JSON object, and do not append them as text"},
    {"payload/lone-surrogate", Severity::error, "a string holds half of a UTF-16 surrogate pair",
     "cut text by code points, as Array.from(text).slice(0, n) does, and pass it through toWellFormed()"},
    {"payload/version", Severity::error, "the field v names a protocol version that does not exist",
     "send the lower of your version and WARP_CLI_AGENT_PROTOCOL_VERSION; if that is below 1, send no event"},
    {"payload/too-deep", Severity::error, "tool_input is nested 127 or more levels deep",
     "leave the deep parts out of tool_input; receivers read only its command or file_path"},
    {"payload/unknown-agent", Severity::warning,
     "Warp does not know the name in \"agent\", so the event opens no session",
     "use a name that Warp knows: claude, codex, gemini, opencode, auggie, droid, pi, omp or grok"},
    {"payload/unknown-event", Severity::warning,
     "the protocol has no event of this name, so the status does not change",
     "send session_start, prompt_submit, tool_complete, permission_request, permission_replied, question_asked, "
     "idle_prompt, stop or stop_failure"},

    {"lifecycle/recovered", Severity::warning, "a shell hook was missing, and the block was repaired from a later one",
     "send Preexec, CommandFinished and Precmd in every cycle, in that order, each in a single write"},
    {"lifecycle/ignored", Severity::warning, "a shell hook was repeated, stale or out of order, and changed nothing",
     "install the hooks once, and take a new block id in every prompt cycle"},
    {"lifecycle/exit-mismatch", Severity::warning, "two hooks for one command disagree about the exit code",
     "save the exit status in a variable before anything else runs, and send that value in both hooks"},
});

/// A look-up at compile time: a misspelt id fails the build. It never gives null, which under
/// -fsanitize=undefined g++ cannot compare with a pointer in a constant expression.
consteval const Rule* rule_in(std::span<const Rule> table, std::string_view id) {
  for (const Rule& rule : table) {
    if (rule.id == id) return &rule;
  }
  std::abort();  // No rule has this id.
}

consteval const Rule* stream_rule(std::string_view id) { return rule_in(stream_rule_table, id); }

}  // namespace ttywire
