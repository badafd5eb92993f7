#include "base/json.hpp"
#include "native/hook.hpp"
#include "native_support.hpp"
#include "testing.hpp"

namespace ttywire::native::test {
namespace {

using Catch::Contains;

const std::string prompt_input =
    R"({"session_id":"s","cwd":"/a/b","hook_event_name":"UserPromptSubmit","prompt":"hi"})";
const std::string prompt_sequence =
    "\x1b]777;notify;warp://cli-agent;"
    R"({"v":1,"agent":"claude","event":"prompt_submit","session_id":"s","cwd":"/a/b","project":"b","query":"hi"})"
    "\a";

Outcome call_hook(std::string_view host, std::string_view event, const Launch& how) {
  Outcome outcome = launch(how, [&] { run_hook(host, event); });
  CHECK(outcome.wait_status == 0);
  CHECK(outcome.took_all_input);
  return outcome;
}

std::string relayed_sequence(const Outcome& outcome) {
  const auto reply = json::parse(outcome.out).value;
  REQUIRE(reply);
  CHECK(reply->members().size() == 1);
  return std::string((*reply)["terminalSequence"].string());
}

TEST_CASE("a hook with a terminal writes to it and to nothing else") {
  const std::string bom = GENERATE("", "\xEF\xBB\xBF");
  const Outcome outcome = call_hook("claude", "", {.input = bom + prompt_input + "\r\n"});
  CHECK(outcome.terminal == prompt_sequence);
  CHECK(outcome.out.empty());
  CHECK(outcome.err.empty());
}

TEST_CASE("without a terminal Claude Code is asked to relay the unwrapped sequence") {
  const std::string tmux = GENERATE("", "/tmp/tmux-1/default,1,0");
  const Outcome outcome =
      call_hook("claude", "", {.input = prompt_input, .environment = {{"TMUX", tmux}}, .tty = Tty::absent});
  CHECK(relayed_sequence(outcome) == prompt_sequence);
  CHECK(outcome.err.empty());
}

TEST_CASE("inside a multiplexer the terminal gets a wrapped sequence") {
  CHECK(call_hook("claude", "", {.input = prompt_input, .environment = {{"TMUX", "x"}}}).terminal ==
        "\x1bPtmux;\x1b" + prompt_sequence + "\x1b\\");
  CHECK(call_hook("claude", "", {.input = prompt_input, .environment = {{"STY", "x"}}}).terminal ==
        "\x1bP" + prompt_sequence + "\x1b\\");
}

TEST_CASE("a huge permission request fits 4096 bytes on every route") {
  const std::string input =
      R"({"tool_name":"Write","tool_input":{"file_path":"/a.c","content":")" + std::string(2 << 20, 'x') + "\"}}";
  const std::string variable = GENERATE("UNRELATED", "TMUX", "STY");
  const Tty tty = GENERATE(Tty::reading, Tty::absent);
  const Outcome outcome =
      call_hook("claude", "PermissionRequest", {.input = input, .environment = {{variable, "x"}}, .tty = tty});
  const std::string sent = tty == Tty::absent ? relayed_sequence(outcome) : outcome.terminal;
  CHECK(sent.size() <= 4096);
  CHECK_THAT(sent, Contains(R"("summary":"Wants to run Write: /a.c")") && Contains(R"("file_path":"/a.c")"));
}

TEST_CASE("text that grows when wrapped for screen still fits 4096 bytes") {
  std::string input = R"({"tool_name":"Write","tool_input":{"content":")";
  for (int count = 0; count < 1000; ++count) input += "ě";
  const Outcome outcome =
      call_hook("claude", "PermissionRequest", {.input = input + "\"}}", .environment = {{"STY", "x"}}});
  CHECK(outcome.terminal.size() <= 4096);
  CHECK_THAT(outcome.terminal, Contains("\\u011b") && Catch::EndsWith("\a\x1b\\"));
}

TEST_CASE("a terminal that takes no output neither holds the hook nor loses the event") {
  CHECK(call_hook("claude", "", {.input = prompt_input, .tty = Tty::stopped_until_exit}).terminal == prompt_sequence);
}

TEST_CASE("awkward text reaches the terminal in the safe spelling") {
  const Outcome outcome = call_hook("gemini", "BeforeAgent",
                                    {.input = R"({"prompt":"a\ud83d \u0000;\u009c)"
                                              "\xff"
                                              R"(\n\n"})"});
  CHECK_THAT(outcome.terminal, Contains("\"query\":\"a\xEF\xBF\xBD \\u0000\\u003b\\u009c\xEF\xBF\xBD\"}"));
}

TEST_CASE("Gemini CLI gets an empty object whatever happens") {
  const Launch how = GENERATE(Launch{.input = "{}"}, Launch{.input = "{}", .tty = Tty::absent}, Launch{.input = "{"},
                              Launch{.input = "{}", .environment = {{"WARP_CLIENT_VERSION", ""}}});
  const Outcome outcome = call_hook("gemini", GENERATE("SessionStart", "BeforeModel"), how);
  CHECK(outcome.out == "{}\n");
  CHECK(outcome.err.empty());
}

TEST_CASE("a hook that sends nothing says why only when asked") {
  auto [how, reason] = GENERATE(table<Launch, std::string>({
      {{.input = ""}, "empty"},
      {{.input = R"({"prompt":"cu)"}, "not JSON"},
      {{.input = "[]"}, "not a JSON object"},
      {{.input = R"({"hook_event_name":"PreCompact"})"}, "no event"},
      {{.input = prompt_input + std::string(1 << 20, ' '), .environment = {{"WARP_CLIENT_VERSION", ""}}},
       "WARP_CLIENT_VERSION"},
  }));
  INFO(reason);
  const Outcome quiet = call_hook("claude", "", how);
  CHECK((quiet.terminal + quiet.out + quiet.err).empty());
  how.environment["TTYWIRE_DEBUG"] = "1";
  CHECK_THAT(call_hook("claude", "", how).err, Contains(reason));
}

TEST_CASE("input over the limit is drained and ignored") {
  const Outcome outcome = call_hook(
      "claude", "",
      {.input = std::string(max_hook_input + (1 << 20), ' ') + prompt_input, .environment = {{"TTYWIRE_DEBUG", "1"}}});
  CHECK(outcome.terminal.empty());
  CHECK_THAT(outcome.err, Contains("64 MiB"));
}

TEST_CASE("with the gate shut only Claude Code inside Warp falls back to a plain notification") {
  Launch how{.input = R"({"message":"a\u0007b"})", .environment = {{"WARP_CLI_AGENT_PROTOCOL_VERSION", ""}}};
  CHECK(call_hook("claude", "Notification", how).terminal.empty());
  how.environment["TERM_PROGRAM"] = "WarpTerminal";
  CHECK(call_hook("claude", "Notification", how).terminal == "\x1b]777;notify;Claude Code;a b\a");
  CHECK(call_hook("gemini", "Notification", how).terminal.empty());
  how.tty = Tty::absent;
  CHECK(relayed_sequence(call_hook("claude", "Notification", how)) == "\x1b]777;notify;Claude Code;a b\a");
}

TEST_CASE("an unknown host is named along with the known ones") {
  const Outcome outcome = call_hook("cl\x1b", "Stop", {.input = std::string(1 << 20, ' ')});
  CHECK_THAT(outcome.err, Contains(R"(unknown host "cl\u001b")") && Contains("claude, codex, copilot, gemini, qwen"));
  CHECK(outcome.out.empty());
}

}  // namespace
}  // namespace ttywire::native::test
