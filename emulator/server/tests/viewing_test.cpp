#include <fmt/format.h>

#include <csignal>
#include <filesystem>

#include "exchange.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

/// Replaces the first surface's shell, and returns once the script has printed "up".
void run_in_first_surface(TestServer& server, std::string_view script) {
  os::replace_file(server.home() / "script", script);
  server.type("clear; exec bash ~/script");
  server.await_text("up");
}

/// A person's terminal, played by a second server, in which `ctl attach` runs.
class AttachedPerson {
 public:
  AttachedPerson(const TestServer& watched, std::string_view flags) {
    const std::string script = fmt::format(
        R"sh(echo before; settings=$(stty -g); ulimit -c 0
             sh -c 'echo $$ >~/pid; exec ttywire ctl attach --socket "$0" {}' {}
             status=$?; [ "$(stty -g)" = "$settings" ] && echo "restored $status."; read -r _)sh",
        flags, shell_quote(watched.socket()));
    id_ = shown(screen_.call("workspace.create", {{"initial_command", script}})["surface_id"]);
  }

  Json call(std::string_view method, Fields params = {}) {
    params.push_back({"surface_id", id_});
    return screen_.call(method, std::move(params));
  }
  std::string see(std::string_view pattern) { return screen_.await_text(pattern, id_); }
  void signal(int number) const { ::kill(std::stoi(os::read_file(screen_.home() / "pid", 99)), number); }

  /// Checks that the terminal is as it was, and returns its text.
  std::string restored_text() {
    see(R"(restored \d+\.)");
    CHECK(screen_.code("surface.send_mouse", {{"surface_id", id_}, {"row", 0}, {"column", 0}}) == "invalid_state");
    const Json read = call("surface.read_text", {{"styles", true}});
    CHECK(read["cursor"]["visible"].is_true());
    CHECK_THAT(shown(read["text"]), Catch::StartsWith("before\n") && !Catch::Contains("size="));
    return shown(read["text"]);
  }

 private:
  TestServer screen_{{"--mode", "automation", "--size", "70x10"}};
  std::string id_;
};

/// It takes the mouse, hides the cursor, and shows its size and each line of input.
constexpr std::string_view watched_program = R"sh(
    show_size() { now=$(stty size); [ "$now" = "$size" ] || echo "size=$now"; size=$now; }
    trap show_size WINCH; stty -echo; printf '\e[?1000;1006h\e[?25l\e[31mup\e[m\n'; show_size
    # A signal interrupts wait, where it could not safely interrupt read.
    while read -r line && [ "$line" != quit ]; do echo "got ${line//$'\e'/E}."; done <&0 &
    until wait $!; do :; done
    exit 4)sh";

}  // namespace

TEST_CASE("server: a styled read tells a moved highlight, and guards input against one") {
  TestServer server;
  run_in_first_surface(server, R"(stty -echo; printf '\e[7mup\e[m \e[1;4:3;38;5;200;48;2;1;2;3m漢\e[m'; read -r _
                                  printf '\rup\e[2C\e]7501;state=done\a'; read -r _)");
  server.await_text("漢");
  const Json before = server.call("surface.read_text", {{"styles", true}});
  check_members(before, R"("columns":120, "rows":40, "cursor":{"row":0, "column":5, "visible":true}, "runs":[
      {"row":0, "column":0, "width":2, "text":"up", "inverse":true},
      {"row":0, "column":3, "width":2, "text":"漢", "foreground":200, "background":"#010203", "bold":true, "underline":"curly"}])");
  const Fields guarded{{"expected_fingerprint", before["fingerprint"]}, {"keys", "enter"}, {"styles", true}};
  const Json plain = server.call("surface.read_text");
  CHECK(server.code("surface.send_if_unchanged", guarded) == "ok");
  server.call("surface.wait", {{"program_state", "done"}});
  CHECK(shown(server.call("surface.read_text")["fingerprint"]) == shown(plain["fingerprint"]));
  CHECK(server.code("surface.send_if_unchanged", guarded) == "mismatch");
  CHECK(server.code("surface.read_text", {{"render", "svg"}, {"lines", 3}}) == "invalid_params");
}

TEST_CASE("server: a resized terminal keeps its size through a split, and mouse events arrive in xterm's bytes") {
  TestServer server;
  CHECK(server.code("surface.send_mouse", {{"row", 0}, {"column", 0}}) == "invalid_state");
  run_in_first_surface(server, watched_program);
  check_exchanges(server, {{"surface.resize", R"("columns":90)", R"("columns":90, "rows":40)"},
                           {"surface.resize", R"("rows":1001)", "invalid_params"},
                           {"surface.split", R"("direction":"down")", R"("type":"terminal")"},
                           {"surface.send_mouse", R"("row":40, "column":0)", "invalid_params"},
                           {"surface.send_mouse", R"("row":0, "column":0, "action":"move")", "invalid_state"}});
  server.await_text("size=40 90");
  check_members(server.call("pane.list")["panes"].items().at(0), R"("columns":90, "rows":40)");
  server.call("surface.send_mouse", {{"row", 39}, {"column", 2}, {"button", "right"}, {"modifiers", "ctrl"}});
  server.call("surface.send_mouse", {{"row", 0}, {"column", 1}, {"button", "wheel_down"}});
  server.call("surface.send_bytes", {{"base64", "IQo="}});
  CHECK(server.await_text("got .*") == "got E[<18;3;40ME[<18;3;40mE[<65;2;1M!.");
  check_exchanges(server, {{"surface.resize", "", R"("columns":120, "rows":20)"}});
  server.await_text("size=20 120");
}

TEST_CASE("server: a log replays to the screen that its terminal showed") {
  const os::TempDir logs;
  TestServer server({"--mode", "automation", "--size", "30x6", "--log-dir", logs.path() / "all"});
  const std::string late = logs.path() / "late.cast";
  server.call("surface.run", {{"command", R"(printf '\e[32mearly\e[m\n')"}});
  server.call("workspace.create", {{"initial_command", R"(printf '\e[33mup\n'; read -r _; printf '\303'; read -rt 0.05 _
                                                          printf '\251 \377 %s\n' {1..3} end; read -r _)"}});
  server.await_text("up", "surface:2");
  CHECK(server.code("surface.log", {{"stop", true}}) == "ok");
  CHECK(server.code("surface.log", {{"path", logs.path().string()}}) == "invalid_params");
  CHECK(server.code("surface.log", {{"path", late}}) == "ok");
  CHECK(server.code("surface.log", {{"path", late + "2"}}) == "invalid_state");
  server.call("surface.run", {{"command", "echo late"}});
  server.call("surface.resize", {{"surface_id", "surface:2"}, {"columns", 4}, {"rows", 20}});
  server.type("", "surface:2");
  server.await_text(R"(end$)", "surface:2");
  server.call("surface.wait", {{"surface_id", "surface:2"}, {"quiet_ms", 50}});

  const Json shown_now = server.call("surface.read_text", {{"surface_id", "surface:2"}, {"render", "ansi"}});
  const std::string whole = shown(server.call("surface.log", {{"surface_id", "surface:2"}, {"stop", true}})["path"]);
  CHECK(whole == logs.path() / "all" / (shown(shown_now["surface_id"]) + ".cast"));
  CHECK(run_ttywire({"replay", whole, "--format", "ansi"}).out == shown(shown_now["rendered"]));
  CHECK_THAT(shown(shown_now["rendered"]), Catch::Contains("é"));
  server.call("surface.log", {{"stop", true}});
  CHECK_THAT(run_ttywire({"replay", late, "--format", "ansi"}).out,
             Catch::Contains("\033[0;32mearly") && Catch::Contains("\nlate\n"));
}

TEST_CASE("server: ctl attach shows a surface, types into it, follows the window, and detaches") {
  TestServer server;
  run_in_first_surface(server, watched_program);
  AttachedPerson person(server, "--detach-key ctrl-q");
  person.see("size=10 70");
  check_members(person.call("surface.read_text", {{"styles", true}})["runs"].items().at(0),
                R"("text":"up", "foreground":1)");
  person.call("surface.send_mouse", {{"row", 1}, {"column", 2}, {"action", "press"}});
  person.call("surface.send_text", {{"text", "é\n"}});
  CHECK(person.see("got .*") == "got E[<0;3;2Mé.");
  person.call("surface.resize", {{"columns", 80}, {"rows", 12}});
  person.see("size=12 80");

  person.call("surface.send_key", {{"key", "ctrl-q"}});
  CHECK_THAT(person.restored_text(), Catch::EndsWith("surface:1 is detached, and keeps running\nrestored 0."));
  server.await_text("size=12 80\nsize=40 120");
}

TEST_CASE("server: a read-only ctl attach changes nothing, and restores the terminal however it ends") {
  TestServer server;
  run_in_first_surface(server, watched_program);
  AttachedPerson person(server, "--read-only");
  person.see("size=40 120");
  person.call("surface.send_text", {{"text", "unwanted\n"}});
  SECTION("by a signal") {
    const int number = GENERATE(SIGTERM, SIGHUP, SIGQUIT);
    person.signal(number);
    CHECK_THAT(person.restored_text(), Catch::EndsWith(fmt::format("restored {}.", 128 + number)));
    CHECK(shown(server.call("surface.read_text")["text"]) == "up\nsize=40 120");
  }
  SECTION("by the key, while the server is stopped") {
    ::kill(server.pid(), SIGSTOP);
    person.call("surface.send_key", {{"key", "ctrl-]"}});
    CHECK_THAT(person.restored_text(), Catch::EndsWith("restored 0."));
    ::kill(server.pid(), SIGCONT);
  }
  SECTION("by the program's exit") {
    server.type("quit");
    CHECK_THAT(person.restored_text(), Catch::EndsWith("surface:1 has exited with status 4\nrestored 0."));
  }
  SECTION("by the server's death") {
    server.stop(SIGKILL);
    CHECK_THAT(person.restored_text(), Catch::EndsWith("the server closed the connection\nrestored 3."));
  }
}

TEST_CASE("server: ctl knows the surface that it runs in, and says when it acts on another") {
  TestServer server;
  server.call("workspace.create");
  const auto output_in = [&](const char* surface, std::string_view arguments) {
    const std::string command = fmt::format("ttywire ctl {} >out; jq -r .surface_ref out", arguments);
    return shown(server.call("surface.run", {{"surface_id", surface}, {"command", command}})["output"]);
  };
  CHECK(output_in("surface:2", "read --format json --surface self") == "surface:2");
  CHECK(output_in("surface:2", "read --format json --surface surface:1") == "surface:1");
  CHECK(output_in("surface:1", "read --format json") == "surface:1");
  CHECK_THAT(output_in("surface:2", "read --format json"),
             Catch::StartsWith("ttywire: acting on surface:1, which has the focus") && Catch::EndsWith("\nsurface:1"));
  CHECK_THAT(output_in("surface:2", "attach --surface self >&2 #"),
             Catch::Contains("surface:2 is the terminal that you are in"));
  const Outcome outside = run_ttywire({"ctl", "--socket", server.socket(), "read", "--surface", "self"});
  CHECK(outside.status == 2);
}

}  // namespace ttywire::test
