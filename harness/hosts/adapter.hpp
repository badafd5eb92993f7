#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "hosts/host_model.hpp"
#include "hosts/host_pty.hpp"
#include "hosts/loading/hook_set.hpp"
#include "report/result.hpp"
#include "system/os/files.hpp"

namespace ttywire {

/// How long to wait for hooks, shared by all the cases of a run. A hook that has only ever hung, or that always leaves
/// a child behind, gets a tenth of the time from then on, so that the run still ends soon.
class HookTimeouts {
 public:
  explicit HookTimeouts(std::chrono::milliseconds timeout) : timeout_(timeout) {}

  [[nodiscard]] std::chrono::milliseconds full_timeout() const noexcept { return timeout_; }
  [[nodiscard]] std::chrono::milliseconds timeout(const std::string& hook) const;
  /// For what the hook leaves running.
  [[nodiscard]] std::chrono::milliseconds grace(const std::string& hook) const;
  void record(const std::string& hook, bool hung, bool lingered);

 private:
  std::chrono::milliseconds timeout_;
  mutable std::mutex mutex_;
  std::set<std::string> hung_, returned_, lingered_;
};

/// What hooks are meant to send.
enum class Protocol : std::uint8_t { cli_agent, status, notify, none };

/// The circumstances of one case.
struct CaseContext {
  const Profile* profile = nullptr;
  Folders folders;
  os::Environment environment;  ///< The host's own.
  bool has_terminal = true;     ///< False for a host that runs headless.
  Protocol protocol = Protocol::cli_agent;
  bool is_settings = false;  ///< The hooks are someone's own, and many have another purpose than to notify.
  bool repaints = false;
  bool wraps_hooks = false;      ///< A further process stands between the host and each hook, as under --live.
  bool checks_versions = false;  ///< Say what newer hosts and receivers ask of a plugin.
  HostPty* pty = nullptr;
  HookTimeouts* timeouts = nullptr;

  [[nodiscard]] std::string_view variable(std::string_view name) const {
    const auto found = environment.find(name);
    return found == environment.end() ? std::string_view() : found->second;
  }
};

/// The result of one step's calls.
struct StepOutput {
  std::vector<HookRecord> hooks;
  std::vector<Sequence> written;  ///< In order. Those by stdout and stderr did not reach the terminal.
  Findings findings;              ///< Breaches of the host's contract.
  std::string loss_cause;         ///< Why nothing can have arrived, if that was seen. Never a guess.
  std::string loss_fix;
  std::string repeat_cause;  ///< Why an event may have been sent twice, if that was seen.
  std::string repeat_fix;
  bool is_attempted = false;       ///< A reply held a terminalSequence, whatever became of it.
  bool missed_terminal = false;    ///< A hook said that /dev/tty does not open.
  bool left_input_unread = false;  ///< A hook read none of its input.
  bool blocks_agent = false;       ///< A hook's reply or exit status tells the host not to go on.
  bool used_network = false;       ///< Known only under isolation.
  std::string not_judged;          ///< Why the step cannot show what the hooks would really do, if that is so.
  bool is_aborted = false;         ///< The session cannot go on.
};

/// An adapter that a host has loaded for one session.
class AdapterSession {
 public:
  virtual ~AdapterSession() = default;
  virtual StepOutput run_step(const Step& step, const StepCalls& calls) = 0;
  /// Ends the session. Returns whatever could only be seen then.
  virtual StepOutput close() { return {}; }

  // For a session in which the real host runs the hooks.

  /// Those that the profile would run. If there are none, `output` says why.
  virtual std::vector<const Hook*> hooks_for(const Call& /*call*/, StepOutput& /*output*/) const { return {}; }
  /// Adds the variables of the user's settings, and redirects paths in the user's folder to their copies.
  virtual void apply_settings(os::Command& /*command*/) const {}
};

/// An adapter as its host loads it. Cases share it across threads.
class Adapter {
 public:
  virtual ~Adapter() = default;

  /// Both arguments must outlive the result.
  [[nodiscard]] virtual std::unique_ptr<AdapterSession> start_session(const CaseContext& context,
                                                                      const HostModel& model) const = 0;
  /// Those that only showed when the cases ran. Call it after them.
  [[nodiscard]] virtual std::vector<ConfiguredHook> hooks_found(const Profile& /*profile*/) const { return {}; }
  /// Null for a module.
  [[nodiscard]] virtual const HookSet* hook_set() const { return nullptr; }

  os::Path root;      ///< Absolute.
  Findings findings;  ///< About its manifest.
  bool is_loadable = true;
  bool is_settings = false;
  bool misses_home = false;  ///< It looks for files in the user's home, and the scratch home has no copies of them.
  std::string manifest;      ///< As `Report::manifest`.
  std::vector<ConfiguredHook> hooks;  ///< A HookRecord names the same event, file and line.
  std::vector<std::string> remarks;
  os::Path module_path;                ///< For a module: the file or folder that a user installs, below `root`.
  std::vector<os::Path> needed_paths;  ///< Besides `root`, what its hooks must be able to read under isolation.
};

/// One set of hooks that a host loads together: a plugin, or the settings of a home or a project.
struct Subject {
  std::string name;  ///< Tells it from the others that one path holds. Letters, digits, dots, hyphens and underscores.
  os::Path path;
  std::string host;
  bool is_settings = false;
};

struct Subjects {
  std::vector<Subject> list;
  Findings findings;  ///< About a marketplace's own file.
  std::vector<std::string> remarks;
};

/// What there is to check at `path`, for the host of `named` if that is given. Throws InputError, which says where to
/// look if a plugin lies nearby.
[[nodiscard]] Subjects find_subjects(const os::Path& path, const Profile* named);

[[nodiscard]] std::unique_ptr<Adapter> load_subject(const Profile& profile, const Subject& subject);
/// An adapter that is one command, run for every event.
[[nodiscard]] std::unique_ptr<Adapter> load_command(const Profile& profile, std::vector<std::string> argv);

/// For a host that gives its hooks no terminal.
[[nodiscard]] std::string no_terminal_cause(const Profile& profile);
/// How a hook gets a sequence to the terminal under this host.
[[nodiscard]] std::string route_advice(const Profile& profile);

/// Reports a flooded terminal and leftover processes, which concern every kind of adapter.
void judge_pty(const HostPty& pty, const std::vector<std::string>& leftovers, StepOutput& output);

}  // namespace ttywire
