#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/rule_table.hpp"

namespace ttywire {

/// The rules that need a host or a scenario to judge. Those about bytes alone are the toolkit's.
inline constexpr auto harness_rule_table = std::to_array<Rule>({
    {"baseline/stale", Severity::error, "the baseline lists a finding that no longer occurs",
     "remove the entry, or run again with --update; a stale entry would hide the fault if it came back"},

    {"bytes/mismatch", Severity::note,
     "the event has the right content, but its bytes differ from those that ttywire would send",
     "write compact JSON in the documented key order, and end the sequence with BEL"},

    {"delivery/none", Severity::error, "a message was expected, and nothing reached the terminal",
     "write the sequence to /dev/tty; if that does not open under Claude Code, reply with it in \"terminalSequence\""},
    {"delivery/duplicate", Severity::error, "one event arrived more than once, so the user is notified more than once",
     "send each event from one hook only, and use a fallback route only when the first route fails"},
    {"delivery/unexpected", Severity::error, "an event arrived where none was expected",
     "send nothing at this point of the session"},
    {"delivery/stray-bytes", Severity::error, "bytes outside any notification reached the screen",
     "write nothing but the sequence to the terminal, and keep control characters out of its text"},
    {"delivery/swallowed", Severity::error,
     "a sequence is lost, because it lacks a wrapper for tmux or has one too many",
     "only when TMUX is set, wrap the sequence once: ESC P tmux; then the sequence with each ESC doubled, then ESC \\"},

    {"driver/bad-answer", Severity::error, "a driver wrote something other than its answer",
     "write one line of UTF-8 for each request, {\"events\": [...]}, and send logs to stderr"},
    {"driver/exit", Severity::error, "a driver ended before it had answered",
     "answer every line until stdin ends; if the driver crashed, the fault may be in the terminal"},
    {"driver/timeout", Severity::error, "a driver did not answer in time",
     "read one line at a time, end each answer with a line feed, and flush it"},

    {"gate/ignored", Severity::error, "the adapter sends events to a terminal that did not ask for them",
     "send only when WARP_CLI_AGENT_PROTOCOL_VERSION is set and not empty"},
    {"gate/broken-build", Severity::warning,
     "the adapter sends events to a build of Warp that may ask for them and not show them",
     "require WARP_CLIENT_VERSION, and refuse stable and preview builds up to v0.2026.03.25.08.24.*_05"},

    {"golden/mismatch", Severity::error, "a case's bytes differ from its golden file",
     "if you meant to change the bytes, run again with --update and commit the file"},
    {"golden/missing", Severity::error, "a case has no golden file",
     "run again with --update, and commit the new file"},
    {"golden/orphan", Severity::error, "a golden file belongs to no case",
     "remove the file, or run every case with --update"},
    {"golden/invalid", Severity::error, "a golden file cannot be read",
     "restore the file, or run again with --update to replace it"},

    {"host/exit-status", Severity::error,
     "a hook failed, so the host shows an error or blocks what the agent was doing",
     "exit with 0 whatever happens, so that a failed notification does not stop the agent"},
    {"host/stdout", Severity::error, "a hook wrote something to stdout that the host does not expect",
     "print one JSON object such as {}, and send logs to a file"},
    {"host/stderr", Severity::warning, "a hook wrote to stderr, which some hosts show to the user",
     "keep stderr empty; to silence a failed redirection, put 2>/dev/null before it"},
    {"host/stdin-unread", Severity::warning, "a hook exited without reading its input, so the host got a broken pipe",
     "read all of stdin first, even when there is nothing to send"},
    {"host/timeout", Severity::error, "a hook did not finish, and the host waits for it",
     "return promptly; do not wait for input, the network or a lock"},
    {"host/latency", Severity::error, "a hook's median time is over --latency-budget",
     "start fewer processes, and do not sleep; one run of jq can build the whole event"},
    {"host/stall", Severity::warning,
     "while the terminal is not reading, the hook is stuck in its write, and the agent waits",
     "keep each sequence within 4096 bytes, which a pty accepts without blocking"},
    {"host/output-flood", Severity::error, "a hook wrote more than 16 MiB",
     "look for a loop that prints; a hook needs a few kilobytes at most"},
    {"host/leftover-process", Severity::warning, "a hook left a process running",
     "wait for each process that the hook starts, or make sure that it ends within a second"},
    {"host/sequence-refused", Severity::error, "Claude Code silently drops the whole terminalSequence",
     "return only complete OSC 0, 1, 2, 9, 99 or 777 sequences or BEL, unwrapped, in at most 4096 bytes"},
    {"host/reply-refused", Severity::error, "the host refuses a hook's reply, and ignores all of it",
     "give each key of the reply a value that the host accepts, or leave the key out"},
    {"host/decision", Severity::error, "a hook's reply allows or denies something without asking the user",
     "leave the decision out of the reply; if deciding is the hook's purpose, check it with --protocol none"},
    {"host/drift", Severity::warning, "the real agent behaves differently from ttywire's profile of it",
     "check whether your hooks rely on this; until the host file is corrected, trust --live over a plain check"},
    {"host/exception", Severity::error, "the plugin threw an exception inside the host's own process",
     "catch every exception in each callback; one that escapes can fail a tool call"},

    {"isolation/blocked", Severity::warning,
     "ttywire kept a hook from the network or from a file, so the hook was not judged",
     "if you trust the hook and want its real effects, run again with --no-isolate"},

    {"lifecycle/wrong-block", Severity::error, "a block has the wrong command, output or exit code",
     "mark each command's start once, before its output; mark its end once, with its exit code and any new block id"},

    {"manifest/invalid", Severity::error, "the host cannot read a manifest, so it runs no hook",
     "give the hooks file the shape {\"hooks\": {EVENT: [{\"hooks\": [{\"type\": \"command\", \"command\": ...}]}]}}"},
    {"manifest/ignored-hook", Severity::error, "the host loads the file, but never runs this hook",
     "correct the entry, or move it to a place that the host reads"},
    {"manifest/hooks-off", Severity::warning, "a setting turns hooks off",
     "remove the setting, or set it so that hooks run"},
    {"manifest/marketplace", Severity::error, "a marketplace's file is invalid, or lists a plugin that is not there",
     "give each plugin a name, and a source that leads to its folder"},
    {"manifest/unknown-event", Severity::warning, "hooks are listed under an event that this host does not have",
     "use the host's own event names; they are case-sensitive"},
    {"manifest/matcher", Severity::warning, "a matcher never matches under this host, or has a misspelt name",
     "correct the matcher, or drop it"},
    {"manifest/missing-script", Severity::error, "a hook names a file that is not there or cannot be run",
     "correct the path, and commit the file with its executable bit"},
    {"manifest/crlf-script", Severity::error, "a script has CRLF line endings, which break its #! line",
     "save it with LF endings, and keep them with \"* text eol=lf\" in .gitattributes"},
    {"manifest/empty-argument", Severity::warning, "a hook's script takes its text from $1, which is empty",
     "read the JSON on stdin instead, as in message=$(jq -r .message)"},
    {"manifest/unquoted-root", Severity::warning, "the variable for the plugin's folder is not in double quotes",
     "write the path as \"${ROOT}/script\", so that it works when the install path has a space"},
    {"manifest/module", Severity::error, "the host cannot load the module",
     "export plugin functions and nothing else, each returning an object of callbacks"},

    {"notify/not-shown", Severity::error, "the chosen terminal ignores the sequence that a hook sends",
     "send a sequence that this terminal shows; ttywire hook HOST --protocol notify picks one"},
    {"notify/missing-program", Severity::warning, "a hook notifies only through a program that this machine lacks",
     "if the hook is meant for this machine, install the program, or send a sequence that the terminal shows"},
    {"notify/unescaped", Severity::error, "text is passed to a notifier without the quoting that it needs",
     "pass the text as an argument, as in osascript -e 'on run argv' -e 'display notification (item 1 of argv)' -e "
     "'end run' TEXT"},

    {"payload/wrong-value", Severity::error, "a field differs from what the host told the adapter",
     "copy the value from the hook's input unchanged, and let a JSON library do the escaping"},
    {"payload/truncation", Severity::error, "text is cut at the wrong place",
     "cut a text of over 200 code points to 197 and add \"...\", and a preview of over 120 to 117; do not count bytes"},
    {"payload/outdated-plugin", Severity::warning, "Warp asks its user to update a plugin of this version",
     "send a plugin_version that is at least the minimum for this agent, in the form 1.2.3"},
    {"payload/poor-summary", Severity::warning,
     "the summary of a permission request does not tell the user what the agent wants",
     "send one line, \"Wants to run TOOL: PREVIEW\"; if the preview is empty, leave it out"},

    {"receiver/lost", Severity::error, "a terminal did not deliver a message that it was sent",
     "deliver the message; if the terminal lacks this protocol, leave it out of the driver's \"parts\""},
    {"receiver/unexpected", Severity::error, "a terminal delivered a message that it should have dropped",
     "drop the whole sequence, and go on with the next one"},
    {"receiver/wrong-value", Severity::error, "a terminal delivered a message with the wrong content",
     "collect a string up to its terminator, even across reads, and only then decode it"},
    {"receiver/wrong-text", Severity::error,
     "part of a sequence appeared on a terminal's screen, or the text around it was lost",
     "end a string only at its terminator, CAN, SUB or ESC, and never treat part of a UTF-8 character as a control"},
    {"receiver/wrong-state", Severity::error, "a terminal's blocks or status are not what the messages require",
     "decide what each message may change before applying it, and do not invent values that it lacks"},
    {"receiver/wrong-width", Severity::error, "a terminal gives a character more or fewer columns than Unicode does",
     "take widths from a recent Unicode table, and give an emoji sequence two columns in all"},
    {"receiver/wrong-answer", Severity::error, "a terminal answers a query out of order, twice or in the wrong form",
     "answer each query once, as its protocol says, and before any query that came after it"},
    {"receiver/no-answer", Severity::error, "a terminal did not answer a query that followed a string",
     "end a string at its terminator, CAN, SUB or ESC, and read what follows as usual"},

    {"recording/header", Severity::error, "a recording's header is missing, damaged or of an unknown version",
     "use asciicast version 1, 2 or 3, or a typescript of script, or name the file's format with --input-format"},
    {"recording/garbled", Severity::error, "a line of an asciicast is not a valid event, so its output is lost",
     "write each event on one line, as a JSON array of a number and two strings"},
    {"recording/cut-off", Severity::error, "a recording ends before its recorder had finished",
     "let the recorder exit before you copy the file, and check that the disk is not full"},
    {"recording/line-too-long", Severity::error, "a line of an asciicast is over 4 MiB, and is skipped",
     "spread the output over several events"},
    {"recording/size", Severity::warning, "a recording gives a screen size that cannot be used",
     "keep columns and rows from 1 to 1000, or replay it with --size"},

    {"shell-hook/missing", Severity::error, "the shell did not send an expected hook or mark",
     "send Preexec before each command, and CommandFinished and then Precmd before each prompt, to /dev/tty"},
    {"shell-hook/wrong-value", Severity::error, "a hook's field differs from what happened in the shell",
     "save the exit status before anything else runs, send the whole command line, and escape every control character"},
    {"shell-hook/unequal-pair", Severity::error,
     "CommandFinished and Precmd differ in their exit code or next block id",
     "take the exit code and the next block id once for each command, and send the same values in both hooks"},
    {"shell-hook/disturbed", Severity::error, "the script changed the user's own shell setup",
     "add to the prompt, the prompt hooks and the traps rather than replacing them, and preserve the exit status"},
    {"shell-hook/stuck", Severity::error, "the shell hung or ended instead of showing a prompt",
     "do not read the terminal or exit in a hook; a script that sets its own prompt must end it with OSC 133;B"},

    {"state/stuck", Severity::error, "the session's status has changed, and the terminal still shows the old one",
     "send an event for failed tools and failed turns too, not only for those that succeed"},
    {"state/wrong", Severity::error, "the terminal shows a status that the session is not in",
     "send each event only for the main session, and in the order in which things happened"},
});

/// Names a rule of either table. A misspelt id fails the build.
class RuleId {
 public:
  consteval RuleId(const char* id) : rule_(look_up(id)) {}
  constexpr RuleId(const Rule& rule) noexcept : rule_(&rule) {}

  constexpr const Rule* operator->() const noexcept { return rule_; }
  bool operator==(const RuleId&) const = default;

 private:
  static consteval const Rule* look_up(std::string_view id) {
    for (const Rule& rule : harness_rule_table) {
      if (rule.id == id) return &rule;
    }
    return stream_rule(id);
  }

  const Rule* rule_;
};

/// Every rule, sorted by id.
[[nodiscard]] std::vector<RuleId> all_rules();

/// The rules that `pattern` names: an id, a family or a glob. Throws InputError if there is none.
[[nodiscard]] std::vector<RuleId> select_rules(const std::string& pattern);

}  // namespace ttywire
