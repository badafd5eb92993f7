#include "system/os/signals.hpp"
#include "system/os/unix_socket.hpp"
#include "test_server.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

Outcome run_ctl(const TestServer& server, Words words, std::string input = {}) {
  words.insert(words.begin(), {"ctl", "--socket", server.socket()});
  return run_ttywire(std::move(words), {.input = std::move(input)});
}

}  // namespace

TEST_CASE("server: ctl calls any method with assignments or JSON and names what is wrong") {
  TestServer server;
  const auto title_after = [&](const Words& words) { return shown(run_ctl(server, words).json()["title"]); };
  CHECK(title_after({"workspace.rename", "workspace_id=workspace:1", "title=007"}) == "007");
  CHECK(title_after({"workspace.rename", "--workspace", "workspace:1", "title=[a,b] x=y"}) == "[a,b] x=y");
  CHECK(title_after({"workspace.rename", R"({"workspace_id": "workspace:1", "title": "j", "other": 1})"}) == "j");
  const Words place{"surface.report_ports", "--workspace", "workspace:1", "--surface", "surface:1"};
  for (const Words& ports : {Words{"ports=80", "ports=443"}, Words{"ports=[80,443]"}}) {
    Words words = place;
    words.insert(words.end(), ports.begin(), ports.end());
    CHECK(shown(run_ctl(server, words).json()["ports"]) == "[80,443]");
  }
  const Outcome reported = run_ctl(server, {"agent.event", "--workspace", "workspace:1", "--surface", "surface:1",
                                            "event_type=turn.started", "provider=codex", "session_id=s1"});
  CHECK(shown(reported.json()["state"]) == "working");

  struct Row {
    Words words;
    int status;
    std::string complaint;
  };
  for (const Row& row : std::vector<Row>{
           {{"pane.focus", "pane_id=pane:9"}, 1, "not_found: No pane has the id pane:9"},
           {{"wait", "--pattern", "never", "--timeout", "0.001"}, 1, "timeout: "},
           {{"pane.focus", "pane_id=nine"}, 2, "invalid_params: pane_id must be a UUID"},
           {{"surface.wait", "pattern=a", "timeout=soon"}, 2, "invalid_params: timeout must be an integer"},
           {{"pane.focus", "pane=pane:1"}, 2, "pane.focus has no param pane; it takes pane_id"},
           {{"surface.close", "--surface", ""}, 2, "surface_id is empty"},
           {{"send", "echo", "hello"}, 2, "hello is not key=value"},
           {{"workspace.create", "initial_env={"}, 2, "initial_env is not JSON"},
           {{"app.browsers"}, 2, "method_not_found: This headless server has no app.browsers"},
           {{"sned", "hello"}, 2, "there is no method or short form sned"},
           {{"wait", "--quiet", "30"}, 2, "quiet_ms must be less than the timeout, which is 30000 ms"},
           {{"read", "--enter"}, 2, "belong to `ctl send`"},
           {{"send", "typed", "--key", "f99"}, 2, "No key is named \"f99\""},
           {{"handoff", "surface:1"}, 2, "usage: ttywire ctl handoff FROM TO"},
       }) {
    const Outcome outcome = run_ctl(server, row.words);
    CHECK(outcome.status == row.status);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, Catch::Contains(row.complaint));
  }
  server.run("true");
  CHECK_THAT(shown(server.call("surface.read_text")["text"]), !Catch::Contains("typed"));

  const Outcome unset =
      run_ttywire({"ctl", "--socket", "", "tree"}, {.environment = {{"PROGRAMA_SOCKET_PATH", server.socket()}}});
  CHECK(unset.status == 2);
  CHECK_THAT(unset.err, Catch::Contains("--socket is empty"));

  const os::Path elsewhere = server.home() / "elsewhere";
  std::filesystem::create_directory(elsewhere);
  const Json opened =
      run_ttywire({"ctl", "--socket", server.socket(), "workspace.create", "cwd=."}, {.directory = elsewhere}).json();
  CHECK(shown(server.call("workspace.sidebar_state", {{"workspace_id", opened["workspace_id"]}})["cwd"]) ==
        elsewhere.string());
  CHECK_THAT(run_ttywire({"ctl", "help", "wait"}).out, Catch::Contains("`timeout_ms`: integer"));
}

TEST_CASE("server: ctl send presses its keys in the surface that got its text") {
  const os::TempDir folder;
  const std::string socket = folder.path() / "socket";
  const os::Fd listener = os::listen_on(socket, 0600);
  Running ctl({TTYWIRE_PROGRAM, "ctl", "--socket", socket, "send", "exit", "--enter"},
              {.environment = {{"HOME", folder.path()}}});
  std::vector<pollfd> polled{{listener.get(), POLLIN, 0}};
  os::poll_once(polled, os::Clock::now() + std::chrono::minutes(1), false);
  const os::Fd connection = os::accept_from(listener.get());
  std::string requests;
  while (os::read_more(connection.get(), requests)) {
    if (!requests.ends_with('\n')) continue;
    os::write_all(connection.get(), R"({"ok":true,"result":{"surface_id":"surface:7"}})"
                                    "\n");
  }
  CHECK(ctl.finish().status == 0);
  CHECK_THAT(requests,
             Catch::Contains(R"({"text":"exit"})") && Catch::Contains(R"({"surface_id":"surface:7","key":"enter"})"));
}

TEST_CASE("server: ctl sends and reads and waits and hands over") {
  TestServer server;
  CHECK(run_ctl(server, {"send", "--enter", "--", "N=6; clear; echo -n$((N * 7))"}).status == 0);
  CHECK(run_ctl(server, {"wait", "--pattern", R"(-n\d+)"}).out == "-n42\n");
  CHECK_THAT(run_ctl(server, {"read"}).out, Catch::StartsWith("-n42\n"));
  CHECK_THAT(shown(run_ctl(server, {"read", "--format", "json"}).json()["text"]), Catch::StartsWith("-n42"));

  server.call("workspace.create",
              {{"initial_command", "read -r line; echo \"got $line.\"; cat"}, {"title", "a\x1b[31m"}});
  CHECK(run_ctl(server, {"handoff", "surface:1", "surface:2"}).status == 0);
  CHECK(run_ctl(server, {"send", "-", "--surface", "surface:2", "--key", "enter"}, " from stdin").status == 0);
  CHECK(run_ctl(server, {"wait", "--surface", "surface:2", "--pattern", R"(got .*-n42 .* from stdin\.)"}).status == 0);
  CHECK_THAT(run_ctl(server, {"tree"}).out,
             Catch::Matches(R"(window:1\*\n  workspace:1\* .*\n    pane:1\*\n      surface:1\* .* shell=\w+\n)"
                            R"(  workspace:2  "a\\e\[31m".*\n    pane:2\*\n      surface:2\* .*\n)"));

  CHECK(run_ctl(server, {"send", "--surface", "surface:2", "--key", "ctrl-d"}).status == 0);
  CHECK(run_ctl(server, {"wait", "--surface", "surface:2", "--exit"}).status == 0);
  server.call("surface.send_text", {{"text", "exit 4\n"}, {"surface_id", "surface:1"}});
  const Outcome ended = run_ctl(server, {"wait", "--surface", "surface:1", "--exit"});
  CHECK(std::to_string(ended.status) + ended.out + ended.err == "0ttywire: surface:1 has exited with status 4\n");

  server.call("workspace.create", {{"initial_command", "read -r prompt; exit 3"}});
  const Outcome crashed = run_ctl(server, {"prompt", "go", "--surface", "surface:3", "working_grace_ms=50000"});
  CHECK(crashed.status == 1);
  CHECK_THAT(crashed.err, Catch::Contains("surface:3 closed during the wait"));
}

}  // namespace ttywire::test
