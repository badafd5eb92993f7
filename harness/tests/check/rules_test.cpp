#include "report/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "adapters.hpp"
#include "broken_drivers.hpp"
#include "broken_emitters.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

/// An adapter with one fault.
struct BrokenAdapter {
  std::string_view rule;
  std::string_view severity;
  std::string_view source;                   ///< The body of its one hook, or its OpenCode module.
  std::string_view host = "claude@2.1.138";  ///< Where /dev/tty opens.
  std::string_view event = "UserPromptSubmit";
  std::string_view scenario = R"("steps": [{"do": "prompt"}])";
  std::string_view group;  ///< If given, a further group of hooks, under `group_event`.
  std::string_view group_event = "SessionEnd";
  bool hangs = false;
  std::string_view flag;  ///< If given, a further argument, which may name `file` in the plugin's folder.
  std::string_view file = "unused";
  std::string_view file_text;
  bool runs_every_case = false;
};

constexpr std::string_view sound_hook = "event prompt_submit | send";

constexpr std::string_view silent_golden =
    R"({"schema": 1, "case": "own/case", "steps": [{"do": "prompt", "sequences": []}]})";

constexpr auto broken_adapters = std::to_array<BrokenAdapter>({
    {.rule = "host/latency", .severity = "error", .source = sound_hook, .flag = "--latency-budget=0.001"},
    {.rule = "baseline/stale",
     .severity = "error",
     .source = sound_hook,
     .flag = "--baseline=known.json",
     .file = "known.json",
     .file_text = R"({"schema": 1, "findings": [{"rule": "delivery/none", "case": "own/case", "reason": "old"}]})"},
    {"bytes/mismatch", "note", "event prompt_submit '{query} + .' | send"},
    {"delivery/none", "error", "{ event prompt_submit >/dev/tty; } 2>/dev/null; true", "claude"},
    {"delivery/duplicate", "error", "{ event prompt_submit; event prompt_submit; } | send"},
    {"delivery/unexpected", "error", "{ event prompt_submit; event permission_replied; } | send"},
    {"delivery/stray-bytes", "error", "{ event prompt_submit; echo sent; } | send"},
    {.rule = "delivery/swallowed",
     .severity = "error",
     .source = sound_hook,
     .scenario = R"("terminal": "tmux", "steps": [{"do": "prompt"}])"},
    {.rule = "gate/ignored",
     .severity = "error",
     .source = sound_hook,
     .scenario = R"("gate": "shut", "env": {"WARP_CLI_AGENT_PROTOCOL_VERSION": null}, "steps": [{"do": "prompt"}])"},
    {.rule = "gate/broken-build",
     .severity = "warning",
     .source = sound_hook,
     .scenario = R"("gate": "broken-build", "env": {"WARP_CLIENT_VERSION": null}, "steps": [{"do": "prompt"}])"},
    {.rule = "golden/mismatch",
     .severity = "error",
     .source = sound_hook,
     .flag = "--golden=.",
     .file = "claude@2.1.138/own/case.json",
     .file_text = silent_golden},
    {.rule = "golden/missing", .severity = "error", .source = sound_hook, .flag = "--golden=."},
    {.rule = "golden/orphan",
     .severity = "error",
     .source = "true",
     .event = "SessionEnd",
     .flag = "--golden=.",
     .file = "claude@2.1.138/own/gone.json",
     .file_text = silent_golden,
     .runs_every_case = true},
    {.rule = "golden/invalid",
     .severity = "error",
     .source = sound_hook,
     .flag = "--golden=.",
     .file = "claude@2.1.138/own/case.json",
     .file_text = "{"},
    {"host/exit-status", "error", "event prompt_submit | send; exit 1"},
    {"host/stdout", "error", "event prompt_submit | send; echo sent"},
    {"host/stderr", "warning", "event prompt_submit | send; echo sent >&2"},
    {.rule = "host/stdin-unread",
     .severity = "warning",
     .source = "true",
     .scenario = R"("steps": [{"do": "hook", "event": "SessionEnd", "input": {"text": "{{x*2000000}}"}}])",
     .group = R"({"hooks": [{"type": "command", "command": "true"}]})"},
    {.rule = "host/timeout", .severity = "error", .source = "sleep 600", .hangs = true},
    {.rule = "host/stall",
     .severity = "warning",
     .source = R"(event prompt_submit '.padding = "x" * 200000' | send)",
     .scenario = R"("terminal": "paused", "steps": [{"do": "prompt"}])"},
    {"host/output-flood", "error", "yes"},
    {"host/leftover-process", "warning", "event prompt_submit | send; sleep 600 >/dev/null 2>&1 &"},
    {"host/sequence-refused", "error", "{ event prompt_submit; echo; } | send", "claude"},
    {"host/reply-refused", "error", R"(event prompt_submit | send | jq '.decision = "allow"')", "claude"},
    {.rule = "host/decision",
     .severity = "error",
     .source = R"(echo '{"decision": "approve"}')",
     .event = "PreToolUse",
     .scenario = R"("steps": [{"do": "ask"}])"},
    {.rule = "notify/not-shown",
     .severity = "error",
     .source = R"(printf '\e]777;notify;a;b\a' | send)",
     .flag = "--terminal=iterm2"},
    {.rule = "notify/missing-program",
     .severity = "warning",
     .source = "growlnotify -m done",
     .event = "Stop",
     .scenario = R"("steps": [{"do": "stop"}])"},
    {.rule = "notify/unescaped",
     .severity = "error",
     .source = R"sh(osascript -e "display notification \"$(jq -r .prompt <<<"$input")\"")sh",
     .scenario = R"("steps": [{"do": "prompt", "text": "say \"hi\" twice"}])"},
    {"host/exception", "error", "export default async () => ({ event() { throw new Error('no'); } });", "opencode"},
    {.rule = "manifest/invalid",
     .severity = "error",
     .source = sound_hook,
     .group = R"({"hooks": "true"})",
     .group_event = "PreToolUse"},
    {.rule = "manifest/ignored-hook", .severity = "error", .source = sound_hook, .group = R"({"hooks": "true"})"},
    {.rule = "manifest/marketplace",
     .severity = "error",
     .source = sound_hook,
     .file = ".claude-plugin/marketplace.json",
     .file_text = R"({"name": "m", "owner": {}, "plugins": [{"name": "gone", "source": "./gone"}]})"},
    {.rule = "manifest/empty-argument",
     .severity = "warning",
     .source = sound_hook,
     .group = R"({"hooks": [{"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/one.sh\""}]})",
     .file = "one.sh",
     .file_text = "text=$1\n"},
    {.rule = "manifest/unknown-event",
     .severity = "warning",
     .source = sound_hook,
     .host = "gemini",
     .event = "BeforeAgent",
     .group = R"({"hooks": []})",
     .group_event = "sessionEnd"},
    {.rule = "manifest/matcher",
     .severity = "warning",
     .source = sound_hook,
     .group = R"({"matcher": "bash", "hooks": []})",
     .group_event = "PostToolUse"},
    {.rule = "manifest/missing-script",
     .severity = "error",
     .source = sound_hook,
     .group = R"({"hooks": [{"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}/gone.sh\""}]})"},
    {.rule = "manifest/crlf-script",
     .severity = "error",
     .source = sound_hook,
     .group = R"({"hooks": [{"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/crlf.sh\""}]})"},
    {.rule = "manifest/unquoted-root",
     .severity = "warning",
     .source = sound_hook,
     .group = R"({"hooks": [{"type": "command", "command": "${CLAUDE_PLUGIN_ROOT}/hook-1.sh"}]})"},
    {"manifest/module", "error", "export const version = '1'; export default async () => ({});", "opencode"},
    {"payload/wrong-value", "error", R"(event prompt_submit '.session_id = "other"' | send)"},
    {"payload/truncation", "error", R"(event prompt_submit '.query |= .[:7] + "..."' | send)"},
    {.rule = "payload/outdated-plugin",
     .severity = "warning",
     .source = R"(event session_start '.plugin_version = "0.0.1"' | send)",
     .event = "SessionStart",
     .scenario = R"("check_plugin_version": true, "steps": [{"do": "start"}])"},
    {.rule = "payload/poor-summary",
     .severity = "warning",
     .source = R"(event permission_request '. + {summary: "Wants to run Bash:\nls", tool_name: "Bash",
                    tool_input: {command: "ls", description: "Run it"}}' | send)",
     .event = "PermissionRequest",
     .scenario = R"("steps": [{"do": "ask", "text": "ls"}])"},
    {.rule = "state/stuck",
     .severity = "error",
     .source = sound_hook,
     .scenario = R"("steps": [{"do": "prompt"}, {"do": "fail", "shows": "failed"}])"},
    {.rule = "state/wrong",
     .severity = "error",
     .source = "event stop | send",
     .event = "StopFailure",
     .scenario = R"("steps": [{"do": "fail", "shows": "failed"}])"},
});

Outcome check_adapter(const BrokenAdapter& row) {
  Plugin plugin(row.host.substr(0, row.host.find('@')));
  if (row.host == "opencode") {
    plugin.file("index.mjs", row.source);
  } else {
    plugin.on(row.event, with_helpers(row.source)).file("crlf.sh", "true\r\n");
  }
  if (!row.group.empty()) plugin.group(row.group_event, literal(row.group));
  Words arguments{"--host", std::string(row.host), "--format", "json", "--timeout", row.hangs ? "0.2" : "60"};
  // These rules hold under every protocol, and detecting one for a silent hook takes a session for each terminal.
  if (row.rule.starts_with("host/") || row.rule.starts_with("manifest/"))
    arguments.emplace_back("--protocol=cli-agent");
  if (!row.flag.empty()) arguments.emplace_back(row.flag);
  if (row.runs_every_case) arguments.emplace_back("--case=*");
  plugin.file(std::string(row.file), row.file_text);
  return plugin.check(own_case(plugin, row.scenario) + arguments, {.directory = plugin.path()});
}

TEST_CASE("each broken adapter trips its rule") {
  const BrokenAdapter row = GENERATE(from_range(broken_adapters));
  const Outcome outcome = check_adapter(row);
  CAPTURE(row.rule);
  CHECK_THAT(findings_of(outcome.json()), Catch::Contains(fmt::format("{} {}:", row.severity, row.rule)));
  CHECK(outcome.status == (row.severity == "error" ? 1 : 0));
}

TEST_CASE("the adapter that the broken ones derive from has no finding") {
  const Outcome outcome = check_adapter({.source = sound_hook, .host = GENERATE("claude", "claude@2.1.138")});
  CHECK(findings_of(outcome.json()).empty());
  CHECK(outcome.status == 0);
}

TEST_CASE("every harness rule has a broken adapter or shell emitter or driver") {
  for (const Rule& rule : harness_rule_table) {
    if (rule.id.starts_with("recording/")) continue;  // No adapter can break these; replay_test.cpp has their table.
    if (rule.id == "isolation/blocked") continue;     // It needs bubblewrap, and has its table in isolation_test.cpp.
    if (rule.id == "manifest/hooks-off") continue;    // It needs settings, which have their table in loading_test.cpp.
    if (rule.id == "host/drift") continue;            // It needs a live agent, and has its table in live_test.cpp.
    CAPTURE(rule.id);
    const auto trips = [&](const BrokenEmitter& emitter) { return contains(emitter.headline, rule.id); };
    CHECK(std::ranges::count(broken_adapters, rule.id, &BrokenAdapter::rule) +
              std::ranges::count_if(broken_emitters, trips) +
              std::ranges::count(broken_drivers, rule.id, &BrokenDriver::rule) +
              std::ranges::count(broken_terminals, rule.id, &BrokenTerminal::rule) >
          0);
  }
}

TEST_CASE("an event that is wrapped for no multiplexer is swallowed and has no other fault") {
  const Outcome outcome =
      check_adapter({.source = R"({ printf '\033Ptmux;\033'; event prompt_submit; printf '\033\\'; } | send)"});
  CHECK(findings_of(outcome.json()) ==
        "error delivery/swallowed: a sequence is wrapped for tmux or screen, but neither is running\n");
}

TEST_CASE("other bytes are an error under --exact") {
  Plugin plugin;
  plugin.on("UserPromptSubmit", with_helpers("event prompt_submit '{query} + .' | send"));
  const Outcome outcome = plugin.check({"--case", "basic/prompt-submit", "--exact"});
  CHECK_THAT(outcome.out, Catch::Contains("error bytes/mismatch") && Catch::Contains("first at byte 32"));
  CHECK(outcome.status == 1);
}

}  // namespace
}  // namespace ttywire::test
