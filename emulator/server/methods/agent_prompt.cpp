#include <fmt/format.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/utf8.hpp"
#include "server/methods/app.hpp"
#include "server/methods/families.hpp"
#include "server/methods/prompt_guard.hpp"
#include "server/methods/surface_waiter.hpp"
#include "server/services/detection.hpp"

namespace ttywire::server {
namespace {

using std::chrono::milliseconds;

/// Waits until the prompt may be typed, types it, and follows the agent's turn.
class PromptWaiter : SurfaceWaiter {
 public:
  PromptWaiter(const Call& call, const Reply& reply, std::string_view prompt)
      : SurfaceWaiter(call.surface(), reply),
        loop_(call.app.loop),
        guard_(surface, call.params.flag("answer_prompt")),
        prompt_(prompt),
        grace_(call.params.integer("working_grace_ms")),
        budget_(call.params.integer("timeout_ms")),
        when_idle_(call.params.flag("when_idle")),
        or_blocked_(call.params.flag("or_blocked")) {
    static_cast<void>(surface.terminal());
    keep(surface.closing.connect([this] { end_with_surface(); }));
    fail_on_restart();
    keep(loop_.after(budget_, [this] { run_out_of_time(); }));
    when_idle_ ? type_when_idle() : type_when_possible();
  }

 private:
  enum class Phase : std::uint8_t { waiting, typed, submitted };

  static constexpr milliseconds look_interval = Detection::sampling_interval;
  /// How long a screen may be in the middle of a redraw, or an agent's command on its way to the shell.
  static constexpr milliseconds max_unsettled_time{2000};
  /// Some agents draw their input box, and then a dialog in its place.
  static constexpr milliseconds min_idle_time{750};
  static constexpr milliseconds return_repeat{1500};
  /// An agent that is shutting down clears its state first.
  static constexpr milliseconds max_wait_for_exit{500};

  [[nodiscard]] AgentState state() const noexcept {
    return surface.arbiter.agent() ? surface.arbiter.agent()->state : AgentState::idle;
  }

  [[nodiscard]] bool is_at_input_box(Obstacle obstacle) const {
    const std::optional<AgentState>& shown = guard_.screen().state;
    const bool seems_idle = shown ? shown == AgentState::idle : surface.arbiter.agent().has_value();
    return obstacle == Obstacle::none && seems_idle && state() == AgentState::idle;
  }

  /// The input box is back, and the state from before is about to end. That must not count as the end of the new turn.
  [[nodiscard]] bool is_state_outdated() const {
    const AgentStateArbiter& arbiter = surface.arbiter;
    return state() != AgentState::idle && guard_.screen().state == AgentState::idle &&
           (arbiter.agent()->source == AgentSource::inferred ||
            (arbiter.agent()->source == AgentSource::hooks && arbiter.has_user_acted()));
  }

  /// Whether a condition has held for no more than `max_unsettled_time`. Call it once for each look.
  bool may_pass(bool holds) {
    unsettled_time_ = holds ? unsettled_time_ + look_interval : milliseconds();
    return holds && unsettled_time_ <= max_unsettled_time;
  }

  void type_when_possible() {
    const Obstacle obstacle = guard_.look();
    if (may_pass(guard_.allows_text() ? is_state_outdated() : obstacle == Obstacle::other_screen)) {
      keep(loop_.after(look_interval, [this] { type_when_possible(); }));
    } else if (guard_.allows_text()) {
      type();
    } else {
      fail(guard_.refusal());
    }
  }

  void type_when_idle() {
    const Obstacle obstacle = guard_.look();
    const bool has_only_shell = obstacle == Obstacle::agent_gone && surface.is_shell_reading();
    const bool may_start_agent = may_pass(has_only_shell);
    idle_time_ = is_at_input_box(obstacle) ? idle_time_ + look_interval : milliseconds();
    if (idle_time_ > min_idle_time) {
      type();
    } else if ((or_blocked_ && is_dialog(obstacle)) || (has_only_shell && !may_start_agent)) {
      fail(guard_.refusal());
    } else {
      keep(loop_.after(look_interval, [this] { type_when_idle(); }));
    }
  }

  void type() {
    phase_ = Phase::typed;
    has_worked_ = was_working_ = state() == AgentState::working;
    had_state_ = surface.arbiter.agent().has_value();
    was_blocked_ = state() == AgentState::blocked;
    is_shell_command_ = surface.is_shell_reading();
    keep(surface.arbiter.agent_changed.connect([this] { follow_state(); }));
    keep(surface.agent_left.connect([this](std::optional<int> exit_code) { follow_exit(exit_code); }));
    try {
      keep(
          guard_.submit(prompt_, PromptGuard::Recipient::program_or_shell,
                        [this](const std::optional<Failure>& refusal) { refusal ? fail(*refusal) : follow_return(); }));
    } catch (const Failure& failure) {
      fail(failure);
    }
  }

  void follow_return() {
    phase_ = Phase::submitted;
    was_working_ = was_working_ && has_worked_;
    keep(loop_.after(grace_, [this] { give_up_unless_working(); }));
    if (when_idle_ && guard_.screen().state == AgentState::idle) repeat_return_if_ignored(surface.terminal().text());
  }

  /// An agent that is still starting may take the text and drop the Return, as OpenCode 2 does. Any activity ends
  /// the repeats, and so does an unread Return, since a dialog could get the one behind it.
  void repeat_return_if_ignored(const std::string& screen) {
    LiveTerminal& terminal = surface.terminal();
    keep(loop_.after(return_repeat, [this, &terminal, screen, input = terminal.last_input().number] {
      const bool is_unchanged = !has_worked_ && terminal.text() == screen && terminal.last_input().number == input;
      if (!is_unchanged || terminal.has_unread_input() || !is_at_input_box(guard_.look())) return;
      terminal.send("\r");  // Nothing is queued, so there is room.
      repeat_return_if_ignored(screen);
    }));
  }

  void follow_state() {
    had_state_ = true;
    has_worked_ = has_worked_ || state() == AgentState::working;
    if (is_ending_) return;
    if (phase_ != Phase::submitted) {
      has_worked_ = has_worked_ && state() != AgentState::idle;  // Work before the Return belongs to an earlier turn.
    } else if (or_blocked_ && state() == AgentState::blocked) {
      succeed(result("blocked"));
    } else if (has_worked_ && !surface.arbiter.agent()) {
      is_ending_ = true;
      keep(loop_.after(max_wait_for_exit, [this, fields = result("finished")] { succeed(fields); }));
    } else if (has_worked_ && state() == AgentState::idle) {
      succeed(result(ending()));
    }
  }

  void follow_exit(std::optional<int> exit_code) {
    if (phase_ != Phase::submitted || (is_shell_command_ && exit_code.value_or(0) == 0)) return;
    // The prompt may have told it to exit. Without a status, assume so only for a slash command or a single word.
    const bool seems_command = prompt_.starts_with('/') || prompt_.find_first_of(" \n") == std::string::npos;
    if (!has_worked_ && (exit_code ? *exit_code == 0 : seems_command)) return;
    Json data = ids_of({&surface}).set("turn", "died").set("working_observed", has_worked_);
    data.set("exit_code", exit_code ? Json(*exit_code) : Json());
    const std::string status = exit_code ? fmt::format(", with status {}", *exit_code) : "";
    fail({"agent_died", fmt::format("The agent in {} exited in the middle of its turn{}", surface.ref, status), data});
  }

  void end_with_surface() {
    const std::optional<os::ExitStatus>& exit = surface.terminal().exit_status();
    const bool has_crashed = exit && exit->code != 0 && !is_shell_command_;
    const bool has_died = phase_ == Phase::submitted && (has_worked_ || has_crashed);
    std::vector<json::Member> fields = result(has_died ? "died" : "never_started");
    fields.push_back({"outcome", "closed"});
    succeed(std::move(fields));
  }

  void give_up_unless_working() {
    if (has_worked_) return;
    if (state() == AgentState::blocked) {
      succeed(result("blocked"));
    } else {
      succeed(result(was_blocked_ && surface.arbiter.agent() ? ending() : "never_started"));
    }
  }

  void run_out_of_time() {
    if (phase_ == Phase::waiting) {
      const bool has_cause = guard_.look() != Obstacle::none;
      fail(has_cause
               ? guard_.refusal()
               : timed_out(fmt::format("Nothing was sent, because {} showed no idle agent", surface.ref), budget_));
    } else if (phase_ == Phase::typed) {
      fail(timed_out(fmt::format("Return was not pressed, because {} did not take the text", surface.ref), budget_));
    } else if (!has_worked_) {
      give_up_unless_working();
    } else {
      const char* cause = state() == AgentState::blocked ? " is blocked, and" : "";
      fail(timed_out(fmt::format("The agent in {}{} did not finish", surface.ref, cause), budget_));
    }
  }

  [[nodiscard]] std::string_view ending() const {
    return surface.arbiter.detail() == AgentDetail::aborted ? "aborted" : "finished";
  }

  [[nodiscard]] std::vector<json::Member> result(std::string_view turn) const {
    std::vector<json::Member> fields{
        {"turn", turn}, {"working_observed", has_worked_}, {"final_state", state_of(surface.arbiter.agent())}};
    if (turn == "never_started" && phase_ == Phase::submitted && !had_state_) {
      fields.push_back({"warning", "This surface has reported no agent state; are its hooks installed?"});
    } else if (turn == "finished" && was_working_) {
      fields.push_back({"warning", "The agent was already working, so the turn that ended may be an earlier one"});
    }
    return fields;
  }

  Loop& loop_;
  PromptGuard guard_;
  std::string prompt_;
  milliseconds grace_;
  milliseconds budget_;
  bool when_idle_;
  bool or_blocked_;
  Phase phase_ = Phase::waiting;
  milliseconds idle_time_{};
  milliseconds unsettled_time_{};
  bool has_worked_ = false;
  bool had_state_ = false;
  bool was_working_ = false;  ///< From before the text until after its Return.
  bool was_blocked_ = false;
  bool is_shell_command_ = false;
  bool is_ending_ = false;
};

Handle agent_prompt(const Call& call, const Reply& reply) {
  const std::string_view text = call.params["text"].string();
  const std::string_view words = utf8::trim(text);
  if (words.empty()) throw bad_param("text", "text must not be blank");
  return std::make_shared<PromptWaiter>(call, reply, std::string_view(text.data(), words.data() + words.size()));
}

}  // namespace

void add_agent_prompt_methods(Dispatcher& dispatcher) { dispatcher.add("agent.prompt", agent_prompt); }

}  // namespace ttywire::server
