#include "adapters.hpp"
#include "testing.hpp"

// Replies that the host refuses, and replies that decide for the user.
namespace ttywire::test {
namespace {

TEST_CASE("Claude Code refuses these replies whole and relays the others") {
  const auto [filter, fault] = GENERATE(table<std::string, std::string>({
      {R"(.decision = "approve")", ""},
      {R"(.other = 1 | .hookSpecificOutput = {hookEventName: "UserPromptSubmit", other: 2})", ""},
      {R"(.decision = "allow")", R"("decision" must be approve or block, not "allow")"},
      {R"(.decision = "deny")", R"("decision" must be approve or block, not "deny")"},
      {R"(.decision = null)", R"("decision" must be approve or block, not null)"},
      {R"(.continue = "true")", R"("continue" must be true or false, not a string)"},
      {R"(.reason = null)", R"("reason" must be a string, not null)"},
      {R"(.hookSpecificOutput = null)", R"("hookSpecificOutput" must be an object, not null)"},
      {R"(.hookSpecificOutput = {})", R"("hookSpecificOutput.hookEventName" is missing)"},
      {R"(.hookSpecificOutput.hookEventName = "Stop")",
       R"("hookSpecificOutput.hookEventName" must name the hook's own event)"},
  }));
  Plugin plugin;
  plugin.on("UserPromptSubmit", with_helpers("event prompt_submit | send | jq -c '" + filter + "'"));
  const json::Value report = report_of(plugin, {"--case", "basic/prompt-submit", "--protocol", "cli-agent"});
  CAPTURE(filter);
  CHECK(arrived_in(report).empty() == !fault.empty());
  const std::string findings = findings_of(report);
  CHECK(findings.substr(0, findings.find('\n')) ==
        (fault.empty() ? "" : "error host/reply-refused: Claude Code refuses a hook's whole reply: " + fault));
}

TEST_CASE("a reply that decides for the user is an error unless nothing is meant to be sent") {
  const auto [host, event, reply, finding] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"claude", "PreToolUse", R"("permissionDecision": "allow")",
       "host/decision: a PreToolUse hook's reply allows a tool"},
      {"claude", "PreToolUse", R"("permissionDecision": "deny")",
       "host/decision: a PreToolUse hook's reply denies a tool"},
      {"claude", "PermissionRequest", R"("decision": {"behavior": "allow"})",
       "host/decision: a PermissionRequest hook's reply grants"},
      {"codex", "PermissionRequest", R"("decision": {"behavior": "deny"})",
       "host/decision: a PermissionRequest hook's reply refuses"},
  }));
  Plugin plugin(host);
  plugin.on(event, R"(echo '{"hookSpecificOutput": {"hookEventName": ")" + event + "\", " + reply + "}}'");
  const Words asking{"--case", "basic/permission-request", "--protocol"};
  CHECK_THAT(findings_of(report_of(plugin, asking + Words{"cli-agent"})), Catch::StartsWith("error " + finding));
  CHECK_THAT(findings_of(report_of(plugin, asking + Words{"none"})), Catch::StartsWith("warning " + finding));
}

TEST_CASE("a hook that leaves the decision to the user or adds context has no finding under --protocol none") {
  Plugin plugin;
  plugin.on("PreToolUse",
            R"(echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}')");
  plugin.on("UserPromptSubmit", "echo 'The branch is main.'");
  const json::Value report = report_of(plugin, {"--case", "session/approval", "--protocol", "none"});
  CHECK(findings_of(report).empty());
  CHECK(report["summary"]["passed"].integer() == 1);
}

TEST_CASE("a shell's own exit status of 2 is no decision") {
  Plugin plugin;
  plugin.on("Stop", "if");
  CHECK(plugin.check({"--case", "basic/stop", "--protocol", "none"}).status == 1);
  plugin.script("hook-1.sh", "echo 'the tests still fail' >&2; exit 2");
  CHECK(plugin.check({"--case", "basic/stop", "--protocol", "none"}).status == 0);
}

TEST_CASE("some step raises every event of a built-in host") {
  const std::string host = GENERATE("claude", "gemini", "codex", "opencode", "opencode@2", "pi");
  const std::string steps = run_ttywire({"hosts", host}).out;
  const json::Value file = run_ttywire({"hosts", host, "--format", "json"}).json();
  for (const json::Member& event : file["events"].members()) {
    CAPTURE(host, event.key);
    CHECK((contains(steps, "\n  " + event.key + "\n") || contains(steps, "\n  " + event.key + ", ")));
  }
}

}  // namespace
}  // namespace ttywire::test
