#include "program.hpp"
#include "testing.hpp"
#include "transport/window.hpp"
#include "ttywire/vt/passthrough.hpp"

namespace ttywire::test {
namespace {

/// A tmux server of its own, which has run `script` in its one pane. `$1` is ttywire, and the file `input` holds
/// `input`.
class TmuxPane {
 public:
  TmuxPane(bool allows_passthrough, const std::string& script, const std::string& input)
      : window(prepare(allows_passthrough, script, input), folder_.path()) {
    // tmux passes nothing through while a redraw is due. The last one follows the size that a new client reports.
    window.wait_for_text("ready");
    window.press_enter();
    window.wait_for_text("finished");
  }

 private:
  [[nodiscard]] Words prepare(bool allows_passthrough, const std::string& script, const std::string& input) const {
    // The server ends with its client, and the pane with the server.
    os::replace_file(folder_.path() / "config", std::string("set -s exit-unattached on\nset -g status off\n") +
                                                    "set-hook -g client-resized 'wait-for -S sized'\n"
                                                    "set -g allow-passthrough " +
                                                    (allows_passthrough ? "on\n" : "off\n"));
    os::replace_file(folder_.path() / "script",
                     "tmux wait-for sized; echo ready; read -r _\n" + script + "\necho finished; read -r _\n");
    os::replace_file(folder_.path() / "input", input);
    return {"tmux", "-S", folder_.path() / "socket", "-f", "config", "new-session", "sh", "script", TTYWIRE_PROGRAM};
  }

  os::TempDir folder_;

 public:
  Window window;
};

TEST_CASE("a real tmux passes on only what is wrapped and only if it may") {
  const bool is_allowed = GENERATE(true, false);
  const bool is_wrapped = GENERATE(true, false);
  CAPTURE(is_allowed, is_wrapped);
  const program_status::Report report{.state = program_status::State::done, .message = std::string(2048, 'x')};
  const Notification notification{"Ü“✳本", "a;b"};
  std::string input;
  for (const std::string& sequence :
       {encode(report), encode_osc777(notification), encode_osc99(notification, "1"), encode_osc9({"", "nine"}),
        encode(cli_agent::Session{"claude", "s", "/work"}.prompt_submit("hi"))}) {
    input += vt::wrap(sequence, is_wrapped ? vt::Multiplexer::tmux : vt::Multiplexer::none);
  }

  const TmuxPane pane(is_allowed, "cat input", input);
  const Terminal& terminal = pane.window.terminal;
  CHECK(pane.window.broken_rules.empty());
  if (is_allowed && is_wrapped) {
    REQUIRE(terminal.program_status().root() != nullptr);
    CHECK(*terminal.program_status().root() == report);
    CHECK(terminal.notifications() == std::deque<Notification>{notification, notification, {"", "nine"}});
    CHECK(pane.window.events.size() == 1);
  } else {
    CHECK(terminal.program_status().all().empty());
    CHECK(terminal.notifications().empty());
    CHECK(pane.window.events.empty());
  }
}

TEST_CASE("emit and hook get an event through a real tmux") {
  const std::string script = GENERATE(R"("$1" emit prompt_submit --query 'Ü; ✳')", R"("$1" hook gemini <input)");
  CAPTURE(script);
  TmuxPane pane(true, script, R"({"hook_event_name":"BeforeAgent","session_id":"s","cwd":"/work","prompt":"Ü; ✳"})");
  pane.window.wait_until([&] { return !pane.window.events.empty(); });
  CHECK(pane.window.events.at(0).query == "Ü; ✳");
  CHECK(pane.window.terminal.agent()->status == agent::Status::working);
  CHECK(pane.window.broken_rules.empty());
}

}  // namespace
}  // namespace ttywire::test
