#include "suites/adapter/runner.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <shared_mutex>

#include "suites/adapter/experiments.hpp"
#include "suites/live/agent_pool.hpp"
#include "system/os/process_table.hpp"

namespace ttywire {
namespace {

std::unique_ptr<ProtocolJudge> protocol_judge(const Setup& setup, const Scenario& scenario,
                                              const CaseContext& context) {
  const terminals::Known* terminal = setup.judges_terminal ? setup.terminal : nullptr;
  switch (setup.protocol) {
    case Protocol::cli_agent: return cli_agent_judge(scenario, context);
    case Protocol::status: return program_status_judge(terminal);
    case Protocol::notify: return notification_judge(*setup.profile, terminal);
    case Protocol::none: break;
  }
  return std::make_unique<ProtocolJudge>();
}

/// Judges the steps of a scenario, as `session` runs them or has run them.
template <class Session>
std::vector<Silence> judge_case(const Setup& setup, const Scenario& scenario, Session& session, CaseResult& result) {
  const std::unique_ptr<ProtocolJudge> protocol = protocol_judge(setup, scenario, session.context());
  CaseJudge judge(scenario, session.context(), *protocol, result);
  for (const Step& step : scenario.steps) {
    auto [calls, output] = session.run(step);
    const bool is_aborted = output.is_aborted;
    if (calls.limit.empty()) {
      judge.judge(step, calls, std::move(output));
    } else {
      judge.skip(step, calls.limit);
    }
    if (is_aborted) return judge.silences();
    if (calls.ends_case) break;
  }
  judge.finish(session.close());
  if (!scenario.host_limit.empty()) result.skip_reason = scenario.host_limit;
  return judge.silences();
}

std::vector<Silence> judge_with_profile(const Setup& setup, const Scenario& scenario, CaseResult& result) {
  CaseSession session(setup, scenario);
  return judge_case(setup, scenario, session, result);
}

/// A real agent tells only its log that a module did not load, so the profile is asked whether that explains a silence.
bool explain_by_loading(const Setup& setup, Scenario scenario, const std::vector<Silence>& silences,
                        CaseResult& result) {
  if (setup.profile->runtime != Runtime::module || (silences.empty() && !setup.sends_nothing)) return false;
  scenario.steps = {Step{}};
  Findings faults = observe(setup, scenario).at(0).output.findings;
  std::erase_if(faults, [](const Finding& each) { return each.rule != "manifest/module" || !each.fails(); });
  if (faults.empty() || result.steps.empty()) return false;
  for (Finding& finding : result.findings) finding.is_consequence |= finding.rule == "delivery/none";
  for (Finding& fault : faults) fault.step = 0;
  append(result.findings, std::move(faults));
  return true;
}

/// An agent serves several cases, and a hook may remember an earlier one. So a new fault must show in a new agent too.
std::vector<Silence> judge_live(const Setup& setup, const Scenario& scenario, CaseResult& result) {
  for (bool wants_new_agent = false;; wants_new_agent = true) {
    CaseResult attempt = result;
    PlayedCase played = setup.live->play(setup, scenario, wants_new_agent);
    std::vector<Silence> silences = judge_case(setup, scenario, played, attempt);
    if (!played.unstaged.empty()) attempt.skip_reason = played.unstaged;
    if ((has_error(attempt.findings) || !silences.empty()) && needs_host_as_parent(setup, scenario)) {
      result.skip_reason =
          "the hook finds the terminal through its parent process, which under --live is ttywire's wrapper";
      return {};
    }
    if (!setup.live->confirms(played, attempt.findings)) continue;
    result = std::move(attempt);
    if (explain_by_loading(setup, scenario, silences, result)) silences.clear();
    return silences;
  }
}

/// Names the hooks of the step that timed out. Absent if none did.
std::optional<std::string> slow_hooks(const CaseResult& result) {
  const auto finding = std::ranges::find(result.findings, RuleId("host/timeout"), &Finding::rule);
  if (finding == result.findings.end()) return std::nullopt;
  const std::vector<HookRecord>& hooks = result.steps.at(finding->step.value_or(0)).hooks;
  return hooks.empty() ? "" : hooks.back().event + hooks.back().command;
}

/// bubblewrap exits without waiting for its inner process, which this process then adopts. The outer one leads a
/// session, and its Pty waits for it.
void reap_finished_sandboxes() {
  for (const os::ProcessEntry& child : os::children()) {
    if (child.name == "bwrap" && child.session != child.pid) ::waitpid(child.pid, nullptr, WNOHANG);
  }
}

}  // namespace

bool applies_to(const Scenario& scenario, Protocol protocol) {
  const bool sets_warp_variable = std::ranges::any_of(
      scenario.environment, [](const auto& variable) { return variable.first.starts_with("WARP_"); });
  return protocol == Protocol::cli_agent ||
         (scenario.gate == Gate::open && !scenario.checks_plugin_version && !sets_warp_variable);
}

CaseResult run_case(const Setup& setup, const Scenario& scenario) {
  CaseResult result{.id = scenario.id, .about = scenario.about, .host = setup.profile->id()};
  if (!setup.adapter->is_loadable) {
    result.skip_reason = setup.adapter->is_settings ? "the settings do not load" : "the plugin does not load";
  } else if (!applies_to(scenario, setup.protocol)) {
    result.skip_reason = "the case applies only to the cli-agent protocol";
  } else {
    const auto judge = setup.live != nullptr ? judge_live : judge_with_profile;
    explain_silences(setup, scenario, judge(setup, scenario, result), result);
    const bool has_no_hook =
        std::ranges::all_of(result.steps, [](const StepRecord& step) { return step.hooks.empty(); });
    if (has_no_hook && setup.protocol != Protocol::cli_agent && result.skip_reason.empty())
      result.skip_reason = "no hook is called";
  }
  if (setup.is_isolated) reap_finished_sandboxes();
  return result;
}

std::vector<CaseResult> run_cases(const Setup& setup, std::span<const Scenario> scenarios, const RunOptions& options) {
  std::shared_mutex machine;
  std::set<std::string> slow_alone;
  return run_watched(scenarios.size(), options, [&](std::size_t index) {
    std::shared_lock shared(machine);
    CaseResult result = run_case(setup, scenarios[index]);
    const std::optional<std::string> slow = slow_hooks(result);
    if (!slow || slow_alone.contains(*slow)) return result;
    shared.unlock();

    const std::scoped_lock alone(machine);
    if (slow_alone.contains(*slow)) return result;
    HookTimeouts full(options.timeout);
    Setup retry = setup;
    retry.timeouts = &full;
    result = run_case(retry, scenarios[index]);
    if (const std::optional<std::string> again = slow_hooks(result)) slow_alone.insert(*again);
    return result;
  });
}

}  // namespace ttywire
