#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <csignal>
#include <list>

#include "system/os/unix_socket.hpp"
#include "test_server.hpp"
#include "testing.hpp"

namespace ttywire::test {

TEST_CASE("server: a script runs against a fresh server and its status is the server's") {
  const os::TempDir home;
  const Launch launch{.input = "typed\n", .environment = {{"HOME", home.path()}, {"PROGRAMA_SURFACE_ID", "outer"}}};
  const Outcome outcome = run_ttywire({"serve", "--", "sh", "-c", R"sh(cat; echo "${PROGRAMA_SURFACE_ID-unset}"
      ttywire ctl workspace.list | jq '.workspaces | length'; echo "$PROGRAMA_SOCKET" >&2; exit 7)sh"},
                                      launch);
  CHECK(outcome.status == 7);
  CHECK(outcome.out == "typed\nunset\n1\n");
  CHECK(!std::filesystem::exists(os::Path(outcome.err).parent_path()));

  CHECK(run_ttywire({"serve", "--", "sh", "-c", "kill -KILL $$"}, launch).status == 128 + SIGKILL);
  const Outcome forwarded = run_ttywire(
      {"serve", "--", "sh", "-c", "trap 'ttywire ctl system.ping; exit 9' TERM; kill $PPID; sleep 60 & wait"}, launch);
  CHECK(forwarded.status == 9);
  CHECK_THAT(forwarded.out, Catch::Contains("pong"));

  const Outcome missing = run_ttywire({"serve", "--", "no-such-script"}, launch);
  CHECK(missing.status == 3);
  CHECK_THAT(missing.err, Catch::Contains("cannot run no-such-script"));
  CHECK_THAT(run_ttywire({"serve", "--shell", "no-such-shell"}, launch).err, Catch::Contains("cannot find the shell"));
}

TEST_CASE("server: a terminal has the documented variables and the user's start-up file") {
  const std::string shell = GENERATE("bash", "zsh", "fish", "sh");
  const os::TempDir home;
  for (const char* file : {".bashrc", ".zshrc", ".config/fish/config.fish", "sh-start"}) {
    os::replace_file(home.path() / file, "export START_UP=read\n");
  }
  const Outcome outcome =
      run_ttywire({"serve", "--shell", shell, "--size", "90x30", "--socket", "my socket", "--", "sh", "-ec", R"sh(
          ttywire ctl send --enter 'env >variables; stty size'
          ttywire ctl wait --pattern '30 90' --format json)sh"},
                  {.environment = {{"HOME", home.path()}, {"ENV", home.path() / "sh-start"}, {"TMUX", "outer"}},
                   .directory = home.path()});
  CAPTURE(shell, outcome.err);
  const Json place = outcome.json();
  const std::string variables = '\n' + os::read_file(home.path() / "variables", std::size_t{1} << 20U);
  const std::string socket = canonical(home.path()) / "my socket";
  for (const auto& [name, value] : os::Environment{{"PROGRAMA_SOCKET", socket},
                                                   {"PROGRAMA_SOCKET_PATH", socket},
                                                   {"PROGRAMA_WORKSPACE_ID", shown(place["workspace_id"])},
                                                   {"PROGRAMA_TAB_ID", shown(place["workspace_id"])},
                                                   {"PROGRAMA_SURFACE_ID", shown(place["surface_id"])},
                                                   {"PROGRAMA_PANEL_ID", shown(place["surface_id"])},
                                                   {"TERM", "xterm-256color"},
                                                   {"COLORTERM", "truecolor"},
                                                   {"WARP_CLI_AGENT_PROTOCOL_VERSION", "1"},
                                                   {"START_UP", "read"}}) {
    CHECK_THAT(variables, Catch::Contains(fmt::format("\n{}={}\n", name, value)));
  }
  CHECK_THAT(variables, !Catch::Contains("\nTMUX="));
}

TEST_CASE("server: it replaces a dead socket but neither a live one nor any other file") {
  TestServer server;
  const auto serve_at = [&](const os::Path& path) {
    return run_ttywire({"serve", "--socket", path, "--", "ttywire", "ctl", "system.ping"},
                       {.environment = {{"HOME", server.home()}}});
  };
  const Outcome second = serve_at(server.socket());
  CHECK(second.status == 3);
  CHECK_THAT(second.err, Catch::Contains("another server is listening"));
  CHECK(server.code("system.ping") == "ok");

  os::replace_file(server.home() / "notes", "mine");
  CHECK_THAT(serve_at(server.home() / "notes").err, Catch::Contains("is not a socket"));
  CHECK(os::read_file(server.home() / "notes", 16) == "mine");
  CHECK_THAT(serve_at(server.home() / std::string(120, 'x')).err, Catch::Contains("is over the limit of"));

  const os::Path dead = server.home() / "dead";
  os::listen_on(dead, 0600).close();
  CHECK(serve_at(dead).status == 0);
  CHECK(!exists(dead));

  std::filesystem::remove(server.socket());
  const os::Fd successor = os::listen_on(server.socket(), 0600);
  CHECK(server.stop(SIGINT) == 0);
  CHECK(os::is_listening(server.socket()));
}

TEST_CASE("server: a log folder that cannot be made is named with its flag") {
  const os::TempDir home;
  os::replace_file(home.path() / "notes", "mine");
  const Outcome outcome = run_ttywire({"serve", "--log-dir", home.path() / "notes" / "logs", "--", "true"},
                                      {.environment = {{"HOME", home.path()}}});
  CHECK(outcome.status == 3);
  CHECK_THAT(outcome.err, Catch::Contains("--log-dir: cannot make"));
}

TEST_CASE("server: without a path both ends use a private folder and ctl prefers the flag and the variables") {
  const os::TempDir runtime;
  const os::Environment base{{"XDG_RUNTIME_DIR", runtime.path()}, {"HOME", runtime.path()}};
  const Outcome own = run_command({"sh", "-c", R"sh("$0" serve --mode automation | {
        read -r path; echo "$path"; stat -c %a "${path%/*}"
        "$0" ctl send --enter 'kill $PPID'; })sh",
                                   TTYWIRE_PROGRAM},
                                  {.environment = base});
  CHECK(own.out == (runtime.path() / "ttywire/control.sock\n700\n").string());
  CHECK(is_empty(runtime.path() / "ttywire"));

  const auto tried = [&](Words flags, os::Environment variables) {
    flags.insert(flags.begin(), {"ctl", "system.ping"});
    variables.insert(base.begin(), base.end());
    const Outcome outcome = run_ttywire(flags, {.environment = variables, .directory = runtime.path()});
    CHECK(outcome.status == 3);
    return outcome.err;
  };
  const os::Environment both{{"PROGRAMA_SOCKET_PATH", "second"}, {"PROGRAMA_SOCKET", "third"}};
  CHECK_THAT(tried({"--socket", "first"}, both), Catch::Contains("connect to first:"));
  CHECK_THAT(tried({}, both), Catch::Contains("connect to second:"));
  CHECK_THAT(tried({}, {{"PROGRAMA_SOCKET", "third"}}), Catch::Contains("connect to third:"));
  CHECK_THAT(tried({}, {}), Catch::Contains("ttywire/control.sock:"));
  ::chmod((runtime.path() / "ttywire").c_str(), 0777);
  CHECK_THAT(tried({}, {}), Catch::Contains("not a folder that only you can use"));
}

TEST_CASE("server: SIGTERM ends every process below it and removes the socket") {
  TestServer server;
  server.call("surface.send_text", {{"text", "(setsid sleep 300 & echo pids $$ $! end); trap '' HUP; sleep 300\n"}});
  const std::string pids = shown(server.call("surface.wait", {{"pattern", R"(pids \d+ \d+ end)"}})["match"]);
  CHECK(server.stop(SIGTERM) == 0);
  CHECK(!std::filesystem::exists(server.socket()));
  for (const std::size_t word : {1U, 2U}) CHECK(::kill(std::stoi(std::string(split(pids, ' ').at(word))), 0) != 0);
}

TEST_CASE("server: it outlives the folder that it began in and under nohup a hang-up") {
  TestServer server({"--mode", "automation"}, {}, {"sh", "-c", R"(trap '' HUP; mkdir gone; cd gone; exec "$@")", "sh"});
  ::kill(server.pid(), SIGHUP);
  std::filesystem::remove(server.home() / "gone");
  const Json opened = server.call("workspace.create", {{"initial_command", "echo \"in $(pwd -P).\"; exec cat"}});
  CHECK(server.await_text("in .*[.]", shown(opened["surface_id"])) == fmt::format("in {}.", server.home().string()));
}

TEST_CASE("server: a client that stalls or sends half a line holds up nobody else") {
  TestServer server;
  Peer halfway = server.connect();
  halfway.send_bytes(R"({"id":1,"method":"syst)");

  // It asks for far more than the socket holds, and reads only at the end.
  constexpr int requests = 24;
  const std::string id(std::size_t{100} << 10U, 'x');
  const std::string request = fmt::format(R"({{"id":"{}","method":"system.ping"}})", id) + '\n';
  Peer stalled = server.connect();
  os::set_nonblocking(stalled.fd());
  std::string all;
  for (int count = 0; count < requests; ++count) all += request;
  std::string_view unsent = all;
  for (int round = 0; round < 200; ++round) {
    os::write_some(stalled.fd(), unsent);
    server.call("system.ping");
  }
  CHECK(!unsent.empty());
  for (int count = 0; count < requests; ++count) {
    for (int round = 0; round < 8; ++round) {
      os::write_some(stalled.fd(), unsent);
      server.call("system.ping");
    }
    CHECK(contains(stalled.line().value_or(""), "pong"));
  }

  halfway.send_bytes("em.ping\"}\n");
  CHECK(halfway.line() == R"({"id":1,"ok":true,"result":{"pong":true}})");
}

TEST_CASE("server: what a client sent before it left is carried out unless a wait comes first") {
  TestServer server;
  server.call("subscribe", {{"classes", "workspace_lifecycle"}});
  const auto leave_after = [&](std::string_view method, Fields params, const char* title) {
    Peer peer = server.connect();
    peer.start(method, std::move(params));
    peer.start("workspace.rename", {{"workspace_id", "workspace:1"}, {"title", title}});
  };
  leave_after("surface.wait", {{"exit", true}}, "never");
  leave_after("system.ping", {}, "done");
  CHECK(shown(server.peer().frame()["title"]) == "done");
}

TEST_CASE("server: running out of descriptors costs only the clients and surfaces that need one") {
  TestServer server({"--mode", "automation"}, {}, {"sh", "-c", R"(ulimit -n 32 && exec "$@")", "sh"});
  server.call("system.ping");
  std::list<Peer> crowd;
  std::string code = "ok";
  while (code == "ok" && crowd.size() < 32) code = crowd.emplace_back(server.socket()).code("system.ping");
  CHECK(code == "unavailable");
  CHECK(server.code("workspace.create") == "unavailable");
  CHECK(server.call("workspace.list")["workspaces"].items().size() == 1);
  server.call("surface.send_text", {{"text", "echo $((6 * 7))\n"}});
  server.call("surface.wait", {{"pattern", R"(\n42)"}});

  for (Peer& peer : crowd) {
    ::shutdown(peer.fd(), SHUT_WR);
    CHECK(!peer.line());
  }
  CHECK(server.connect().code("workspace.create") == "ok");
}

}  // namespace ttywire::test
