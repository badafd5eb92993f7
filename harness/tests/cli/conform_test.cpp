#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "adapters.hpp"
#include "base/hex.hpp"
#include "broken_drivers.hpp"
#include "cli_support.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

/// Runs `conform` on a driver written as `BrokenDriver::script` is. Only a test of hangs depends on the clock.
Outcome run_conform(const Words& flags, std::string_view script) {
  const std::string helpers = R"(seeded() { node "$SOURCE/harness/tests/cli/seeded_driver.mjs" "$@"; }
                                 altered() { ttywire driver | jq --unbuffered -c "$1"; })";
  const Words timeout = contains(script, "; sleep 600") ? Words{"--timeout", "4"} : Words{"--timeout", "120"};
  return run_ttywire(
      Words{"conform"} + timeout + flags + Words{"--"} + script_command(fmt::format("{}\n{}", helpers, script)),
      {.environment = {{"SOURCE", TTYWIRE_SOURCE_DIR}}});
}

/// The first letter of each case's verdict.
std::string verdict_letters(const json::Value& report) {
  std::string letters;
  for (const json::Value& each : report["cases"].items()) letters += each["verdict"].string().front();
  return letters;
}

/// A cell of the manual's table of results for each part that ran: the cases without a finding, of how many.
std::string results_row(const json::Value& report) {
  std::string row;
  for (const std::string_view part : {"framing/", "text/", "dcs/", "passthrough/"}) {
    std::size_t clean = 0;
    std::size_t all = 0;
    for (const json::Value& each : report["cases"].items()) {
      if (!each["id"].string().starts_with(part)) continue;
      ++all;
      clean += each["verdict"].string() == "pass" && each["findings"].items().empty() ? 1U : 0U;
    }
    row += fmt::format(" {} of {} |", clean, all);
  }
  return fmt::format("{} {} | {} |", row, report["summary"]["errors"].spelling(),
                     report["summary"]["warnings"].spelling());
}

/// The ids of the cases that have a finding, sorted.
Words flagged_cases(const json::Value& report) {
  Words ids;
  for (const json::Value& each : report["cases"].items()) {
    if (!each["findings"].items().empty()) ids.emplace_back(each["id"].string());
  }
  std::ranges::sort(ids);
  return ids;
}

/// Neither outside parser takes the byte 0x9C for a terminator, or joins the pieces of GNU screen's wrapper.
Words with_shared_faults(const Words& own) {
  Words ids = own + Words{"dcs/terminator-9c", "text/after-9c", "passthrough/screen-pieces"};
  std::ranges::sort(ids);
  return ids;
}

std::string conform_manual() { return os::read_file(TTYWIRE_SOURCE_DIR "/docs/conform.md", 1U << 20U); }

TEST_CASE("our own driver meets every requirement") {
  const Outcome outcome = run_conform({"--format", "json"}, "ttywire driver");
  const json::Value report = outcome.json();
  CHECK(findings_of(report).empty());
  CHECK(outcome.status == 0);

  std::set<std::string_view> ids;
  for (const json::Value& each : report["cases"].items()) ids.insert(each["id"].string());
  CHECK(verdict_letters(report) == std::string(ids.size(), 'p'));
  CHECK_THAT(conform_manual(), Catch::Contains("| ttywire |" + results_row(report)) &&
                                   Catch::Contains(fmt::format("all {} cases", ids.size())));
}

TEST_CASE("each broken driver fails the case that names its fault") {
  const BrokenDriver row = GENERATE(from_range(broken_drivers));
  CAPTURE(row.script);
  const Outcome outcome = run_conform({"--case", std::string(row.id)}, row.script);
  const std::string found = outcome.out.substr(0, outcome.out.find("  rerun"));
  CHECK_THAT(found, Catch::StartsWith(fmt::format("{} {}:", row.severity, row.rule)) &&
                        Catch::Contains(std::string(row.evidence)));
  CHECK(outcome.status == (row.severity == "error" ? 1 : 0));
}

TEST_CASE("the drivers that the broken ones derive from have no finding") {
  const json::Value seeded = run_conform({"--format=json", "--case=framing", "--case=text"}, "seeded none").json();
  CHECK(findings_of(seeded).empty());
  CHECK(seeded["summary"]["skipped"].integer() == 0);
  const Outcome altered = run_conform({"--case=*blocks/*", "--case=status-records"}, "altered .");
  CHECK_THAT(altered.out + altered.err, Catch::StartsWith("OK"));
}

TEST_CASE("a driver is judged on the parts that it declares or shows") {
  // In this order: blocks, cli-agent, framing, text.
  const Words cases{"--format=json", "--case=blocks/running", "--case=cli-agent/stop", "--case=framing/terminator-st",
                    "--case=text/after-can"};
  const auto [filter, verdicts] = GENERATE(table<std::string, std::string>({
      {"{events: []}", "sffs"},
      {R"({events: [.events[] | select(.type != "text") | del(.offset, .length)]})", "spps"},
      {"{events}", "sppp"},
      {R"({blocks, events: (.events + [{type: "finding", rule: "mine"}])})", "pppp"},
      {R"({events: [], parts: ["blocks", "text"]})", "fssf"},
      {R"(.parts = ["framing"])", "ssps"},
  }));
  CAPTURE(filter);
  CHECK(verdict_letters(run_conform(cases, fmt::format("altered '{}'", filter)).json()) == verdicts);
}

TEST_CASE("a driver for which every case is skipped gets no OK") {
  const Outcome outcome = run_conform({"--case=blocks/running"}, "altered '{events}'");
  CHECK_THAT(outcome.out, Catch::Contains("Every case was skipped") && Catch::Contains("\nSKIP "));
  CHECK(outcome.status == 0);
}

TEST_CASE("a driver that dies or hangs is restarted and the run goes on") {
  const std::string fault = GENERATE("exit 1", "echo oops", "true; sleep 600");
  // 0x18 is CAN. The other requests get the right answer, with a blank line and CRLF.
  const std::string script = fmt::format(
      R"(while read -r line; do if [[ $line == *6c6618* ]]; then {}; else
           printf '\n{{"events":[{{"type":"notification","body":"next"}}]}}\r\n'; fi; done)",
      fault);
  const Words cases{"--format=json", "--case=framing/after-text", "--case=framing/cancelled-[cs]*"};
  CHECK(verdict_letters(run_conform(cases, script).json()) == "pfp");
}

TEST_CASE("a driver that never answers is waited for only twice") {
  const os::TempDir folder;
  const Outcome outcome =
      run_ttywire({"conform", "--timeout=0.2", "--format=json", "--", "sh", "-c", "echo >>starts; exec sleep 600"},
                  {.directory = folder.path()});
  CHECK(verdict_letters(outcome.json()).find_first_not_of('f') == std::string::npos);
  os::append_to_file(folder.path() / "starts", "");
  CHECK(os::read_file(folder.path() / "starts", 1000).size() <= 2);
  CHECK(outcome.status == 1);
}

TEST_CASE("conform has the levels and the policies of check") {
  const os::TempDir folder;
  const std::string known = folder.path() / "known.json";
  const std::string silent = R"(while read -r; do echo '{"events":[]}'; done)";
  const Words should{"--case", "framing/raw-controls"};
  const Words must{"--case", "framing/terminator-*"};
  CHECK_THAT(run_conform(should, silent).out, Catch::StartsWith("warning receiver/lost: should:"));
  CHECK(run_conform(should, silent).status == 0);
  CHECK(run_conform(should + Words{"--strict"}, silent).status == 1);
  CHECK(run_conform(must + Words{"--ignore", "receiver"}, silent).status == 0);
  CHECK(verdict_letters(run_conform(must + Words{"--shard=2/2", "--format=json"}, silent).json()) == "f");
  CHECK(run_conform(must + Words{"--baseline", known, "--update"}, silent).status == 0);
  CHECK_THAT(run_conform(must + Words{"--baseline", known}, "ttywire driver").out, Catch::Contains("baseline/stale"));
  CHECK(run_ttywire(Words{"conform", "--list"} + must).out == "framing/terminator-bel\nframing/terminator-st\n");
  CHECK(run_ttywire({"conform"}).status == 2);
  CHECK(run_ttywire({"conform", "--", "/no/such/driver"}).status == 3);
}

TEST_CASE("exported cases are plain bytes and whole expectations") {
  const os::TempDir folder;
  const os::Path target = folder.path() / "new folder";
  REQUIRE(
      run_ttywire({"conform", "--export", target, "--case", "framing/split-bel", "--case", "hooks/precmd"}).status ==
      0);
  const json::Value framing = literal(os::read_file(target / "framing.json", 1U << 20U));
  CHECK(framing["schema"].integer() == 1);
  const json::Value& split = framing["cases"].items().at(0);
  CHECK(split["level"].string() == "must");
  CHECK(json::write(split["expect"]) == R"([{"type":"notification","title":"title","body":"hello"}])");
  const std::string sequence = "\x1b]777;notify;title;hello\a";
  std::set<std::size_t> first_sizes;
  for (const json::Value& request : split["requests"].items()) {
    std::string digits;
    for (const json::Value& chunk : request["chunks"].items()) digits += chunk.string();
    CHECK(digits == hex::encode(sequence));
    first_sizes.insert(request["chunks"].items().at(0).string().size());
  }
  CHECK(first_sizes.size() == sequence.size());
  CHECK(std::filesystem::exists(target / "hooks.json"));
  CHECK(run_ttywire({"conform", "--export", target / "hooks.json"}).status == 2);
}

TEST_CASE("the driver answers each line alone and names a bad one") {
  const Outcome outcome =
      run_ttywire({"driver"}, {.input = "\xEF\xBB\xBF{\"chunks\": [\"1b5d39\"]}\r\n\n"
                                        "{\"chunks\": [\"1b5\"]}\n[\n{\"chunks\": [\"3B\", \"78\"]}"});
  const std::vector<json::Value> answers = outcome.json_lines();
  REQUIRE(answers.size() == 4);
  CHECK(answers[0]["events"].items().at(0)["rule"].string() == "osc/unterminated");
  CHECK(answers[3]["events"].items().at(0)["text"].string() == ";");
  CHECK_THAT(outcome.err, Catch::Contains("line 3: chunk 1 is not") && Catch::Contains("line 4: invalid JSON"));
  CHECK(outcome.status == 2);
}

TEST_CASE("conform finds the known faults of xterm.js and no others") {
  const os::Path package = TTYWIRE_SOURCE_DIR "/node_modules/@xterm/headless/package.json";
  SKIP_UNLESS(exists(package), "the packages that npm ci installs");
  const json::Value report =
      run_conform({"--format=json"}, R"(node "$SOURCE/harness/suites/receiver/drivers/xterm.mjs")").json();
  // Any ESC ends a string and delivers it.
  CHECK(flagged_cases(report) == with_shared_faults({"dcs/interrupted", "framing/interrupted-by-csi",
                                                     "framing/interrupted-by-esc", "framing/interrupted-by-osc"}));
  const json::Value version = literal(os::read_file(package, 1U << 20U))["version"];
  CHECK_THAT(conform_manual(),
             Catch::Contains(fmt::format("| @xterm/headless {} |{}", version.string(), results_row(report))));
}

TEST_CASE("conform finds the known faults of libvterm and no others") {
  const os::TempDir folder;
  const Outcome built = run_script(
      R"(cc -Wall -Wextra -Wconversion -Werror -o driver "$SOURCE/harness/suites/receiver/drivers/libvterm.c" \
           $(pkg-config --cflags --libs vterm) && printf '| libvterm %s |' $(pkg-config --modversion vterm))",
      {.environment = {{"SOURCE", TTYWIRE_SOURCE_DIR}}, .directory = folder.path()});
  REQUIRE(built.err.empty());
  const json::Value report = run_conform({"--format=json"}, shell_quote((folder.path() / "driver").string())).json();
  CHECK_THAT(findings_of(report), !Catch::Contains(" driver/"));
  Words expected{"dcs/bel", "passthrough/tmux-st", "passthrough/tmux-split"};  // BEL ends a DCS; tmux is unknown.
  if (built.out.starts_with("| libvterm 0.1.")) {
    // A string that spans two reads is lost, and the content of an APC, PM or SOS string is printed.
    expected = expected + Words{"dcs/split",         "dcs/split-long",           "framing/size-in-reads",
                                "framing/split-bel", "framing/split-character",  "framing/split-long",
                                "framing/split-st",  "framing/split-terminator", "text/around-apc",
                                "text/around-pm",    "text/around-sos"};
  } else {
    // The sequence that interrupts a string is lost, and so is the one inside a tmux wrapper.
    expected = expected + Words{"framing/after-open-apc",     "framing/after-open-dcs",        "framing/after-open-osc",
                                "framing/interrupted-by-osc", "text/after-interruption",       "passthrough/tmux-9c",
                                "passthrough/tmux-bel",       "passthrough/tmux-two-sequences"};
  }
  CHECK(flagged_cases(report) == with_shared_faults(expected));
  if (contains(conform_manual(), built.out)) CHECK(contains(conform_manual(), built.out + results_row(report)));
}

}  // namespace
}  // namespace ttywire::test
