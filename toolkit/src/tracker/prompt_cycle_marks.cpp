#include <utility>

#include "tracker/prompt_cycle.hpp"
#include "tracker/shell_drawing.hpp"

// Turns prompt marks into inputs for the planner. Scripts send marks for lines that never ran, and omit them for some
// that did, so the screen is evidence too.
namespace ttywire {
namespace {

using lifecycle::InputKind;

constexpr std::string_view interrupt_echo = "^C";

/// Scripts that rely on bash's DEBUG trap miss the start of such a command.
bool is_subshell(std::string_view line) { return line.starts_with('(') && line.ends_with(')'); }

/// VS Code's scripts may send only a line's first command: in bash if history ignores duplicates, and in fish if the
/// input has several lines.
bool is_first_command_of(std::string_view part, std::string_view input) {
  const std::size_t next = input.find_first_not_of(' ', part.size());
  return input.starts_with(part) && next != std::string_view::npos && input.find_first_of("\n;|&", next) == next;
}

}  // namespace

void PromptCycle::on_mark(const shell::Mark& mark, ByteRange where) {
  using shell::MarkKind;
  if (phase() == lifecycle::Phase::terminated) return;
  Evidence evidence{.exit_code = mark.exit_code, .is_mark = true, .where = where};
  switch (mark.kind) {
    case MarkKind::prompt_start: take_prompt_start(std::move(evidence)); break;
    case MarkKind::side_prompt_start: text_.begin_side_prompt(active_.block); break;
    case MarkKind::input_start:
      if (!has_hooks_ && active_.start == MarkedStart::in_prompt) retract_start(evidence);
      text_.begin_input(active_.block);
      break;
    case MarkKind::command_line:
      if (!active_.executing) announced_command_ = mark.text;
      if (active_.started_by_mark && active_.start != MarkedStart::with_command) {
        active_.block.command = mark.text;
        active_.start = MarkedStart::with_command;
      }
      break;
    case MarkKind::output_start:
      evidence.command = mark.text ? mark.text : announced_command_;
      take_output_start(std::move(evidence));
      break;
    case MarkKind::command_end: take_command_end(std::move(evidence)); break;
    case MarkKind::directory: set_directory(mark.text.value_or("")); break;
  }
}

void PromptCycle::take_prompt_start(Evidence evidence) {
  if (!has_hooks_ && (active_.started || !active_.got_precmd)) {
    // A prompt ends a running command whose end mark was lost, with no status. It may also be another shell's.
    if (active_.started) script_ = {};
    evidence.input = {InputKind::precmd_with_completion,
                      active_.started ? lifecycle::Disposition::novel : lifecycle::Disposition::active_duplicate};
    active_.is_placeholder = false;
    take(evidence);
  }
  text_.begin_prompt(active_.block, true);
}

void PromptCycle::take_output_start(Evidence evidence) {
  if (active_.executing) return;       // The other family of marks, a hook, or a nested shell.
  if (evidence.command == "") return;  // An empty line.
  if (!evidence.command) evidence.command = active_.block.command;
  const auto typed = text_.typed();
  MarkedStart start = MarkedStart::with_command;
  if (evidence.command) {
    if (typed && evidence.command == announced_command_ && is_first_command_of(*announced_command_, typed->whole())) {
      evidence.command = typed->whole();
    }
  } else if (typed) {
    if (shell_drawing::is_about_to_prompt(grid_)) return;
    start = MarkedStart::after_input;
    if (std::string text = typed->whole(); !text.empty()) evidence.command = std::move(text);
  } else if (text_.is_in_prompt()) {
    if (script_.marks_output_in_prompt) return;
    start = MarkedStart::in_prompt;
  } else {
    start = MarkedStart::without_prompt;
  }
  script_.marks_output = true;
  evidence.input = {InputKind::preexec};
  take_preexec(std::move(evidence));
  if (active_.started_by_mark) active_.start = start;
}

// The end of a prompt has shown that the output mark inside it started nothing. The listener has been told of a start,
// so the block ends, empty, and the next one takes over the prompt.
void PromptCycle::retract_start(Evidence evidence) {
  script_.marks_output_in_prompt = true;
  std::string prompt = std::exchange(active_.block.header, {}) + text_.take();
  evidence.input = {InputKind::command_finished};
  take(evidence);
  take_prompt_start(evidence);
  active_.block.header = std::move(prompt);
}

void PromptCycle::take_command_end(Evidence evidence) {
  // The outer shell may be back. If this is the inner one's mark after all, its hook follows and counts as a first one.
  if (is_inside_marks_ && active_.executing && evidence.exit_code) has_hooks_ = false;
  if (has_hooks_) return;
  if (!active_.started) {
    evidence.command = unmarked_command(evidence.exit_code);
    announced_command_.reset();
    if (!evidence.command) return;
    evidence.input = {InputKind::start_command};
    take(evidence);
  } else if (revise_late_start(evidence.exit_code)) {
    evidence.exit_code.reset();
  }
  evidence.input = {InputKind::command_finished};
  take(evidence);
}

// Some scripts never mark the start of output. Others mark an end with each prompt that is drawn, whether or not
// anything ran.
std::optional<std::string> PromptCycle::unmarked_command(std::optional<std::int32_t> exit_code) const {
  if (announced_command_ && !announced_command_->empty()) return exit_code ? announced_command_ : std::nullopt;
  const auto typed = text_.typed();
  if (!typed || typed->lines.empty()) return std::nullopt;
  const auto& [lines, rest] = *typed;
  // Had a command been interrupted, the Enter that started it would have begun a further line.
  const bool is_abandoned = rest.empty() && (exit_code == interrupted || lines.ends_with(interrupt_echo));
  if (is_abandoned) return std::nullopt;
  if (is_subshell(lines) && (exit_code || !rest.empty())) return lines;
  if (!exit_code || announced_command_) return std::nullopt;
  if (!script_.marks_output) return lines;
  // This script marks output, so the line ran only if there is output and a new status, as after a syntax error.
  const bool is_new_status =
      exit_code != interrupted && (finished().empty() || finished().back().exit_code != exit_code);
  return is_new_status && !rest.empty() && !rest.ends_with(interrupt_echo) ? std::optional(lines) : std::nullopt;
}

// If iTerm2's scripts have sent no output mark for a line, they send one just before its end mark.
bool PromptCycle::revise_late_start(std::optional<std::int32_t> exit_code) {
  if (!active_.started_by_mark) return false;
  if (active_.start != MarkedStart::after_input && active_.start != MarkedStart::without_prompt) return false;
  Block& block = active_.block;
  const auto is_silent = [&] { return block.output.empty() && text_.is_blank(); };
  if (!block.command) {
    const bool is_start_up = finished().empty() && exit_code == 0;
    return (active_.start == MarkedStart::after_input || is_start_up) && is_silent();
  }
  const std::string command = *block.command;
  if (exit_code == interrupted && command.find(interrupt_echo) != std::string::npos && is_silent()) {
    block.command.reset();
    return true;
  }
  const std::size_t line_end = command.find('\n');
  if (line_end != std::string::npos && is_subshell(command.substr(0, line_end)) && is_silent()) {
    block.command = command.substr(0, line_end);
    block.output = command.substr(line_end + 1);
    if (block.header.ends_with(command)) block.header.resize(block.header.size() - block.output.size() - 1);
  }
  return false;
}

}  // namespace ttywire
