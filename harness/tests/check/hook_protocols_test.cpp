#include <set>

#include "adapters.hpp"
#include "terminals/terminals.hpp"
#include "testing.hpp"

// `check` on `ttywire hook --protocol`, set up as docs/adapters.md says.
namespace ttywire::test {
namespace {

/// The first block of code after `heading` in docs/adapters.md.
std::string documented_settings(std::string_view heading) {
  const std::string page = os::read_file(TTYWIRE_SOURCE_DIR "/docs/adapters.md", 1 << 20);
  REQUIRE(contains(page, heading));
  const std::size_t begin = page.find('\n', page.find("```", page.find(heading))) + 1;
  return page.substr(begin, page.find("```", begin) - begin);
}

std::string settings_listing(const std::string& command, const Words& events) {
  json::Value hooks;
  for (const std::string& event : events) {
    hooks.set(event, literal(R"([{"hooks": [{"type": "command", "command": ")" + command + "\"}]}]"));
  }
  return json::write(json::Value::object({{"hooks", hooks}}));
}

/// Returns the report's remarks, a line each.
std::string expect_clean_settings(const std::string& file, const std::string& text, const Words& arguments,
                                  int passed) {
  const os::TempDir home;
  os::replace_file(home.path() / file, text);
  const json::Value report =
      run_ttywire(Words{"check", home.path() / file, "--no-isolate", "--timeout", "60", "--format", "json"} + arguments)
          .json();
  CAPTURE(file, arguments);
  CHECK_THAT(findings_of(report), Catch::Equals(""));
  CHECK(report["summary"]["passed"].integer() >= passed);
  std::string remarks;
  for (const json::Value& remark : report["remarks"].items()) remarks.append(remark.string()).append("\n");
  return remarks;
}

TEST_CASE("the documented notification hooks pass under every terminal") {
  const auto [heading, file, passed] = GENERATE(table<std::string, std::string, int>({
      {"\nClaude Code, in", ".claude/settings.json", 10},
      {"\nGemini CLI, in", ".gemini/settings.json", 9},
      {"\nCodex, in", ".codex/hooks.json", 7},
  }));
  // Terminals that show the same sequences get the same bytes, so only the first of them runs every case.
  std::set<decltype(terminals::Known::features)> seen;
  for (const terminals::Known& terminal : terminals::all()) {
    const bool is_first = seen.insert(terminal.features).second;
    const Words cases = is_first ? Words() : Words{"--case", "session/approval"};
    CHECK_THAT(expect_clean_settings(file, documented_settings(heading),
                                     cases + Words{"--protocol", "notify", "--terminal", terminal.name},
                                     is_first ? passed : 1),
               Catch::Contains("needs approval: notifies") && Catch::Contains("turn finished: notifies"));
  }
}

TEST_CASE("the documented notify program for Codex passes") {
  CHECK_THAT(expect_clean_settings(".codex/config.toml", documented_settings("for finished turns only"),
                                   {"--terminal", "iterm2"}, 7),
             Catch::Contains("turn finished: notifies by OSC 9"));
}

TEST_CASE("hook notifies of a dialog when listed under one hook alone") {
  const std::string event = GENERATE("Notification", "PermissionRequest");
  const std::string host = GENERATE("claude", "claude@2.1.138");
  CHECK_THAT(
      expect_clean_settings(".claude/settings.json", settings_listing("ttywire hook claude --protocol notify", {event}),
                            {"--host", host, "--terminal", "iterm2"}, 3),
      Catch::Contains("needs approval: notifies by OSC 9"));
}

TEST_CASE("hook passes as a status reporter wherever the host lets it through") {
  const auto expect_status = [](const std::string& name, const std::string& host, const std::string& file,
                                const Words& events) {
    expect_clean_settings(
        '.' + name + '/' + file, settings_listing("ttywire hook " + name + " --protocol status", events),
        {"--host", host, "--protocol", "status", "--case", "basic/*", "--case", "session/*", "--case", "env/tmux*"},
        15);
  };
  expect_status("claude", "claude@2.1.138", "settings.json",
                {"SessionStart", "UserPromptSubmit", "PostToolUse", "PostToolUseFailure", "SubagentStop",
                 "PermissionRequest", "Stop", "StopFailure", "SessionEnd"});
  expect_status("gemini", "gemini", "settings.json",
                {"SessionStart", "BeforeAgent", "AfterTool", "Notification", "AfterAgent", "SessionEnd"});
  expect_status(
      "codex", "codex", "hooks.json",
      {"SessionStart", "Interrupt", "UserPromptSubmit", "PostToolUse", "PermissionRequest", "Stop", "SessionEnd"});
}

}  // namespace
}  // namespace ttywire::test
