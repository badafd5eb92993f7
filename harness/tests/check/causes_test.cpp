#include "adapters.hpp"
#include "testing.hpp"

// A cause is shown and not guessed, and advice fits the host and the field.
namespace ttywire::test {
namespace {

TEST_CASE("a silent adapter is blamed only for what an experiment shows") {
  const auto [body, id, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"{ event prompt_submit >/dev/tty; } 2>/dev/null; true", "basic/prompt-submit",
       "Claude Code 2.1.358 runs hooks with no controlling terminal, so /dev/tty does not open"},
      {R"([[ $input = *'\"'* ]] || event prompt_submit | send)", "text/quotes",
       "the hook sends nothing for text with special characters"},
      {"((${#input} > 2000)) || event prompt_submit | send", "text/length-5000",
       "the hook sends nothing for a long text"},
      {"true", "basic/prompt-submit", "the hook ran and sent nothing"},
  }));
  Plugin plugin;
  plugin.on("UserPromptSubmit", with_helpers(body));
  CHECK_THAT(findings_of(report_of(plugin, {"--case", id})),
             Catch::StartsWith("error delivery/none: nothing reached the terminal: " + cause + "\n"));
}

TEST_CASE("the matcher of another event is not blamed alone") {
  const auto [has_own_hook, cause] = GENERATE(table<bool, std::string>({
      {true, "the hook ran and sent nothing"},
      {false, R"(the manifest has no PermissionRequest hook, and the Notification matcher "idle_prompt" does not )"
              R"(match "permission_prompt")"},
  }));
  Plugin plugin;
  if (has_own_hook) plugin.on("PermissionRequest", "true");
  plugin.group("Notification",
               literal(R"({"matcher": "idle_prompt", "hooks": [{"type": "command", "command": "true"}]})"));
  const Words arguments = own_case(plugin, R"("steps": [{"do": "ask", "how": "unanswered"}])");
  CHECK_THAT(findings_of(report_of(plugin, arguments + Words{"--protocol", "cli-agent"})),
             Catch::StartsWith("error delivery/none: nothing reached the terminal: " + cause + "\n"));
}

TEST_CASE("a misspelt matcher is reported with the right spelling") {
  const auto [event, matcher, fix] = GENERATE(table<std::string, std::string, std::string>({
      {"Notification", "permision_prompt", "if you meant permission_prompt, correct the spelling"},
      {"Notification", "permission_prompt|idle_promtp", "if you meant idle_prompt, correct the spelling"},
      {"PostToolUse", "Bash|Webfetch", "if you meant WebFetch, correct the spelling"},
      {"PostToolUse", "bash", "write it as Bash"},
      {"Notification", "auth_success", ""},
      {"Notification", "idle_prompt|idle-prompt", ""},
      {"PostToolUse", "Exit", ""},
  }));
  Plugin plugin;
  plugin.on("Stop", "true").group(event, json::Value::object({{"matcher", matcher}, {"hooks", json::Value::array()}}));
  const json::Value report = report_of(plugin, {"--case", "basic/stop", "--protocol", "none"});
  std::string fixes;
  for (const json::Value& finding : report["findings"].items()) fixes += finding["fix"].string();
  CAPTURE(matcher);
  CHECK(fixes == fix);
}

TEST_CASE("a sequence under the wrong key of a reply is reported with that key") {
  const auto [reply, key] = GENERATE(table<std::string, std::string>({
      {"{terminal_sequence: $s}", "terminal_sequence"},
      {R"({hookSpecificOutput: {hookEventName: "Stop", terminalSequence: $s}})", "hookSpecificOutput.terminalSequence"},
      {"{stopReason: $s}", ""},
  }));
  Plugin plugin;
  plugin.on("Stop", R"(jq -n --arg s $'\e]9;Done\a' ')" + reply + "'");
  const std::string findings = findings_of(report_of(plugin, {"--case", "basic/stop", "--protocol", "notify"}));
  CAPTURE(reply, findings);
  CHECK(findings.starts_with("error host/stdout: a hook's reply has a sequence under \"" + key) == !key.empty());
}

TEST_CASE("the report of a hook that crashes shows its error and not its stack") {
  Plugin plugin;
  plugin.on("Stop", "node -e 'const input = {}; input.details.type'");
  const Outcome outcome = plugin.check({"--case", "basic/stop", "--protocol", "cli-agent"});
  CHECK_THAT(outcome.out, Catch::Contains("TypeError: Cannot read properties of undefined") &&
                              Catch::Contains("correct what makes the hook fail") && !Catch::Contains("node:internal"));
}

TEST_CASE("a title that arrives is not reported as nothing") {
  Plugin plugin;
  plugin.on("UserPromptSubmit", with_helpers(R"(printf '\e]2;working\a' | send)"));
  CHECK(findings_of(report_of(plugin, {"--case", "basic/prompt-submit", "--protocol", "cli-agent"})) ==
        "error delivery/none: a title arrived in place of the expected message\n");
}

TEST_CASE("every wrong field is reported with advice for this host") {
  const auto [host, event, advice] = GENERATE(table<std::string, std::string, std::string>({
      {"claude", "Stop",
       "the input here does not hold the prompt; take the last one that the user typed from the transcript"},
      {"gemini", "AfterAgent", R"(copy "prompt" from the input of AfterAgent)"},
  }));
  Plugin plugin(host);
  plugin.on(event, with_helpers(R"(event stop '. + {query: "a", response: "b", transcript_path: ""}' | send)"));
  const Outcome outcome =
      plugin.check({"--case", "basic/stop", "--case", "session/failed-turn", "--ignore", "delivery"});
  CHECK_THAT(outcome.out, Catch::Contains(R"("query" is not what)") && Catch::Contains(R"("response" is not what)") &&
                              Catch::Contains(advice));
  CHECK_FALSE(contains(outcome.out, "session.idle"));
}

TEST_CASE("a baseline for one hook's failure does not cover another hook's") {
  Plugin plugin;
  plugin.on("Stop", "exit 1");
  const Words arguments{"--case", "basic/stop", "--protocol", "none", "--baseline", plugin.path() + "/known.json"};
  CHECK(plugin.check(arguments + Words{"--update"}).status == 0);
  plugin.on("Stop", "false");
  CHECK(plugin.check(arguments).status == 1);
}

TEST_CASE("a timeout counts only if it happens again") {
  Plugin plugin;
  plugin.on("UserPromptSubmit",
            with_helpers(R"(mkdir "$here/slept" 2>/dev/null && exec sleep 600; event prompt_submit | send)"));
  const json::Value report =
      report_of(plugin, {"--case", "basic/prompt-submit", "--protocol", "cli-agent", "--timeout", "5"});
  CHECK(std::filesystem::exists(plugin.path() + "/slept"));
  CHECK(findings_of(report).empty());
}

}  // namespace
}  // namespace ttywire::test
