#include <set>

#include "adapters.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

json::Value check_reference(const std::string& name, const Words& arguments) {
  return run_ttywire(Words{"check", TTYWIRE_SOURCE_DIR "/adapters-ref/" + name, "--format", "json"} + arguments).json();
}

/// The cases that each host makes impossible, mostly by running no hook for one of their steps.
std::set<std::string> skipped_under(const std::string& host) {
  if (host == "codex") {
    return {"basic/idle-prompt",   "basic/permission-replied", "basic/question-asked",    "env/daemon",
            "gate/protocol-empty", "gate/protocol-unset",      "session/background-task", "session/failed-turn",
            "session/question",    "text/empty-idle-message"};
  }
  if (host == "opencode") {
    return {"basic/idle-prompt", "basic/session-resume", "session/background-task", "session/continued-turn",
            "text/empty-idle-message"};
  }
  if (host == "opencode@2") {
    return {"basic/idle-prompt",      "basic/session-resume", "session/background-task",
            "session/continued-turn", "session/end",          "text/empty-idle-message"};
  }
  if (host == "claude") return {"basic/permission-replied"};
  return {"basic/permission-replied", "session/background-task", "session/interrupt", "session/refusal"};
}

/// The native adapters build their events with the same code that gives `check` its expected bytes, so a fault there
/// would pass here. The bash and OpenCode adapters, which share no code with it, and builder_test.cpp would catch it.
void expect_clean(const std::string& name, const std::string& host, const Words& cases = {}) {
  Words arguments{"--host", host, "--exact", "--timeout", "60"};
  for (const std::string& pattern : cases) arguments = arguments + Words{"--case", pattern};
  const json::Value report = check_reference(name, arguments);
  const json::Value& summary = report["summary"];
  CAPTURE(host, findings_of(report));
  CHECK(summary["errors"].integer() == 0);
  CHECK(summary["warnings"].integer() == 0);
  std::set<std::string> skipped;
  for (const json::Value& each : report["cases"].items()) {
    if (each["verdict"].string() != "pass") skipped.emplace(each["id"].string());
  }
  CHECK(skipped == skipped_under(host));
  CHECK(summary["passed"].integer() > (cases.empty() ? 100 : 85));
}

TEST_CASE("the claude adapter is clean") { expect_clean("claude", "claude"); }
TEST_CASE("the claude adapter is clean where /dev/tty opens") { expect_clean("claude", "claude@2.1.138"); }
TEST_CASE("the bash adapter is clean") { expect_clean("bash", "claude"); }
TEST_CASE("the bash adapter is clean where /dev/tty opens") {
  // It builds an event in the same way for both routes, so this leaves out most tests of where a text is cut.
  expect_clean("bash", "claude@2.1.138",
               {"basic", "concurrency", "env", "gate", "session", "size", "text/*controls", "text/*non-ascii",
                "text/*newlines", "text/lone-*", "text/backslashes", "text/byte-9c", "text/del-and-c1", "text/nul",
                "text/option", "text/quotes", "text/shell-syntax", "text/cut-4-byte-c"});
}
TEST_CASE("the codex adapter is clean") { expect_clean("codex", "codex"); }
TEST_CASE("the gemini adapter is clean") { expect_clean("gemini", "gemini"); }
TEST_CASE("the opencode adapter is clean") { expect_clean("opencode", "opencode"); }
TEST_CASE("the opencode adapter is clean under OpenCode 2") { expect_clean("opencode", "opencode@2"); }

TEST_CASE("the pi adapter is clean") {
  const json::Value report = check_reference("pi", {"--exact", "--strict", "--timeout", "60"});
  CHECK(findings_of(report).empty());
  CHECK(report["summary"]["passed"].integer() > 70);
  for (const json::Value& each : report["cases"].items()) {
    CAPTURE(each["id"].string());
    CHECK((each["verdict"].string() == "pass" || each["reason"].string().starts_with("pi has no ")));
  }
}

TEST_CASE("the adapters for hosts that Warp ignores are clean") {
  const auto [host, skips] = GENERATE(table<std::string, int>({{"copilot", 3}, {"qwen", 1}}));
  const json::Value report =
      check_reference(host, {"--strict", "--timeout", "60", "--case", "session", "--case", "env/tmux"});
  CAPTURE(host);
  CHECK(findings_of(report).empty());
  CHECK(report["protocol"].string() == "status");
  const auto is_skipped = [](const json::Value& each) { return each["verdict"].string() != "pass"; };
  CHECK(std::ranges::count_if(report["cases"].items(), is_skipped) == skips);
  CHECK(report["summary"]["passed"].integer() > 20);
}

TEST_CASE("the adapters that call ttywire are harmless without it") {
  Plugin folder;
  const Words arguments = own_case(folder, R"("without": "ttywire", "steps": [
    {"do": "start"}, {"do": "prompt", "text": "{{x*2000000}}"}, {"do": "ask"}, {"do": "finish-tool"}, {"do": "idle"},
    {"do": "fail"}, {"do": "stop"}])");
  const json::Value report = check_reference(GENERATE("claude", "codex", "gemini"), arguments);
  CAPTURE(findings_of(report));
  CHECK(findings_of(report).empty());
  CHECK(arrived_in(report).empty());
  CHECK(report["summary"]["passed"].integer() == 1);
}

}  // namespace
}  // namespace ttywire::test
