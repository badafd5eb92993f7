#include <fmt/format.h>

#include "adapters.hpp"
#include "judge/transcript.hpp"
#include "system/files/text.hpp"
#include "testing.hpp"

// The expected behaviour was observed in pi 1.10.0 and OpenCode 2.2.5.
namespace ttywire::test {
namespace {

using Catch::Contains;

/// `body`, after a function that sends a cli-agent event.
std::string with_sender(std::string_view agent, std::string_view body) {
  return fmt::format(R"js(import {{ writeFileSync }} from "node:fs";
    const send = (event, session_id, more) => writeFileSync("/dev/tty", `\x1b]777;notify;warp://cli-agent;${{
      JSON.stringify({{ v: 1, agent: "{}", event, session_id, cwd: process.cwd(), project: "project", ...more }})}}\x07`);
    {})js",
                     agent, body);
}

/// `setup` has `listen`, which subscribes to prompts and returns the function that undoes that.
std::string tui_part(std::string_view setup) {
  return with_sender("opencode", fmt::format(R"js(let isSetUp = false;
    export default {{ id: "test", setup(context) {{
      const listen = () => context.data.on("session.inbox.enqueued",
        ({{ data }}) => send("prompt_submit", data.sessionID, {{ query: data.item.payload.text }}));
      {} }} }};)js",
                                             setup));
}

const Words one_prompt{"--protocol", "cli-agent", "--case", "basic/prompt-submit"};
constexpr std::string_view for_opencode1 = "export default async () => ({});";
constexpr std::string_view for_opencode2 = "export default { id: 'a', setup() {} };";
constexpr std::string_view for_pi = "export default function (pi) { pi.on('agent_end', () => {}); }";

TEST_CASE("a module's shape picks its host and the version") {
  const auto [source, arguments, host] = GENERATE(table<std::string_view, Words, std::string>({
      {for_opencode1, {}, "opencode@1.19.5"},
      {for_opencode1, {"--host", "all"}, "opencode@1.19.5"},
      {for_opencode1, {"--host", "opencode@2"}, "opencode@2.2.5"},
      {for_opencode1, {"--host", "opencode@2.1"}, "opencode@2.1"},
      {"const state = { setup() {} }; export default async () => ({ setup: state.setup });", {}, "opencode@1.19.5"},
      {"export default { id: 'a', server: async () => ({ a: { setup() {} } }) };",
       {"--host", "all"},
       "opencode@1.19.5"},
      {for_opencode2, {}, "opencode@2.2.5"},
      {for_opencode2, {"--host", "opencode"}, "opencode@2.2.5"},
      {"var a = { id: '}', async setup() {} }; export { a as default };", {}, "opencode@2.2.5"},
      {"export default { id: 'a', setup() {}, server: async () => ({}) };", {}, "opencode@1.19.5"},
      {"export default { id: 'a', setup() {}, server: async () => ({}) };", {"--host", "all"}, "opencode@all"},
      {for_pi, {}, "pi@1.10.0"},
      {"// Ported from OpenCode.\nconst main = (api) => api.on(\"agent_start\", () => {});\nexport default main;",
       {},
       "pi@1.10.0"},
  }));
  Plugin plugin("none");
  plugin.file("index.js", source);
  CAPTURE(source, arguments);
  CHECK(report_of(plugin, arguments + Words{"--protocol", "none", "--case", "basic/prompt-submit"})["host"].string() ==
        host);
}

TEST_CASE("a module for a host that is not built in is told so") {
  const auto [source, said] = GENERATE(table<std::string, std::string>({
      {"import type { PluginAPI } from '@ampcode/plugin';\nexport default function (a: PluginAPI) {}", "for Amp"},
      {"export default function (agent) { agent.on('agent.end', () => {}); }", "for a host that"},
  }));
  Plugin plugin("none");
  const Outcome outcome = run_ttywire({"check", plugin.file("warp.ts", source).path() + "/warp.ts"});
  CHECK_THAT(outcome.err, Contains(said) && Contains("--host-file"));
  CHECK(outcome.status == 2);
}

TEST_CASE("what a host refuses to load is named") {
  const auto [host, package, source, said] = GENERATE(table<std::string, std::string, std::string_view, std::string>({
      {"opencode@2.2.5", R"({"name": "a", "exports": "./main.js"})", for_opencode1, "it is a plugin for OpenCode 1"},
      {"opencode@2", R"({"name": "a", "main": "main.js"})", for_opencode2, "follows main only"},
      {"opencode@1", R"({"main": "main.js"})", for_opencode2, "is a plugin for OpenCode 2"},
      {"pi", R"({"main": "main.js"})", for_pi, "does not follow main"},
      {"pi", R"({"pi": {"extensions": ["./dist/main.js"]}})", for_pi, "names ./dist/main.js, which is not there"},
      {"pi", R"({"pi": {"extensions": ["./*.js"]}})", "export const a = () => {};", "default export is not a function"},
      {"pi", R"({"pi": {"extensions": ["."]}})", "export default (pi) => pi.getSessionName();", "while it loads"},
  }));
  Plugin plugin("none");
  plugin.file("package.json", package).file("main.js", source);
  CHECK_THAT(findings_of(report_of(plugin, one_prompt + Words{"--host", host})),
             Contains("manifest/module") && Contains(said));
}

TEST_CASE("the plugins in a user's folder are loaded together") {
  const std::string path = GENERATE("", "/.pi", "/.pi/agent/extensions");
  Plugin home("none");
  home.file(".pi/agent/extensions/quiet.js", "export default () => {};");
  home.file(".pi/agent/extensions/forgotten.mjs", for_pi);
  home.file(".pi/agent/extensions/bell/index.js",
            R"(export default (pi) => pi.on("agent_settled", () => process.stderr.write("\x1b]9;Done\x07"));)");
  const json::Value report = run_ttywire({"check", home.path() + path, "--no-isolate", "--protocol", "none", "--case",
                                          "basic/stop", "--format", "json"})
                                 .json();
  CHECK(arrived_in(report) == "\x1b]9;Done\a");
  CHECK(findings_of(report) == "error manifest/module: pi loads only .js and .ts files from this folder\n");
}

TEST_CASE("a plugin that needs Bun does not cost a home its other results") {
  const auto [call, said] = GENERATE(table<std::string, std::string>({
      {"await $`notify-send done`.quiet()", "shell.js: it uses $, which only Bun has"},
      {"Bun.spawn(['notify-send', 'done'])", "a plugin: it calls Bun's own functions"},
  }));
  const os::TempDir bin;
  std::filesystem::create_symlink(os::find_program("node", os::environment_variable("PATH")).value_or(""),
                                  bin.path() / "node");
  Plugin home("none");
  home.file(".opencode/plugins/shell.js", "export default async ({ $ }) => ({ async event() { " + call + "; } });");
  home.file(".pi/extensions/bell.js",
            R"(export default (pi) => pi.on("agent_end", () => process.stdout.write("\x07"));)");
  const Words flags{"--no-isolate", "--protocol", "none", "--case", "basic/stop"};
  const Launch only_node{.environment = {{"PATH", bin.path()}}};
  const Outcome whole = home.check(flags, only_node);
  CHECK_THAT(whole.out, Contains(said) && Contains("1 passed, 0 failed, 1 skipped"));
  CHECK(whole.status == 0);
  const Outcome alone = run_ttywire(Words{"check", home.path() + "/.opencode/plugins/shell.js"} + flags, only_node);
  CHECK_THAT(alone.err, Contains("cannot be checked") && Contains("put Bun (bun) on the PATH"));
  CHECK(alone.status == 3);
}

TEST_CASE("an installed Bun is used where only an imported file calls its shell") {
  const std::string with_bun =
      fmt::format("{}/node_modules/.bin:{}", TTYWIRE_SOURCE_DIR, os::environment_variable("PATH"));
  SKIP_UNLESS(os::find_program("bun", with_bun).has_value(), "bun");
  Plugin plugin("none");
  plugin.file("run.mjs", "export const run = (context) => context.$`true`;");
  plugin.file("index.js", R"(import { run } from "./run.mjs";
export default async (context) => ({ async event() { await run(context); } });)");
  const Words flags{"--host", "opencode", "--protocol", "none", "--case", "basic/stop"};
  CHECK_THAT(plugin.check(flags, {.environment = {{"PATH", with_bun}}}).out, Contains("1 passed"));
}

TEST_CASE("pi ends a failed turn like any other and has no dialog") {
  Plugin plugin("none");
  plugin.file("index.js", with_sender("pi", R"js(export default function (pi) {
    let id, query;
    pi.on("session_start", (_, context) => send("session_start", (id = context.sessionManager.getSessionId())));
    pi.on("before_agent_start", ({ prompt }) => send("prompt_submit", id, { query: (query = prompt) }));
    pi.on("agent_end", ({ messages }) => send("stop", id, { query, response: messages.at(-1).content[0].text }));
  })js"));
  CHECK(plugin.check({"--case", "basic/stop"}).status == 0);
  CHECK_THAT(findings_of(report_of(plugin, {"--case", "session/failed-turn"})),
             Contains("error host/exception") && Contains("state/stuck"));
  CHECK_THAT(plugin.check({"--case", "basic/permission-request"}).out, Contains("pi has no permission dialog"));
}

TEST_CASE("a pi extension in TypeScript imports what pi supplies") {
  Plugin plugin("none");
  plugin.file("index.ts", R"js(import { type ExtensionAPI, isToolCallEventType } from "@earendil-works/pi-coding-agent";
    import { Type } from "typebox";
    export default function (pi: ExtensionAPI) {
      pi.registerTool({ name: "a", parameters: Type.Object({}) });
      pi.on("tool_call", (event) => void process.stdout.write(`\x1b]9;${isToolCallEventType("bash", event)}\x07`));
    })js");
  const Words arguments{"--protocol", "none", "--case", "basic/tool-complete"};
  const std::string_view path = os::environment_variable("PATH");
  SECTION("under Bun") {
    const std::string with_bun = fmt::format("{}/node_modules/.bin:{}", TTYWIRE_SOURCE_DIR, path);
    SKIP_UNLESS(os::find_program("bun", with_bun).has_value(), "bun");
    CHECK(arrived_in(report_of(plugin, arguments, {.environment = {{"PATH", with_bun}}})) == "\x1b]9;true\a");
  }
  SECTION("and asks for Bun where there is only Node") {
    const os::TempDir bin;
    std::filesystem::create_symlink(os::find_program("node", path).value_or(""), bin.path() / "node");
    const Outcome outcome = plugin.check(arguments, {.environment = {{"PATH", bin.path()}}});
    CHECK_THAT(outcome.err, Contains("put Bun (bun) on the PATH"));
    CHECK(outcome.status == 3);
  }
}

TEST_CASE("a late announcement of the session is told from the prompt that follows it") {
  const std::string end = GENERATE("\a", "\x1b\\");
  const auto event = [&](std::string_view fields) {
    return fmt::format("\x1b]777;notify;warp://cli-agent;{{\"v\":1,{}}}{}", fields, end);
  };
  const std::string start = event(R"("event":"session_start")");
  const std::string prompt = event(R"("event":"prompt_submit","query":"session_start")");
  CHECK(session_start_end(start + prompt) == start.size());
  CHECK(session_start_end(prompt + start) == 0);
}

TEST_CASE("a server part of OpenCode 2 is shown to have no terminal") {
  Plugin plugin("none");
  plugin.file("index.js", with_sender("opencode", R"js(export default { id: "a", setup(context) {
    context.session.hook("prompt", ({ sessionID, prompt }) => {
      try { send("prompt_submit", sessionID, { query: prompt.text }); } catch {}
    });
  } };)js"));
  CHECK_THAT(plugin.check(one_prompt).out,
             Contains("server part in another process, which has no terminal") && Contains("from a TUI part"));
  CHECK(plugin.check(one_prompt + Words{"--lend-tty"}).status == 0);
}

TEST_CASE("a TUI part of OpenCode 2 is set up twice") {
  const auto [setup, said] = GENERATE(table<std::string, std::string>({
      {"return listen();", "1 passed, 0 failed"},
      {"listen();", "a listener of the first time is still there"},
      {"if (isSetUp) return; isSetUp = true; return listen();", "the second time it listened to nothing"},
      {"context.location.directory; return listen();", "its context has no location"},
  }));
  Plugin plugin("none");
  CHECK_THAT(plugin.file("tui.js", tui_part(setup)).check(one_prompt).out, Contains(said));
}

TEST_CASE("a TUI part of OpenCode 2 hears other clients") {
  Plugin plugin("none");
  plugin.file("tui.js", tui_part("return listen();"));
  CHECK_THAT(plugin.check({"--case", "session/other-client"}).out,
             Contains("prompt_submit arrived at a step that should not send it") && Contains("ui.router.current()"));
}

}  // namespace
}  // namespace ttywire::test
