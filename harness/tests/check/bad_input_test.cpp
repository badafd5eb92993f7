#include <fmt/format.h>
#include <sys/stat.h>

#include <csignal>

#include "adapters.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

using Catch::Contains;

/// The hooks below write the ids of their processes to a file, one on each line.
void expect_all_gone(const std::string& pids) {
  REQUIRE(pids.ends_with('\n'));
  for (const std::string_view pid : split({pids.data(), pids.size() - 1}, '\n')) {
    CAPTURE(pid);
    CHECK(::kill(std::stoi(std::string(pid)), 0) != 0);
  }
}

TEST_CASE("check refuses bad usage with status 2 and the cause") {
  Plugin plugin;
  plugin.hook("Stop", "true");
  const std::string& path = plugin.path();
  const std::vector<std::pair<Words, std::string>> rows{
      {{}, "name a plugin's folder"},
      {{path + "/absent"}, "No such file"},
      {{path + "/hooks"}, "is not a plugin"},
      {{path + "/hooks/hooks.json"}, "is not a plugin"},
      {{path + "/.."}, "my plugin'"},
      {{path, "--host", "emacs"}, "unknown host"},
      {{path, "--host", "claude@new"}, "is not a version"},
      {{path, "--host", "opencode"}, "has no OpenCode module"},
      {{path, "--case", "basic/absent"}, "no case matches"},
      {{path, "--scenarios", path + "/absent"}, "No such file"},
      {{"--scenarios", path, "--", "true"}, "needs --host"},
      {{"--host", "claude", "--", "absent-program"}, "cannot run absent-program"},
  };
  for (const auto& [words, want] : rows) {
    const Outcome outcome = run_ttywire(Words{"check"} + words);
    CHECK_THAT(outcome.err, Contains(want));
    CHECK(outcome.out.empty());
    CHECK(outcome.status == 2);
  }
}

TEST_CASE("a broken manifest is named with its line") {
  const auto [file, text, want] = GENERATE(table<std::string, std::string, std::string>({
      {"hooks/hooks.json", "", "hooks.json:1: the file is empty"},
      {"hooks/hooks.json", "{\n\"hooks\": {},\n}", "hooks.json:3: invalid JSON"},
      {"hooks/hooks.json", "\xFF\xFE{", "UTF-16"},
      {"hooks/hooks.json", "[]", "must be an object"},
      {"hooks/hooks.json", R"({"Stop": []})", "\"hooks\" is missing"},
      {"hooks/hooks.json", "{\"hooks\":\n{\"PreToolUse\": {}}}", "hooks.json:2: \"PreToolUse\" must be an array"},
      {"hooks/hooks.json", R"({"hooks": {"PreToolUse": [{"hooks": [{"type": "command"}]}]}})",
       "\"command\" is missing"},
      {"hooks/hooks.json", std::string(100'000, '[') + std::string(100'000, ']'), "nested more than 128"},
      {".claude-plugin/plugin.json", "{}", "plugin.json:1: \"name\" is missing"},
      {".claude-plugin/plugin.json", R"({"name": "x", "hooks": "./absent.json"})", "absent.json: No such file"},
  }));
  Plugin plugin;
  const Outcome outcome = plugin.hook("Stop", "true").file(file, text).check();
  CHECK_THAT(outcome.out, Contains("error manifest/invalid") && Contains(want));
  CHECK(outcome.status == 1);
}

TEST_CASE("manifests with a BOM and CRLF are clean") {
  Plugin plugin;
  plugin.hook("UserPromptSubmit", "ttywire hook claude");
  for (const std::string name : {"hooks/hooks.json", ".claude-plugin/plugin.json"}) {
    plugin.file(name, "\xEF\xBB\xBF\r\n" + replace_all(written_by(plugin, name), "\n", "\r\n") + "\r\n\r\n");
  }
  const json::Value report = report_of(plugin, {"--case", "basic/prompt-submit"});
  CHECK(findings_of(report).empty());
  CHECK(report["summary"]["passed"].integer() == 1);
}

TEST_CASE("an unruly hook is named and ended while the other cases run") {
  struct Row {
    std::string host, body, want;
    bool hangs = false;
  };
  const Row row = GENERATE(values<Row>({
      {"claude", "absent-program", "a command was not found"},
      {"claude", "ulimit -c 0; kill -SEGV $$", "Segmentation fault"},
      {"claude", "trap '' TERM; sleep 600 & note $!; wait", "host/timeout", true},
      {"gemini", "sleep 600 & note $!; wait", "host/timeout", true},
      {"gemini", "cat /dev/tty", "host/timeout", true},
      {"gemini", "kill -STOP 0", "host/timeout", true},
      {"claude", "yes", "host/output-flood"},
      {"claude", "yes >&2", "host/output-flood"},
      {"gemini", "cat /dev/zero >/dev/tty", "16 MiB to the terminal"},
      {"claude", "sleep 600 & note $!", "host/leftover-process"},
      {"gemini", "(setsid sleep 600 </dev/null >/dev/null 2>&1 & note $!)", "host/leftover-process"},
      {"claude", "kill 0", "host/exit-status"},
      {"gemini", "kill 0", "host/exit-status"},
      {"gemini", R"sh(note "$(setsid sh -c 'sleep 600 >/dev/null & echo $!')"; kill -KILL 0)sh", "killed its host"},
  }));
  CAPTURE(row.host, row.body);
  Plugin plugin(row.host);
  plugin.on("SessionStart", with_helpers(R"(note() { echo "$1" >>"$here/pids"; }; note $$; )" + row.body));
  plugin.hook(row.host == "claude" ? "UserPromptSubmit" : "BeforeAgent", "ttywire hook " + row.host);
  const json::Value report = report_of(plugin, {"--case", "basic/session-start", "--case", "basic/prompt-submit", "-j1",
                                                "--timeout", row.hangs ? "1" : "60"});
  CHECK_THAT(findings_of(report), Contains(row.want));
  CHECK(report["cases"].items().at(1)["verdict"].string() == "pass");
  expect_all_gone(written_by(plugin, "pids"));
}

TEST_CASE("a hook that ignores a small input is told so and breaks no pipe") {
  Plugin plugin("gemini");
  CHECK(findings_of(report_of(plugin.hook("BeforeAgent", "true"), {"--case", "basic/prompt-submit"})) ==
        "error delivery/none: nothing reached the terminal: the hook exited without reading its input\n");
}

TEST_CASE("an unruly OpenCode module is named") {
  const auto [source, want] = GENERATE(table<std::string, std::string>({
      {"throw new Error('at load');", "does not load: Error: at load"},
      {"export default async () => ({", "does not load: SyntaxError"},
      {"export default 'text';", "is of type string"},
      {"export default async () => {};", "returned no callbacks"},
      {"export default async () => ({ async event() { throw new Error('late'); } });", "Error: late"},
      {"export default async () => ({ event() { Promise.reject(new Error('loose')); } });", "Error: loose"},
      {"export default async () => ({ event: () => new Promise(() => {}) });", "host/timeout"},
      {"export default async () => ({ event() { for (;;); } });", "host/timeout"},
      {"export default async () => ({ event() { process.exit(7); } });", "ended its host, with status 7"},
  }));
  Plugin plugin("opencode");
  plugin.file("index.mjs", source);
  const Outcome outcome =
      plugin.check({"--case", "basic/session-start", "--timeout", want == "host/timeout" ? "0.2" : "60"});
  CAPTURE(source);
  CHECK_THAT(outcome.out, Contains(want));
  CHECK(outcome.status == 1);
}

TEST_CASE("a missing runtime is named") {
  const auto [file, runtime] =
      GENERATE(table<std::string, std::string>({{"index.js", "Node.js"}, {"index.ts", "Bun"}}));
  Plugin plugin("opencode");
  const Outcome outcome = plugin.file(file, "").check({}, {.environment = {{"PATH", plugin.path()}}});
  CHECK_THAT(outcome.err, Contains(runtime));
  CHECK(outcome.status == 3);
}

TEST_CASE("an interrupt leaves no process and no scratch folder") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
  Plugin plugin(GENERATE("claude", "gemini"));
  const std::string fifo = plugin.path() + "/pids";
  REQUIRE(::mkfifo(fifo.c_str(), 0600) == 0);
  plugin.on("SessionStart", with_helpers(R"(trap '' INT TERM HUP
    setsid sleep 600 & printf '%s\n' $$ $! >"$here/pids"; wait)"));

  const os::TempDir scratch;
  Running program({TTYWIRE_PROGRAM, "check", plugin.path(), "--case", "basic/session-start"},
                  {.environment = {{"TMPDIR", scratch.path()}}});
  const std::string pids = os::read_file(fifo, 100);
  CHECK_FALSE(is_empty(scratch.path()));
  ::kill(program.pid(), signal);
  CHECK(program.finish().status == 128 + signal);
  CHECK(is_empty(scratch.path()));
  expect_all_gone(pids);
}

TEST_CASE("check does not end a child that it inherited") {
  Plugin plugin;
  plugin.hook("UserPromptSubmit", "ttywire hook claude");
  const Outcome outcome =
      run_command({"bash", "-c", R"( (exec "$0" check "$1" --case basic/prompt-submit > >(tac)) | cat)",
                   TTYWIRE_PROGRAM, plugin.path()});
  CHECK_THAT(outcome.out, Contains("1 passed"));
}

}  // namespace
}  // namespace ttywire::test
