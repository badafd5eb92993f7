#include "acme.hpp"
#include "testing.hpp"

// Hosts as data: the `hosts` command, and a host that exists only as a file.
namespace ttywire::test {
namespace {

TEST_CASE("an adapter is checked under a host that is only a file") {
  Plugin plugin("acme");
  write_acme_plugin(plugin);
  const Words cases{"--host-file", acme_file,           "--case", "session/approval",
                    "--case",      "basic/idle-prompt", "--case", "env/space-in-path"};
  const json::Value sound = report_of(plugin, cases);
  INFO(findings_of(sound));
  CHECK(sound["host"].string() == "acme@3.2");
  CHECK(verdicts_of(sound) == "basic/idle-prompt skip\nenv/space-in-path pass\nsession/approval pass\n");
  CHECK(sound["cases"].items().at(0)["reason"].string() == "the host file of Acme Coder has no step idle");

  write_acme_plugin(plugin, R"(if .query then .query = "other" else . end)");
  const Outcome broken = plugin.check(cases);
  CHECK(broken.status == 1);
  CHECK(contains(broken.out, R"(payload/wrong-value: "query" is not what the host gave)"));
  CHECK(contains(broken.out, "--host-file " + shell_quote(acme_file)));
}

TEST_CASE("a host file's older versions and matchers and captured input apply") {
  Plugin plugin("acme");
  write_acme_plugin(plugin);
  const json::Value all =
      report_of(plugin, {"--host-file", acme_file, "--host", "all", "--case", "basic/prompt-submit"});
  CHECK(verdicts_of(all) == "basic/prompt-submit fail\nbasic/prompt-submit pass\n");
  CHECK(contains(all["cases"].items().at(0)["steps"].items().at(0)["hooks"].items().at(0)["stderr"].string(),
                 "/dev/tty"));

  plugin.file("seen.jsonl", R"({"kind": "said", "chat": {"id": "c"}, "folder": "/a/b", "words": "hi"})");
  const json::Value captured = report_of(plugin, {"--host-file", acme_file, "--input", plugin.path() + "/seen.jsonl"});
  CHECK(verdicts_of(captured) == "input/seen pass\n");
  CHECK(contains(arrived_in(captured), R"("project":"b","query":"hi")"));

  plugin.file("triggers.json", R"({"hooks": {"Stop": [{"hooks": []}], "did": [{"matcher": "RUN", "hooks": []}]}})");
  const std::string lint = findings_of(report_of(plugin, {"--host-file", acme_file, "--case", "basic/idle-prompt"}));
  CHECK(contains(lint, "Acme Coder has no event called Stop"));
  CHECK(contains(lint, "matchers are case-sensitive, and Acme Coder spells it run"));

  const Outcome other = plugin.check({"--host-file", acme_file, "--host", "claude"});
  CHECK(other.status == 2);
  CHECK(contains(other.err, "describes the host acme, not claude"));
}

TEST_CASE("a host file needs no plugin section and no step for an unanswered request") {
  json::Value host = literal(os::read_file(acme_file, 1U << 20U));
  std::erase_if(host.members(), [](const json::Member& each) { return each.key == "plugin"; });
  host.set("settings", literal(R"({"folder": ".acme", "files": {"settings.json": "anywhere"}})"));
  Plugin home("none");
  home.file("host.json", json::write(host));
  const Words flags{"--host-file", home.path() + "/host.json", "--no-isolate", "--case", "basic/permission-request"};
  CHECK_THAT(home.check(flags).err, Catch::Contains("it has no settings with hooks in .acme"));

  home.file(".acme/settings.json",
            R"({"hooks": {"mayI": [{"hooks": [{"type": "command", "command": "printf '\\a' >/dev/tty"}]}]}})");
  CHECK_THAT(home.check(flags).out, Catch::Contains("needs approval: notifies by") && Catch::Contains("1 passed"));
}

TEST_CASE("fuzz takes a host file and saves a failure that check can run again") {
  Plugin plugin("acme");
  write_acme_plugin(plugin, R"(.cwd = "/wrong")");
  const std::string saved = plugin.path() + "/saved";
  CHECK(run_ttywire({"fuzz", plugin.path(), "--host-file", acme_file, "--seed", "1", "--runs", "1", "--save", saved})
            .status == 1);
  const json::Value again = report_of(plugin, {"--host-file", acme_file, "--scenarios", saved, "--case", "fuzz"});
  CHECK(contains(findings_of(again), R"(error payload/wrong-value: "cwd")"));
}

TEST_CASE("a built-in host printed as JSON is a host file that behaves the same") {
  const std::string host = GENERATE("claude", "gemini", "codex", "opencode");
  Plugin folder;
  folder.file("my host.json",
              "\xEF\xBB\xBF" + replace_all(run_ttywire({"hosts", host, "--format", "json"}).out, "\n", "\r\n"));
  const std::string file = folder.path() + "/my host.json";
  const Outcome shown = run_ttywire({"hosts", host});
  CHECK(contains(shown.out, "\nstop\n"));
  CHECK(run_ttywire({"hosts", "--host-file", file}).out == shown.out);
  const Outcome checked = run_ttywire({"check", TTYWIRE_SOURCE_DIR "/adapters-ref/" + host, "--host-file", file,
                                       "--case", "session/approval", "--exact"});
  CHECK(contains(checked.out, "1 passed, 0 failed"));
}

TEST_CASE("hosts shows the input of the version that is named") {
  CHECK(contains(run_ttywire({"hosts", "claude"}).out, R"("background_tasks": [])"));
  const std::string old = run_ttywire({"hosts", "claude@2.1.100"}).out;
  CHECK_FALSE(contains(old, "background_tasks"));
  CHECK(contains(old, "Claude Code 2.1.100 does not report background tasks"));
  CHECK(run_ttywire({"hosts", "--format", "json"}).json()["hosts"].items().at(0)["name"].string() == "claude");
  CHECK(run_ttywire({"hosts", "nobody"}).status == 2);
}

TEST_CASE("a broken host file is named with its line and the cause") {
  const auto [before, after, complaint] = GENERATE(table<std::string, std::string, std::string>({
      {R"("schema": 1)", R"("schema": 2)", "this ttywire reads schema 1, not 2"},
      {R"("name": "acme")", R"("name": "Acme!")", R"("name" must be lower-case)"},
      {R"("version": "3.2")", R"("version": "v3")", R"("version" must be numbers joined by dots)"},
      {R"("tty": true)", R"("tty": "yes")", R"("tty" must be a boolean, not a string)"},
      {R"("runtime": "process")", R"("unknown": {"mood": "its mood"})", R"(a key of "unknown" cannot be "mood")"},
      {R"("stdio": "pipes")", R"("stdoi": "pipes")", R"(unknown key "stdoi")"},
      {R"("stdio": "pipes")", R"("stdio": "files")", R"("stdio" cannot be "files"; choose from pipes, sockets)"},
      {R"("event": "rested")", R"("event": "slept")", R"("events" has no "slept")"},
      {R"("asked": "${prompt}")", R"("asked": "${promt}")", "${promt} is not a variable here"},
      {R"("with": "${tool.input}")", R"("with": "${tool.imput}")", "${tool.imput} is not a variable here"},
      {R"("folder": "${project}")", R"("folder": "${common}")",
       "with its values filled in, the file is over 1 MiB or nested"},
      {R"("approve": {)", R"("aprove": {)", R"(a step cannot be "aprove"; choose from start, prompt)"},
      {R"("approve": {)", R"("approve/late": {)", "a variant has no meaning here"},
      {R"("approve": {"no_hook")", R"("approve": {"remark")", "a step needs either an event"},
      {R"("stop": {)", R"("finish-tool/failed": {)", "the step finish-tool/failed is described twice"},
      {R"("stop": {)", R"("stop": {"main_events": ["slept"], )", R"("events" has no "slept")"},
      {R"("reply": {)", R"("reply": {"decisions": [{"event": "slept"}], )", R"("events" has no "slept")"},
      {R"("runtime": "process")", R"("verified": "yes")", R"("verified" must be numbers joined by dots)"},
      {R"("runtime": "process")", R"("module": {})", R"("module" is only for a host whose "runtime" is "module")"},
      {R"("runtime": "process")", R"("matchers": {"aliases": {"run": "Bash"}})", "a list of aliases must be an array"},
      {R"(["acme.json"])", "[]", R"("manifests" needs at least one path)"},
      {R"("before": "3.0")", R"("before": "4.0")", "ranges go from new to old"},
      {R"("runtime": "process")", R"("transcript": {"format": "claude", "path": "${home}/${text}"})",
       R"("path" must stay below ${home}/)"},
  }));
  const std::string text = os::read_file(acme_file, 1U << 20U);
  const std::size_t at = text.find(before);
  REQUIRE(at != std::string::npos);
  Plugin folder;
  folder.file("host.json", std::string(text).replace(at, before.size(), after));
  const Outcome outcome = folder.check({"--host-file", folder.path() + "/host.json"});
  INFO(outcome.err);
  CHECK(outcome.status == 2);
  const auto line = std::ranges::count(text.substr(0, at), '\n') + 1;
  CHECK(contains(outcome.err, "host.json:" + std::to_string(line) + ": " + complaint));
}

}  // namespace
}  // namespace ttywire::test
