#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <filesystem>

#include "arrangement.hpp"
#include "exchange.hpp"
#include "git_repository.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

/// A program in the first terminal's shell that takes pastes, runs the orders that it is given, and passes on its
/// input.
class FakeAgent {
 public:
  explicit FakeAgent(TestServer& server) : server_(server), orders_(open_pipe("orders")), input_(open_pipe("input")) {
    os::replace_file(server.home() / "fake-agent", R"sh(
      stty raw -echo opost; exec 3<&0; cat <&3 >"$HOME/input" &
      trap 'kill $!; stty sane; printf "\033[?2004l\n"' EXIT
      event() { printf '\033]777;notify;warp://cli-agent;{"v":1,"agent":"claude","event":"%s"}\a' "$1"; }
      status() { printf '\033]7501;state=%s\a' "$1"; }
      printf '\033[?2004hstarted'
      while read -r order; do eval "$order"; done <"$HOME/orders")sh");
    server.type("sh \"$HOME/fake-agent\"");
    server.await_text("started");
  }

  void order(const std::string& line) const { os::write_all(orders_.get(), line + '\n'); }

  /// Shows a recorded screen below a line of text, after running `first`. `edit` is a script for sed.
  void show(const std::string& screen, const std::string& first = ":", const std::string& text = "",
            const std::string& edit = "") {
    const std::string mark = fmt::format("screen {}.", ++screens_);
    order(fmt::format(R"sh({}; printf '\033[?2026h\033[H\033[2J%s\n\n%s\033[?2026l' '{} {}' "$(sed '{}' {})")sh", first,
                      mark, text, edit,
                      screen.empty() ? "/dev/null" : shell_quote(TTYWIRE_SOURCE_DIR "/corpus/screens/" + screen)));
    server_.await_text(mark);
  }

  void await_return() {
    while (!next_input().ends_with('\r')) {
    }
  }

  /// Waits for some input.
  std::string next_input() {
    std::string bytes;
    os::read_some(input_.get(), bytes);
    return bytes;
  }

  /// All that it has been sent since the last call, with R for a Return.
  std::string input() {
    server_.call("surface.send_text", {{"text", "|"}});
    std::string bytes;
    while (!bytes.ends_with('|')) bytes += next_input();
    bytes.pop_back();
    return replace_all(replace_all(replace_all(bytes, "\r", "R"), "\033[200~", "<"), "\033[201~", ">");
  }

  [[nodiscard]] Peer prompt(Fields params = {}, std::string_view text = "tidy up") const {
    params.push_back({"text", text});
    Peer peer = server_.connect();
    peer.begin("agent.prompt", std::move(params));
    return peer;
  }

 private:
  [[nodiscard]] os::Fd open_pipe(const char* name) const {
    const os::Path path = server_.home() / name;
    REQUIRE(::mkfifo(path.c_str(), 0600) == 0);
    return os::Fd(::open(path.c_str(), O_RDWR | O_CLOEXEC));
  }

  TestServer& server_;
  os::Fd orders_;
  os::Fd input_;
  unsigned screens_ = 0;
};

/// The error's code, or else the result's `turn`.
std::string verdict_of(Peer peer) {
  const Json response = peer.response();
  return shown(response["ok"].is_true() ? response["result"]["turn"] : response["error"]["code"]);
}

/// Its one comment would make the file `ran` if a shell ran it.
void open_review_with_command(TestServer& server, const GitRepository& repository) {
  server.run("cd " + shell_quote(repository.path()));
  server.call("surface.report_pwd", at_first_surface({{"path", repository.path()}}));
  server.call("review.open");
  server.call("review.comment.add", {{"file_path", "numbers"}, {"start_line", 1}, {"text", "`touch ran`"}});
}

const std::string input_box = "claude-code/idle-new.txt";
const std::string permission_dialog = "claude-code/blocked-permission.txt";

}  // namespace

TEST_CASE("server: a prompt is refused at an approval whichever source tells of it") {
  TestServer server;
  FakeAgent agent(server);
  const auto check_refusal = [&](std::string_view source) {
    const Json error = server.error("agent.prompt", {{"text", "no"}});
    CHECK(shown(error["message"]) == "surface:1 is waiting on an approval prompt; nothing was sent");
    CHECK(shown(error["data"]["prompt_kind"]) + " " + shown(error["data"]["agent_state_source"]) ==
          fmt::format("permission {}", source));
  };
  for (const char* screen : {"claude-code/blocked-trust-60.txt", "codex/blocked-update-80.txt"}) {
    agent.show(screen);
    check_refusal("inferred");
  }
  for (const char* kind : {"permission", "auth"}) {
    agent.show("", fmt::format("status blocked:kind={}", kind));
    check_refusal("program");
  }
  agent.show("claude-code/working.txt", "status clear; event permission_request");
  check_refusal("hooks");
  server.call("agent.event", at_first_surface({{"event_type", "request.resolved"}}));
  server.call("agent.needs_input", at_first_surface({{"kind", "permission"}}));
  check_refusal("hooks");
  CHECK(agent.input().empty());
}

TEST_CASE("server: a dialog gets a Return only if that submits the text and no other choice") {
  TestServer server;
  FakeAgent agent(server);
  // The edits are what Claude Code 2.1.358 and Codex 0.177.3 do with a paste.
  const auto answer = [&](const std::string& dialog, std::string_view text, const std::string& edit) {
    agent.show(dialog);
    Peer peer = agent.prompt({{"answer_prompt", true}, {"working_grace_ms", 0}}, text);
    if (!edit.empty()) agent.show(dialog, ":", "", edit);
    const bool is_ok = peer.response()["ok"].is_true();
    return (is_ok ? "ok " : "refused ") + agent.input();
  };
  const std::string question = "claude-code/blocked-question-60.txt";
  CHECK(answer(question, "purple", "s/❯ 1/  1/; s/  3. Type.*/❯ 3. purple/") == "ok <purple>R");
  CHECK(answer(question, "2", "s/Go on/Next/") == "ok 2");
  CHECK(answer("codex/blocked-question-60.txt", "purple", R"(s/^  tab to add/  › purple\n\n&/)") == "refused <purple>");
  CHECK(answer(permission_dialog, "No", "") == "refused <No>");  // The screen has the word, as a choice.
}

TEST_CASE("server: a question that only a hook knows of takes an answer as one line") {
  TestServer server;
  FakeAgent agent(server);
  agent.show("", R"(printf '\033[?2004l'; event question_asked)");
  Peer answer = agent.prompt({{"working_grace_ms", 0}}, "dark\nblue");
  agent.show("", ":", "dark blue");
  const std::string verdict = verdict_of(std::move(answer));
  CHECK(verdict == "blocked");
  CHECK(agent.input() == "dark blueR");
}

TEST_CASE("server: the delayed Return is dropped if a dialog opens or the call ends") {
  TestServer server;
  FakeAgent agent(server);
  agent.show("codex/idle.txt");
  CHECK(verdict_of(agent.prompt({{"timeout_ms", 1}})) == "timeout");
  CHECK(agent.input() == "<tidy up>");
  agent.prompt().close();
  CHECK(agent.input() == "<tidy up>");
  for (const char* dialog : {"codex/blocked-trust-80.txt", "codex/blocked-question-80.txt"}) {
    agent.show("codex/idle.txt");
    Peer overtaken = agent.prompt({{"answer_prompt", true}});
    agent.show(dialog, ":", "[Pasted");
    const std::string verdict = verdict_of(std::move(overtaken));
    CHECK(verdict == "agent_awaiting_approval");
    CHECK(agent.input() == "<tidy up>");
  }
}

TEST_CASE("server: a prompt is not typed where an agent's input box has given way to an unknown screen") {
  TestServer server;
  FakeAgent agent(server);
  agent.show(input_box);
  server.call("surface.wait", {{"agent_state", "any_change"}});
  agent.show(input_box, ":", "", "s/^❯/!/");  // Its shell mode.
  CHECK(verdict_of(agent.prompt({{"timeout_ms", 1}})) == "agent_not_ready");
  agent.show("", ":", "Erase the disk? [Y/n]");
  CHECK(verdict_of(agent.prompt({{"timeout_ms", 1}})) == "agent_not_ready");
  CHECK(shown(server.call("surface.wait", {{"agent_state", "any_change"}})["state"]) == "null");
  CHECK(agent.input().empty());
}

TEST_CASE("server: when_idle holds a prompt until the input box shows") {
  TestServer server;
  FakeAgent agent(server);
  CHECK(verdict_of(agent.prompt({{"when_idle", true}, {"timeout_ms", 1}})) == "timeout");
  agent.show(permission_dialog);
  CHECK(verdict_of(agent.prompt({{"when_idle", true}, {"or_blocked", true}})) == "agent_awaiting_approval");
  const Peer held = agent.prompt({{"when_idle", true}});
  CHECK(agent.input().empty());
  agent.show(input_box);
  CHECK(agent.next_input() == "\033[200~tidy up\033[201~");
}

TEST_CASE("server: when_idle repeats a Return that was ignored, and never at a dialog") {
  TestServer server;
  FakeAgent agent(server);
  agent.show(input_box);
  Peer peer = agent.prompt({{"when_idle", true}, {"working_grace_ms", 3300}});
  CHECK(agent.next_input() == "\033[200~tidy up\033[201~");
  agent.show(input_box, ":", "tidy up");
  CHECK(agent.next_input() == "\r");
  CHECK(agent.next_input() == "\r");
  agent.order("event permission_request");  // The screen stays as it is.
  const std::string verdict = verdict_of(std::move(peer));
  CHECK(verdict == "blocked");
  CHECK(agent.input().empty());
}

TEST_CASE("server: an interrupt aborts a turn that only the screen shows, and not the turn after it") {
  TestServer server;
  FakeAgent agent(server);
  agent.show("claude-code/working.txt");
  server.call("surface.wait", {{"agent_state", "working"}});
  Peer first = agent.prompt();
  agent.show("claude-code/working.txt", ":", "tidy up");
  agent.await_return();
  server.call("surface.send_key", {{"key", "escape"}});
  CHECK(agent.next_input() == "\033");
  agent.show(input_box);
  Peer second = agent.prompt({{"working_grace_ms", 0}});
  CHECK(agent.next_input() == "\033[200~tidy up\033[201~");
  agent.show(input_box, ":", "tidy up");
  const std::string verdicts = verdict_of(std::move(first)) + " " + verdict_of(std::move(second));
  CHECK(verdicts == "aborted never_started");
}

TEST_CASE("server: a prompt says if the turn that ended was interrupted, or had begun before it") {
  TestServer server;
  FakeAgent agent(server);
  const auto end_turn = [&](const std::string& start, const char* key, const std::string& end) {
    agent.show("", start);
    Peer queued = agent.prompt();
    agent.show("", ":", "tidy up");
    agent.await_return();
    server.call("surface.send_key", {{"key", key}});
    CHECK(agent.input().size() == 1);
    agent.order(end);
    const Json result = queued.result();
    return shown(result["turn"]) + " " + shown(result["warning"]);
  };
  const auto finished = Catch::StartsWith("finished The agent was already working");
  CHECK_THAT(end_turn("event prompt_submit", "x", "event stop"), finished);
  CHECK(end_turn("event prompt_submit", "ctrl+c", "event stop") == "aborted null");
  CHECK(end_turn("status working", "escape", "status idle") == "aborted null");  // As Claude Code does.
  CHECK_THAT(end_turn("status working", "escape", "status done"), finished);

  // A key takes effect before the time for its Return, and that work is its own.
  agent.show("codex/blocked-question-60.txt", "status blocked:kind=question");
  Peer choice = agent.prompt({}, "2");
  agent.show("codex/working.txt", "status working");
  CHECK(agent.input() == "2");
  agent.order("status done");
  CHECK(shown(choice.result()["warning"]) == "null");
}

TEST_CASE("server: an agent's death fails its prompt and no later text runs in its shell") {
  const std::string shell = GENERATE("bash", "sh");
  const std::string last_report = GENERATE("event prompt_submit", "status working; status clear", ":");
  INFO(shell << ", " << last_report);
  TestServer server({"--mode", "automation", "--shell", shell});
  FakeAgent agent(server);
  agent.show(input_box);
  Peer fatal = agent.prompt({{"working_grace_ms", 50'000}});
  agent.show(input_box, ":", "[Pasted");
  agent.await_return();
  agent.order(last_report + "; exit 134");
  const Json error = fatal.response()["error"];
  CHECK(shown(error["code"]) + " " + shown(error["data"]["exit_code"]) ==
        (shell == "bash" ? "agent_died 134" : "agent_died null"));
  CHECK(shown(server.call("surface.wait", {{"agent_state", "idle"}})["state"]) == "null");
  for (const bool answer_prompt : {false, true}) {
    CHECK(server.code("agent.prompt", {{"text", "touch ran"}, {"answer_prompt", answer_prompt}}) == "agent_gone");
  }
  server.run("true");
  CHECK(!std::filesystem::exists(server.home() / "ran"));

  server.type(R"(sh -c 'ttywire emit session_start; echo ag""ain; read line; echo "got $line."')");
  server.await_text("again");
  CHECK(server.code("agent.prompt", {{"text", "hello"}, {"working_grace_ms", 0}}) == "ok");
  server.await_text("got hello");
}

TEST_CASE("server: a terminal that never had an agent runs prompts in its shell") {
  TestServer server;
  server.run("ttywire ctl surface.report_agent_state workspace_id=workspace:1 surface_id=surface:1 state=idle");
  for (const int number : {6, 7}) {
    const Json result =
        server.call("agent.prompt", {{"text", fmt::format("expr 7 '*' {}", number)}, {"working_grace_ms", 0}});
    CHECK(shown(result["turn"]) + " " + shown(result["final_state"]) == "never_started idle");
    // While `expr` runs it could be the agent that reported the state, and a prompt for it is kept from the shell.
    server.await_text(fmt::format(R"({}\n.*[$#] ?\z)", 7 * number));
  }
}

TEST_CASE("server: a state that a hook left behind ends at the idle screen after an interrupt") {
  TestServer server;
  FakeAgent agent(server);
  agent.show(input_box, "event prompt_submit");
  const auto stays_working = [&](int milliseconds) {
    return server.code("surface.wait", {{"agent_state", "idle"}, {"timeout_ms", milliseconds}}) == "timeout";
  };
  CHECK(stays_working(1200));  // The idle screen alone is no evidence.
  server.call("surface.send_key", {{"key", "escape"}});
  CHECK(!stays_working(50'000));
  agent.show(input_box, "event idle_prompt");
  CHECK(!stays_working(1));

  // A state that came over the socket ends with the job that was in the foreground.
  server.call("agent.event", at_first_surface({{"event_type", "turn.started"}}));
  agent.order("exit");
  CHECK(!stays_working(50'000));
}

TEST_CASE("server: review comments that a program does not read never run in the shell after it") {
  const std::string shell = GENERATE("bash", "sh");
  INFO(shell);
  TestServer server({"--mode", "automation", "--shell", shell});
  const GitRepository repository(server);
  open_review_with_command(server, repository);
  // It takes the first line, and ends once more has been typed.
  server.type(R"(sh -c 'echo rea""dy; read -r line; mkfifo ~/go; echo "got $line."; read -r word <~/go')");
  server.await_text("ready");
  Peer sender = server.connect();
  sender.begin("review.send_comments");
  server.await_text("got Code review comments");
  server.await_text("touch ran");
  server.call("workspace.create", {{"initial_command", "echo >~/go"}});
  CHECK(shown(sender.response()["error"]["code"]) == "agent_not_ready");
  CHECK(server.call("review.comment.list")["comments"].items().size() == 1);
  server.call("surface.send_key", {{"key", "ctrl+c"}});
  server.await_text(R"((?s)\^C.*[$#] ?\z)");
  CHECK(!std::filesystem::exists(repository.path() + "/ran"));
}

TEST_CASE("server: an agent that does not read its prompt is sent no Return for the shell to find") {
  TestServer server;
  server.type(R"(sh -c 'stty raw; ttywire emit session_start; echo fro""zen; exec sleep 60')");
  server.await_text("frozen");
  CHECK_THAT(shown(server.error("agent.prompt", {{"text", "touch ran"}})["message"]),
             Catch::EndsWith("runs no program that reads its input; the text was typed, and Return was not pressed"));
}

TEST_CASE("server: review comments are kept at a dialog and only pasted at a shell's prompt") {
  const std::string shell = GENERATE("bash", "sh");
  INFO(shell);
  TestServer server({"--mode", "automation", "--shell", shell});
  const GitRepository repository(server);
  open_review_with_command(server, repository);
  FakeAgent agent(server);
  agent.show("codex/blocked-trust-60.txt");
  CHECK(server.code("review.send_comments") == "agent_awaiting_approval");
  CHECK(agent.input().empty());

  agent.order("exit");
  server.await_text(R"((?s)quit\n.*[$#] ?\z)");
  check_members(server.call("review.send_comments"), R"("sent_count":1, "submitted":false)");
  server.await_text("touch ran");
  server.call("surface.send_key", {{"key", "ctrl+u"}});
  server.run("true");
  CHECK(!std::filesystem::exists(repository.path() + "/ran"));
}

}  // namespace ttywire::test
