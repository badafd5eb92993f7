#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "hosts/adapter.hpp"
#include "judge/signals.hpp"
#include "suites/adapter/recorders.hpp"
#include "suites/common/sandbox.hpp"

namespace ttywire {

class AgentPool;

/// What every case of one adapter runs with. Whatever it points to must outlive it.
struct Setup {
  const Adapter* adapter = nullptr;
  const Profile* profile = nullptr;
  HookTimeouts* timeouts = nullptr;
  os::Environment environment;  ///< The user's additions.
  bool is_isolated = false;
  Protocol protocol = Protocol::cli_agent;
  const terminals::Known* terminal = &terminals::warp();  ///< Whose variables the hooks get.
  bool judges_terminal = false;                           ///< What they send must be shown by that terminal.
  const terminals::Known* other_terminal = nullptr;       ///< One under whose variables they send more.
  bool sends_nothing = false;                             ///< Under any terminal, even with a lent one.
  AgentPool* live = nullptr;                              ///< If set, the real agent plays the cases.

  // For experiments.
  bool lends_tty = false;
  bool wraps_hooks = false;
  bool has_only_installed_notifiers = false;
};

/// One run of a scenario, in a sandbox and on a pty of its own.
class CaseSession {
 public:
  /// Both arguments must outlive the session. The adapter must be loadable.
  CaseSession(const Setup& setup, const Scenario& scenario);

  /// The scratch folder's name is replaced in both results.
  std::pair<StepCalls, StepOutput> run(const Step& step);
  StepOutput close();

  [[nodiscard]] const CaseContext& context() const noexcept { return context_; }

 private:
  [[nodiscard]] Step with_real_file(Step step) const;
  StepOutput make_calls(const Step& step, const StepCalls& calls);
  void complete(StepOutput& output, const std::string& event);

  const Setup& setup_;
  std::optional<Profile> lent_profile_;
  Sandbox sandbox_;
  Recorders recorders_;
  HostPty pty_;
  CaseContext context_;
  HostModel model_;
  std::unique_ptr<AdapterSession> session_;
};

/// Adds the notifiers that the hooks of `event` have called. Returns whether a hook has run tmux.
[[nodiscard]] bool add_recorded_calls(const Setup& setup, const Recorders& recorders, const std::string& event,
                                      StepOutput& output);
/// Takes out the failures that ttywire has caused.
void excuse_failures(const Setup& setup, bool ran_tmux, StepOutput& output);

/// What the hooks did at one step of a run that is not judged.
struct Observation {
  Signals arrived;
  StepOutput output;
  bool is_optional = false;  ///< The real host may never do this.
};

/// Runs the steps that the host can take, until `is_enough` says so. There is a result for each step up to there.
[[nodiscard]] std::vector<Observation> observe(const Setup& setup, const Scenario& scenario,
                                               const std::function<bool(const Observation&)>& is_enough = {});

}  // namespace ttywire
