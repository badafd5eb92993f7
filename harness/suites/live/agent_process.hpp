#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "hosts/host.hpp"
#include "hosts/host_pty.hpp"
#include "suites/live/agent_screen.hpp"

namespace ttywire {

/// A real agent that is installed on this machine.
struct AgentProgram {
  std::string path;              ///< Absolute, without links.
  std::vector<os::Path> needed;  ///< What it must be able to read.
  bool is_isolated = true;
  std::chrono::milliseconds timeout{};  ///< How long it gets for each step before it counts as hung.
};

/// `name` is looked up in the PATH. Throws std::runtime_error if it is not there.
[[nodiscard]] AgentProgram find_agent(const Profile& profile, const std::string& name, bool is_isolated,
                                      std::chrono::milliseconds timeout);

/// The version that the agent prints. Throws std::runtime_error.
[[nodiscard]] std::string agent_version(const Profile& profile, const AgentProgram& program);

/// An agent's processes, its two terminals and its mock model. Every process is gone once this is.
class AgentProcess {
 public:
  /// `program` must outlive it. `needed` adds to what can be read under isolation.
  AgentProcess(const Profile& profile, const AgentProgram& program, const os::Path& scratch,
               std::vector<os::Path> needed);

  [[nodiscard]] const std::string& model_url() const noexcept { return model_url_; }
  [[nodiscard]] AgentScreen& screen() noexcept { return screen_; }
  [[nodiscard]] HostPty& controlling_terminal() noexcept { return pty_; }

  /// Starts the program with the words of `command` as its arguments.
  void start(os::Command command);
  /// The same, and waits for it to succeed.
  void run(const os::Command& command);
  [[nodiscard]] std::optional<int> exit_code() const noexcept { return exit_code_; }

  /// Whether the agent waits for the model. Answering has no effect unless it does.
  [[nodiscard]] bool asks_model() const noexcept { return asks_model_; }
  void answer(const json::Value& order);

  /// Serves the agent and `others` until the condition holds or the time is up. The condition is tried after anything
  /// has happened.
  void wait(const std::function<bool()>& until, os::Deadline deadline, std::vector<os::Channel*> others = {});

  /// With TTYWIRE_DEBUG=1, prints the screen to stderr.
  void trace(const std::string& step) const;
  /// Throws std::runtime_error with the last screen. `what` completes a sentence that begins with the agent's name.
  [[noreturn]] void give_up(const std::string& what);

 private:
  void read_supervisor();

  std::string product_;
  os::Clock::time_point began_ = os::Clock::now();
  const AgentProgram& program_;
  AgentScreen screen_;
  HostPty pty_;
  std::string model_url_;
  std::optional<int> exit_code_;
  bool asks_model_ = false;
};

}  // namespace ttywire
