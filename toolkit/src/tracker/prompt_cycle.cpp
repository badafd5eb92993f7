#include "tracker/prompt_cycle.hpp"

#include <utility>

// Turns each hook and call into an input for the planner. prompt_cycle_marks.cpp does the same for marks, and
// prompt_cycle_actions.cpp carries out the plans.
namespace ttywire {

using lifecycle::InputKind;

PromptCycle::PromptCycle(Tracker::Grid& grid, TerminalListener& listener, bool recovery)
    : grid_(grid), listener_(listener), coordinator_(recovery), text_(grid) {
  open_block(std::nullopt);
}

lifecycle::Snapshot PromptCycle::snapshot() const {
  using lifecycle::BlockState;
  const BlockState live = active_.executing ? BlockState::executing : BlockState::pending;
  return {.state = active_.is_placeholder ? BlockState::finished : live,
          .started = active_.started,
          .got_precmd = active_.got_precmd,
          .in_band = active_.block.kind == BlockKind::in_band,
          .bootstrap_done = start_up_ == StartUp::ready,
          .alternate_screen = grid_.state().alternate_screen};
}

lifecycle::Transition PromptCycle::take(const Evidence& evidence) {
  lifecycle::Identities identities{.active_block = lifecycle::fingerprint(active_.block.id),
                                   .active_session = active_.block.session_id,
                                   .hook_session = evidence.session};
  if (evidence.next_id) identities.supplied_block = lifecycle::fingerprint(*evidence.next_id);

  const auto [transition, record] = coordinator_.plan(evidence.input, snapshot(), identities, now_);
  apply(transition.action, evidence);
  coordinator_.commit(transition);
  if (record) {
    listener_.on_recovery(*record, evidence.where);
    const auto diagnostic = evidence.is_mark ? std::nullopt : lifecycle::diagnose(*record);
    if (diagnostic) listener_.on_diagnostic(*diagnostic, evidence.where);
  }
  return transition;
}

void PromptCycle::on_hook(const shell::Hook& hook, ByteRange where) {
  const auto evidence = [&](InputKind kind, const shell::PromptMetadata* prompt = nullptr) {
    return Evidence{.input = {kind}, .prompt = prompt, .session = hook.session_id, .where = where};
  };
  if (const auto* notice = std::get_if<shell::Notice>(&hook.value)) {
    if (notice->name == "Bootstrapped") start_up_ = StartUp::announced;
    if (notice->name == "Clear") grid_.clear();
    return;
  }
  if (const auto* preexec = std::get_if<shell::Preexec>(&hook.value)) {
    Evidence start = evidence(InputKind::preexec);
    start.command = preexec->command;
    take_preexec(std::move(start));
  } else if (const auto* finished = std::get_if<shell::CommandFinished>(&hook.value)) {
    take_completion(evidence(InputKind::command_finished), finished->completion);
  } else if (const auto* precmd = std::get_if<shell::Precmd>(&hook.value)) {
    take_completion(evidence(InputKind::precmd_with_completion, &precmd->prompt), precmd->completion);
  } else if (const auto* prompt_only = std::get_if<shell::PromptOnlyPrecmd>(&hook.value)) {
    take(evidence(InputKind::prompt_only_precmd, &prompt_only->prompt));
  } else {
    is_inside_marks_ |= !has_hooks_ && active_.started_by_mark;
    take(evidence(InputKind::init_shell));
  }
  has_hooks_ = true;
}

void PromptCycle::take_preexec(Evidence evidence) {
  using lifecycle::PreexecObservation;
  evidence.in_band = evidence.command && shell::is_in_band_command(*evidence.command);
  if (active_.executing && active_.started_by_mark && !evidence.is_mark) {
    // A hook repeats the start that a mark reported, and has a more exact command, if it has one.
    active_.started_by_mark = false;
    if (evidence.command == "" && active_.block.command) evidence.command = active_.block.command;
    start(evidence);
    return;
  }
  if (active_.executing) {
    evidence.input.preexec = evidence.command == active_.block.command ? PreexecObservation::repeat_same
                                                                       : PreexecObservation::repeat_differs;
  }
  take(evidence);
}

void PromptCycle::take_completion(Evidence evidence, const shell::CompletionMetadata& completion) {
  using lifecycle::Disposition;
  evidence.exit_code = completion.exit_code;
  evidence.next_id = completion.next_block_id;
  if (completion.next_block_id == active_.block.id) {
    evidence.input.disposition = Disposition::active_duplicate;
    const auto stored = finished().empty() ? std::nullopt : finished().back().exit_code;
    evidence.input.exit_code_differs = stored && stored != completion.exit_code;
  } else if (finished_.contains(completion.next_block_id)) {
    evidence.input.disposition = Disposition::existing_collision;
  } else if (!has_hooks_ && !active_.started && !finished().empty() && phase() != lifecycle::Phase::unknown) {
    active_.is_placeholder = true;  // The first hook, for a command that a mark has just completed.
  } else {
    revise_late_start(completion.exit_code);
  }
  take(evidence);
}

lifecycle::StartOutcome PromptCycle::start_command(std::string_view command, lifecycle::StartKind kind) {
  const lifecycle::StartOutcome outcome =
      lifecycle::start_outcome(take({.input = {InputKind::start_command},
                                     .command = std::string(command),
                                     .in_band = kind == lifecycle::StartKind::in_band}));
  if (outcome == lifecycle::StartOutcome::accepted && kind == lifecycle::StartKind::bootstrap) {
    active_.block.kind = BlockKind::bootstrap;
  }
  return outcome;
}

void PromptCycle::terminate() {
  if (phase() != lifecycle::Phase::terminated) take({.input = {InputKind::exit}});
}

void PromptCycle::set_directory(std::string path) {
  directory_ = path.empty() ? std::nullopt : std::optional(std::move(path));
  if (!active_.started && !(active_.block.prompt && active_.block.prompt->pwd)) active_.block.pwd = directory_;
}

std::optional<Block> PromptCycle::active() const {
  if (active_.is_placeholder) return std::nullopt;
  Block block = active_.block;
  text_.preview(block);
  return block;
}

}  // namespace ttywire
