#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <chrono>

#include "api/params.hpp"
#include "arrangement.hpp"
#include "exchange.hpp"
#include "system/os/process_table.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

using namespace std::chrono_literals;

/// Listens on a free port of the loopback interface, and says where. It reports SIGTERM, and with a label that begins
/// with "stubborn" outlasts it. Each line of input becomes its name.
constexpr std::string_view listener_script = R"(
use IO::Socket::INET;
$| = 1;
my $label = shift;
my $socket = IO::Socket::INET->new(LocalAddr => "127.0.0.1", Listen => 1) or die;
$SIG{HUP} = "IGNORE";
$SIG{TERM} = sub { print "$label got TERM\n"; exit unless $label =~ /^stubborn/ };
print "$label $$ ", $socket->sockport, ".\n";
# Perl runs a handler only between operations, so a call without a timeout would miss a signal that came just before it.
vec(my $input, fileno STDIN, 1) = 1;
while (1) {
  select(my $ready = $input, undef, undef, 0.1) > 0 or next;
  if (sysread STDIN, $_, 100) { chomp; $0 = $_; print "renamed\n" } else { $input = "" }
}
)";

struct TestListener {
  std::int64_t pid = 0;
  std::int64_t port = 0;
  os::Fd exit;
};

/// `line` has "{}" where the listener's command goes.
TestListener start_listener(TestServer& server, std::string_view surface, const std::string& label,
                            std::string_view line) {
  os::replace_file(server.home() / "listen.pl", listener_script);
  server.type(replace_all(line, "{}", "perl listen.pl " + label), surface);
  const std::string said = server.await_text(label + " [0-9]+ [0-9]+[.]", surface);
  const std::vector<std::string_view> words = split(said, ' ');
  const int pid = std::stoi(std::string(words.at(1)));
  return {pid, std::stoi(std::string(words.at(2))), os::watch_for_exit(pid)};
}

bool has_ended(const TestListener& listener, int within_ms) {
  pollfd ended{listener.exit.get(), POLLIN, 0};
  return ::poll(&ended, 1, within_ms) == 1;
}

std::string ports_in_order(std::vector<std::int64_t> ports) {
  std::ranges::sort(ports);
  return shown(Json::array({ports.begin(), ports.end()}));
}

std::string stop_process(TestServer& server, std::int64_t pid) { return server.code("ports.stop", {{"pid", pid}}); }

constexpr std::string_view no_ports = R"({"workspaces":[],"left_running":[]})";
/// Starts a process that cannot be traced to any surface.
constexpr std::string_view as_stranger = "PROGRAMA_SURFACE_ID=x setsid -f {} </dev/null";

}  // namespace

TEST_CASE("server: the listed ports are those of our terminals' processes") {
  TestServer server;
  server.call("workspace.create");
  server.call("workspace.create");
  CHECK(shown(server.call("ports.list")) == no_ports);

  const TestListener left = start_listener(server, "surface:2", "left", "env -u PROGRAMA_SURFACE_ID {} </dev/null &");
  const TestListener daemon = start_listener(server, "surface:1", "daemon", "setsid -f {} </dev/null");
  start_listener(server, "surface:1", "stranger", as_stranger);
  const TestListener front = start_listener(server, "surface:1", "front", "{}");

  const Json workspaces = server.call("ports.list")["workspaces"];
  REQUIRE(column_of(workspaces, "ref") == "workspace:1 workspace:2");
  CHECK(workspaces.items()[0]["ports"].items().size() == 2);
  CHECK(keys_of(workspaces.items()[1]) == "id ports ref title");
  const Json item = workspaces.items()[1]["ports"].items().at(0);
  CHECK(keys_of(item) == "command pid port surface_id surface_ref");
  check_members(
      item, fmt::format(R"("port":{}, "pid":{}, "command":"perl", "surface_ref":"surface:2")", left.port, left.pid));

  check_exchanges(server, {{"surface.report_ports", R"("ports":1)", ""},
                           {"surface.ports_kick", "", R"("reason":"command", "surface_ref":"surface:1")"},
                           {"surface.ports_kick", R"("reason":"refresh", "surface_id":null)", R"("surface_id":null)"},
                           {"surface.ports_kick", R"("reason":"whim")", "invalid_params"},
                           {"ports.stop", "", "invalid_params"}});
  CHECK(shown(server.call("workspace.sidebar_state")["ports"]) == ports_in_order({1, daemon.port, front.port}));
}

TEST_CASE("server: only a process that is listed can be stopped") {
  TestServer server;
  const TestListener stranger = start_listener(server, "surface:1", "stranger", as_stranger);
  const TestListener front = start_listener(server, "surface:1", "front", "{}");
  server.call("ports.list");
  CHECK(stop_process(server, server.pid()) == "invalid_params");
  CHECK_THROWS_WITH(api::Params(*api::Contract().find("ports.stop"), Json::object({{"pid", 1}})),
                    "pid must be at least 2");
  CHECK(stop_process(server, stranger.pid) == "not_found");
  const pid_t shell = os::parent_of(static_cast<pid_t>(front.pid));
  CHECK(stop_process(server, shell) == "not_found");  // It does not listen.

  server.type("other");
  server.await_text("renamed");
  CHECK(stop_process(server, front.pid) == "not_found");
  server.call("ports.list");
  check_members(server.call("ports.stop", {{"pid", front.pid}}),
                fmt::format(R"("pid":{}, "signaled":true)", front.pid));
  server.await_text("front got TERM");
  REQUIRE(has_ended(front, 60'000));
  CHECK(stop_process(server, front.pid) == "not_found");
  CHECK(column_of(server.call("workspace.list")["workspaces"], "listening_ports") == "[]");
  CHECK(!has_ended(stranger, 0));
}

TEST_CASE("server: a process that ignores SIGTERM is killed once the delay has passed") {
  STATIC_REQUIRE(server::PortDelays{}.kill == 3s);  // As the contract says.
  const auto delay = GENERATE(0ms, 3'600'000ms);
  TestServer server(server::PortDelays{.kill = delay});
  const TestListener daemon = start_listener(server, "surface:1", "stubborn", "setsid -f {} </dev/null");
  CHECK(stop_process(server, daemon.pid) == "ok");
  if (delay == 0ms) {
    CHECK(has_ended(daemon, 60'000));
  } else {
    server.await_text("stubborn got TERM");
    CHECK(!has_ended(daemon, 0));
  }
}

TEST_CASE("server: a process that outlives its surface is listed once the delay has passed") {
  STATIC_REQUIRE(server::PortDelays{}.left_running == 5s);  // As the contract says.
  const auto delay = GENERATE(0ms, 3'600'000ms);
  TestServer server(server::PortDelays{.left_running = delay});
  server.call("workspace.create", {{"title", "web"}});
  const TestListener left = start_listener(server, "surface:2", "left", "env -u PROGRAMA_SURFACE_ID {} </dev/null &");
  // The surface closes only after its shell is gone, so no scan can meet the listener while it changes parents.
  Peer waiter = server.connect();
  waiter.begin("surface.wait", {{"surface_id", "surface:2"}, {"exit", true}});
  server.type("exit", "surface:2");
  waiter.result();
  if (delay == 0ms) {
    const Json left_running = server.call("ports.list")["left_running"];
    REQUIRE(left_running.items().size() == 1);
    check_members(
        left_running.items()[0],
        fmt::format(R"("pid":{}, "command":"perl", "ports":[{}], "workspace_title":"web")", left.pid, left.port));
    CHECK_THAT(shown(left_running.items()[0]["closed_at"]), Catch::Matches(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)"));
    CHECK(stop_process(server, left.pid) == "ok");
    CHECK(has_ended(left, 60'000));
  } else {
    CHECK(!has_ended(left, 0));
  }
  CHECK(shown(server.call("ports.list")) == no_ports);
}

}  // namespace ttywire::test
