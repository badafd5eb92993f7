#pragma once

#include <deque>

#include "suites/adapter/case_session.hpp"
#include "suites/live/agent_driver.hpp"

namespace ttywire {

/// A case that a real agent has played. It hands out its steps as a CaseSession does.
struct PlayedCase {
  CaseContext played_in;
  std::deque<std::pair<StepCalls, StepOutput>> steps;
  std::string unstaged;  ///< Why a step could not be staged, if one could not.
  bool had_new_agent = true;

  [[nodiscard]] const CaseContext& context() const noexcept { return played_in; }
  std::pair<StepCalls, StepOutput> run(const Step& step);
  static StepOutput close() { return {}; }
};

/// One real agent with the adapter installed. It can play one case after another, if their surroundings are the same.
class LiveSession {
 public:
  /// `setup` is copied. The others, and what `setup` points to, must outlive the session.
  LiveSession(const Setup& setup, const AgentProgram& program, const Scenario& scenario, HookTimeouts& silences);

  [[nodiscard]] bool can_play(const Scenario& scenario) const;
  [[nodiscard]] bool is_used_up() const;
  [[nodiscard]] PlayedCase play(const Scenario& scenario);

 private:
  /// Events, each with the wrapper's ID of a hook.
  using ExpectedCalls = std::vector<std::pair<std::string, std::size_t>>;

  /// A step that the agent has taken.
  struct Taken {
    Step step;
    StepCalls marked;
    StepCalls calls;
    Seen seen;
    StepOutput output;  ///< What is known besides `seen`.
    bool is_judged = false;
    bool ran_tmux = false;
  };

  [[nodiscard]] std::optional<Step> step_towards(const Step& wanted) const;
  [[nodiscard]] bool lacks_dialog_for(const Step& step) const;
  bool take(Step step, bool is_judged);
  [[nodiscard]] std::size_t copies_in_transcript(std::string_view prompt) const;
  void await_transcript(std::string_view prompt, std::size_t earlier_copies);
  [[nodiscard]] ExpectedCalls expected_of(const std::vector<Call>& calls, StepOutput& output) const;
  void settle(Taken& taken, const std::vector<Call>& calls);
  void settle_module(const Taken& taken);
  void split_off_start(Taken& prompt);
  StepOutput output_of(Taken& taken);
  void await_late_output();
  void hand_over(PlayedCase& played);

  Setup setup_;
  const Profile& profile_;
  Scenario surroundings_;
  HookTimeouts& silences_;
  Sandbox sandbox_;
  Recorders recorders_;
  std::string socket_;
  AgentProcess agent_;
  CaseContext context_;
  HostModel model_;
  std::unique_ptr<AdapterSession> hooks_;  ///< Null for a module.
  Installation installation_;
  HookObserver observer_;
  AgentDriver driver_;
  std::deque<Taken> taken_;
  StepFacts known_;  ///< The real session, transcript and prompt.
  std::string last_prompt_ = "Fix the failing test";
  std::size_t step_count_ = 0;
  bool start_is_pending_ = false;
  bool is_unfit_for_reuse_ = false;
};

}  // namespace ttywire
