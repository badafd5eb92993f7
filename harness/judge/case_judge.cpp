#include "judge/case_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "judge/delivery.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

/// An adapter cannot be blamed for leaving out a session or an event's name that its host left out.
bool follows_from_damage(const Finding& finding) {
  return finding.severity != Severity::error &&
         (finding.rule == "payload/missing-field" || finding.rule == "payload/unknown-event");
}

/// Whether a fault of the hooks already says why they sent nothing. One that missed its terminal often fails too.
bool explains_loss(const StepOutput& output) { return has_error(output.findings) && !output.missed_terminal; }

}  // namespace

Messages CaseJudge::receive(const StepOutput& output) {
  for (const Sequence& piece : output.written)
    transcript_.feed_hook_output(piece, scenario_.path == TerminalPath::tmux);
  transcript_.terminal().flush();
  return transcript_.take();
}

void CaseJudge::judge(const Step& step, const StepCalls& calls, StepOutput output) {
  const std::string before = status();
  const std::optional<std::string> expected = protocol_.expect(calls, transcript_.terminal());
  const Messages messages = receive(output);
  Findings delivery = delivery_findings(messages, Writer::hook, scenario_.path);
  protocol_.excuse(delivery, messages);
  if (step.is_lenient) std::erase_if(delivery, follows_from_damage);
  const bool has_hooks = !output.hooks.empty();
  result_.steps.push_back(
      {step.label, std::move(output.hooks), written_sequences(messages, scenario_.path), "", status()});
  if (!is_skipped_) result_.skip_reason = output.not_judged;
  is_skipped_ |= !output.not_judged.empty();
  const json::Value& fix = step.fix.is(json::Type::object) ? step.fix[context_.profile->host_name()] : step.fix;
  step_fix_ = fix.string();
  add(output.findings);
  add(delivery);
  add(protocol_.judge_step(messages));
  if (scenario_.gate == Gate::shut || scenario_.gate == Gate::broken_build) return;

  if (!step.is_lenient) judge_messages(step, output, messages, delivery);
  if (scenario_.gate == Gate::either || scenario_.path == TerminalPath::none || !scenario_.without.empty()) return;
  // A hook that isolation has hindered may have lost a sequence too, which an experiment can still show.
  const bool may_show_loss = output.not_judged.empty() || has_rule(output.findings, "isolation/blocked");
  const bool is_reply_ignored = context_.protocol == Protocol::notify && output.is_attempted &&
                                !context_.profile->terminal.relay && signals_of(messages).count == 0;
  // A lenient step demands nothing, but a hook that fails on /dev/tty does so for the same cause as in any other step.
  const bool fails_on_tty = context_.protocol == Protocol::notify && output.missed_terminal &&
                            has_error(output.findings) && signals_of(messages).is_empty();
  if ((step.is_lenient ? fails_on_tty : expected || is_reply_ignored) && output.not_judged.empty()) {
    if (result_.steps.back().expected.empty()) result_.steps.back().expected = expected.value_or("");
    judge_loss(step, output, messages, delivery);
  } else if (context_.protocol == Protocol::notify && has_hooks && may_show_loss && !step.is_lenient &&
             !explains_loss(output) && !has_loss(delivery)) {
    silences_.push_back({result_.steps.size() - 1, std::nullopt, signals_of(messages)});
  }
  status_is_suspect_ |= !output.not_judged.empty();
  judge_status(step, before, output);
}

void CaseJudge::skip(const Step& step, const std::string& limit) {
  if (result_.steps.empty() && step.action == Action::ask) has_no_turn_ = true;
  result_.steps.push_back({.label = step.label, .status = status()});
  if (!is_skipped_) result_.skip_reason = limit;
}

void CaseJudge::finish(StepOutput output) {
  const Messages messages = receive(output);
  std::ranges::move(written_sequences(messages, scenario_.path), std::back_inserter(result_.steps.back().sequences));
  if (!output.not_judged.empty()) result_.skip_reason = output.not_judged;
  add(std::move(output.findings));
  Findings delivery = delivery_findings(messages, Writer::hook, scenario_.path);
  protocol_.excuse(delivery, messages);
  add(std::move(delivery));
}

void CaseJudge::judge_messages(const Step& step, const StepOutput& output, const Messages& messages,
                               const Findings& delivery) {
  std::map<std::string, unsigned> counts;
  for (const Message& message : messages) {
    const std::optional<std::string> name = protocol_.name_of(message);
    if (!name) continue;
    const unsigned count = ++counts[*name];
    if (count == step.at_once + 1) {
      Finding repeat{"delivery/duplicate", name->substr(0, name->find('\n')) + " arrived more than once",
                     output.repeat_cause};
      if (!output.repeat_fix.empty()) repeat.fix = output.repeat_fix;
      add({std::move(repeat)});
    }
    if (count > step.at_once) continue;

    Comparison comparison = protocol_.compare(message, delivery);
    if (comparison.expected) result_.steps.back().expected = std::move(*comparison.expected);
    status_is_suspect_ |= comparison.corrupts_status;
    add(std::move(comparison.findings));
  }
}

void CaseJudge::judge_loss(const Step& step, const StepOutput& output, const Messages& messages,
                           const Findings& delivery) {
  const auto arrived =
      std::ranges::count_if(messages, [&](const Message& each) { return protocol_.is_expected(each); });
  const bool counts_each = context_.protocol == Protocol::cli_agent;
  if (std::cmp_greater_equal(arrived, counts_each ? step.at_once : 1)) return;
  status_is_suspect_ = true;
  if (has_loss(delivery)) return;
  if (!context_.profile->terminal.unreachable.empty()) {
    result_.skip_reason = context_.profile->terminal.unreachable;
    is_skipped_ = true;
    return;
  }

  if (step.action == Action::ask && context_.profile->unknown.contains(Fact::dialog) && arrived == 0) {
    result_.skip_reason =
        fmt::format("{} does not tell its hooks whether a tool waits for approval", context_.profile->product);
    is_skipped_ = true;
    return;
  }

  Finding loss{.rule = "delivery/none",
               .message = "nothing reached the terminal",
               .fix = route_advice(*context_.profile),
               .is_consequence = explains_loss(output)};
  if (arrived > 0) {
    loss.message = "some of the events that were sent at once never arrived";
    loss.detail = fmt::format("{} of {} arrived", arrived, step.at_once);
    loss.fix = "send an event for every call, and do not let one call's state or lock hold back another";
  } else if (const Signals instead = signals_of(messages); !instead.is_empty() && output.loss_cause.empty()) {
    const bool is_event = counts_each && instead.features.contains(terminals::Feature::cli_agent);
    loss.message =
        fmt::format("{} arrived in place of the expected message", is_event ? "another event" : instead.text());
    loss.fix = protocol_.advice(instead);
  } else if (!loss.is_consequence && !output.loss_cause.empty()) {
    loss.message += ": " + output.loss_cause;
    if (!output.loss_fix.empty()) loss.fix = output.loss_fix;
  } else if (!loss.is_consequence) {
    loss.message +=
        output.left_input_unread ? ": the hook exited without reading its input" : ": the hook ran and sent nothing";
    loss.fix = fmt::format(
        "to find out why, run the hook yourself on the input below; --verbose shows all of that input, and ttywire "
        "hosts {} lists the variables",
        context_.profile->host_name());
    silences_.push_back({result_.steps.size() - 1, result_.findings.size()});
  }
  add({std::move(loss)});
}

void CaseJudge::judge_status(const Step& step, const std::string& before, const StepOutput& output) {
  const std::vector<std::string> right = protocol_.right_statuses(step);
  if (step.action == Action::prompt) has_no_turn_ = false;
  if (right.empty() || is_skipped_ || has_no_turn_) return;
  const std::string shown = status();
  if (std::ranges::count(right, shown.empty() ? "idle" : shown) > 0) {
    status_is_suspect_ = false;
    return;
  }
  const bool is_stuck = shown == before;
  Finding finding{.rule = is_stuck ? RuleId("state/stuck") : RuleId("state/wrong"),
                  .message = fmt::format("the terminal {}shows {}, not {}", is_stuck ? "still " : "",
                                         shown.empty() ? "nothing" : shown, join(right, " or ")),
                  .is_consequence = std::exchange(status_is_suspect_, true)};
  if (is_stuck && !output.loss_cause.empty()) {
    finding.message += ": " + output.loss_cause;
    if (step_fix_.empty()) step_fix_ = output.loss_fix;
  }
  add({std::move(finding)});
}

void CaseJudge::add(Findings findings) {
  for (Finding& finding : findings) {
    finding.step = result_.steps.size() - 1;
    const bool is_about_meaning = finding.rule == "payload/wrong-value" || finding.rule == "delivery/unexpected" ||
                                  finding.rule == "delivery/duplicate" || finding.rule->id.starts_with("state/");
    if (is_about_meaning && !step_fix_.empty()) finding.fix = step_fix_;
    const auto is_same = [&](const Finding& other) {
      return other.step == finding.step && other.message == finding.message && other.hook == finding.hook;
    };
    if (std::ranges::none_of(result_.findings, is_same)) result_.findings.push_back(std::move(finding));
  }
}

}  // namespace ttywire
