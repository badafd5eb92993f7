#include "suites/shell/session.hpp"

#include <algorithm>
#include <utility>

#include "hosts/batch.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

constexpr std::string_view prompt_opening = "[ready ";
constexpr std::chrono::milliseconds interrupt_interval{2000};

os::Command with_session_id(os::Command command) {
  command.environment["TTYWIRE_SESSION_ID"] = std::to_string(checked_session_id);
  return command;
}

}  // namespace

std::string_view numbered_prompt(ShellKind kind) {
  switch (kind) {
    case ShellKind::bash: return "prompts=${PROMPTS_BEFORE-0} PS1='[ready $((++prompts)) $?] '\n";
    case ShellKind::zsh: return "setopt prompt_subst; prompts=${PROMPTS_BEFORE-0} PS1='[ready $((++prompts)) %?] '\n";
    case ShellKind::fish:
      return R"(set -g fish_greeting; set -g prompts "0$PROMPTS_BEFORE"
function count_prompt --on-event fish_prompt; set prompts (math $prompts + 1); end
function count_fresh_start --on-event fish_posterror --on-event fish_cancel; count_prompt; commandline -f repaint; end
function fish_prompt; printf %s "[ready $prompts $status] "; end
)";
    case ShellKind::pwsh: break;
  }
  return R"($global:prompts = [int] $env:PROMPTS_BEFORE
function global:prompt { $code = if ($?) { 0 } else { $global:LASTEXITCODE }; "[ready $((++$global:prompts)) $code] " }
)";
}

ShellSession::ShellSession(os::Command command, std::chrono::milliseconds timeout)
    : timeout_(timeout), pty_(with_session_id(std::move(command)), {}) {
  terminal_.register_session(checked_session_id);
}

// A line editor misses a signal that arrives just before it blocks, and nothing tells when it has. So, as a user
// would, press again if the cursor stays on its line and that does not change.
bool ShellSession::interrupt() {
  const unsigned row = terminal_.screen_state().cursor_row;
  const std::string line = cursor_line();
  const auto was_noticed = [&] {
    return cycle_ended_ || terminal_.screen_state().cursor_row != row || !cursor_line().starts_with(line);
  };
  for (std::chrono::milliseconds left = timeout_; left.count() > 0; left -= interrupt_interval) {
    type("\x03");
    if (await(was_noticed, std::min(left, interrupt_interval))) return true;
  }
  return false;
}

bool ShellSession::await_prompt() {
  const bool came = await([this] { return is_at_new_prompt(); }, timeout_);
  cycle_ended_ = input_started_ = false;
  return came;
}

bool ShellSession::await_text(std::string_view text) {
  return await(
      [&] {
        const unsigned row = terminal_.screen_state().cursor_row;
        const std::vector<std::string> lines = terminal_.screen();
        return contains(lines.at(row), text) || (row > 0 && contains(lines.at(row - 1), text));
      },
      timeout_);
}

bool ShellSession::await_exit() {
  return await([this] { return has_ended(); }, timeout_);
}

void ShellSession::await_in_band() {
  await([this] { return has_kind<shell::InBandOutput>(output_.messages); }, timeout_);
}

ShellOutput ShellSession::take_output() { return std::exchange(output_, {}); }

std::string ShellSession::cursor_line() const { return terminal_.screen().at(terminal_.screen_state().cursor_row); }

bool ShellSession::is_at_new_prompt() {
  const std::string line = cursor_line();
  const std::size_t opening = line.rfind(prompt_opening);
  // If the script has replaced the numbered prompt, only its marks show that a prompt is new.
  if (opening == std::string::npos) return prompts_seen_.empty() && input_started_;
  if (line.find(']', opening) == std::string::npos) return false;
  const std::size_t number = opening + prompt_opening.size();
  return prompts_seen_.insert(line.substr(number, line.find(' ', number) - number)).second;
}

bool ShellSession::await(const std::function<bool()>& has_happened, std::chrono::milliseconds timeout) {
  bool happened = false;
  const auto is_over = [&] {
    happened = has_happened();
    return happened || has_ended() || total_bytes_ > max_captured_output;
  };
  os::wait({.channels = {&channel_}, .until = is_over, .deadline = os::Clock::now() + timeout});
  return happened;
}

void ShellSession::feed(std::string_view output) {
  output_.bytes += output;
  total_bytes_ += output.size();
  transcript_.feed(output);
  if (has_ended()) {
    terminal_.flush();
    terminal_.terminate();
  }
  channel_.send(terminal_.take_input());

  const bool is_starting_up = output_.bytes.size() == total_bytes_;
  for (Message& message : transcript_.take()) {
    if (const auto* hook = message.as<shell::Hook>()) {
      cycle_ended_ |= hook->name() == "CommandFinished" || hook->name() == "Precmd";
    } else if (const auto* mark = message.as<shell::Mark>()) {
      cycle_ended_ |= mark->kind == shell::MarkKind::command_end;
      input_started_ |= mark->kind == shell::MarkKind::input_start && (cycle_ended_ || is_starting_up);
    }
    if (output_.messages.size() < Transcript::max_messages_of_a_kind) output_.messages.push_back(std::move(message));
  }
}

}  // namespace ttywire
