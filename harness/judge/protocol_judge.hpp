#pragma once

#include <memory>
#include <optional>
#include <string>

#include "hosts/adapter.hpp"
#include "judge/scenario.hpp"
#include "judge/signals.hpp"

namespace ttywire {

struct Comparison {
  Findings findings;
  /// Present if the step calls for such a message: the builder's bytes, given the choices that are the adapter's.
  std::optional<std::string> expected;
  bool corrupts_status = false;  ///< It changes the status, and should not have come.
};

/// What one protocol asks of an adapter, over one session. The rules that hold for every protocol are CaseJudge's.
/// This class itself asks nothing, and so is the judge of `--protocol none`.
class ProtocolJudge {
 public:
  virtual ~ProtocolJudge() = default;

  /// Begins a step. Returns the builder's bytes for the message that must arrive, if one must.
  virtual std::optional<std::string> expect(const StepCalls& /*step*/, const Terminal& /*terminal*/) {
    return std::nullopt;
  }
  /// Drops those of the delivery rules' findings that are no fault under this protocol.
  virtual void excuse(Findings& delivery, const Messages& /*messages*/) const { delivery.clear(); }
  /// Two messages with one name in one step are duplicates, and a finding shows the name's first line. Absent for a
  /// message that is not to be compared.
  [[nodiscard]] virtual std::optional<std::string> name_of(const Message& /*message*/) const { return std::nullopt; }
  /// For a message that has a name. `delivery` is what the delivery rules found at this step.
  [[nodiscard]] virtual Comparison compare(const Message& /*message*/, const Findings& /*delivery*/) const {
    return {};
  }
  /// Whether the message is one that the step calls for, however wrong its content.
  [[nodiscard]] virtual bool is_expected(const Message& /*message*/) const { return false; }
  /// What to say when the expected message is missing and these came in its place.
  [[nodiscard]] virtual std::string advice(const Signals& /*instead*/) const { return {}; }
  /// For what concerns a step's messages as a whole.
  [[nodiscard]] virtual Findings judge_step(const Messages& /*messages*/) const { return {}; }
  /// Empty before the first message, and for a protocol that has none.
  [[nodiscard]] virtual std::string status(const Terminal& /*terminal*/) const { return {}; }
  /// The terminal must show one of these after the step, if any are given.
  [[nodiscard]] virtual std::vector<std::string> right_statuses(const Step& /*step*/) const { return {}; }
};

/// The arguments must outlive the result. `terminal` is the one that must show what is sent, if the user named one.
[[nodiscard]] std::unique_ptr<ProtocolJudge> cli_agent_judge(const Scenario& scenario, const CaseContext& context);
[[nodiscard]] std::unique_ptr<ProtocolJudge> program_status_judge(const terminals::Known* terminal);
[[nodiscard]] std::unique_ptr<ProtocolJudge> notification_judge(const Profile& profile,
                                                                const terminals::Known* terminal);

/// To be added to a fix: the ready-made hook that notifies, where the host can run it.
[[nodiscard]] std::string ready_made_hook_advice(const Profile& profile);

}  // namespace ttywire
