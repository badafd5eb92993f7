#include <algorithm>
#include <utility>

#include "tracker/prompt_cycle.hpp"

// What each planned action does to the blocks. Only the planner decides which action is allowed.
namespace ttywire {

void PromptCycle::apply(lifecycle::Action action, const Evidence& evidence) {
  using lifecycle::Action;
  switch (action) {
    case Action::start_active_block: start(evidence); break;
    case Action::apply_preexec: execute(evidence); break;
    case Action::accept_command_finished: complete(evidence); break;
    case Action::reconcile_completion_then_apply_precmd:
      complete(evidence);
      apply_prompt(evidence);
      break;
    case Action::apply_precmd: apply_prompt(evidence); break;
    case Action::begin_epoch: begin_epoch(); break;
    case Action::terminate: finish_last_block(); break;
    case Action::ignore: break;
  }
}

void PromptCycle::start(const Evidence& evidence) {
  active_.is_placeholder = false;
  active_.started = true;
  active_.block.command = evidence.command;
  active_.block.kind = evidence.in_band ? BlockKind::in_band : BlockKind::command;
  if (!active_.block.session_id) active_.block.session_id = evidence.session;
}

void PromptCycle::execute(const Evidence& evidence) {
  const bool was_executing = active_.executing;  // Possible in the phase Unknown.
  if (was_executing && active_.block.command) return;
  start(evidence);
  active_.executing = true;
  active_.started_by_mark = evidence.is_mark;
  text_.begin_output(active_.block);
  if (!was_executing) listener_.on_command_started(active_.block);
}

void PromptCycle::complete(const Evidence& evidence) {
  // A shell that has run a command is up, even if Bootstrapped was lost or the shell that was starting has died.
  if (active_.executing && active_.block.kind == BlockKind::command) start_up_ = StartUp::ready;
  finish_block(evidence.exit_code);
  if (start_up_ == StartUp::injecting) start_up_ = StartUp::rc_files;
  if (start_up_ == StartUp::announced) start_up_ = StartUp::ready;
  open_block(evidence.next_id);
}

void PromptCycle::apply_prompt(const Evidence& evidence) {
  Block& block = active_.block;
  if (const shell::PromptMetadata* prompt = evidence.prompt) {
    // After an in-band command the shell leaves out the fields of the prompt, which has not changed.
    const bool is_abridged = prompt->is_after_in_band_command || (!prompt->pwd && !prompt->ps1);
    if (!is_abridged) last_full_prompt_ = *prompt;
    block.prompt = last_full_prompt_.value_or(*prompt);
    block.prompt->is_after_in_band_command = prompt->is_after_in_band_command;
    if (block.prompt->pwd) block.pwd = block.prompt->pwd;
    block.session_id = evidence.session;
  }
  active_.got_precmd = true;
  text_.begin_prompt(block, false);
  listener_.on_prompt(block);
  if (std::exchange(is_after_completed_pending_, false)) listener_.on_after_block_completed(finished().back());
}

void PromptCycle::begin_epoch() {
  // A block with no prompt and no start is still unused, so it can be the new shell's first.
  const bool is_unused = !active_.started && !active_.got_precmd && finished().empty();
  const bool is_starting_up = (start_up_ == StartUp::injecting || start_up_ == StartUp::rc_files) && !active_.executing;
  if (is_starting_up) return;
  start_up_ = StartUp::injecting;
  if (!is_unused) {
    finish_block(std::nullopt);
    open_block(std::nullopt);
  }
  active_.started = true;
  active_.block.kind = BlockKind::bootstrap;
}

void PromptCycle::finish_block(std::optional<std::int32_t> exit_code) {
  grid_.reset_modes();
  if (active_.is_placeholder) return;  // What it has seen on the screen is left for the next block.

  // The previous block's prompt never came.
  if (is_after_completed_pending_) listener_.on_after_block_completed(finished().back());
  text_.end(active_.block, !active_.started && exit_code == interrupted);
  active_.block.exit_code = exit_code;
  listener_.on_block_completed(finished_.push(std::move(active_.block)));
  is_after_completed_pending_ = true;
}

void PromptCycle::finish_last_block() {
  if (active_.is_placeholder) {  // It has no next block to leave its text to.
    Block seen = active_.block;
    text_.preview(seen);
    active_.is_placeholder = seen.background.empty() && seen.header.empty();
  }
  finish_block(std::nullopt);
  active_ = {.is_placeholder = true};
}

void PromptCycle::open_block(std::optional<std::string> id) {
  while (!id) {
    id = "manual-" + std::to_string(ids_made_++);
    if (finished_.contains(*id)) id.reset();  // A restored block has it.
  }
  const bool is_starting_up = start_up_ == StartUp::injecting || start_up_ == StartUp::rc_files;
  Block left = active_.is_placeholder ? std::move(active_.block) : Block();
  active_ = {.block = {.id = std::move(*id),
                       .kind = is_starting_up ? BlockKind::bootstrap : BlockKind::command,
                       .pwd = directory_,
                       .background = std::move(left.background),
                       .header = std::move(left.header),
                       .is_truncated = left.is_truncated},
             .started = is_starting_up};
  announced_command_.reset();
}

void PromptCycle::restore(std::span<const Block> blocks) {
  if (blocks.empty() || phase() == lifecycle::Phase::terminated) return;
  // The block in progress is kept if it has content that the restored blocks do not already hold.
  const bool is_among_restored = std::ranges::find(blocks, active_.block.id, &Block::id) != blocks.end();
  if (active_.executing && !is_among_restored) finish_block(std::nullopt);
  is_after_completed_pending_ = false;
  start_up_ = StartUp::ready;
  coordinator_.forget_phase();

  const Block& last = blocks.back();
  for (const Block& block : blocks) {
    if (block.prompt && (block.prompt->pwd || block.prompt->ps1)) last_full_prompt_ = block.prompt;
    if (block.finished || &block != &last) finished_.push(block);
  }
  if (last.finished) {
    open_block(std::nullopt);
    active_.is_placeholder = true;
  } else {
    // No id is made here, which would put a viewer's count ahead of the sharer's.
    announced_command_.reset();
    const bool is_running = last.command.has_value();
    active_ = {.block = last, .started = is_running, .executing = is_running, .got_precmd = last.prompt.has_value()};
  }
  text_.restart(active_.executing);
}

}  // namespace ttywire
