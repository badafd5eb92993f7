#include <fmt/format.h>

#include <algorithm>

#include "adapters.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

using Catch::Contains;

/// The lines of a text report that begin a finding.
Words headlines_of(const std::string& report) {
  Words found;
  for (const std::string_view line : split(report, '\n')) {
    if (line.starts_with("error ") || line.starts_with("warning ")) found.emplace_back(line.substr(0, line.find(':')));
  }
  return found;
}

TEST_CASE("a failure shows the input and the route and the difference and the fix") {
  Plugin plugin;
  plugin.on("UserPromptSubmit", with_helpers(R"(event prompt_submit '.query = "other"' | send)"));
  CHECK_THAT(plugin.check({"--case", "basic/prompt-submit"}).out,
             Contains(R"("prompt":"Fix the failing test")") && Contains("(by terminalSequence)") &&
                 Contains(R"("query" is not what the host gave)") && Contains("arrived  other") &&
                 Contains(R"(  fix      copy "prompt" from the input)"));
}

TEST_CASE("control bytes in a report are escaped") {
  Plugin plugin("gemini");
  plugin.on("BeforeAgent", R"(noise() { printf '\e[2J\a\r\xff\xc2\x9b'; }; noise; noise >&2; noise >/dev/tty)");
  plugin.hook("Odd\x1b[2J", "true");
  const Outcome outcome = plugin.check({"--case", "basic/prompt-submit", "--format", GENERATE("text", "json")});
  CHECK_THAT(outcome.out, Contains("[2J"));
  // A report may use these two to stand for bad bytes and for text left out.
  const std::string out = replace_all(replace_all(outcome.out, "\uFFFD", "?"), "…", "...");
  CAPTURE(printable(out));
  CHECK(std::ranges::all_of(out, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
}

TEST_CASE("a report is the same in every run and for any number of jobs") {
  Plugin plugin;
  plugin.on("UserPromptSubmit", with_helpers(R"(pwd >&2; event prompt_submit '.query = .cwd' | send)"));
  const Words arguments{"--case", "basic/*", "--format", GENERATE("text", "json")};
  const std::string first = plugin.check(arguments + Words{"-j1"}).out;
  CHECK_THAT(first, Contains("payload/wrong-value"));
  CHECK(plugin.check(arguments + Words{"-j8"}).out == first);
}

TEST_CASE("one cause is said once") {
  Plugin plugin;
  std::string want = "error delivery/none";
  Words arguments{"--case", "basic/session-*", "-j1", "--timeout", "5"};
  SECTION("no terminal") { plugin.on("SessionStart", with_helpers("event session_start >/dev/tty; true")); }
  SECTION("a missing script") {
    plugin.hook("SessionStart", R"("${CLAUDE_PLUGIN_ROOT}/absent.sh")");
    want = "error manifest/missing-script";
  }
  SECTION("a crash") {
    plugin.on("SessionStart", "echo failed >&2; exit 1");
    want = "error host/exit-status";
  }
  SECTION("a hang that is given less time on the second go") {
    plugin.group("SessionStart",
                 literal(R"({"hooks": [{"type": "command", "command": "sleep 600", "timeout": 0.6}]})"));
    want = "error host/timeout";
    arguments.emplace_back("--protocol=cli-agent");  // Or each trial run would hang too.
  }
  const Outcome outcome = plugin.check(arguments);
  CHECK(headlines_of(outcome.out) == Words{want});
  CHECK_THAT(outcome.out, Contains("2 failed"));
}

TEST_CASE("a run in which no case is left says so") {
  Plugin plugin;
  plugin.hook("Stop", "true")
      .file("own.json", R"({"schema": 1, "cases": [{"id": "a/first", "gate": "shut", "steps": [{"do": "stop"}]}]})");
  const Outcome outcome =
      plugin.check({"--scenarios", plugin.path() + "/own.json", "--protocol", "none", "--shard", "1/9999"});
  CHECK_THAT(outcome.out, Contains("No case ran") && Contains("\nSKIP "));
}

TEST_CASE("a run in which every case is skipped gets no OK") {
  const Words skipped{"check", TTYWIRE_SOURCE_DIR "/adapters-ref/claude", "--case", "basic/permission-replied"};
  const Outcome outcome = run_ttywire(skipped);
  CHECK_THAT(outcome.out, Contains("Every case was skipped") && Contains("\nSKIP "));
  CHECK(outcome.status == 0);
  CHECK_THAT(run_ttywire(skipped + Words{"--format", "html"}).out, Contains(R"(<span class="badge skip">SKIP<)"));
}

TEST_CASE("finished sandboxes do not pile up as zombies") {
  SKIP_UNLESS(can_isolate(), "bwrap");
  Plugin plugin;
  plugin.on("UserPromptSubmit", "true").file("own.json", R"({"schema": 1, "cases": [{"id": "own/${n}",
    "each": {"n": {"a": 1, "b": 2, "c": 3, "d": 4, "e": 5, "f": 6}}, "steps": [{"do": "prompt", "text": "{{x*50000}}"}]}]})");
  // The report is larger than a pipe, so the run has not ended when its children are listed.
  const char* script = R"(mkfifo report
    "$0" check . --isolate --protocol none --scenarios own.json --case own -j1 --verbose --output report >/dev/null &
    { pgrep -c -P $! bwrap; grep -c '^pass '; } <report; wait)";
  CHECK_THAT(run_command({"sh", "-c", script, TTYWIRE_PROGRAM}, {.directory = plugin.path()}).out,
             Catch::Matches("[0-2]\n6\n"));
}

TEST_CASE("the rerun command works as printed") {
  Plugin plugin;
  plugin.script("it's.sh", with_helpers("input=$(cat); event prompt_submit '{query} + .' >/dev/tty"));
  plugin.hook("UserPromptSubmit", R"("${CLAUDE_PLUGIN_ROOT}/it's.sh")");
  Words arguments =
      Words{"check", "--host", "claude@2.1.138", "--exact"} + own_case(plugin, R"("steps": [{"do": "prompt"}])");
  SECTION("for a folder") { arguments.push_back(plugin.path()); }
  SECTION("for a command") { arguments.insert(arguments.end(), {"--", "./it's.sh"}); }

  const Launch launch{.directory = plugin.path()};
  const std::string report = run_ttywire(arguments, launch).out;
  REQUIRE_THAT(report, Contains("error bytes/mismatch") && Contains("  rerun "));
  const std::string rest = report.substr(report.find("  rerun ") + 8);
  CHECK(run_command({"sh", "-c", rest.substr(0, rest.find('\n'))}, launch).out == report);
}

TEST_CASE("the flag --scenarios adds files and folders to the built-in cases") {
  Plugin plugin;
  const auto add = [&](const std::string& file, std::string_view id) {
    plugin.file(file, fmt::format(R"({{"schema": 1, "cases": [{{"id": "{}", "steps": [{{"do": "prompt"}}]}}]}})", id));
  };
  plugin.hook("UserPromptSubmit", "ttywire hook claude").file("cases/notes.txt", "no scenario");
  add("cases/deep/a.json", "own/a");
  add("b.json", "own/b");
  const Words arguments{"--scenarios", "cases", "--scenarios", "b.json",
                        "--case",      "own",   "--case",      "basic/prompt-submit"};
  const Launch launch{.directory = plugin.path()};
  CHECK_THAT(plugin.check(arguments, launch).out, Contains("3 passed"));

  const std::string taken = GENERATE("own/a", "basic/stop");
  add("b.json", taken);
  const Outcome outcome = plugin.check(arguments, launch);
  CHECK_THAT(outcome.err, Contains("b.json:1: there is already a case " + taken));
  CHECK(outcome.status == 2);
}

TEST_CASE("a fault in a scenario is refused by name") {
  const auto [members, want] = GENERATE(table<std::string, std::string>({
      {R"("steps": [])", "at least one step"},
      {R"("steps": [{"do": "prompt"}], "each": {"a": {"x": 1}, "b": {}})", "at least one value"},
      {R"("step": [])", "unknown key \"step\""},
      {R"("steps": [{"do": "dance"}])", "cannot be \"dance\""},
      {R"("steps": [{"do": "prompt", "text": "{{x*99999999999}}"}])", "more than 64 MiB"},
      {R"("steps": [{"do": "prompt"}], "project": "../out")", "plain relative path"},
  }));
  Plugin plugin;
  const Outcome outcome = plugin.check(own_case(plugin.hook("Stop", "true"), members));
  CHECK_THAT(outcome.err, Contains("own.json:1: ") && Contains(want));
  CHECK(outcome.status == 2);
}

}  // namespace
}  // namespace ttywire::test
