#include <fmt/format.h>

#include <algorithm>

#include "adapters.hpp"
#include "samples.hpp"
#include "system/pty/pty.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

using Catch::Contains;

/// A plugin with one case, whose hook the test changes between runs.
struct FlagsFixture {
  Plugin plugin;
  Words selection = own_case(plugin, R"("steps": [{"do": "prompt"}])") + Words{"--protocol", "cli-agent"};
  Launch launch{.directory = plugin.path()};

  FlagsFixture() {
    plugin.on("UserPromptSubmit", with_helpers(R"(. "$here/body")"));
    behave("event prompt_submit | send");
  }
  void behave(std::string_view body) { plugin.file("body", body); }
  [[nodiscard]] Outcome check(const Words& flags) const { return plugin.check(selection + flags, launch); }

  [[nodiscard]] Words listed(const Words& flags) const {
    const Outcome outcome = plugin.check(Words{"--list"} + flags);
    REQUIRE(outcome.status == 0);
    const std::vector<std::string_view> lines = split(outcome.out, '\n');
    return {lines.begin(), lines.end() - 1};
  }
};

TEST_CASE_METHOD(FlagsFixture, "the flag --output gets the format and stdout the text") {
  behave("true");
  const std::string format = GENERATE("text", "json", "junit", "sarif", "html");
  const Outcome outcome = check({"--format", format, "--output", "new folder/report"});
  CHECK(outcome.status == 1);
  CHECK(outcome.err.empty());
  CHECK(outcome.out == check({}).out);
  CHECK_THAT(written_by(plugin, "new folder/report"),
             Contains("delivery/none") && Catch::Equals(check({"--format", format}).out));
}

TEST_CASE_METHOD(FlagsFixture, "the flag --output writes through a link and says when it cannot write") {
  const os::Path link = os::Path(plugin.path()) / "link";
  plugin.file("target", "old");
  std::filesystem::create_symlink("target", link);
  CHECK(check({"--output", "link"}).status == 0);
  CHECK(is_symlink(link));
  CHECK_THAT(written_by(plugin, "target"), Contains("1 passed"));

  const Outcome outcome = check({"--output", "target/below"});
  CHECK_THAT(outcome.out, Contains("1 passed"));
  CHECK_THAT(outcome.err, Contains("cannot write target/below"));
  CHECK(outcome.status == 3);
}

TEST_CASE_METHOD(FlagsFixture, "the flag --strict fails on a warning and --ignore drops it") {
  behave("event prompt_submit | send; echo log >&2");
  CHECK(check({}).status == 0);
  const Outcome strict = check({"--strict"});
  CHECK_THAT(strict.out, Contains("error host/stderr") && Contains(" --strict --case own/case"));
  CHECK(strict.status == 1);
  const Outcome ignoring = check({"--strict", "--ignore", GENERATE("host/stderr", "host", "*/std*")});
  CHECK_THAT(ignoring.out, !Contains("host/stderr"));
  CHECK(ignoring.status == 0);
}

TEST_CASE_METHOD(FlagsFixture, "a baseline passes a known fault and fails once it is fixed") {
  behave("true");
  CHECK(check({"--baseline", "known.json", "--update"}).status == 0);
  const Outcome known = check({"--baseline", "known.json"});
  CHECK_THAT(known.out, Contains("known delivery/none") && Contains("1 passed"));
  CHECK(known.status == 0);

  behave("event prompt_submit | send");
  const Outcome fixed = check({"--baseline", "known.json"});
  CHECK_THAT(fixed.out, Contains("error baseline/stale") && Contains("known.json:4"));
  CHECK(fixed.status == 1);
  const Words other_case{"--scenarios", "cases", "--case", "basic/prompt-submit", "--baseline", "known.json"};
  CHECK(plugin.check(other_case, launch).status == 0);
  CHECK(check({"--baseline", "known.json", "--update"}).status == 0);
  CHECK_THAT(written_by(plugin, "known.json"), !Contains("rule"));
}

TEST_CASE_METHOD(FlagsFixture, "goldens hold from run to run and catch a change that no rule minds") {
  CHECK_THAT(check({"--golden", "gold", "--update"}).err, Contains("updated 1 file in gold"));
  CHECK(check({"--golden", "gold", "--update"}).err.empty());
  CHECK(check({"--golden", "gold"}).status == 0);
  behave("event prompt_submit '{query} + .' | send");
  CHECK(check({}).status == 0);
  const Outcome changed = check({"--golden", "gold"});
  CHECK_THAT(changed.out,
             Contains("error golden/mismatch") && Contains("first at byte 32") && Contains(" --golden gold "));
  CHECK(changed.status == 1);
}

TEST_CASE_METHOD(FlagsFixture, "the flag --verbose shows a passing case whole") {
  const std::string prompt(5000, 'x');
  behave(R"(event prompt_submit '.query |= .[:197] + "..."' | send)");
  selection = own_case(plugin, R"("steps": [{"do": "prompt", "text": "{{x*5000}}"}])");
  const std::string format = GENERATE("text", "json");
  CHECK_THAT(check({"--format", format}).out, !Contains(prompt));
  const Outcome outcome = check({"--format", format, "--verbose"});
  CHECK_THAT(outcome.out, Contains(prompt) && Contains("prompt_submit"));
  CHECK(outcome.status == 0);
}

TEST_CASE_METHOD(FlagsFixture, "the flag --fail-fast stops at the first case that counts as failed") {
  plugin.file("cases/more.json", R"({"schema": 1, "cases": [{"id": "own/b", "steps": [{"do": "prompt"}]},
                                                           {"id": "own/c", "steps": [{"do": "prompt"}]}]})");
  selection = {"--scenarios", "cases", "--case", "own", "-j1", "--fail-fast"};
  behave("event prompt_submit | send; echo log >&2");
  CHECK_THAT(check({}).out, Contains("3 passed"));
  const Outcome strict = check({"--strict"});
  CHECK_THAT(strict.out, Contains("2 cases did not run") && Contains("0 passed, 1 failed"));
  CHECK(strict.status == 1);
  CHECK_THAT(check({"--strict", "--ignore", "host/stderr"}).out, Contains("3 passed"));
  CHECK_THAT(check({"--strict", "--baseline", "known.json", "--update"}).out, Contains("3 passed"));
  CHECK_THAT(check({"--strict", "--baseline", "known.json"}).out, Contains("3 passed"));

  behave("true");
  CHECK_THAT(check({"--baseline", "known.json"}).out, Contains("1 failed") && !Contains("baseline/stale"));
}

TEST_CASE_METHOD(FlagsFixture, "a long run shows its progress in a log") {
  behave("sleep 5; event prompt_submit | send");
  CHECK_THAT(check({"--timeout", "60"}).err, Catch::EndsWith("progress: 1 of 1 case done\n"));
}

TEST_CASE_METHOD(FlagsFixture, "shards are an even partition of the cases") {
  const Words all = listed({});
  Words together;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    const Words part = listed({"--shard", shard});
    CHECK(part.size() - all.size() / 3 <= 1);
    together = together + part;
  }
  CHECK(std::ranges::is_permutation(together, all));

  const Words flags{"--case", "basic/session-*", "--shard", "2/2"};
  const json::Value report = report_of(plugin, flags);
  Words ran;
  for (const json::Value& each : report["cases"].items()) ran.emplace_back(each["id"].string());
  CHECK(ran == listed(flags));
}

TEST_CASE_METHOD(FlagsFixture, "a bad report flag is refused before anything runs") {
  const auto [flags, want] = GENERATE(table<Words, std::string>({
      {Words{"--shard", "0/2"}, "--shard takes I/N"},
      {Words{"--shard", "3/2"}, "--shard takes I/N"},
      {Words{"--shard", "1"}, "--shard takes I/N"},
      {Words{"--shard", "1/2x"}, "--shard takes I/N"},
      {Words{"--shard", "2/2"}, "shard 2/2 is empty"},
      {Words{"--case", "none"}, "no case matches none"},
      {Words{"--ignore", "hots"}, "no rule is called hots"},
      {Words{"--update"}, "--update needs"},
      {Words{"--baseline", "absent.json"}, "there is no baseline absent.json"},
      {Words{"--baseline", "body", "--update"}, "body:1: invalid JSON"},
      {Words{"--golden", "body"}, "--golden takes a folder"},
      {Words{"--output", "cases"}, "cases is a folder"},
      {Words{"--list", "--format", "html"}, "--list has the formats"},
  }));
  behave(R"(echo yes >"$here/ran")");
  const Outcome outcome = check(flags);
  CHECK_THAT(outcome.err, Contains(want));
  CHECK(outcome.status == 2);
  CHECK(written_by(plugin, "ran").empty());
}

TEST_CASE_METHOD(FlagsFixture, "progress shows on a terminal and is wiped before the report") {
  const Launch plain{.environment = {{"NO_COLOR", "1"}}};
  Pty pty({.argv = Words{TTYWIRE_PROGRAM, "check", plugin.path()} + selection, .environment = environment_of(plain)},
          {});
  std::string shown;
  while (os::read_more(pty.fd(), shown)) {
  }
  CHECK_THAT(shown, Catch::StartsWith("\r\x1b[K0 of 1 case done\r\x1b[K1 of 1 case done\r\x1b[KOK "));
}

}  // namespace
}  // namespace ttywire::test
