#include <fmt/format.h>

#include "arrangement.hpp"
#include "test_server.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

/// The exit code and the output.
std::string run_outcome(TestServer& server, std::string_view command) {
  const Json result = server.call("surface.run", {{"command", command}});
  return shown(result["exit_code"]) + ' ' + shown(result["output"]);
}

std::string run_refusal(TestServer& server, Fields params = {}) {
  params.insert(params.end(), {{"command", "echo wrong"}, {"timeout_ms", 300}});
  const Json error = server.error("surface.run", std::move(params));
  return shown(error["code"]) + ": " + shown(error["message"]);
}

}  // namespace

TEST_CASE("server: surface.run gives the output and the status of any command in each shell") {
  const std::string shell = GENERATE("bash", "zsh", "fish");
  CAPTURE(shell);
  SKIP_UNLESS(os::find_program(shell, std::string(os::environment_variable("PATH"))), shell);
  TestServer server({"--mode", "automation", "--shell", shell}, {{"LANG", "C.UTF-8"}});
  const std::vector<std::pair<std::string, std::string>> rows{
      {"echo first", "0 first"},  // The shell is still starting.
      {"printf unended", "0 unended"},
      {"printf '1%%#'", "0 1%#"},  // zsh marks a missing line feed with one of these.
      {"printf '1#%%'", "0 1#%"},
      {"echo '100%'", "0 100%"},
      {"echo a\n\necho b; sh -c 'exit 7'", "7 a\nb"},
      {R"(printf '%s|' "it's" "a!b" 'c\d' é漢 # comment)", R"(0 it's|a!b|c\d|é漢|)"},
      {"printf 'a\tb\033' | od -An -tx1", "0  61 09 62 1b"},
      {"cd '/usr'", "0 "},
      {"pwd", "0 /usr"},
  };
  for (const auto& [command, outcome] : rows) CHECK(run_outcome(server, command) == outcome);
  const Json blocks = server.call("surface.blocks")["blocks"];
  REQUIRE(blocks.items().size() == rows.size());
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const Json& block = blocks.items()[at];
    CHECK(shown(block["command"]) == rows[at].first);
    CHECK(shown(block["exit_code"]) + ' ' + shown(block["output"]) == rows[at].second);
  }

  for (const char* broken : {"if true", "echo )", "echo a |", "echo 'unclosed"}) {
    CHECK_THAT(run_outcome(server, broken), Catch::Matches(R"([1-9]\d* [^]*)" + shell + "[^]*"));
  }
  CHECK(run_outcome(server, "echo after") == "0 after");
  const Json last = server.call("surface.run", {{"command", "exit 3"}});
  CHECK(shown(last["exit_code"]) + shown(last["outcome"]) == "3closed");
}

TEST_CASE("server: surface.run types nothing unless the shell is at an empty prompt") {
  TestServer server;
  CHECK(run_outcome(server, "mkfifo go") == "0 ");
  server.call("surface.send_text", {{"text", "rm -f "}});
  server.await_text("rm -f");
  CHECK_THAT(run_refusal(server), Catch::StartsWith("terminal_busy: surface:1 has text typed"));
  server.type("'");
  CHECK_THAT(run_refusal(server), Catch::StartsWith("terminal_busy: surface:1 has shown no new prompt"));
  server.type("-none'");

  const Json late = server.error("surface.run", {{"command", "echo started; cat go"}, {"timeout_ms", 1500}});
  CHECK(shown(late["code"]) + shown(late["data"]["output"]) == "timeoutstarted");
  CHECK_THAT(run_refusal(server), Catch::StartsWith("terminal_busy: surface:1 is running `echo started; cat go`;"));
  CHECK(column_of(server.call("surface.blocks", {{"limit", 2}})["blocks"], "finished") == "true false");

  // Both wait for the prompt, and neither takes the other's block.
  Peer one = server.connect();
  Peer other = server.connect();
  one.begin("surface.run", {{"command", "echo one"}});
  other.begin("surface.run", {{"command", "echo other"}});
  os::append_to_file(server.home() / "go", "");
  CHECK(shown(one.result()["output"]) + shown(other.result()["output"]) == "oneother");

  server.call("workspace.create", {{"initial_command", "cat"}});
  CHECK_THAT(run_refusal(server, {{"surface_id", "surface:2"}}), Catch::StartsWith("not_supported"));
  for (const char* surface : {"surface:1", "surface:2"}) {
    CHECK(!contains(shown(server.call("surface.read_text", {{"surface_id", surface}})["text"]), "wrong"));
  }
}

TEST_CASE("server: surface.run does not add to text that a command has left at the prompt") {
  const auto [shell, command] = GENERATE(table<std::string, std::string>({
      {"bash", R"(printf '\033[c')"},  // Nothing reads the terminal's answer.
      {"zsh", "print -z 'echo draft '"},
  }));
  SKIP_UNLESS(os::find_program(shell, std::string(os::environment_variable("PATH"))), shell);
  TestServer server({"--mode", "automation", "--shell", shell});
  server.call("surface.run", {{"command", command}});
  server.await_text("[$#%] .*(22c|draft) ?$");
  CHECK_THAT(run_refusal(server), Catch::StartsWith("terminal_busy: surface:1 has text typed"));
  server.call("surface.send_key", {{"key", "ctrl-u"}});
  CHECK(run_outcome(server, "echo right") == "0 right");
}

TEST_CASE("server: surface.run in a shell that sends only marks") {
  TestServer server;
  os::append_to_file(server.home() / "marks", R"sh(PS1='\[\e]133;A\a\]$ \[\e]133;B\a\]' PS0='\e]133;C\a'
                                                   PROMPT_COMMAND='printf "\e]133;D;%s\a" $?')sh");
  const Json place = server.call("workspace.create", {{"initial_command", "exec bash --rcfile ~/marks"}});
  server.call("workspace.select", {{"workspace_id", place["workspace_id"]}});
  server.await_text("[$]$");
  CHECK(run_outcome(server, "echo a; (exit 3)") == "3 a");
  CHECK(shown(server.error("surface.run", {{"command", "true\nfalse"}})["code"]) == "not_supported");
  CHECK_THAT(run_outcome(server, "echo !nothing"), Catch::StartsWith("null ") && Catch::Contains("event not found"));
  server.type("");
  CHECK(run_outcome(server, "echo b") == "0 b");
}

TEST_CASE("server: ctl run prints the output, exits with the status, and says when the output was cut") {
  TestServer server({"--mode", "automation", "--size", "60x5", "--scrollback", "2"});
  const auto run = [&](const std::string& line) {
    return run_ttywire({"ctl", "--socket", server.socket(), "run", line});
  };
  const Outcome failed = run("N=4; echo $N; (exit 9)");
  CHECK(fmt::format("{} {}{}", failed.status, failed.out, failed.err) == "9 4\n");
  const std::string windows_script = "\xEF\xBB\xBFN=5\r\necho $N.\r\n";
  CHECK(run_ttywire({"ctl", "--socket", server.socket(), "run", "-"}, {.input = windows_script}).out == "5.\n");
  CHECK(run("N='\r\n'; echo ${#N}").out == "2\n");
  const Outcome cut = run("seq 20");
  CHECK(cut.out == "15\n16\n17\n18\n19\n20\n");
  CHECK_THAT(cut.err, Catch::Contains("has left the scrollback"));
}

}  // namespace ttywire::test
