#include <fmt/format.h>

#include <csignal>
#include <functional>

#include "adapters.hpp"
#include "broken_drivers.hpp"
#include "cli_support.hpp"
#include "seeded_terminal.hpp"
#include "suites/inside/answers.hpp"
#include "system/os/wait.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

/// Runs `conform --inside` on a real pty. Afterwards the script keeps the terminal's settings and unread input.
class InsideRun {
 public:
  /// Gets what the program has written, and returns what the terminal and its user send back.
  using Responder = std::function<std::string(std::string_view)>;

  /// `flags` is bash, and may redirect.
  explicit InsideRun(std::string_view flags, Pty::Size size = {80, 24})
      : pty_({script_command(fmt::format(
                  R"(cd "$FOLDER"; stty -g >before; printf 'earlier text'
                    (echo $BASHPID >pid; exec ttywire conform --inside {} >out 2>err); echo $? >status
                    stty -g >after; printf 'later text'; stty -icanon min 0 time 1; cat >unread)",
                  flags)),
              environment_of({.environment = {{"FOLDER", folder_.path()}}})},
             size) {}

  void play(const Responder& respond) {
    os::Channel channel([&](std::string_view bytes) { channel.send(respond(bytes)); }, pty_.fd());
    os::wait({.channels = {&channel},
              .until = [&] { return channel.has_ended(); },
              .deadline = os::Clock::now() + std::chrono::seconds(120)});
    REQUIRE(channel.has_ended());
    CHECK(file("after") == file("before"));
    CHECK(printable(file("unread")).empty());
  }
  void play(SeededTerminal& terminal) {
    play([&](std::string_view bytes) { return terminal.feed(bytes); });
  }

  [[nodiscard]] std::string file(const char* name) const { return os::read_file(folder_.path() / name, 1U << 20U); }
  [[nodiscard]] int status() const { return std::stoi(file("status")); }

 private:
  os::TempDir folder_;
  Pty pty_;
};

void check_left_as_found(SeededTerminal& terminal) {
  CHECK_FALSE(terminal.is_in_string());
  CHECK(terminal.screen.history() == "earlier text\nlater text");
  CHECK(terminal.feed("\x1b[?7$p") == "\x1b[?7;1$y");
}

TEST_CASE("conform --inside is clean in our own terminal, and leaves no trace") {
  InsideRun run("--timeout 60 --format json </dev/null");
  Terminal terminal(nullptr, {.columns = 80, .rows = 24});
  terminal.feed("\x1b]2;mine\a\x1b]9;4;1;40\a\x1b]7501;state=working\a");
  const ScreenState before = terminal.screen_state();
  run.play([&](std::string_view bytes) {
    terminal.feed(bytes);
    return terminal.take_input();
  });
  const json::Value report = literal(run.file("out"));
  CHECK(findings_of(report).empty());
  CHECK(run.status() == 0);
  for (const json::Value& each : report["cases"].items()) {
    const std::string_view id = each["id"].string();
    CAPTURE(id);
    const bool is_skip =
        id.starts_with("notify/") || id.starts_with("effect/") || id == "swallow/osc7" || id == "query/osc99";
    CHECK(each["verdict"].string() == (is_skip ? "skip" : "pass"));
  }

  ScreenState after = terminal.screen_state();
  after.cursor_row = after.cursor_column = 0;
  CHECK((after == before));
  CHECK(terminal.history() == "earlier text\nlater text");
  CHECK(terminal.notifications().empty());
  CHECK(terminal.progress().has_value());
  CHECK(terminal.finished_blocks().empty());
  CHECK(terminal.program_status().all().size() == 1);

  const std::string manual = os::read_file(TTYWIRE_SOURCE_DIR "/docs/conform-inside.md", 1U << 20U);
  CHECK(contains(manual, fmt::format("{} passed, 0 failed, {} skipped", report["summary"]["passed"].spelling(),
                                     report["summary"]["skipped"].spelling())));
}

TEST_CASE("conform --inside raises notifications only with --notify") {
  InsideRun run("--timeout 60 --notify --case notify");
  Terminal terminal;
  run.play([&](std::string_view bytes) {
    terminal.feed(bytes);
    return terminal.take_input();
  });
  CHECK_THAT(run.file("out"), Catch::Contains("8 passed, 0 failed, 0 skipped"));
  CHECK(terminal.notifications().size() == 6);
}

TEST_CASE("each broken terminal fails the case that names its fault, and is restored") {
  const BrokenTerminal row = GENERATE(from_range(broken_terminals));
  CAPTURE(row.fault, row.id);
  InsideRun run(fmt::format("--timeout 60 --case {}", row.id));
  SeededTerminal terminal(row.fault, 80, 24);
  run.play(terminal);
  CHECK_THAT(run.file("out"), Catch::StartsWith(fmt::format("error {}:", row.rule)) &&
                                  Catch::Contains(std::string(row.evidence)) &&
                                  Catch::Contains(fmt::format("--inside --timeout 60 --case {}", row.id)));
  CHECK(run.status() == 1);
  check_left_as_found(terminal);
}

TEST_CASE("the terminal that the broken ones derive from passes, even in a small window with keys being pressed") {
  std::string flags = "--timeout 60";
  for (const BrokenTerminal& row : broken_terminals) flags += fmt::format(" --case {}", row.id);
  InsideRun run(flags, {12, 2});
  SeededTerminal terminal("none", 12, 2);
  // A letter, Escape, Alt-], Alt-P, an arrow, rxvt's Shift-Right, and Shift-F3, which looks like a cursor report.
  const Words keys{"x", "\x1b", "\x1b]", "\x1bP", "\x1b[A", "\x1b[c", "\x1b[1;2R"};
  std::size_t reads = 0;
  run.play([&](std::string_view bytes) {
    const std::string answers = terminal.feed(bytes);
    return answers.empty() ? "" : keys[reads++ % keys.size()] + answers;
  });
  CHECK_THAT(run.file("out"), Catch::Contains("OK") && Catch::Contains("0 failed, 0 skipped\n") &&
                                  Catch::Contains("reports support for OSC 7501, OSC 99."));
  check_left_as_found(terminal);
}

TEST_CASE("output of another program spoils no case of conform --inside") {
  InsideRun run("--timeout 60 --case swallow/osc-st");
  SeededTerminal terminal("none", 80, 24);
  int hits = 0;
  run.play([&](std::string_view bytes) {
    const bool is_hit = contains(bytes, "4242;body") && hits++ == 0;
    return terminal.feed(is_hit ? replace_all(bytes, "yz", "log yz") : bytes);
  });
  CHECK(hits == 2);
  CHECK_THAT(run.file("out"), Catch::Contains("1 passed, 0 failed"));
}

TEST_CASE("answers are read the same however they are cut") {
  const std::string input = "\x1b[3;17R\x1b]7501;?\x1b\\q\x1bP>|name 1\x1b\\\x1b[?2026;2$y\x1b[>83;1;0c\x1b[?62;22c";
  const auto size = GENERATE(range<std::size_t>(1, 12));
  inside::AnswerReader reader;
  for (std::size_t at = 0; at < input.size(); at += size) reader.feed(input.substr(at, size));
  std::string found;
  for (const inside::Answer& answer : reader.answers) found += fmt::format("{}={},", answer.number, answer.text);
  CHECK(found == "17=,7501=?,0=name 1,2026=2,83=,0=,");
}

TEST_CASE("an interrupt in the middle of a string leaves the terminal as it was") {
  const std::string id = GENERATE("size/osc-over-1m", "split/osc-st");
  const int signal = GENERATE(SIGINT, SIGTERM);
  CAPTURE(id, signal);
  InsideRun run("--timeout 60 --case " + id);
  SeededTerminal terminal("none", 80, 24);
  bool has_interrupted = false;
  run.play([&](std::string_view bytes) {
    std::string answers = terminal.feed(bytes);
    if (!terminal.is_in_string() || std::exchange(has_interrupted, true)) return answers;
    if (signal == SIGINT) return "\x03" + answers;
    ::kill(std::stoi(run.file("pid")), signal);
    return answers;
  });
  CHECK(run.status() == 128 + signal);
  CHECK_FALSE(terminal.is_in_string());
  CHECK(terminal.feed("\x1b[?7$p") == "\x1b[?7;1$y");
  CHECK_THAT(terminal.screen.history(), !Catch::Contains("ab") && Catch::EndsWith("later text"));
}

TEST_CASE("conform --inside leaves autowrap off if it was off") {
  InsideRun run("--timeout 60 --case swallow/apc");
  SeededTerminal terminal("none", 80, 24);
  terminal.feed("\x1b[?7l");
  run.play(terminal);
  CHECK(run.status() == 0);
  CHECK(terminal.feed("\x1b[?7$p") == "\x1b[?7;2$y");
}

TEST_CASE("a terminal that cannot be tested ends the run with the cause") {
  const auto [fault, columns, flags, cause] = GENERATE(table<std::string, std::uint16_t, std::string, std::string>({
      {"mute", 80, "--timeout 0.1", "did not answer a request for its cursor (CSI 6 n) or DA1 (CSI c) within 0.1 s"},
      {"no-cursor", 80, "--timeout 60", "does not report its cursor"},
      {"none", 9, "--timeout 60", "has 9 columns, and --inside needs 10"},
  }));
  InsideRun run(flags, {columns, 24});
  SeededTerminal terminal(fault, columns, 24);
  run.play(terminal);
  CHECK_THAT(run.file("err"), Catch::Contains(cause));
  CHECK(run.file("out").empty());
  CHECK(run.status() == 3);
}

TEST_CASE("a terminal that hangs fails its case, and the rest are skipped") {
  InsideRun run("--timeout 2 --case recovery/osc-can --case width");
  SeededTerminal terminal("hangs", 80, 24);
  run.play(terminal);
  CHECK_THAT(run.file("out"), Catch::StartsWith("error receiver/no-answer: the terminal stopped answering") &&
                                  Catch::Contains("0 passed, 1 failed"));
  CHECK(run.status() == 1);
}

TEST_CASE("conform --inside needs a terminal, and no driver") {
  const Outcome outcome = run_ttywire({"conform", "--inside"});
  CHECK_THAT(outcome.err, Catch::Contains("needs a terminal"));
  CHECK(outcome.status == 3);
  CHECK(run_ttywire({"conform", "--inside", "--list", "--case", "width/han"}).out == "width/han\n");
  CHECK(run_ttywire({"conform", "--inside", "--", "cat"}).status == 2);
  CHECK(run_ttywire({"conform", "--inside", "--export", "cases"}).status == 2);
  CHECK(run_ttywire({"conform", "--notify", "--", "cat"}).status == 2);
}

}  // namespace
}  // namespace ttywire::test
