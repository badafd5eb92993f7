#include "adapters.hpp"
#include "testing.hpp"

// `check` on hooks that send plain notifications, and how it finds that out.
namespace ttywire::test {
namespace {

/// Bash that sends `printf`'s output by the route that works.
std::string sends(std::string_view printf_arguments) {
  return with_helpers("printf " + std::string(printf_arguments) + " | send");
}

std::string remarks_of(const json::Value& report) {
  std::string lines;
  for (const json::Value& remark : report["remarks"].items()) lines.append(remark.string()).append("\n");
  return lines;
}

const Words everyday{"--case", "basic/stop",    "--case", "session/approval",
                     "--case", "text/everyday", "--case", "env/tmux-turn"};

TEST_CASE("auto chooses the protocol that the hooks send") {
  const auto [body, protocol, status] = GENERATE(table<std::string, std::string, int>({
      {with_helpers("event prompt_submit | send"), "cli-agent", 0},
      {sends(R"('\e]9;hello\a')"), "notify", 0},
      {sends(R"('\a')"), "notify", 0},
      {sends(R"('\e]2;working\a')"), "notify", 0},
      {"notify-send hello", "notify", 0},
      {sends(R"('\e]7501;state=working\a')"), "status", 0},
      {R"([ "$TERM_PROGRAM" = ghostty ] && printf '\e]777;notify;a;b\a' >/dev/tty; true)", "notify", 0},
      {R"(printf '\e]9;captured\a')", "notify", 1},
      {"true", "cli-agent", 1},
  }));
  Plugin plugin;
  plugin.on("UserPromptSubmit", body);
  const Outcome outcome =
      plugin.check({"--host", "claude@2.1.138", "--case", "basic/prompt-submit", "--format", "json"});
  CAPTURE(body, findings_of(outcome.json()));
  CHECK(outcome.json()["protocol"].string() == protocol);
  CHECK(outcome.status == status);
}

TEST_CASE("a sound notifier passes and the report says when and where it is seen") {
  Plugin plugin;
  plugin.on(
      "Stop",
      R"sh(jq -c '{terminalSequence: ("\u001b]777;notify;Done;" + (.last_assistant_message | gsub("[[:cntrl:]]"; " ")) + "\u0007")}' <<<"$input")sh");
  const json::Value report = report_of(plugin, everyday);
  CHECK(findings_of(report).empty());
  CHECK(report["summary"]["passed"].integer() == 4);
  const std::string remarks = remarks_of(report);
  CHECK_THAT(remarks, Catch::Contains("needs approval: no hook notifies\nturn finished: notifies by OSC 777\n"));
  CHECK_THAT(remarks, Catch::Contains("\nshown by: Warp, Ghostty"));
  CHECK(contains(remarks.substr(remarks.find("\nnot shown by: ")), "iTerm2"));
}

TEST_CASE("each fault of a notifier is reported with its cause") {
  const auto [host, body, finding] = GENERATE(table<std::string, std::string, std::string>({
      {"claude", R"({ printf '\e]9;done\a' >/dev/tty; } 2>/dev/null; true)",
       "error delivery/none: nothing reached the terminal: Claude Code 2.1.358 runs hooks with no controlling "
       "terminal"},
      {"claude", R"(printf '\a')", "error host/stdout: a hook wrote a sequence to stdout"},
      {"claude",
       R"sh(printf '{"terminalSequence": "\\u001b]9;Done: %s\\u0007"}' "$(jq -r .last_assistant_message <<<"$input")")sh",
       "error host/stdout: stdout is not one JSON object"},
      {"claude", R"sh(jq -c '{terminalSequence: ("\u001b]9;" + .last_assistant_message + "\u0007")}' <<<"$input")sh",
       "an OSC 9 body starts with a digit"},
      {"claude", R"([[ $input = *'\"'* ]] || echo '{"terminalSequence": "\u001b]9;done\u0007"}')",
       "nothing reached the terminal: the hook sends nothing for text with special characters"},
      {"claude", R"([ "$TERM_PROGRAM" = tmux ] || echo '{"terminalSequence": "\u001b]9;done\u0007"}')",
       "nothing reached the terminal: the hook sends nothing inside tmux"},
      {"claude", R"(echo '{"terminalSequence": "\u001b]9;done\u0007\u001b]9;done\u0007"}')",
       "error delivery/duplicate: a notification arrived more than once"},
      {"claude", R"sh(osascript -e "display notification \"$(jq -r .last_assistant_message <<<"$input")\"")sh",
       "error notify/unescaped"},
      {"claude", R"(echo '{"terminalSequence": "\u001b]777;Claude;Done\u0007"}')",
       "an OSC 777 sequence lacks the word notify"},
      {"claude", R"(echo '{"terminalSequence": "\u001b]9;4;0\u0007"}')", "no hook sent a notification"},
      {"claude", R"([ -z "$TMUX" ] || notify-send done)",
       "warning delivery/none: the hooks try to notify only inside tmux"},
      {"claude", "notify-send -u low Claude $(jq -r .last_assistant_message <<<$input)",
       "notify-send gets more than a title and a body"},
      {"claude@2.1.138", R"(echo '{"terminalSequence": "\u001b]9;done\u0007"}')",
       "the hook returned terminalSequence, which Claude Code 2.1.138 ignores"},
      {"claude@2.1.138", R"(printf '\e]9;done\a' >/dev/tty)", "error delivery/swallowed: tmux does not pass on"},
  }));
  Plugin plugin;
  plugin.on("Stop", body);
  const std::string findings = findings_of(report_of(plugin, everyday + Words{"--host", host}));
  CAPTURE(body);
  CHECK_THAT(findings, Catch::Contains(finding));
  CHECK(contains(findings, "controlling terminal") == contains(finding, "controlling terminal"));
}

TEST_CASE("a hook that fails on /dev/tty is told of the route first") {
  Plugin plugin;
  plugin.on("Stop", R"(printf '\a' >/dev/tty)");
  CHECK_THAT(
      plugin.check({"--case", "basic/stop"}).out,
      Catch::StartsWith("error delivery/none: nothing reached the terminal: Claude Code 2.1.358 runs hooks with no"));

  Plugin lenient;
  lenient.on("PermissionRequest", R"(printf '\a' >/dev/tty)");
  CHECK_THAT(lenient.check({"--case", "session/edit", "--case", "session/approval"}).out,
             Catch::StartsWith("error delivery/none") && !Catch::Contains("host/exit-status"));
}

TEST_CASE("a fault on the path for one terminal is found without --terminal") {
  Plugin plugin("gemini");
  plugin.on("AfterAgent",
            R"(if [ "$TERM_PROGRAM" = iTerm.app ]; then printf '\e]9;done\a'; else notify-send done; fi)");
  const json::Value report = report_of(plugin, {"--case", "basic/stop"});
  CHECK_THAT(findings_of(report), Catch::Contains("error host/stdout: a hook wrote a sequence to stdout"));
  CHECK_THAT(remarks_of(report), Catch::Contains("ran with the variables of iTerm2"));
}

TEST_CASE("only what a user would get counts as a notification") {
  Plugin gemini("gemini");
  gemini.on("Notification", R"(printf '\e]9;look\a' >/dev/tty)");
  CHECK_THAT(remarks_of(report_of(gemini, {"--case", "basic/stop"})),
             Catch::Contains("needs approval: notifies by OSC 9\nturn finished: no hook notifies\n"));
  gemini.on("AfterAgent", "gdbus call --session --method org.freedesktop.Notifications.Notify app 0");
  CHECK_THAT(remarks_of(report_of(gemini, {"--case", "basic/stop"})),
             Catch::Contains("turn finished: notifies by a call of gdbus"));
  Plugin quiet;
  quiet.on("Stop",
           "terminal-notifier -remove old; gdbus call --method a.b.Ping; osascript -e 'tell application \"System "
           "Events\" to get name'");
  CHECK_THAT(findings_of(report_of(quiet, {"--case", "basic/stop", "--protocol", "notify"})),
             Catch::Contains("no hook sent a notification"));
}

TEST_CASE("a user's own module that needs files in the home is not called silent") {
  Plugin home("none");
  home.file(".config/opencode/plugins/alert.js",
            "export default async () => ({ async event() { await import(`${process.env.HOME}/alert.js`).catch(() => "
            "{}); } });");
  CHECK(findings_of(report_of(home, {"--case", "basic/stop", "--no-isolate"})) ==
        "warning isolation/blocked: no notification was seen, but the plugin refers to your home folder, which ttywire "
        "hides from it\n");
}

TEST_CASE("a notification that ttywire cannot see is not called missing") {
  Plugin plugin;
  plugin.script("bin/terminal-notifier", "true");
  plugin.hook("Stop", R"(cd "$CLAUDE_PLUGIN_ROOT" && ./bin/terminal-notifier -message done)");
  const json::Value report = report_of(plugin, {"--case", "basic/stop"});
  CHECK(findings_of(report).empty());
  CHECK_THAT(remarks_of(report),
             Catch::Contains("turn finished: not known, since a hook names its notifier by a full path"));

  Plugin home("none");
  home.file(".claude/hooks/secrets.env", "TOPIC=mine\n");
  home.script(".claude/hooks/send.sh", R"(set -e; . "${0%/*}/secrets.env")");
  home.file(".claude/settings.json",
            R"({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "~/.claude/hooks/send.sh"}]}]}})");
  CHECK(findings_of(report_of(home, {"--case", "basic/stop", "--no-isolate"})) ==
        "warning isolation/blocked: a hook needs a file that may hold credentials, and ttywire gives it none\n");
}

TEST_CASE("a notifier that fails is not asked for Warp's events") {
  Plugin plugin;
  plugin.on("Stop", "echo 'no topic is set' >&2; exit 1");
  const Outcome outcome = plugin.check({"--case", "basic"});
  CHECK_THAT(outcome.out, Catch::StartsWith("error host/exit-status") && Catch::Contains("no topic is set"));
  CHECK_FALSE(contains(outcome.out, "warp://"));
}

TEST_CASE("an OpenCode notifier runs under Bun if it uses the shell and its dead callback is named") {
  Plugin plugin("opencode");
  plugin.file("index.js", R"(export default async ({$}) => ({
    "permission.ask"() {},
    async event({event}) { if (event.type === "session.idle") await $`notify-send done`; }});)");
  const Outcome outcome = plugin.check({"--case", "basic/stop"});
  CHECK_THAT(outcome.out, Catch::Contains("protocol notify: 1 passed") &&
                              Catch::Contains("not run permission.ask: OpenCode never calls it"));
}

TEST_CASE("a project's own script is not run as an OpenCode plugin") {
  Plugin project("none");
  project.file("build.js", "require('fs').writeFileSync(__dirname + '/ran', '');");
  CHECK(project.check({"--case", "basic/stop"}).status == 2);
  CHECK_FALSE(std::filesystem::exists(project.path() + "/ran"));

  project.file("build.js", "export const version = 1;");
  project.file(
      ".claude/settings.json",
      R"({"hooks": {"PostToolUse": [{"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "jq -r .tool_input.file_path | xargs grep -q hello"}]}]}})");
  CHECK_THAT(project.check({"--protocol", "none"}).out,
             Catch::Contains("under Claude Code") && Catch::Contains("1 passed, 0 failed"));
}

TEST_CASE("a hook that is lost is not hidden by another that is heard") {
  const std::string lost = R"({ printf '\e]9;done\a' >/dev/tty; } 2>/dev/null; true)";
  const std::string finding =
      " delivery/none: part of what the hooks send is lost: Claude Code 2.1.358 runs hooks with no";
  Plugin with_sound;
  with_sound.on("Stop", lost).on("Stop", "afplay done.aiff");
  CHECK_THAT(findings_of(report_of(with_sound, {"--case", "basic/stop"})), Catch::Contains("error" + finding));
  Plugin one;
  one.on("Stop", "afplay done.aiff; " + lost);
  CHECK_THAT(findings_of(report_of(one, {"--case", "basic/stop"})), Catch::Contains("warning" + finding));
  Plugin with_fallback;
  with_fallback.on("Stop", R"({ printf '\e]9;done\a\a' >/dev/tty; } 2>/dev/null || afplay done.aiff)");
  CHECK_FALSE(contains(findings_of(report_of(with_fallback, {"--case", "basic/stop"})), "delivery/"));
}

TEST_CASE("what sound notifiers do raises no error") {
  const std::string body = GENERATE(
      as<std::string>(), R"(printf '\e]2;done\a\a' >/dev/tty)",
      R"(printf '\e]9;done\a\ePtmux;\e\e]9;done\a\e\\' >/dev/tty)",
      R"sh(osascript -e 'on run argv' -e 'display notification "Done: " & item 1 of argv' -e 'end run' "$(jq -r .last_assistant_message <<<"$input")")sh",
      R"sh(osascript -e "display notification $(jq .last_assistant_message <<<"$input")")sh",
      R"([ -z "$TMUX" ] || tty=$(tmux display -p '#{client_tty}') || exit; printf '\e]9;done\a' >"${tty:-/dev/tty}")");
  Plugin plugin;
  plugin.on("Stop", body);
  const Outcome outcome = plugin.check(everyday + Words{"--host", "claude@2.1.138"});
  CAPTURE(body, outcome.out);
  CHECK(outcome.status == 0);
}

TEST_CASE("the flag --terminal judges by what that terminal shows") {
  Plugin plugin;
  plugin.on("Stop", sends(R"('\e]777;notify;Agent;done\a')"));
  const auto under = [&](const char* terminal) {
    return findings_of(report_of(plugin, {"--case", "basic/stop", "--terminal", terminal}));
  };
  CHECK(under("ghostty").empty());
  CHECK(under("iterm2") == "error notify/not-shown: iTerm2 ignores OSC 777; send OSC 9\n");
  CHECK(plugin.check({"--terminal", "nonesuch"}).status == 2);

  plugin.on("Stop", sends(R"('\e]9;done\a')"));
  CHECK(under("iterm2").empty());
  CHECK(under("ghostty") ==
        "warning delivery/duplicate: Ghostty shows OSC 9 and OSC 777, so it notifies more than once\n");

  const std::string adapter = TTYWIRE_SOURCE_DIR "/adapters-ref/claude";
  const Outcome warp_only = run_ttywire({"check", adapter, "--case", "basic/stop", "--terminal", "kitty"});
  CHECK_THAT(warp_only.out, Catch::Contains("sends nothing under the variables of kitty") &&
                                Catch::Contains("does send under the variables of Warp"));
  CHECK(warp_only.status == 1);
}

TEST_CASE("a notifier is only recorded and a missing one is named") {
  Plugin plugin;
  plugin.script("bin/notify-send", R"(: >"${0%/*}/ran")");
  const Launch with_it{.environment = {{"PATH", plugin.path() + "/bin:" + os::current_environment()["PATH"]}}};
  plugin.on("Stop",
            R"(if command -v growlnotify >/dev/null; then growlnotify -m done; else notify-send 'a title' done; fi)");
  const json::Value falls_back = report_of(plugin, {"--case", "basic/stop"}, with_it);
  CHECK(findings_of(falls_back).empty());
  CHECK(arrived_in(falls_back) == "growlnotify -m done");
  CHECK_FALSE(std::filesystem::exists(plugin.path() + "/bin/ran"));

  Plugin other;
  other.on("Stop", "growlnotify -m done");
  CHECK_THAT(findings_of(report_of(other, {"--case", "basic/stop"})),
             Catch::StartsWith("warning notify/missing-program: this machine has no growlnotify"));
}

TEST_CASE("a plugin's sound is missing only if the user would lack it too") {
  Plugin plugin;
  plugin.file("here.wav", "").script("bin/paplay", "true");
  plugin.on("Stop", R"(cd "$CLAUDE_PLUGIN_ROOT"; aplay "$PWD/here.wav"; aplay -q "$PWD/gone.wav"
    paplay /usr/share/no-such-sound.oga; paplay ~/mine.wav; paplay "$TMPDIR/made.wav")");
  const Launch with_it{.environment = {{"PATH", plugin.path() + "/bin:" + os::current_environment()["PATH"]}}};
  CHECK(findings_of(report_of(plugin, {"--case", "basic/stop"}, with_it)) ==
        "warning manifest/missing-script: aplay is told to play gone.wav, and there is no such file\n"
        "warning manifest/missing-script: paplay is told to play /usr/share/no-such-sound.oga, and there is no such "
        "file\n");

  Plugin for_macos;
  for_macos.on("Stop", "afplay /System/Library/Sounds/Glass.aiff");
  CHECK_FALSE(contains(findings_of(report_of(for_macos, {"--case", "basic/stop"})), "no such file"));
}

TEST_CASE("a sound that only the scratch home lacks is not missing") {
  Plugin home("none");
  home.file("Music/ding1.wav", "").file(".claude/settings.json", R"({"hooks": {"Stop": [{"hooks": [{"type": "command",
    "command": "n=usic; aplay ~/M$n/ding1.wav; aplay ~/M$n/ding2.wav"}]}]}})");
  const Words flags{"--case", "basic/stop", "--no-isolate"};
  CHECK_THAT(findings_of(report_of(home, flags, {.environment = {{"HOME", home.path()}}})),
             Catch::Contains("Music/ding2.wav, and there is no such file") && !Catch::Contains("ding1"));
  CHECK_FALSE(contains(findings_of(report_of(home, flags)), "no such file"));
}

TEST_CASE("hooks that send nothing fail as notifiers and pass under --protocol none") {
  Plugin plugin;
  plugin.on("Stop", "true");
  const Outcome notify = plugin.check({"--case", "basic/stop", "--protocol", "notify"});
  CHECK(notify.status == 1);
  CHECK_THAT(notify.out, Catch::Contains("no hook sent a notification"));
  CHECK_THAT(plugin.check({"--case", "basic/stop", "--protocol", "none"}).out, Catch::Contains("1 passed, 0 failed"));
}

TEST_CASE("fuzz takes a protocol") {
  Plugin plugin("gemini");
  plugin.on("AfterAgent",
            R"sh(printf '\e]9;Done: %s\a' "$(jq -r .prompt_response <<<"$input" 2>/dev/null)" >/dev/tty; echo '{}')sh");
  const Words fuzz{"fuzz",     plugin.path(), "--seed",   "1",    "--runs",    "12", "--save", plugin.path() + "/saved",
                   "--ignore", "host",        "--format", "json", "--protocol"};
  CHECK(run_ttywire(fuzz + Words{"none"}).status == 0);
  const Outcome outcome = run_ttywire(fuzz + Words{"notify"});
  CHECK(outcome.json()["protocol"].string() == "notify");
  CHECK(outcome.status == 1);
}

}  // namespace
}  // namespace ttywire::test
