#include "server/methods/prompt_guard.hpp"

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "base/utf8.hpp"
#include "server/methods/describe.hpp"
#include "server/model/pattern.hpp"
#include "system/files/text.hpp"

namespace ttywire::server {
namespace {

/// Programa calls a report stale from this age on.
constexpr std::chrono::minutes stale_report_age{10};

/// How long a program has to draw a paste. After that it gets the Return all the same, if it has read the text.
constexpr std::chrono::milliseconds max_wait_for_drawing{5000};
/// The same for a dialog, which then gets no Return.
constexpr std::chrono::milliseconds max_wait_for_dialog{1000};

std::size_t occurrences(std::string_view screen, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; !part.empty() && (at = screen.find(part, at)) != std::string_view::npos; at += part.size()) {
    ++count;
  }
  return count;
}

/// How often the screen shows the start of a text, or the placeholder that agents put for a long paste. Only a rise
/// shows that the text was taken, since a menu or an earlier prompt may have the same words.
std::size_t times_shown(std::string_view screen, std::string_view text) {
  constexpr std::size_t start_length = 16;
  text = utf8::trim(text.substr(text.starts_with('!') ? 1 : 0));  // Agents draw the sign for a shell command apart.
  const std::string_view start = utf8::trim(utf8::head(text.substr(0, utf8::find_control(text)), start_length));
  return occurrences(screen, start) + occurrences(screen, "[Pasted");
}

/// The row of a numbered menu that a Return would choose, or empty. "None of the above" does not count.
std::string_view highlighted_choice(std::string_view screen) {
  static const Pattern highlight(R"(^[ │┃]*[›❯●] \d+\. )");
  std::string_view choice;
  for (const std::string_view row : split(screen, '\n')) {
    if (highlight.find(row)) choice = row;
  }
  return contains(choice, "None of the above") ? std::string_view() : choice;
}

}  // namespace

/// A text that waits for its Return, and the terminal as it was before.
struct PromptGuard::Typing {
  std::string text;
  std::string old_screen;
  Obstacle old_obstacle = Obstacle::none;
  bool must_be_shown = false;  ///< It went to a dialog that may ignore it.
  bool is_key = false;
  bool must_be_read = false;  ///< It is for the running program, and never for the shell after it.

  [[nodiscard]] bool is_shown_on(std::string_view screen) const {
    return is_key ? screen != old_screen : times_shown(screen, text) > times_shown(old_screen, text);
  }
};

Obstacle PromptGuard::look() {
  screen_ = surface_.read_screen();
  if (surface_.is_agent_gone()) return obstacle_ = Obstacle::agent_gone;
  if (surface_.is_agent_displaced()) {
    return obstacle_ = surface_.is_shell_reading() ? Obstacle::agent_gone : Obstacle::other_screen;
  }
  obstacle_ = open_dialog();
  if (obstacle_ == Obstacle::none && screen_.has_lost_input_box) obstacle_ = Obstacle::other_screen;
  return obstacle_;
}

Obstacle PromptGuard::open_dialog() const {
  const AgentStateArbiter& arbiter = surface_.arbiter;
  const bool is_blocked = arbiter.agent() && arbiter.agent()->state == AgentState::blocked;
  const bool is_inferred = is_blocked && arbiter.agent()->source == AgentSource::inferred;
  const bool asks = is_blocked && arbiter.detail() == AgentDetail::question;
  if (screen_.state == AgentState::blocked) {
    const bool reports_question = asks && !is_inferred && !arbiter.has_user_acted();
    return screen_.is_question || reports_question ? Obstacle::question : Obstacle::approval;
  }
  // A hook reports a dialog before it is drawn, and often not that it has closed.
  const bool has_closed =
      is_inferred ? screen_.state || arbiter.has_user_acted() : screen_.state && arbiter.has_user_acted();
  if (!is_blocked || has_closed) return Obstacle::none;
  if (asks) return Obstacle::question;
  return is_inferred || arbiter.detail() == AgentDetail::approval ? Obstacle::approval : Obstacle::none;
}

bool PromptGuard::allows_text() const {
  if (obstacle_ == Obstacle::none || obstacle_ == Obstacle::question) return true;
  return answer_prompt_ && (obstacle_ != Obstacle::agent_gone || !surface_.is_shell_reading());
}

Failure PromptGuard::refusal(std::string_view consequence) const {
  Json data = ids_of({&surface_});
  if (obstacle_ == Obstacle::agent_gone) {
    return {"agent_gone", fmt::format("The agent in {} is no longer running; {}", surface_.ref, consequence), data};
  }
  if (!is_dialog(obstacle_)) return not_ready(fmt::format("does not show its agent's input box; {}", consequence));
  const AgentStateArbiter& arbiter = surface_.arbiter;
  const bool is_reported = arbiter.agent() && arbiter.agent()->state == AgentState::blocked;
  const std::chrono::milliseconds age = is_reported ? arbiter.age() : std::chrono::milliseconds();
  const bool is_question = obstacle_ == Obstacle::question;
  data.set("prompt_kind", is_question ? "question" : "permission");
  data.set("prompt_age_ms", static_cast<std::int64_t>(age.count())).set("stale", age >= stale_report_age);
  data.set("agent_state_source", name(is_reported ? arbiter.agent()->source : AgentSource::inferred));
  const char* dialog = is_question ? "a question" : "an approval prompt";
  return {"agent_awaiting_approval", fmt::format("{} is waiting on {}; {}", surface_.ref, dialog, consequence), data};
}

Failure PromptGuard::not_ready(std::string_view cause) const {
  return {"agent_not_ready", fmt::format("{} {}", surface_.ref, cause), ids_of({&surface_})};
}

bool PromptGuard::needs_single_lines() const {
  return surface_.terminal().reads_whole_lines() && !surface_.arbiter.agent();
}

Handle PromptGuard::submit(std::string_view text, Recipient recipient, OnSubmitted on_done) {
  LiveTerminal& terminal = surface_.terminal();
  // On a busy machine an agent is still at the typed keys when the Return comes, and takes it for a line break; a paste
  // tells it where the text ends. A shell's brackets do not count: the text may be typed ahead for its next command.
  const bool takes_pastes =
      terminal.core().screen_state().bracketed_paste && surface_.shell_state != ShellState::prompt_idle;
  const bool is_for_shell = surface_.is_shell_reading();
  const bool reads_keys = !terminal.reads_whole_lines();
  Typing typing{.text = std::string(text), .old_screen = terminal.text(), .old_obstacle = obstacle_};
  typing.must_be_shown = is_dialog(obstacle_) && reads_keys && !is_for_shell;
  typing.is_key = typing.must_be_shown && screen_.state == AgentState::blocked && text.size() == 1;
  typing.must_be_read =
      recipient == Recipient::program || (!is_for_shell && (takes_pastes || surface_.arbiter.agent()));
  // Even without brackets, a paste keeps a line break from acting as a dialog's Return.
  const bool pastes = (takes_pastes || typing.must_be_shown) && !typing.is_key;

  DelayedReturn delayed{.needs_reader = recipient == Recipient::program && needs_single_lines() && !text.empty()};
  if (reads_keys && (pastes || typing.is_key)) {
    delayed.is_drawn = [&terminal, typing] { return typing.is_shown_on(terminal.text()); };
    delayed.max_wait = typing.must_be_shown ? max_wait_for_dialog : max_wait_for_drawing;
  }
  delayed.confirm = [this, typing, on_done = std::move(on_done)](bool is_unread) {
    // A key that changed more than the end of the screen has had its effect. A Return could answer the next dialog.
    const bool is_complete = typing.is_key && !surface_.terminal().text().starts_with(typing.old_screen);
    const std::optional<Failure> reason = is_complete ? std::nullopt : reason_against_return(typing, is_unread);
    if (!reason && is_dialog(typing.old_obstacle)) surface_.arbiter.note_input(false);
    on_done(reason);
    return !is_complete && !reason;
  };
  surface_.note_prompt();
  return terminal.submit(text, pastes ? TextEntry::pasted : TextEntry::typed, std::move(delayed));
}

std::optional<Failure> PromptGuard::reason_against_return(const Typing& typing, bool is_unread) {
  constexpr std::string_view dropped = "the text was typed, and Return was not pressed";
  const Obstacle obstacle = look();
  const std::string screen = surface_.terminal().text();
  const bool is_shown = typing.is_shown_on(screen);
  // The text itself can change the input box past recognition, as by opening a list of commands.
  const bool is_caused_by_text = obstacle == Obstacle::other_screen && is_shown && !surface_.is_agent_displaced();
  const bool is_new_dialog = is_dialog(obstacle) && obstacle != typing.old_obstacle;
  if (is_new_dialog || !(allows_text() || is_caused_by_text)) return refusal(dropped);
  if (typing.must_be_read && (is_unread || surface_.is_shell_reading())) {
    return not_ready(fmt::format("runs no program that reads its input; {}", dropped));
  }
  if (!typing.must_be_shown || !is_dialog(obstacle)) return std::nullopt;

  // Codex takes a text as a note on the highlighted choice.
  const std::string_view choice = typing.is_key ? std::string_view() : highlighted_choice(typing.old_screen);
  if (is_shown && (choice.empty() || choice != highlighted_choice(screen))) return std::nullopt;
  return refusal(
      fmt::format("the dialog {}, so Return was not pressed. Give the number of a choice as the prompt, or send keys",
                  is_shown ? "took the text as a note on the highlighted choice" : "did not show the text"));
}

}  // namespace ttywire::server
