#pragma once

#include <string>

#include "suites/live/hook_observer.hpp"

namespace ttywire {

/// Where a real agent stands between two steps.
enum class AgentState : std::uint8_t { idle, awaits_model, dialog, question, runs_tool, gone };

/// Makes a real agent take one step, as the user at its keys and as its model. Where the agent does not follow, and no
/// fault of a hook says why, it throws std::runtime_error with the last screen.
class AgentDriver {
 public:
  /// The arguments must outlive it. `bin` is the first folder on the agent's PATH.
  AgentDriver(const LiveRules& rules, const AgentProgram& program, AgentProcess& agent, HookObserver& observer,
              const Folders& folders, os::Path bin, std::string socket)
      : rules_(rules),
        program_(program),
        agent_(agent),
        observer_(observer),
        folders_(folders),
        bin_(std::move(bin)),
        socket_(std::move(socket)) {}

  [[nodiscard]] AgentState state() const noexcept { return state_; }
  /// The shell command that waits in a dialog, or runs. Empty for another tool.
  [[nodiscard]] const std::string& command() const noexcept { return command_; }
  [[nodiscard]] bool has_dialogs() const noexcept { return !rules_.screens.dialog.empty(); }

  /// The agent must be in a state from which the step can be taken. Returns false if it went another way, because of a
  /// hook or because it decided about a tool without asking.
  bool take(const Step& step);
  /// Lets the agent talk to the model outside a turn, so that it is not left waiting.
  bool wait(const std::function<bool()>& until, std::chrono::milliseconds limit);

 private:
  [[nodiscard]] bool shows(const std::string& pattern) const { return screen_shows(agent_.screen().text(), pattern); }
  [[nodiscard]] bool is_ready() const;
  [[nodiscard]] bool is_disturbed() const;
  bool await(const std::string& what, const std::function<bool()>& until, const std::function<void()>& nudge = {});
  bool await_ready();
  bool await_model();
  void press(const std::vector<std::string>& keys);
  bool close_dialog(const std::string& pattern, const std::vector<std::string>& keys);
  bool start();
  bool submit(const std::string& text, const std::function<bool()>& is_taken);
  bool call_tool(const Step& step);
  void replace_command(const std::string& command) const;
  bool end_turn(const json::Value& answer);

  const LiveRules& rules_;
  const AgentProgram& program_;
  AgentProcess& agent_;
  HookObserver& observer_;
  const Folders& folders_;
  os::Path bin_;
  std::string socket_;
  AgentState state_ = AgentState::idle;
  std::string command_;
  json::Value answer_outside_turn_ = json::Value::object({{"text", "Very well."}});
  bool may_hold_text_ = false;  ///< Some agents put an interrupted prompt back into their input box.
};

}  // namespace ttywire
