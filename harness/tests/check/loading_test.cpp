// What the hosts load. The verdicts are those of Claude Code 2.1.358, Codex 0.177.3 and Gemini CLI 0.72.0.
#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "adapters.hpp"
#include "hosts/adapter.hpp"
#include "hosts/process/matcher.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

using Catch::Contains;
using FileTexts = std::map<std::string, std::string>;

/// Writes the files, of which those that begin with #! are executable.
class Tree {
 public:
  explicit Tree(const FileTexts& files) {
    for (const auto& [name, text] : files) {
      os::append_to_file(path(name), replace_all(text, "@HERE@", folder_.path().string()));
      if (text.starts_with("#!")) std::filesystem::permissions(path(name), std::filesystem::perms::owner_all);
    }
  }

  [[nodiscard]] os::Path path(const std::string& name = "") const { return folder_.path() / name; }

  /// The findings as "SEVERITY RULE FILE:LINE MESSAGE", then the hooks that run as "runs COMMAND", a line each.
  [[nodiscard]] std::string loaded(const std::string& host, const std::string& name = "") const {
    const Profile profile = find_host(host).profile(host);
    const auto adapter = load_subject(profile, find_subjects(path(name), &profile).list.at(0));
    std::string text = listed(adapter->findings);
    for (const ConfiguredHook& hook : adapter->hooks)
      text += hook.why_not_run.empty() ? "runs " + hook.command + "\n" : "";
    return text;
  }

  [[nodiscard]] std::string listed(const Findings& findings) const {
    std::string text;
    for (const Finding& finding : findings) {
      text += fmt::format("{} {} {}:{} {}\n", name(finding.severity), finding.rule->id, finding.file, finding.line,
                          finding.message);
    }
    return replace_all(text, path().string(), "");
  }

  /// The JSON report on one case with these steps.
  [[nodiscard]] json::Value checked(const std::string& name, std::string_view steps, const Launch& launch = {}) const {
    const os::TempDir own;
    const os::Path file = own.path() / "own.json";
    os::append_to_file(
        file, fmt::format(R"({{"schema": 1, "cases": [{{"id": "own/case", "about": "a", "steps": {}}}]}})", steps));
    const Outcome outcome =
        run_ttywire({"check", path(name), "--scenarios", file, "--case", "own/case", "--format", "json"}, launch);
    INFO(outcome.err);
    REQUIRE(outcome.status < 2);
    return literal(outcome.out);
  }

 private:
  os::TempDir folder_;
};

std::string command_hook(std::string_view command, std::string_view more = "") {
  return fmt::format(R"({{"type": "command", "command": {}{}}})", json::quote(command), more);
}

std::string events_with(std::string_view event, std::string_view hooks) {
  return fmt::format(R"({{"{}": [{{"hooks": [{}]}}]}})", event, hooks);
}

std::string file_with(std::string_view event, std::string_view hooks, std::string_view more = "") {
  return fmt::format(R"({{"hooks": {}{}}})", events_with(event, hooks), more);
}

std::string manifest_name(const std::string& host) { return find_host(host).newest().plugin.manifest(); }

TEST_CASE("a bad hook loses what the host drops with it") {
  const auto [host, event, bad, finding,
              other_runs] = GENERATE(table<std::string, std::string, std::string, std::string, bool>({
      {"claude", "Stop", command_hook("b", R"(, "timeout": 0)"), "\"timeout\" must be a number above 0, not 0", true},
      {"claude", "Stop", command_hook("b", R"(, "shell": "zsh")"), "must be bash or powershell", true},
      {"claude", "Stop", command_hook("b", R"x(, "if": "Bash(git *)")x"), "\"if\" filters tool calls", true},
      {"claude", "Stop", R"({"type": "comand", "command": "b"})", "no hook of type \"comand\"", true},
      {"claude", "Stop", R"({"type": "http"})", "\"url\" is missing", true},
      {"claude", "PreToolUse", command_hook("b", R"(, "timeout": 0)"), "above 0", false},
      {"claude", "PermissionRequest", R"({"command": "b"})", "\"type\" is missing", false},
      {"codex", "Stop", command_hook("b", R"(, "timeout": 1.5)"), "must be a whole number, not 1.5", false},
      {"codex", "Stop", R"({"type": "http", "url": "x"})", "no hook of type \"http\"", false},
      {"codex", "Stop", command_hook(""), "\"command\" is missing or empty", true},
      {"gemini", "AfterAgent", R"({"type": "http"})", "no hook of type \"http\"", true},
  }));
  const Tree tree({{manifest_name(host), R"({"name": "a", "version": "1"})"},
                   {"hooks/hooks.json", file_with(event, command_hook("a") + ",\n" + bad)}});
  const std::string loaded = tree.loaded(host);
  CHECK_THAT(loaded, Catch::StartsWith(fmt::format("error manifest/{} hooks/hooks.json:2 ",
                                                   other_runs ? "ignored-hook" : "invalid")) &&
                         Contains(finding) && !Contains("runs b"));
  CHECK(contains(loaded, "runs a") == other_runs);
}

TEST_CASE("a manifest leads to the hooks that the host finds by it") {
  const std::string bare = events_with("SessionStart", command_hook("inline"));
  const std::string wrapped = R"({"hooks": )" + bare + "}";
  const std::vector<std::array<std::string, 4>> rows{
      {"claude", R"("hooks": "./h.json")", "", "named usual"},
      {"claude", R"("hooks": [)" + bare + "]", "", "inline usual"},
      {"claude", R"("hooks": "./hooks/hooks.json")", "", "usual"},
      {"claude@2.1.270", R"("hooks": "./hooks/hooks.json")", "warning manifest/invalid", "usual"},
      {"claude", R"("hooks": )" + wrapped, "does not look inside a second", "usual"},
      {"claude", R"("hooks": "h.json")", "must begin with ./", ""},
      {"claude", R"("name": "a b")", "without spaces", ""},
      {"claude", R"("version": 1)", "\"version\" must be a string", ""},
      {"codex", R"("hooks": "./h.json")", "replaces hooks/hooks.json", "named"},
      {"codex", R"("hooks": [)" + wrapped + R"(, "./hooks/hooks.json"])", "", "inline usual"},
      {"codex", R"("hooks": )" + bare, "inside a second", "usual"},
      {"codex", R"("keywords": "a")", "an array of strings", ""},
      {"gemini", R"("hooks": "./h.json")", "reads only hooks/hooks.json", "usual"},
      {"gemini", R"("name": "a_b")", "letters, digits and hyphens", ""},
      {"gemini", R"("version": 1)", "", "usual"},
  };
  for (const auto& [host, member, finding, commands] : rows) {
    CAPTURE(host, member);
    const Tree tree({{manifest_name(host), R"({"name": "a", "version": "1", )" + member + "}"},
                     {"h.json", file_with("SessionStart", command_hook("named"))},
                     {"hooks/hooks.json", file_with("SessionStart", command_hook("usual"))}});
    const std::string loaded = tree.loaded(host);
    const std::size_t end = finding.empty() ? 0 : loaded.find('\n') + 1;
    CHECK_THAT(loaded.substr(0, end), Contains(finding));
    CHECK(loaded.substr(end) == (commands.empty() ? "" : "runs " + replace_all(commands, " ", "\nruns ") + "\n"));
  }
}

TEST_CASE("an unknown event loses its file only in old versions of Claude Code") {
  const std::string both = R"({"hooks": {"Interrupt": [], "Stop": [{"hooks": [)" + command_hook("a") + "]}]}}";
  const Tree plugin(FileTexts{{"hooks/hooks.json", both}});
  CHECK(plugin.loaded("claude@2.1.337") == "runs a\n");
  CHECK_THAT(plugin.loaded("claude@2.1.257"), Contains("note manifest/unknown-event") && Contains("runs a"));
  CHECK_THAT(plugin.loaded("claude@2.1.252"), Contains("error manifest/invalid") && !Contains("runs a"));
  const Tree project(FileTexts{{".claude/settings.json", both}});
  CHECK_THAT(project.loaded("claude@2.1.101"), Contains("runs a"));
  CHECK_THAT(project.loaded("claude@2.1.100"), !Contains("runs a"));
}

TEST_CASE("a hook's if filters tool calls, and Codex knows apply_patch by other names") {
  const auto passes = [](std::string_view rule, const char* tool, const char* key, const char* value) {
    return passes_filter(
        find_host("claude").newest(), rule,
        json::Value::object({{"tool_name", tool}, {"tool_input", json::Value::object({{key, value}})}}));
  };
  CHECK(passes("Bash(git *)", "Bash", "command", "cd x && A=1 git push"));
  CHECK(passes("Bash(npm test:*)", "Bash", "command", "npm test"));
  CHECK(passes("Bash", "Bash", "command", "ls"));
  CHECK_FALSE(passes("Bash(git *)", "Bash", "command", "gitk; echo git x"));
  CHECK(passes("Write(src/**/*.ts)", "Write", "file_path", "/p/src/a.ts"));
  CHECK_FALSE(passes("Write(*.ts)", "Write", "file_path", "/p/a.py"));
  CHECK_FALSE(passes("Write", "Bash", "command", "ls"));
  CHECK(matches(find_host("codex").newest(), "PostToolUse", "Edit|Write", "apply_patch"));
  CHECK_FALSE(matches(find_host("claude").newest(), "PostToolUse", "Edit|Write", "apply_patch"));
}

TEST_CASE("Gemini CLI merges hooks by name and command, and applies their env") {
  Plugin plugin("gemini");
  for (const char* name : {"a", "a", "b"}) {
    const std::string more = fmt::format(R"(, "name": "{0}", "env": {{"K": "{0}"}})", name);
    plugin.group("BeforeAgent", literal(R"({"hooks": [)" + command_hook("printf %s $K >/dev/tty", more) + "]}"));
  }
  std::string arrived = arrived_in(report_of(plugin, {"--case", "basic/prompt-submit"}));
  std::ranges::sort(arrived);
  CHECK(arrived == "ab");
}

TEST_CASE("settings add up, and their switches turn hooks off") {
  const std::string a = command_hook("a");
  const std::string b = command_hook("b", R"(, "name": "bell")");
  const std::string toml = "[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = 'command'\ncommand = 'b'\n";
  const std::vector<std::tuple<std::string, FileTexts, std::string, std::string>> rows{
      {"claude",
       {{"settings.json", file_with("Stop", a)}, {"settings.local.json", file_with("Stop", a + "," + b)}},
       "",
       "a b"},
      {"claude",
       {{"settings.json", file_with("Stop", a, R"(, "disableAllHooks": true)")}},
       "warning manifest/hooks-off",
       ""},
      {"claude",
       {{"settings.json", file_with("Stop", a, R"(, "disableAllHooks": true)")},
        {"settings.local.json", R"({"disableAllHooks": false})"}},
       "",
       "a"},
      {"claude",
       {{"settings.json", file_with("Stop", a, ",\n\"model\": 4")}, {"settings.local.json", file_with("Stop", b)}},
       "settings.json:2: \"model\" must be a string",
       "b"},
      {"claude", {{"settings.json", "// a\n" + file_with("Stop", a)}}, "invalid JSON", ""},
      {"claude", {{"settings.json", ""}, {"hooks.json", file_with("Stop", a)}}, "does not read .claude/hooks.json", ""},
      {"claude",
       {{"settings.json", R"({"hooks": [{"matcher": "Stop"}]})"}},
       "\"hooks\" must be an object, not an array",
       ""},
      {"claude", {{"settings.json", R"({"hooks": {"Stop": [)" + a + "]}}"}}, "inside a group's \"hooks\"", ""},
      {"claude", {{"settings.json", events_with("Stop", a)}}, "Stop is outside \"hooks\"", ""},
      {"claude",
       {{"settings.json", R"({"hooks": {"Notification": [{"matcher": "Stop", "hooks": [)" + a + "]}]}}"}},
       "an event's name",
       "a"},
      {"gemini",
       {{"settings.json", "/* \" */ // b\n" + file_with("AfterAgent", command_hook("a//b", ""), "") + "//"}},
       "no file a//b",
       "a//b"},
      {"gemini",
       {{"settings.json", file_with("AfterAgent", a + "," + b, R"(, "hooksConfig": {"disabled": ["bell"]})")}},
       "hooks-off",
       "a"},
      {"gemini",
       {{"settings.json", file_with("AfterAgent", a, R"(, "hooksConfig": {"enabled": false})")}},
       "hooks-off",
       ""},
      {"codex", {{"hooks.json", file_with("Stop", b)}, {"config.toml", "notify = ['n']\n" + toml}}, "", "b b n"},
      {"codex",
       {{"config.toml", "notify = ['n']\nfeatures.hooks = false\n" + toml}},
       "hooks-off .codex/config.toml:2",
       "n"},
      {"codex", {{"config.toml", toml + "[tui]\nnotify = ['n']\n"}}, "config.toml:6 \"notify\" is inside [tui]", "b"},
      {"codex", {{"hooks.json", file_with("Stop", a)}, {"config.toml", "notify = 'n'"}}, "an array of strings", ""},
      {"codex", {{"hooks.json", file_with("Stop", a)}, {"config.toml", "\n[hooks"}}, "config.toml:2: invalid TOML", ""},
      {"codex",
       {{"hooks.json", file_with("UserPromptSubmit", a + "," + b)},
        {"config.toml", "[hooks.state.'@HERE@/.codex/hooks.json:user_prompt_submit:0:1']\nenabled = false"}},
       "hooks-off",
       "a"},
  };
  for (const auto& [host, files, finding, commands] : rows) {
    FileTexts placed;
    for (const auto& [name, text] : files) placed[fmt::format(".{}/{}", host, name)] = text;
    CAPTURE(host, files.begin()->second);
    const std::string loaded = Tree(placed).loaded(host);
    const std::size_t end = finding.empty() ? 0 : loaded.find('\n') + 1;
    CHECK_THAT(loaded.substr(0, end), Contains(finding));
    CHECK(loaded.substr(end) == (commands.empty() ? "" : "runs " + replace_all(commands, " ", "\nruns ") + "\n"));
  }
}

TEST_CASE("the commands of settings are linted, and valid ones draw nothing") {
  const auto [command, finding] = GENERATE(table<std::string, std::string>({
      {"~/.claude/hooks/ok.sh", ""},
      {R"(A=1 bash "$CLAUDE_PROJECT_DIR"/.claude/hooks/plain.sh 2>&1 >~/new.sh)", ""},
      {"[ -x ~/.claude/gone.sh ] && ~/.claude/gone.sh", ""},
      {"~/.claude/gone.sh || printf '\\a'", ""},
      {"cd ~/.claude/hooks && ./ok.sh", ""},
      {"echo ~/.claude/gone.sh 'a; ./b' # ./c", ""},
      {"\"$(dirname a)/gone.sh\"", ""},
      {"sh ~/.claude/hooks/one.sh done", ""},
      {"sh ~/.claude/hooks/one.sh", "reads $1"},
      {"sh ~/.claude/hooks/tool.sh", "reads $TOOL_INPUT, which Claude Code does not set"},
      {"TOOL_INPUT=$(cat) sh ~/.claude/hooks/tool.sh", ""},
      {"sh ~/.claude/hooks/either.sh", ""},
      {"cat | $HOME/.claude/gone.sh || true", "there is no file $HOME/.claude/gone.sh"},
      {"python3 .claude/hooks/gone.py", "there is no file"},
      {".claude/hooks/plain.sh", "is not executable"},
      {"~/.claude/hooks/crlf.sh", "CRLF"},
      {"\"~/.claude/hooks/ok.sh\"", "quotes keep the shell from expanding ~"},
      {"/Users/nobody-here/.claude/hooks/ok.sh", "a home folder that this machine does not have"},
      {"${CLAUDE_PLUGIN_ROOT}/ok.sh", "only for a plugin's hooks"},
  }));
  const Tree tree({{".claude/settings.json", file_with("Stop", command_hook(command))},
                   {".claude/hooks/ok.sh", "#!/bin/sh\n"},
                   {".claude/hooks/plain.sh", "true\n"},
                   {".claude/hooks/one.sh", "text=\"$1\"\n"},
                   {".claude/hooks/tool.sh", "file=\"${1:-$TOOL_INPUT}\"\n"},
                   {".claude/hooks/either.sh", "input=${TOOL_INPUT:-$(cat)}\n"},
                   {".claude/hooks/crlf.sh", "#!/bin/sh\r\n"}});
  const std::string loaded = tree.loaded("claude");
  CHECK_THAT(loaded, Contains(finding) && Catch::EndsWith("runs " + command + "\n"));
  CHECK(loaded.starts_with("runs") == finding.empty());
}

TEST_CASE("a timeout in the wrong unit draws a warning") {
  const auto [host, timeout, unit] = GENERATE(table<std::string, std::string, std::string>({
      {"claude", "5000", "in seconds"},
      {"codex", "30000", "in seconds"},
      {"claude", "600", ""},
      {"claude", "1800", ""},
      {"claude", "36000", ""},
      {"gemini", "5000", ""},
      {"gemini", "5", "in milliseconds"},
  }));
  const std::string file = "." + host + (host == "codex" ? "/hooks.json" : "/settings.json");
  const Tree tree(FileTexts{{file, file_with("SessionStart", command_hook("true", R"(, "timeout": )" + timeout))}});
  const std::string loaded = tree.loaded(host);
  CAPTURE(host, timeout);
  CHECK_THAT(loaded, Contains(unit) && Catch::StartsWith(unit.empty() ? "runs true" : "warning manifest/invalid"));
}

TEST_CASE("a path leads to a subject for each host that has hooks there") {
  const std::string stop = file_with("Stop", command_hook("a"));
  const Tree tree({{"p/.claude/settings.json", stop},
                   {"p/.codex/config.toml", "notify = ['a']"},
                   {"p/.gemini/settings.json", "{}"},
                   {"p/.claude/line.js", ""},
                   {"dots/settings.json", file_with("AfterAgent", command_hook("a"))},
                   {"both/.claude/settings.json", stop},
                   {"both/.claude-plugin/plugin.json", "{}"}});
  const auto found = [&](const std::string& name) {
    std::string text;
    for (const Subject& each : find_subjects(tree.path(name), nullptr).list)
      text += each.host + (each.is_settings ? " " : "-plugin ");
    return text;
  };
  CHECK(found("p") == "claude codex ");
  CHECK(found("p/.claude") == "claude ");
  CHECK(found("p/.codex/config.toml") == "codex ");
  CHECK(found("dots") == "gemini ");
  CHECK(found("dots/settings.json") == "gemini ");
  CHECK(found("both") == "claude-plugin ");
  CHECK_THROWS_WITH(found("p/.gemini"), Contains("configures no hooks"));
}

TEST_CASE("a marketplace's local plugins are subjects, and its faults are findings") {
  const Tree tree(
      {{".claude-plugin/marketplace.json", R"({"name": "m", "owner": {"name": "o"}, "plugins": [
      {"name": "one", "source": "./plugins/one"}, {"name": "skills", "source": "./plugins/skills"},
      {"name": "far", "source": {"source": "github", "repo": "a/b"}},
      {"name": "gone", "source": "./gone"},
      {"name": "out", "source": "./../x"}]})"},
       {".agents/plugins/marketplace.json",
        R"({"name": "m", "plugins": [{"name": "one", "source": {"source": "local", "path": "./plugins/one"}}]})"},
       {"plugins/one/hooks/hooks.json", "{}"},
       {"plugins/skills/.claude-plugin/plugin.json", R"({"name": "skills"})"}});
  const Subjects subjects = find_subjects(tree.path(), nullptr);
  REQUIRE(subjects.list.size() == 2);
  CHECK(subjects.list[0].name + " " + subjects.list[1].name == "one one.codex");
  CHECK(subjects.list[1].path == tree.path("plugins/one"));
  CHECK_THAT(join(subjects.remarks, "\n"), Contains("not in this folder: far") && Contains("no hooks: skills"));
  CHECK_THAT(tree.listed(subjects.findings),
             Contains("json:4 the source of gone leads to no folder") && Contains("json:5 the source of out must"));
  CHECK(find_subjects(tree.path(".claude-plugin/marketplace.json"), nullptr).list.size() == 1);
}

TEST_CASE("the hooks of settings find their files, see no credentials, and write only to the scratch folder") {
  const std::string command = GENERATE(
      "~/.claude/hooks/a.sh", "$HOME/bin/b", "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/a.sh", "sh .claude/hooks/a.sh",
      "@HERE@/.claude/hooks/a.sh", "\"$(git rev-parse --show-toplevel)/.claude/hooks/a.sh\"");
  const Tree tree({{".claude/settings.json", file_with("UserPromptSubmit", command_hook(command),
                                                       R"(, "env": {"MOOD": "calm", "MY_API_KEY": "k"})")},
                   {".claude/hooks/a.sh", R"sh(#!/bin/sh
set -e
here=$(dirname "$0")
. "$here/../lib/common.sh"
echo more >>"$here/log"; touch "$here/new"
for file in "$here/.env" ~/.claude/.credentials.json ~/.claude/settings.json ~/.ssh/config ~/.claude/projects/old; do
  if [ -e "$file" ]; then echo "$file" >&2; exit 1; fi
done
[ "$MOOD$MY_API_KEY$CLAUDE_PLUGIN_ROOT" = calm ]
send
)sh"},
                   {".claude/lib/common.sh", "send() { ttywire hook claude; }"},
                   {"bin/b", "#!/bin/sh\nexec ~/.claude/hooks/a.sh"},
                   {".claude/hooks/log", "old\n"},
                   {".claude/hooks/.env", ""},
                   {".claude/.credentials.json", ""},
                   {".ssh/config", ""},
                   {".claude/projects/old", ""}});
  const json::Value report = tree.checked(".claude", R"([{"do": "prompt"}])");
  CAPTURE(command, json::write(report));
  CHECK(findings_of(report).empty());
  CHECK_THAT(arrived_in(report), Contains("prompt_submit"));
  CHECK(os::read_file(tree.path(".claude/hooks/log"), 100) == "old\n");
  CHECK_FALSE(exists(tree.path(".claude/hooks/new")));
  CHECK(std::ranges::distance(std::filesystem::directory_iterator(tree.path(".claude/projects"))) == 1);
}

TEST_CASE("in the user's own home, a project's files and paths do not count") {
  const Tree tree({{".claude/settings.json", file_with("UserPromptSubmit", command_hook(".claude/a.sh"))},
                   {".claude/settings.local.json", file_with("Stop", command_hook("true"))},
                   {".claude/a.sh", "#!/bin/sh\n"}});
  CHECK_THAT(findings_of(tree.checked("", R"([{"do": "prompt"}])", {.environment = {{"HOME", tree.path()}}})),
             Contains("reads settings.local.json only in a project") && Contains("the file is in the home folder"));
}

TEST_CASE("Codex's notify gets its input as the last argument, and can open the terminal") {
  const Tree tree({{".codex/config.toml", R"(notify = ["@HERE@/.codex/n.sh", "first"])"}, {".codex/n.sh", R"sh(#!/bin/sh
printf '\033]9;%s/%s/%s\a' "$1" "$(printf %s "$2" | jq -r '."last-assistant-message"')" "$(cat)" >/dev/tty
echo ignored
)sh"}});
  const json::Value report = tree.checked("", R"([{"do": "stop", "text": "Done"}])");
  CHECK_THAT(arrived_in(report), Contains("9;first/Done/\a"));
  CHECK_THAT(findings_of(report), !Contains("host/") && !Contains("no Stop hook"));
}

TEST_CASE("OpenCode takes a default export with an id and a server as the whole plugin") {
  const auto [id, finding] = GENERATE(table<std::string, std::string>({{"id: 'a',", ""}, {"", "has no id"}}));
  Plugin plugin("opencode");
  plugin.file("package.json", R"({"exports": {".": "./other.mjs", "./server": "./server.mjs"}})");
  plugin.file("other.mjs", "throw new Error('the wrong entry');");
  plugin.file("server.mjs", "export const limit = 3; export default {" + id + " server: async () => ({})};");
  const std::string findings = findings_of(report_of(plugin, {"--case", "basic/session-start"}));
  CHECK_THAT(findings, Contains(finding));
  CHECK(contains(findings, "manifest/module") == !finding.empty());
}

}  // namespace
}  // namespace ttywire::test
