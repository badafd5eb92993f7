#include "suites/live/live_session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/transcript.hpp"
#include "suites/live/drift.hpp"
#include "suites/live/real_transcript.hpp"
#include "suites/live/staging.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

using namespace std::chrono_literals;

/// An agent slows down as its conversation grows.
constexpr std::size_t max_steps_per_agent = 60;
/// How long an agent gets to write a sequence that it has been handed.
constexpr auto relay_limit = 3s;
constexpr auto unexpected_relay_limit = 300ms;
/// How long an agent gets to write a prompt to its transcript, and how often that is looked at.
constexpr auto transcript_limit = 3s;
constexpr auto transcript_poll = 20ms;
/// Nothing tells when a module has finished, so it counts as done once it has been quiet for this long.
constexpr auto module_quiet = 100ms;
/// What a module sends from a timer after its start must not be taken for part of the first prompt.
constexpr auto module_quiet_at_start = 1500ms;

/// In the real agent the plugin always lies below the home, so the home gets the folder's name.
Scenario in_home(Scenario scenario) {
  scenario.install_in.clear();
  return scenario;
}

Step step_of(Action action, std::string text = {}) {
  return {.action = action, .label = step_name(action, Variant::plain), .text = std::move(text)};
}

void merge(StepOutput& to, StepOutput from) {
  std::ranges::move(from.hooks, std::back_inserter(to.hooks));
  append(to.findings, std::move(from.findings));
  // What the agent should relay counts only as it arrived.
  std::erase_if(from.written, [](const Sequence& each) { return each.route == Route::terminal_sequence; });
  std::ranges::move(from.written, std::back_inserter(to.written));
  if (!from.loss_cause.empty()) std::tie(to.loss_cause, to.loss_fix) = std::tie(from.loss_cause, from.loss_fix);
  to.is_attempted |= from.is_attempted;
  to.missed_terminal |= from.missed_terminal;
  to.left_input_unread |= from.left_input_unread;
  to.blocks_agent |= from.blocks_agent;
  to.used_network |= from.used_network;
  to.is_aborted |= from.is_aborted;
}

template <class Item, class Predicate>
void move_if(std::vector<Item>& from, std::vector<Item>& to, const Predicate& is_moved) {
  std::ranges::copy_if(from, std::back_inserter(to), is_moved);
  std::erase_if(from, is_moved);
}

/// A module's handlers overlap, so it may announce the session after the agent has raised the prompt's events.
void move_session_start(std::vector<Sequence>& from, std::vector<Sequence>& to) {
  if (from.empty()) return;
  Sequence& first = from.front();
  const std::size_t end = session_start_end(first.bytes);
  if (end == 0) return;
  to.push_back({first.route, first.bytes.substr(0, end), first.event});
  first.bytes.erase(0, end);
}

}  // namespace

std::pair<StepCalls, StepOutput> PlayedCase::run(const Step& /*step*/) {
  if (steps.empty()) return {{.limit = unstaged, .ends_case = true}, {}};
  auto step = std::move(steps.front());
  steps.pop_front();
  return step;
}

LiveSession::LiveSession(const Setup& setup, const AgentProgram& program, const Scenario& scenario,
                         HookTimeouts& silences)
    : setup_(setup),
      profile_(*setup.profile),
      surroundings_(scenario),
      silences_(silences),
      sandbox_(in_home(scenario), {}, *setup.terminal, setup.environment,
               scenario.install_in.empty() ? "home" : scenario.install_in),
      recorders_(sandbox_.bin(), scenario.without),
      socket_(sandbox_.folder() / "hooks"),
      agent_(profile_, program, sandbox_.folder(), readable_for(*setup.adapter)),
      context_{.profile = &profile_,
               .folders = {sandbox_.folders.home, sandbox_.folders.project,
                           os::Path(sandbox_.folders.home) / profile_.live.plugin.folder.string()},
               .environment = sandbox_.environment,
               .protocol = setup.protocol,
               .is_settings = setup.adapter->is_settings,
               .pty = &agent_.controlling_terminal(),
               .timeouts = setup.timeouts},
      model_(profile_, context_.folders),
      hooks_(setup.adapter->hook_set() != nullptr ? setup.adapter->start_session(context_, model_) : nullptr),
      installation_(install_adapter(profile_, *setup.adapter, context_.folders, agent_.model_url(), socket_)),
      observer_(agent_, context_, installation_, hooks_.get(), socket_),
      driver_(profile_.live, program, agent_, observer_, context_.folders, sandbox_.bin(), socket_) {
  os::Command command{{}, installation_.environment, context_.folders.project};
  command.environment.insert(sandbox_.environment.begin(), sandbox_.environment.end());
  // Some agents run commands in a login shell, which resets the PATH.
  os::replace_file(context_.folders.home + "/.profile", "PATH=" + shell_quote(command.environment["PATH"]) + "\n");
  for (const std::vector<std::string>& arguments : installation_.commands) {
    command.argv = arguments;
    agent_.run(command);
  }
  command.argv = installation_.arguments;
  agent_.start(std::move(command));
}

bool LiveSession::can_play(const Scenario& scenario) const {
  const auto surroundings = [](const Scenario& each) {
    return std::tie(each.environment, each.path, each.project, each.install_in, each.without);
  };
  return surroundings(scenario) == surroundings(surroundings_) && scenario.steps.at(0).action != Action::start;
}

bool LiveSession::is_used_up() const {
  return is_unfit_for_reuse_ || driver_.state() == AgentState::gone || step_count_ > max_steps_per_agent;
}

/// A scenario leaves out what does not matter to it, and the agent has to go through that all the same.
std::optional<Step> LiveSession::step_towards(const Step& wanted) const {
  using enum AgentState;
  const Action action = wanted.action;
  if (step_count_ == 0) return action == Action::start ? std::nullopt : std::optional(step_of(Action::start));
  const bool needs_tool = action == Action::approve || action == Action::refuse || action == Action::finish_tool;
  const bool is_its_command = action != Action::finish_tool || driver_.command() == wanted.text;
  switch (driver_.state()) {
    case idle:
      if (action == Action::prompt || action == Action::end) return std::nullopt;
      return step_of(Action::prompt, last_prompt_);
    case awaits_model:
      if (action == Action::prompt || action == Action::end) return step_of(Action::stop, "Done.");
      if (action == Action::answer) return step_of(Action::question, "Shall I go on?");
      if (!needs_tool) return std::nullopt;
      return step_of(Action::ask, action == Action::finish_tool ? wanted.text : "npm test");
    case dialog:
      if (action == Action::approve || action == Action::refuse) return std::nullopt;
      return step_of(is_replaceable(driver_.command()) ? Action::approve : Action::refuse);
    case question: return action == Action::answer ? std::nullopt : std::optional(step_of(Action::answer));
    case runs_tool:
      if (action == Action::finish_tool && is_its_command) return std::nullopt;
      return step_of(Action::finish_tool, driver_.command());
    case gone: break;
  }
  return std::nullopt;
}

bool LiveSession::lacks_dialog_for(const Step& step) const {
  return (step.action == Action::ask || step.action == Action::approve) && !driver_.has_dialogs();
}

/// Returns false if the case cannot go on.
bool LiveSession::take(Step step, bool is_judged) {
  if (!is_judged || !lacks_dialog_for(step)) ++step_count_;
  if (step.action == Action::prompt) last_prompt_ = step.text;
  if (step.tool == ToolKind::write)
    step.name = context_.folders.project + "/" + os::Path(step.name).filename().string();
  Taken& taken = taken_.emplace_back(Taken{
      .step = step, .marked = marked_calls(model_, step), .calls = model_.calls_for(step), .is_judged = is_judged});
  if (taken.calls.ends_case && is_judged) return false;
  if (is_judged && lacks_dialog_for(step)) return true;
  is_unfit_for_reuse_ |= step.action == Action::interrupt;

  const bool awaits_transcript = step.action == Action::prompt && profile_.transcript.lags;
  const std::size_t earlier_copies = awaits_transcript ? copies_in_transcript(step.text) : 0;
  const bool has_followed = driver_.take(step);
  agent_.trace(step.label);
  if (step.action == Action::start && profile_.live.starts_with_prompt) {
    start_is_pending_ = true;
    return has_followed;
  }
  // The tool has begun without a dialog, and its calls so far belong to the step at which it ends.
  if (has_followed && lacks_dialog_for(step)) return true;
  std::vector<Call> calls = taken.calls.calls;
  if (start_is_pending_) calls.insert(calls.begin(), taken_[0].calls.calls.begin(), taken_[0].calls.calls.end());
  settle(taken, has_followed ? calls : std::vector<Call>());
  if (std::exchange(start_is_pending_, false)) split_off_start(taken);
  if (awaits_transcript && has_followed) await_transcript(step.text, earlier_copies);
  taken.ran_tmux = add_recorded_calls(setup_, recorders_, "", taken.output);
  const bool is_aborted =
      std::ranges::any_of(taken.seen.calls, [](const auto& call) { return call->output.is_aborted; });
  const bool has_decided_itself = step.action == Action::ask && agent_.asks_model();
  is_unfit_for_reuse_ |= (!has_followed && !has_decided_itself) || is_aborted;
  taken.output.is_aborted = !has_followed;
  return has_followed && !is_aborted;
}

std::size_t LiveSession::copies_in_transcript(std::string_view prompt) const {
  return count_in_transcripts(context_.folders.home, profile_.transcript.path.string(), prompt);
}

/// The mock answers sooner than any real model, and could end a turn whose prompt is not in the transcript yet. An
/// earlier prompt may hold the same text.
void LiveSession::await_transcript(std::string_view prompt, std::size_t earlier_copies) {
  const os::Clock::time_point end = os::Clock::now() + transcript_limit;
  while (copies_in_transcript(prompt) == earlier_copies && os::Clock::now() < end)
    driver_.wait([] { return false; }, transcript_poll);
}

LiveSession::ExpectedCalls LiveSession::expected_of(const std::vector<Call>& calls, StepOutput& output) const {
  ExpectedCalls expected;
  for (const Call& call : calls) {
    const bool is_observed =
        !profile_.event(call.event).is_hidden && std::ranges::count(profile_.live.unobserved, call.event) == 0;
    if (!hooks_ && is_observed) expected.emplace_back(call.event, 0);
    for (const Hook* hook : hooks_ ? hooks_->hooks_for(call, output) : std::vector<const Hook*>()) {
      if (call.event == profile_.settings.program_key) {
        output.not_judged = fmt::format("--live does not run the {} program", call.event);
      } else {
        expected.emplace_back(call.event, installation_.id_of(call.event, *hook));
      }
    }
  }
  return expected;
}

/// Waits until the hooks that the profile expects have run, and what they sent has arrived.
void LiveSession::settle(Taken& taken, const std::vector<Call>& calls) {
  const ExpectedCalls expected = expected_of(calls, taken.output);
  const auto missing = [&] {
    auto left = expected;
    for (const auto& call : observer_.seen().calls) {
      if (const auto found = std::ranges::find(left, std::pair(call->event, call->hook_id)); found != left.end())
        left.erase(found);
    }
    return left;
  };
  const auto none_runs = [this] { return !observer_.has_running_hook(); };
  HookTimeouts& timeouts = *setup_.timeouts;
  const std::string name = "the calls of " + taken.step.label;
  for (std::size_t activity = SIZE_MAX; activity != observer_.activity() || !none_runs();) {
    activity = observer_.activity();
    if (driver_.wait([&] { return none_runs() && missing().empty(); }, timeouts.timeout(name)) || !hooks_ ||
        agent_.exit_code())
      break;
  }
  timeouts.record(name, !missing().empty(), false);
  if (!hooks_ && !observer_.has_probe() && !calls.empty())
    agent_.give_up("did not load ttywire's own plugin, or gave it no terminal");
  for (const auto& [event, id] : missing()) {
    taken.output.loss_cause =
        fmt::format("the real agent did not {}", hooks_ ? "run the " + event + " hook" : "raise " + event);
    taken.output.loss_fix = "start the agent yourself, and check that it loads these hooks without an error";
    taken.output.findings.push_back(
        {"host/drift", fmt::format("{} at the step {}, though the host file says that it does", taken.output.loss_cause,
                                   taken.step.label)});
  }
  if (!hooks_) settle_module(taken);
  if (!driver_.wait([&] { return !observer_.awaits_relay() && none_runs(); }, relay_limit) &&
      observer_.awaits_relay()) {
    taken.output.loss_cause = "the real agent did not relay the hook's terminalSequence";
    taken.output.findings.push_back(
        {"host/drift", taken.output.loss_cause + ", though the host file says that it does"});
  }
  driver_.wait([&] { return !observer_.has_offer(); }, unexpected_relay_limit);
  taken.seen = observer_.take();
  if (!hooks_ && setup_.protocol == Protocol::status && taken.seen.written.empty() && taken.seen.has_status_on_screen)
    taken.output.not_judged = "a status report came on stdout, and either the plugin or the agent may have sent it";
}

void LiveSession::settle_module(const Taken& taken) {
  const auto has_sent = [this] { return !observer_.seen().written.empty(); };
  const std::string name = fmt::format("{} {}", taken.step.label, surroundings_.gate == Gate::open ? "open" : "shut");
  if (!taken.calls.calls.empty()) silences_.record(name, !driver_.wait(has_sent, silences_.timeout(name)), false);
  const os::Clock::time_point end = os::Clock::now() + relay_limit;
  for (std::size_t activity = SIZE_MAX; activity != observer_.activity() && os::Clock::now() < end;) {
    activity = observer_.activity();
    driver_.wait([&] { return activity != observer_.activity(); },
                 taken.step.action == Action::start ? module_quiet_at_start : module_quiet);
  }
}

/// Some agents start their session only with the first prompt.
void LiveSession::split_off_start(Taken& prompt) {
  Taken& start = taken_[0];
  const auto is_of_start = [&](const std::string& event) {
    return std::ranges::count(start.calls.calls, event, &Call::event) > 0;
  };
  move_if(prompt.seen.calls, start.seen.calls, [&](const auto& call) { return is_of_start(call->event); });
  move_if(prompt.seen.written, start.seen.written, [&](const Sequence& each) { return is_of_start(each.event); });
  if (!hooks_) {
    move_session_start(prompt.seen.written, start.seen.written);
    return;
  }
  for (const Call& call : start.calls.calls) hooks_->hooks_for(call, start.output);
}

StepOutput LiveSession::output_of(Taken& taken) {
  StepOutput output = std::move(taken.output);
  if (taken.is_judged)
    append(output.findings,
           drift_findings(profile_, model_, context_.is_settings, taken.seen, taken.step, taken.calls));
  output.written.insert(output.written.begin(), taken.seen.written.begin(), taken.seen.written.end());
  for (const auto& call : taken.seen.calls) merge(output, call->output);
  excuse_failures(setup_, taken.ran_tmux, output);

  StepFacts& facts = taken.calls.facts;
  const StepFacts modelled = facts;
  facts.prompt = known_.prompt;
  adopt_real_values(taken.seen, taken.marked, taken.calls);
  for (const auto field : {&StepFacts::session, &StepFacts::transcript_path}) {
    if (facts.*field != modelled.*field) known_.*field = facts.*field;
    if (!(known_.*field).empty()) facts.*field = known_.*field;
  }
  if (taken.step.action == Action::prompt) known_.prompt = facts.prompt = facts.text;
  return output;
}

PlayedCase LiveSession::play(const Scenario& scenario) {
  PlayedCase played{.played_in = context_, .had_new_agent = step_count_ == 0};
  if (!played.had_new_agent) {
    driver_.wait([] { return true; }, 0ms);
    static_cast<void>(observer_.take());
  }
  bool goes_on = true;
  for (const Step& step : scenario.steps) {
    if (goes_on)
      played.unstaged =
          driver_.state() == AgentState::gone ? "the agent has ended" : why_not_staged(profile_.live, scenario, step);
    const bool is_possible = !HostModel(model_).calls_for(step).ends_case && !lacks_dialog_for(step);
    if (!is_possible) played.unstaged.clear();
    goes_on &= played.unstaged.empty();
    for (std::optional<Step> before; goes_on && is_possible && (before = step_towards(step));)
      goes_on = take(*before, false);
    goes_on = goes_on && take(step, true);
    if (!goes_on) break;
  }
  if (start_is_pending_ && !is_unfit_for_reuse_) take(step_of(Action::prompt, last_prompt_), false);
  if (!hooks_ && goes_on && driver_.state() != AgentState::gone) await_late_output();
  hand_over(played);
  return played;
}

/// As under the profile, a module may send something for a while after its last callback.
void LiveSession::await_late_output() {
  driver_.wait([] { return false; }, setup_.timeouts->grace("callback"));
  Seen late = observer_.take();
  std::ranges::move(late.written, std::back_inserter(taken_.back().seen.written));
}

void LiveSession::hand_over(PlayedCase& played) {
  StepOutput unjudged;
  for (Taken& taken : std::exchange(taken_, {})) {
    StepOutput output = output_of(taken);
    if (taken.is_judged) {
      // A status lasts, so the terminal has to know of every one.
      output.written.insert(output.written.begin(), unjudged.written.begin(), unjudged.written.end());
      unjudged = {};
    } else if (setup_.protocol == Protocol::status) {
      std::ranges::move(output.written, std::back_inserter(unjudged.written));
    }
    if (output.is_aborted && !has_error(output.findings)) {
      played.unstaged = taken.step.action == Action::ask
                            ? "the real agent ran or refused this tool without asking"
                            : fmt::format("at the step {}, the real agent did not follow the case", taken.step.label);
      break;
    }
    // A fault on the way to a step is reported at that step.
    if (taken.is_judged || output.is_aborted)
      played.steps.emplace_back(taken.is_judged ? std::move(taken.calls) : StepCalls(), std::move(output));
  }
}

}  // namespace ttywire
