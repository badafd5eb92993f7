#include "server/model/shell_prompt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "core/keys/keyboard.hpp"
#include "server/api_names.hpp"
#include "system/files/text.hpp"

namespace ttywire::server {
namespace {

constexpr std::string_view eval_opening = "eval '";

bool is_list_of_plain_words(std::string_view command) {
  constexpr std::string_view keywords =
      " and begin break case continue coproc do done elif else end esac fi for foreach function if in nocorrect not or "
      "repeat select switch then time until while ";
  const auto is_plain = [](char byte) { return is_alphanumeric(byte) || contains(" _./:,+=-", {&byte, 1}); };
  const std::string_view first = command.substr(0, command.find(' '));
  return std::ranges::all_of(command, is_plain) && !first.empty() && !contains(first, "=") &&
         !contains(command, " =") && !contains(keywords, fmt::format(" {} ", first));
}

/// Empty if the byte stands for itself between single quotes. Fish reads a backslash there, and a line editor would
/// act on a control.
std::string spelling_outside_quotes(char byte) {
  if (byte == '\'' || byte == '\\') return fmt::format("'\\{}'", byte);
  const auto code = static_cast<unsigned char>(byte);
  return (code < ' ' && byte != '\n') || code == 0x7F ? fmt::format(R"sh('"$(printf '\{:03o}')"')sh", code) : "";
}

/// A line for bash, zsh and fish that runs `command`, and after which each of them shows a new prompt, even if the
/// command has several lines, is unfinished or has a syntax error. All but a list of plain words goes through `eval`.
std::string one_shell_line(std::string_view command) {
  if (is_list_of_plain_words(command)) return std::string(command);
  std::string line(eval_opening);
  for (const char byte : command) {
    const std::string spelling = spelling_outside_quotes(byte);
    line += spelling.empty() ? std::string_view(&byte, 1) : spelling;
  }
  return line + '\'';
}

}  // namespace

std::string command_of_shell_line(std::string_view line) {
  if (!line.starts_with(eval_opening)) return std::string(line);
  std::string command;
  for (std::string_view rest = line.substr(eval_opening.size()); rest.size() > 1;) {
    std::size_t size = 1;
    char meant = rest[0];
    for (char byte = 0x7F; rest[0] == '\'' && size == 1 && byte > 0; --byte) {
      const std::string spelling = spelling_outside_quotes(byte);
      if (!spelling.empty() && rest.starts_with(spelling)) std::tie(meant, size) = std::pair(byte, spelling.size());
    }
    if (rest[0] == '\'' && size == 1) break;
    command += meant;
    rest.remove_prefix(size);
  }
  return one_shell_line(command) == line ? command : std::string(line);
}

void ShellPrompt::follow(LiveTerminal& terminal, bool expects_shell) {
  terminal_ = &terminal;
  expects_shell_ = expects_shell;
}

ShellPrompt::State ShellPrompt::state() const {
  const lifecycle::Phase phase = terminal_->core().phase();
  if (phase == lifecycle::Phase::executing) return State::running;
  if (!has_prompted_) return State::no_prompt;
  if (phase != lifecycle::Phase::at_prompt) return State::settling;
  const LiveTerminal::LastInput& input = terminal_->last_input();
  if (input.number > input_at_prompt_ && input.last_byte == '\r') return State::unanswered;
  const Clock::time_point answer_time = terminal_->last_answer_time();
  const bool is_undisturbed = input.number == own_input_ && answer_time <= own_input_time_;
  // zsh and fish let a command put text at the next prompt.
  const bool is_drafted = (!is_undisturbed || shell_ == "zsh" || shell_ == "fish") && has_draft();
  if (input_start_ && is_undisturbed && !is_drafted) return State::ready;
  const bool is_recent = Clock::now() < std::max({prompt_time_, input.time, answer_time}) + settling_time;
  if (is_recent || terminal_->has_unread_input()) return State::settling;
  return is_drafted ? State::has_draft : State::ready;
}

bool ShellPrompt::ran_as_entered(const Block& block) const {
  if (!block.command && terminal_->last_input().number != own_input_) return false;
  return !entered_among_others_ || (block.command && utf8::trim(*block.command) == *entered_among_others_);
}

bool ShellPrompt::has_prompted_anew() const {
  return input_at_prompt_ >= own_input_ && Clock::now() >= prompt_time_ + settling_time &&
         !terminal_->has_unread_input();
}

void ShellPrompt::enter(std::string_view command) {
  const bool has_eval = shell_ == "bash" || shell_ == "zsh" || shell_ == "fish";
  if (!has_eval && utf8::find_control(command) < command.size()) {
    throw Failure("not_supported",
                  "In this shell, a command cannot hold a line break, a tab or another control character; nothing "
                  "was sent");
  }
  const std::string line = has_eval ? one_shell_line(command) : std::string(command);
  const ScreenState state = terminal_->core().screen_state();
  // Without hooks, a block's command is read from the screen, and is not exact.
  entered_among_others_ = terminal_->last_input().number != own_input_ && has_eval ? std::optional(line) : std::nullopt;
  terminal_->send((state.bracketed_paste ? keys::pasted(line, state) : keys::typed(line)) + '\r');
  own_input_ = terminal_->last_input().number;
  own_input_time_ = terminal_->last_input().time;
}

void ShellPrompt::on_hook(const shell::Hook& hook) {
  if (const auto* start = std::get_if<shell::InitShell>(&hook.value)) shell_ = start->shell;
}

void ShellPrompt::on_mark(const shell::Mark& mark) {
  // With marks alone, a line at which nothing ran ends no block. Unlike a redraw, its next prompt is further down.
  const bool is_lower = input_start_ && cursor().first > input_start_->first;
  if (mark.kind == shell::MarkKind::prompt_start && is_lower && shell_.empty()) on_prompt();
  if (mark.kind == shell::MarkKind::input_start) input_start_ = cursor();
}

void ShellPrompt::on_prompt() {
  has_prompted_ = true;
  input_at_prompt_ = terminal_->last_input().number;
  input_start_.reset();
  prompt_time_ = Clock::now();
}

ShellPrompt::Position ShellPrompt::cursor() const {
  const ScreenState state = terminal_->core().screen_state();
  return {terminal_->core().scrolled_rows() + state.cursor_row, state.cursor_column};
}

bool ShellPrompt::has_draft() const {
  if (input_start_ && input_start_->first == cursor().first) {
    const ScreenState state = terminal_->core().screen_state();
    return input_start_ != cursor() || terminal_->core().cell(state.cursor_row, state.cursor_column).text != " ";
  }
  // A job in the background may have moved the cursor, so only the last key can tell.
  const char key = terminal_->last_input().last_byte;
  return key != '\r' && key != '\x03' && key != '\x15';
}

}  // namespace ttywire::server
