#include <fmt/format.h>
#include <unistd.h>

#include "acme.hpp"
#include "suites/adapter/excuses.hpp"
#include "suites/live/agent_screen.hpp"
#include "suites/live/model_apis.hpp"
#include "suites/live/real_transcript.hpp"
#include "testing.hpp"

// `check --live`, with a small agent of our own. `./dev test-hosts` runs the real ones.
namespace ttywire::test {
namespace {

using Catch::Contains;

const Words live_acme{"--host-file", acme_file, "--live=" TTYWIRE_SOURCE_DIR "/harness/tests/check/acme_agent.mjs"};
const Words unisolated_acme = live_acme + Words{"--no-isolate"};

struct AcmePlugin : Plugin {
  explicit AcmePlugin(const std::string& filter = ".") : Plugin("acme") { write_acme_plugin(*this, filter); }
};

TEST_CASE("a live agent plays the cases, with the version that it prints and its own ids") {
  const bool is_isolated = GENERATE(false, true);
  SKIP_UNLESS(!is_isolated || can_isolate(), "bwrap");
  const json::Value report =
      report_of(AcmePlugin(),
                (is_isolated ? live_acme : unisolated_acme) +
                    Words{"--case", "basic/tool-complete", "--case", "env/space-in-path", "--case", "session/approval",
                          "--case", "concurrency/eight-hooks", "--case", "text/controls", "-j1"});
  CHECK_THAT(findings_of(report), !Contains("error") && !Contains("host/"));
  CHECK(verdicts_of(report) ==
        "basic/tool-complete pass\nconcurrency/eight-hooks skip\nenv/space-in-path pass\nsession/approval pass\n"
        "text/controls skip\n");
  CHECK(report["cases"].items().at(4)["reason"].string() == "this prompt cannot be typed");
  CHECK(report["host"].string() == "acme@3.4.1");
  CHECK(report["live"].is_true());
  CHECK_THAT(arrived_in(report),
             Contains(R"("session_id":"chat-17")") && !Contains("prompt_submit") && !Contains("own"));
}

TEST_CASE("a live agent shows an adapter's faults as the profile does") {
  const auto [body, finding] = GENERATE(table<std::string, std::string>({
      {R"(printf '\e]777;notify;warp://cli-agent;{"event":"prompt_submit","query":"x"}\a' >/dev/tty)",
       "payload/wrong-value"},
      {"echo debugging >/dev/tty", "delivery/stray-bytes"},
      {"exit 1", "host/exit-status"},
      {"exit 2", "takes as a refusal"},
  }));
  AcmePlugin plugin;
  plugin.script("notify.sh", "cat >/dev/null; " + body);
  const Words one_case{"--case", "basic/prompt-submit", "--protocol", "cli-agent"};
  const std::string live = findings_of(report_of(plugin, unisolated_acme + one_case));
  CHECK_THAT(live, Contains(finding));
  CHECK(live == findings_of(report_of(plugin, one_case + Words{"--host-file", acme_file})));
}

TEST_CASE("a live agent's own notifications are not taken for a hook's") {
  AcmePlugin plugin;
  plugin.script("notify.sh", R"(cat >/dev/null; printf '\e]9;hello\a' >/dev/tty)");
  const json::Value report =
      report_of(plugin, unisolated_acme + Words{"--case", "basic/prompt-submit", "--protocol", "notify"});
  CHECK(arrived_in(report) == "\x1b]9;hello\a");
}

TEST_CASE("where a live agent departs from its host file, that is reported as drift") {
  const auto [fault, drift, verdict] = GENERATE(table<std::string, std::string, std::string>({
      {"renamed", "warning host/drift: the real input of said lacks words, which the host file has", "fail"},
      {"sockets", "warning host/drift: a real hook's stdin is a socket, but the host file says a pipe", "pass"},
      {"no-stop", "delivery/none: nothing reached the terminal: the real agent did not run the rested hook", "fail"},
  }));
  const json::Value report = report_of(
      AcmePlugin(), unisolated_acme + Words{"--case", "basic/stop", "--env", "ACME_FAULT=" + fault, "--timeout", "3"});
  CHECK_THAT(findings_of(report), Contains(drift));
  CHECK(verdicts_of(report) == "basic/stop " + verdict + "\n");
}

TEST_CASE("a sequence that a live agent relays against its host file counts as arrived") {
  AcmePlugin plugin;
  plugin.script("notify.sh", R"(cat >/dev/null; printf %s '{"terminalSequence": "\u001b]9;hello\u0007"}')");
  const json::Value report = report_of(plugin, unisolated_acme + Words{"--case", "basic/prompt-submit", "--protocol",
                                                                       "notify", "--env", "ACME_FAULT=relays"});
  CHECK(findings_of(report) ==
        "warning host/drift: the real agent relays a terminalSequence that the host file says it drops\n");
  CHECK(arrived_in(report) == "\x1b]9;hello\a");
}

TEST_CASE("the mock model tells a turn's request from one for a title, even if that offers the tools") {
  // The keys are those that Auggie 0.36.0 sends. It asks for a title after its first turn, as the second begins.
  const auto belongs = [](std::string_view fields) {
    const std::string body = fmt::format(R"({{"tool_definitions":[{{"name":"launch-process"}}],{}}})", fields);
    return belongs_to_turn("/chat-stream", body, "launch-process");
  };
  CHECK(belongs(R"("message":"","silent":false)"));
  CHECK(belongs(R"("chat_history":[{"silent":true}],"silent":false)"));
  CHECK_FALSE(belongs(R"("message":"A title, please","silent":true)"));
  CHECK(belongs_to_turn("/v1/messages", R"({"stream":true,"tools":[{"name":"Bash"}]})", "Bash"));
  CHECK_FALSE(belongs_to_turn("/v1/messages", R"({"stream":true,"tools":[]})", "Bash"));
}

TEST_CASE("a live agent that crashes or shows an unknown dialog is no finding, and leaves no process") {
  const auto [fault, screen] = GENERATE(table<std::string, std::string>({
      {"crash", "has ended by itself. It exited with 9. Its last screen:\n  | Out of luck\n"},
      {"dialog", "did not show its dialog within 12 s. Its last screen:\n  | A new kind of question\n"},
  }));
  const std::string mark = fmt::format("left-by-{}", ::getpid());
  const Outcome outcome = AcmePlugin().check(
      unisolated_acme + Words{"--case", "basic/permission-request", "--protocol", "cli-agent", "--timeout", "2",
                              "--env", "ACME_FAULT=" + fault, "--env", "ACME_MARK=" + mark});
  CHECK(outcome.status == 3);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, Contains(screen));
  CHECK(run_command({"pgrep", "-f", "^" + mark}).status == 1);
}

TEST_CASE("a live agent sees neither the user's home, nor variables, nor network") {
  SKIP_UNLESS(can_isolate(), "bwrap");
  const os::TempDir home;
  const std::string file = home.path() / "notes";
  os::replace_file(file, "");
  const Words look{"--case", "basic/stop",      "--protocol", "none",
                   "--env",  "ACME_FAULT=look", "--env",      "ACME_MARK=" + file};
  const std::string path = home.path().string() + ":" + std::string(os::environment_variable("PATH"));
  const Launch launch{.environment = {{"HOME", home.path()}, {"SECRET", "1"}, {"PATH", path}}};
  CHECK_THAT(AcmePlugin().check(live_acme + look, launch).err, Contains("home false, secret undefined, networks 0"));
  CHECK_THAT(AcmePlugin().check(unisolated_acme + look, launch).err, Contains("home true, secret undefined"));
}

TEST_CASE("a live agent sees the scripts of settings, and not the files beside them") {
  SKIP_UNLESS(can_isolate(), "bwrap");
  Plugin home("none");
  json::Value host = literal(os::read_file(acme_file, 1U << 20U));
  json::Value live = host["live"];
  host.set("settings", literal(R"({"folder": ".acme", "files": {"settings.json": "anywhere"}})"));
  host.set("live", live.set("settings", "triggers.json").set("arguments", literal(R"(["${home}"])")));
  home.file("host.json", json::write(host)).file(".acme/history", "");
  home.script(".acme/hooks/ring", R"(cat >/dev/null; [ -e "$FOLDER/history" ] || printf '\e]9;hidden\a' >/dev/tty)");
  home.file(".acme/settings.json",
            R"({"hooks": {"said": [{"hooks": [{"type": "command", "command": "~/.acme/hooks/ring"}]}]}})");
  const json::Value report =
      report_of(home,
                {"--host-file", home.path() + "/host.json", live_acme[2], "--case", "basic/prompt-submit", "--protocol",
                 "notify", "--env", "FOLDER=" + home.path() + "/.acme"},
                {.environment = {{"HOME", home.path()}}});
  CHECK(arrived_in(report) == "\x1b]9;hidden\a");
}

TEST_CASE("a hook that needs its host as its parent is skipped under a live agent") {
  AcmePlugin plugin;
  plugin.script("notify.sh", R"(cat >/dev/null; printf '\e]9;hello\a' >"/proc/$1/fd/1")");
  plugin.file("triggers.json",
              R"({"hooks": {"said": [{"hooks": [{"type": "command", "command": "'@PLUGIN@/notify.sh' $PPID"}]}]}})");
  const json::Value report =
      report_of(plugin, unisolated_acme + Words{"--case", "basic/prompt-submit", "--protocol", "notify"});
  CHECK_THAT(std::string(report["cases"].items().at(0)["reason"].string()), Contains("through its parent process"));
}

TEST_CASE("a live agent gets the folders that a plugin links to") {
  SKIP_UNLESS(can_isolate(), "bwrap");
  const AcmePlugin shared;
  Plugin plugin("acme");
  plugin.file("acme.json", "{}")
      .file("triggers.json", replace_all(written_by(shared, "triggers.json"), "@/", "@/shared/"));
  std::filesystem::create_directory_symlink(shared.path(), plugin.path() + "/shared");
  CHECK(verdicts_of(report_of(plugin, live_acme + Words{"--case", "basic/prompt-submit"})) ==
        "basic/prompt-submit pass\n");
}

TEST_CASE("a live agent gets no credentials that a plugin links to") {
  const os::TempDir home;
  for (const char* name : {".ssh/config", ".aws/region", "notes"}) os::replace_file(home.path() / name, "x");
  AcmePlugin plugin;
  plugin.script("notify.sh", R"sh(cat >/dev/null; cd "${0%/*}"; printf '\e]9;%s\a' "$(echo link-*)" >/dev/tty)sh");
  std::filesystem::create_symlink(home.path() / ".ssh/config", plugin.path() + "/link-to-file");
  std::filesystem::create_directory_symlink(home.path() / ".aws", plugin.path() + "/link-to-folder");
  std::filesystem::create_symlink(home.path() / "notes", plugin.path() + "/link-to-notes");
  CHECK(arrived_in(report_of(plugin, unisolated_acme + Words{"--case", "basic/prompt-submit", "--protocol",
                                                             "notify"})) == "\x1b]9;link-to-notes\a");
}

TEST_CASE("a prompt is found in a real transcript whatever the session's id") {
  const auto [pattern, real] = GENERATE(
      table<std::string, std::string>({{"${home}/chats/${project_dashed}/${session}.jsonl", "chats/-a-b/7f3a.jsonl"},
                                       {"${home}/chats/id-${session}/events.jsonl", "chats/id-7f3a/events.jsonl"}}));
  const os::TempDir home;
  const std::string prompt = " say \"şey\"\r\nagain";
  const std::string line = R"({"text":"say \"şey\"\nagain"})";
  for (const char* other : {"history.jsonl", "chats/title.txt"}) os::replace_file(home.path() / other, line);
  os::replace_file(home.path() / real, R"({"text":"say"})");
  CHECK(count_in_transcripts(home.path(), pattern, prompt) == 0);
  os::append_to_file(home.path() / real, line + line);
  CHECK(count_in_transcripts(home.path(), pattern, prompt) == 2);
}

TEST_CASE("a live agent's screen is not read inside a synchronized frame") {
  AgentScreen screen;
  screen.feed("busy\x1b[?2026h\x1b[2J\x1b[Hready");
  screen.feed(GENERATE("", "\x1b[c"));  // The answer to a query cannot wait for the frame's end.
  CHECK_THAT(screen.text(), Catch::StartsWith("busy\n"));
  screen.feed(", not quite\x1b[?2026l\x1b[?2026h\x1b[2J\x1b[Hcut off");
  CHECK_THAT(screen.text(), Catch::StartsWith("ready, not quite\n"));
  screen.end_frame();
  CHECK_THAT(screen.text(), Catch::StartsWith("cut off\n"));
}

TEST_CASE("only a failed connection is blamed on the isolation of a live agent") {
  for (const char* error :
       {"curl: (6) Could not resolve host: ntfy.sh", "curl: (7) Failed to connect to localhost port 80",
        "wget: unable to resolve host address", "OSError: [Errno 101] Network is unreachable",
        "[Errno -3] Temporary failure in name resolution", "TypeError: fetch failed",
        "dial tcp 127.0.0.1:80: connect: connection refused"})
    CHECK(names_network(error));
  for (const char* error : {"Error: Cannot find module './lib'\n    at Module._resolveFilename (node:internal/modules)",
                            "ReferenceError: connectTty is not defined", "internal error: entered unreachable code"})
    CHECK_FALSE(names_network(error));
}

TEST_CASE("a scenario's command is never run by a live agent") {
  AcmePlugin plugin;
  const std::string file = plugin.path() + "/../made";
  const std::string plain = "touch " + os::Path(file).lexically_normal().string();
  const Words cases = own_case(plugin, fmt::format(R"("steps": [{{"do": "finish-tool", "text": "{0}"}},
      {{"do": "ask", "text": "{0}; true"}}, {{"do": "stop"}}])",
                                                   plain));
  CHECK(verdicts_of(report_of(plugin, unisolated_acme + cases)) == "own/case pass\n");
  CHECK_FALSE(std::filesystem::exists(file));
}

TEST_CASE("what keeps a live agent from running is named") {
  const AcmePlugin plugin;
  const auto [flags, status, message] = GENERATE(table<Words, int, std::string>({
      {{"--live"}, 3, "--live needs Acme Coder, and there is no program acme on the PATH"},
      {{"--live=/bin/sh"}, 3, "cannot isolate the agent: bubblewrap (bwrap) is not installed"},
      {{"--live=/bin/false", "--no-isolate"}, 3, "did not succeed with the arguments --version"},
      {{"--live", "--lend-tty"}, 2, "--live does not go with"},
  }));
  const Outcome outcome =
      plugin.check(flags + Words{"--host-file", acme_file}, {.environment = {{"PATH", plugin.path()}}});
  CHECK(outcome.status == status);
  CHECK_THAT(outcome.err, Contains(message));
}

TEST_CASE("a fault in the live section of a host file is refused with its line") {
  const auto [sound, broken, message] = GENERATE(table<std::string, std::string, std::string>({
      {"^ready$", "(", "is no regular expression"},
      {"${model}", "${modl}", "${modl} is not one of the variables here"},
      {R"("arguments": ["${root}"])", R"("folder": "../up")", "below the scratch home"},
  }));
  Plugin plugin("acme");
  plugin.file("host.json", replace_all(os::read_file(acme_file, 1U << 20U), sound, broken));
  const Outcome outcome = run_ttywire({"hosts", "--host-file", plugin.path() + "/host.json"});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Catch::Matches(".*host.json:[0-9]+: .*\n") && Contains(message));
}

}  // namespace
}  // namespace ttywire::test
