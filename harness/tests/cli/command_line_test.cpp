#include "cli_support.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

using Catch::Contains;

TEST_CASE("each command is listed and has help however it is asked for") {
  const std::string name = GENERATE("init", "check", "fuzz", "conform", "driver", "decode", "replay", "record", "emit",
                                    "hook", "serve", "ctl", "mcp", "tmux", "hosts", "rules", "generate");
  CHECK_THAT(run_ttywire({"--help"}).out, Contains("\n  " + name + " "));
  const Outcome help = run_ttywire({name, "--help"});
  CHECK(help.status == 0);
  CHECK_THAT(help.out, Contains("Usage: ttywire " + name));
  CHECK(run_ttywire({"help", name}).out == help.out);
  CHECK(run_ttywire({"--help", name}).out == help.out);
}

TEST_CASE("the version is one line") {
  const Outcome outcome = run_ttywire({"--version"});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, Catch::Matches(R"(ttywire \d+\.\d+\.\d+\n)"));
}

TEST_CASE("bad usage exits with 2 and names the cause on stderr") {
  const auto [words, cause] = GENERATE(table<Words, std::string>({
      {Words{}, "Usage:"},
      {Words{"dec\x1b[2Jode"}, "no command dec\\e[2Jode"},
      {Words{"decode", "--colour"}, "--colour"},
      {Words{"decode", "--format", "xml"}, "xml is not one of text, jsonl"},
      {Words{"decode", "--format"}, "--format"},
      {Words{"decode", "--"}, "followed by a command"},
      {Words{"decode", "file", "--", "true"}, "not both"},
      {Words{"decode", "/no such/file"}, "/no such/file: No such file"},
      {Words{"decode", ""}, "No such file"},
      {Words{"decode", "/"}, "Is a directory"},
      {Words{"emit"}, "EVENT"},
      {Words{"emit", "halt"}, "no event halt; the events are session_start"},
      {Words{"emit", "stop", "--", "true"}, "runs no command"},
      {Words{"emit", "stop", "--max-bytes", "20"}, "fits in 20 bytes"},
      {Words{"emit", "stop", "--max-bytes", "-1"}, "whole number"},
      {Words{"emit", "stop", "--max-bytes", "4k"}, "whole number"},
      {Words{"emit", "permission_request", "--tool-input", "{"}, "--tool-input:1: invalid JSON"},
      {Words{"emit", "permission_request", "--tool-input", "@/missing"}, "/missing: No such file"},
      {Words{"rules", "nonsense"}, "no rule is called nonsense"},
  }));
  const Outcome outcome = run_ttywire(words);
  CHECK_THAT(outcome.err, Contains(cause));
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
}

TEST_CASE("output that cannot be written exits with 3") {
  const Outcome outcome = run_script(GENERATE("ttywire rules >&-", "ttywire decode --all -- echo hi >&-"));
  CHECK(outcome.status == 3);
  CHECK_THAT(outcome.err, Contains("cannot write to stdout"));
}

TEST_CASE("a reader that leaves ends an endless stream quietly") {
  const std::string source = GENERATE("ttywire decode --all < <(yes)", "ttywire decode --all -- yes");
  const Outcome outcome = run_script(source + " | head -n 1; echo ${PIPESTATUS[0]}");
  CHECK(outcome.out == "       0  text y\n141\n");
  CHECK(outcome.err.empty());
}

TEST_CASE("colour needs a terminal and yields to NO_COLOR") {
  const std::string command = GENERATE("ttywire rules gate", "ttywire decode --all -- echo hi </dev/null");
  CHECK_THAT(terminal_output(command), Contains("\x1b["));
  CHECK_THAT(terminal_output("NO_COLOR= " + command), Contains("\x1b["));
  CHECK_THAT(terminal_output("NO_COLOR=1 " + command), !Contains("\x1b"));
  CHECK_THAT(terminal_output("TERM=dumb " + command), !Contains("\x1b"));
  CHECK_THAT(terminal_output(command + " | cat"), !Contains("\x1b"));
}

}  // namespace
}  // namespace ttywire::test
