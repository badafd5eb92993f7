#include "adapters.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

/// A plugin that is right in everything, unless `fault`, a few lines of bash, says otherwise for one event.
class FuzzSubject {
 public:
  FuzzSubject(std::string_view event, std::string_view fault) {
    for (const std::string_view each : {"SessionStart", "UserPromptSubmit", "PermissionRequest", "PostToolUse",
                                        "PostToolUseFailure", "Notification", "Stop", "StopFailure", "Interrupt"}) {
      if (each == event) {
        plugin.on(each, std::string(fault) + "\nttywire hook claude <<<\"$input\"");
      } else if (each == "Notification") {
        plugin.hook(each, "grep -F idle_prompt | ttywire hook claude");
      } else {
        plugin.hook(each, "exec ttywire hook claude");
      }
    }
  }

  [[nodiscard]] Launch launch() const { return {.directory = here_.path()}; }
  [[nodiscard]] Outcome fuzz(const Words& arguments) const {
    return run_ttywire(Words{"fuzz", plugin.path(), "--timeout", "60"} + arguments, launch());
  }
  [[nodiscard]] bool has_saved() const { return !is_empty(here_.path()); }

  /// The steps that were saved for the report's only case, once its `rerun` has shown the same finding.
  [[nodiscard]] std::vector<json::Value> saved_steps(const json::Value& report, std::string_view rule) const {
    CAPTURE(findings_of(report));
    REQUIRE(report["cases"].items().size() == 1);
    const json::Value& result = report["cases"].items()[0];
    const json::Value& finding = result["findings"].items().at(0);
    CHECK(finding["rule"].string() == rule);
    const Outcome again = run_command({"sh", "-c", std::string(result["rerun"].string()) + " --format json"}, launch());
    CHECK(again.status == 1);
    CHECK_THAT(findings_of(again.json()), Catch::Contains(findings_of(report)));
    const json::Value file = literal(os::read_file(here_.path() / finding["file"].string(), 4096));
    return file["cases"].items().at(0)["steps"].items();
  }

  Plugin plugin;

 private:
  os::TempDir here_;
};

Words few_sessions(const char* count) { return {"--seed", "1", "--runs", count, "--format", "json"}; }

TEST_CASE("fuzz shrinks a failure to the character that causes it") {
  const FuzzSubject subject("UserPromptSubmit", R"(LC_ALL=C; [[ $input != *$'\xf0'* ]] || exit 0)");
  const Outcome outcome = subject.fuzz(few_sessions("12"));
  CHECK(outcome.status == 1);
  CHECK(outcome.json()["fuzz"]["sessions"].integer() == 12);
  const auto steps = subject.saved_steps(outcome.json(), "delivery/none");
  REQUIRE(steps.size() == 1);
  CHECK(steps[0].members().size() == 2);
  CHECK(steps[0]["text"].string().size() == 4);
  CHECK(steps[0]["text"].string().starts_with('\xf0'));
}

TEST_CASE("fuzz finds a field that an adapter cannot do without") {
  const FuzzSubject subject("Stop", R"([[ $input == *'"cwd":"'* ]] || exit 1)");
  const auto steps = subject.saved_steps(subject.fuzz(few_sessions("20")).json(), "host/exit-status");
  REQUIRE(steps.size() == 1);
  CHECK(steps[0]["lenient"].is_true());
  CHECK(steps[0]["drop"].items().size() + steps[0]["replace"].members().size() == 1);
  CHECK_THAT(json::write(steps[0]), Catch::Contains("\"cwd\""));
}

TEST_CASE("fuzz counts a warning only under --strict and an ignored rule never") {
  const FuzzSubject subject("UserPromptSubmit", "echo debugging >&2");
  CHECK(subject.fuzz(few_sessions("1")).status == 0);
  CHECK(subject.fuzz(few_sessions("1") + Words{"--strict", "--ignore", "host"}).status == 0);
  CHECK(!subject.has_saved());
  const auto steps = subject.saved_steps(subject.fuzz(few_sessions("1") + Words{"--strict"}).json(), "host/stderr");
  CHECK(json::write(json::Value::array(steps)) == R"([{"do":"prompt"}])");
}

TEST_CASE("fuzz saves a scenario for each rule and reports alike for any number of jobs") {
  const FuzzSubject subject("UserPromptSubmit", "echo debugging; echo debugging >&2; exit");
  const Words arguments{"--seed", "7", "--runs", "3", "--strict", "--save", "my finds"};
  const Outcome outcome = subject.fuzz(arguments + Words{"-j", "1"});
  CHECK(subject.fuzz(arguments + Words{"-j", "3"}).out == outcome.out);
  CHECK_THAT(outcome.out, Catch::Contains("file     my finds/host-stdout-7.json\n") &&
                              Catch::Contains("--scenarios 'my finds/host-stderr-7.json'") &&
                              Catch::Contains("3 sessions from seed 7, 3 failed"));
  const Outcome again = subject.plugin.check({"--scenarios", "my finds", "--case", "fuzz", "--list"}, subject.launch());
  CHECK(again.out == "fuzz/host-stderr-7\nfuzz/host-stdout-7\n");
}

TEST_CASE("fuzz says so when a failure does not come back") {
  const FuzzSubject subject("UserPromptSubmit", R"(! mkdir "$(dirname "$0")/once" 2>/dev/null || exit 1)");
  const Outcome outcome = subject.fuzz({"--seed", "1", "--runs", "1", "--seconds", "250", "--protocol", "cli-agent"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, Catch::Contains("may depend on timing"));
}

TEST_CASE("fuzz stops when its time is up and keeps what it has found") {
  const FuzzSubject subject("UserPromptSubmit", "exit 1");
  const json::Value report = subject.fuzz({"--seconds", "0.000001", "--format", "json"}).json();
  CHECK(report["fuzz"]["sessions"].integer() == 1);
  CHECK(report["fuzz"]["seed"].integer() > 0);
  CHECK(!subject.saved_steps(report, "host/exit-status").empty());
}

TEST_CASE("fuzz does not pass hooks that no session calls") {
  Plugin plugin;
  plugin.hook("PreCompact", "exit 1");
  const Outcome outcome = run_ttywire(Words{"fuzz", plugin.path(), "--protocol", "none"} + few_sessions("1"));
  CHECK(outcome.json()["cases"].items().at(0)["reason"].string() == "no session calls a hook");
}

TEST_CASE("fuzz says when isolation has kept it from judging a hook") {
  SKIP_UNLESS(can_isolate(), "bwrap");
  const FuzzSubject subject("UserPromptSubmit", R"(: >"${0%/*}/log" || exit)");
  CHECK_THAT(subject.fuzz({"--seed", "1", "--runs", "1", "--isolate", "--protocol", "none"}).out,
             Catch::Contains("Some steps were not judged, because isolation kept a hook from writing"));
}

TEST_CASE("fuzz refuses bad usage before it runs anything") {
  const auto [arguments, cause] = GENERATE(table<Words, std::string>({
      {{"--host", "claude@all"}, "one version"},
      {{"--save", "/dev/null"}, "--save takes a folder"},
      {{"--ignore", "no/such"}, "no/such"},
      {{"--runs", "0"}, "above 0"},
      {{"--", "true"}, "not both"},
  }));
  const Outcome outcome = FuzzSubject("", "").fuzz(arguments);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Catch::Contains(cause));
}

TEST_CASE("fuzz finds nothing in the reference adapters") {
  const auto [name, runs] = GENERATE(table<std::string, const char*>(
      {{"claude", "40"}, {"codex", "40"}, {"gemini", "40"}, {"opencode", "20"}, {"bash", "6"}}));
  const os::TempDir here;
  const Outcome outcome = run_ttywire(
      Words{"fuzz", TTYWIRE_SOURCE_DIR "/adapters-ref/" + name, "--strict", "--timeout", "60"} + few_sessions(runs),
      {.directory = here.path()});
  CAPTURE(name, findings_of(outcome.json()));
  CHECK(outcome.status == 0);
  CHECK(outcome.json()["summary"]["passed"].integer() == 1);
  CHECK(outcome.json()["fuzz"]["sessions"].spelling() == runs);
}

TEST_CASE("the reference adapters sum up a tool whose name is awkward") {
  const std::string name = GENERATE("claude", "gemini", "opencode", "bash");
  Plugin scratch;
  const Words awkward = own_case(scratch, R"("steps": [{"do": "ask", "text": "a\r\n"}, {"do": "ask", "text": "\ud83d"},
                                             {"do": "ask", "tool": "a\r\nb\r", "input": {"key": 1}}])");
  const Outcome outcome =
      run_ttywire(Words{"check", TTYWIRE_SOURCE_DIR "/adapters-ref/" + name, "--strict", "--format", "json"} + awkward);
  CAPTURE(name, findings_of(outcome.json()));
  CHECK(outcome.status == 0);
  CHECK(outcome.json()["summary"]["passed"].integer() == 1);
  CHECK_THAT(arrived_in(outcome.json()), Catch::Contains("Wants to run a b"));
}

TEST_CASE("a step can drop and replace fields at any depth") {
  Plugin plugin;
  plugin.on("PermissionRequest", R"sh(echo "$input" >"$(dirname "$0")/seen")sh");
  const std::string step = R"("steps": [{"do": "ask", "drop": "cwd", "replace": {"command": 7, "absent": 1})";
  CHECK(plugin.check(own_case(plugin, step + "}]")).status == 1);
  CHECK(plugin.check(own_case(plugin, step + R"(, "lenient": true}])")).status == 0);
  const json::Value seen = literal(written_by(plugin, "seen"));
  CHECK(seen.find("cwd") == nullptr);
  CHECK(seen.find("absent") == nullptr);
  CHECK(seen["tool_input"]["command"].integer() == 7);
}

}  // namespace
}  // namespace ttywire::test
