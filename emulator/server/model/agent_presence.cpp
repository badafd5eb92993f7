#include "server/model/agent_presence.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "system/files/text.hpp"
#include "system/os/process_table.hpp"

namespace ttywire::server {
namespace {

bool is_word_of(std::string_view words, std::string_view word) {
  return std::ranges::count(split(words, ' '), word) > 0;
}

/// A login shell has a dash in front.
std::string_view program_name(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name.substr(name.starts_with('-') ? 1 : 0);
}

bool starts_interactive_shell(std::span<const std::string> words) {
  if (words.empty() || !is_word_of("sh ash bash csh dash fish ksh mksh nu pwsh tcsh zsh", program_name(words[0]))) {
    return false;
  }
  // The first operand is a script, or the text for -c.
  for (const std::string& word : words.subspan(1)) {
    if (is_word_of("--rcfile --init-file --init-command -C -NoExit", word)) return true;
    if (!word.starts_with('-')) return false;
  }
  return true;
}

/// Our own commands only report on behalf of another process.
bool may_be_agent(pid_t pid) {
  const std::vector<std::string> words = os::process_arguments(pid);
  const bool only_reports =
      words.size() > 1 && program_name(words[0]) == "ttywire" && is_word_of("ctl emit hook", words[1]);
  return !words.empty() && !only_reports && !starts_interactive_shell(words);
}

bool is_running(pid_t pid) { return ::kill(pid, 0) == 0 || errno != ESRCH; }

}  // namespace

bool is_interactive_shell(pid_t pid) { return starts_interactive_shell(os::process_arguments(pid)); }

bool AgentPresence::is_displaced(pid_t foreground) const {
  return job_ && (job_->group != foreground || is_interactive_shell(foreground));
}

void AgentPresence::note(Evidence evidence, pid_t foreground) {
  if (has_ended_ && foreground == successor_) return;
  if (!job_ || job_->group != foreground) {
    if (job_ && !is_running(job_->group)) return;
    if (may_be_agent(foreground)) {
      job_ = {.group = foreground};
    } else if (evidence == Evidence::socket || job_) {
      return;
    }
  }
  if (job_) job_->is_confirmed |= evidence == Evidence::screen || foreground == prompted_group_;
  command_has_agent_ = true;
  has_ended_ = has_session_ended_ = false;
}

void AgentPresence::note_prompt(pid_t foreground) {
  prompted_group_ = foreground;
  if (job_ && job_->group == foreground) job_->is_confirmed = true;
  if (!command_has_agent_) silent_command_ = command_;
}

void AgentPresence::begin_command(std::string command) {
  command_ = std::move(command);
  successor_ = prompted_group_ = 0;
  if (!has_ended_ || command_.empty() || command_ != silent_command_) return;
  command_has_agent_ = true;
  has_ended_ = has_session_ended_ = false;
}

bool AgentPresence::end_command(pid_t foreground) {
  if (!command_has_agent_) return false;
  end(foreground);
  return true;
}

bool AgentPresence::check_job(pid_t foreground, bool has_commands) {
  if (!job_ || job_->group == foreground || is_running(job_->group)) return false;
  // One part of a command line may print an event, and the next go on as the agent.
  const bool was_agent = job_->is_confirmed || (!has_commands && is_interactive_shell(foreground));
  job_.reset();
  if (was_agent) end(foreground);
  return was_agent;
}

void AgentPresence::end(pid_t foreground) {
  job_.reset();
  command_has_agent_ = false;
  has_ended_ = true;
  successor_ = foreground;
}

}  // namespace ttywire::server
