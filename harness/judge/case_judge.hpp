#pragma once

#include "judge/protocol_judge.hpp"

namespace ttywire {

/// A step at which hooks ran and may have meant to send more than arrived, though nothing that was seen says so.
struct Silence {
  std::size_t step = 0;
  std::optional<std::size_t> finding;  ///< Its index in the case's findings, if a message had to arrive.
  Signals arrived;
};

/// Judges one case of an adapter, a step at a time, into a CaseResult.
class CaseJudge {
 public:
  /// All four must outlive the judge.
  CaseJudge(const Scenario& scenario, const CaseContext& context, ProtocolJudge& protocol, CaseResult& result)
      : scenario_(scenario), context_(context), protocol_(protocol), result_(result) {}

  void judge(const Step& step, const StepCalls& calls, StepOutput output);
  /// Records a step on which the host gives no adapter a chance to act.
  void skip(const Step& step, const std::string& limit);
  /// Adds what only showed when the session ended.
  void finish(StepOutput output);

  [[nodiscard]] const std::vector<Silence>& silences() const noexcept { return silences_; }

 private:
  Messages receive(const StepOutput& output);
  void judge_messages(const Step& step, const StepOutput& output, const Messages& messages, const Findings& delivery);
  void judge_loss(const Step& step, const StepOutput& output, const Messages& messages, const Findings& delivery);
  void judge_status(const Step& step, const std::string& before, const StepOutput& output);
  void add(Findings findings);
  [[nodiscard]] std::string status() const { return protocol_.status(transcript_.terminal()); }

  const Scenario& scenario_;
  const CaseContext& context_;
  ProtocolJudge& protocol_;
  CaseResult& result_;
  Transcript transcript_;
  std::vector<Silence> silences_;
  std::string step_fix_;
  /// An earlier fault may have left the status wrong. Until it is right again, a wrong status is only a consequence.
  bool status_is_suspect_ = false;
  bool has_no_turn_ = false;  ///< The case began with a request that no hook saw, so the terminal knows of no turn.
  bool is_skipped_ = false;   ///< A message was lost, or may have been, through no fault of the adapter's.
};

}  // namespace ttywire
