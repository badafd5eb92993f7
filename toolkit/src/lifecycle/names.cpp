#include "ttywire/lifecycle/planner.hpp"

namespace ttywire::lifecycle {

std::string_view name(Phase phase) noexcept {
  switch (phase) {
    case Phase::awaiting_precmd: return "AwaitingPrecmd";
    case Phase::at_prompt: return "AtPrompt";
    case Phase::submitted: return "Submitted";
    case Phase::executing: return "Executing";
    case Phase::unknown: return "Unknown";
    case Phase::terminated: break;
  }
  return "Terminated";
}

std::string_view name(InputKind kind) noexcept {
  switch (kind) {
    case InputKind::start_command: return "StartCommand";
    case InputKind::preexec: return "Preexec";
    case InputKind::command_finished: return "CommandFinished";
    case InputKind::precmd_with_completion: return "PrecmdWithCompletionMetadata";
    case InputKind::prompt_only_precmd: return "PromptOnlyPrecmd";
    case InputKind::init_shell: return "InitShell";
    case InputKind::exit: break;
  }
  return "Exit";
}

std::string_view name(Action action) noexcept {
  switch (action) {
    case Action::start_active_block: return "StartActiveBlock";
    case Action::apply_preexec: return "ApplyPreexec";
    case Action::accept_command_finished: return "AcceptCommandFinished";
    case Action::reconcile_completion_then_apply_precmd: return "ReconcileCompletionThenApplyPrecmd";
    case Action::apply_precmd: return "ApplyPrecmd";
    case Action::begin_epoch: return "BeginEpoch";
    case Action::terminate: return "Terminate";
    case Action::ignore: break;
  }
  return "Ignore";
}

std::string_view name(IgnoreReason reason) noexcept {
  switch (reason) {
    case IgnoreReason::none: return "none";
    case IgnoreReason::start_coalesced: return "start_coalesced";
    case IgnoreReason::start_while_executing: return "start_while_executing";
    case IgnoreReason::preexec_repeat: return "preexec_repeat";
    case IgnoreReason::preexec_repeat_differs: return "preexec_repeat_differs";
    case IgnoreReason::duplicate_id: return "duplicate_id";
    case IgnoreReason::colliding_id: return "colliding_id";
    case IgnoreReason::prompt_repeat: return "prompt_repeat";
    case IgnoreReason::prompt_only_unproven: return "prompt_only_unproven";
    case IgnoreReason::recovery_off: return "recovery_off";
    case IgnoreReason::after_termination: break;
  }
  return "after_termination";
}

std::string_view name(StartOutcome outcome) noexcept {
  switch (outcome) {
    case StartOutcome::accepted: return "Accepted";
    case StartOutcome::coalesced: return "Coalesced";
    case StartOutcome::rejected_executing: return "RejectedExecuting";
    case StartOutcome::ignored_terminated: break;
  }
  return "IgnoredTerminated";
}

}  // namespace ttywire::lifecycle
