#include "cli/adapter_check.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>

#include "suites/adapter/captured.hpp"
#include "suites/adapter/latency.hpp"
#include "suites/adapter/scenario_reader.hpp"
#include "suites/live/agent_pool.hpp"

namespace ttywire::cli {
namespace {

/// For a case that was not asked for by name.
bool is_wanted(const Scenario& scenario, const Target& target, Protocol protocol) {
  return applies_to(scenario, protocol) && (scenario.is_short || !target.adapter->is_settings);
}

}  // namespace

void AdapterCheck::declare(Arguments& arguments) {
  host_.declare(arguments, "The agent to simulate (default: detected); all is every version; see ttywire hosts");
  live_.declare(arguments);
  setup_.declare(arguments);
  arguments.list("--scenarios", "PATH", scenario_paths_, "Add the cases of a file, or of every *.json below a folder");
  arguments.list("--input", "FILE", input_files_, "Run hook input that you captured, instead of the cases");
  arguments.flag("--exact", is_exact_, "Fail if an event's bytes differ from ttywire's own");
  arguments.flag("--latency", shows_latency_, "Show each hook's median and worst time");
  arguments.number("--latency-budget", "MS", latency_budget_, 3.6e6, "Fail a hook whose median time is over this");
}

bool AdapterCheck::has_flags() const {
  return host_.has_flags() || setup_.has_flags() || !scenario_paths_.empty() || !input_files_.empty() || is_exact_ ||
         is_live() || measures_latency();
}

std::vector<Scenario> AdapterCheck::scenarios(const Target& target) const {
  const Profile& profile = target.profile;
  std::vector<Scenario> all = load_scenarios(scenario_paths_, profile.host_name());
  std::erase_if(all, [&](const Scenario& scenario) {
    return !scenario.hosts.empty() && std::ranges::find(scenario.hosts, profile.host_name()) == scenario.hosts.end();
  });
  for (const std::string& file : input_files_) {
    Scenario captured = read_captured(profile, file);
    while (std::ranges::find(all, captured.id, &Scenario::id) != all.end()) captured.id += "_";
    all.push_back(std::move(captured));
  }
  for (Scenario& scenario : all) {
    if (!target.name.empty()) scenario.id = target.name + ":" + scenario.id;
  }
  return all;
}

Targets AdapterCheck::load_live(const std::string& folder, const RunOptions& options, const Reporting& reporting) {
  if (folder.empty()) throw InputError("--live needs the path of a plugin or of settings, and cannot check a command");
  if (host_.compares_versions() || host_.lends_terminal() || !input_files_.empty() || reporting.uses_goldens()) {
    throw InputError(
        "--live does not go with --host all, --lend-tty, --input or --golden, because the real agent decides its "
        "version, terminal, input and session ids");
  }
  if (reporting.only_lists()) return host_.load(folder, {});
  Targets targets = host_.load(folder, {}, [&](const Profile& profile) {
    return live_.find(profile, !setup_.refuses_isolation(), options.timeout);
  });
  targets.report.host_name = "the real " + targets.report.host_name;
  targets.report.is_live = true;
  return targets;
}

Report AdapterCheck::run(const std::string& folder, const std::vector<std::string>& command, RunOptions options,
                         Reporting& reporting) {
  Targets targets = is_live() ? load_live(folder, options, reporting) : host_.load(folder, command);
  Report& report = targets.report;
  std::vector<Scenario> all;
  for (std::size_t index = 0; index < targets.list.size(); ++index) {
    if (index > 0 && targets.list[index].name == targets.list[index - 1].name) continue;
    std::ranges::move(scenarios(targets.list[index]), std::back_inserter(all));
  }
  if (!input_files_.empty()) reporting.select_group("input");
  if (all.empty()) {
    reporting.check_flags();
    return report;
  }
  const std::vector<Scenario> selected = reporting.select(std::move(all));
  const auto cases_of = [&](const Target& target, Protocol protocol) {
    std::vector<Scenario> cases;
    for (const Scenario& scenario : selected) {
      if (subject_of(scenario.id) != target.name) continue;
      if (reporting.chooses_cases() || is_wanted(scenario, target, protocol)) {
        cases.push_back(scenario);
      } else {
        reporting.leave_out({scenario.id});
      }
    }
    return cases;
  };
  if (reporting.only_lists()) {
    for (const Target& target : targets.list) cases_of(target, setup_.named_protocol());
    return report;
  }

  os::catch_interrupts();
  setup_.check(targets, is_live());
  std::deque<HookTimeouts> timeouts;
  std::vector<std::pair<Setup, std::vector<Scenario>>> runs;
  std::size_t total = 0;
  for (Target& target : targets.list) {
    const Setup setup = setup_.setup_for(target, timeouts.emplace_back(options.timeout), options, report);
    total += runs.emplace_back(setup, cases_of(target, setup.protocol)).second.size();
  }
  options.on_case_done = [this, watch = reporting.watch(total)](CaseResult result) {
    apply_exact(result.findings);
    return watch(result);
  };
  for (auto& [setup, cases] : runs) {
    std::optional<AgentPool> agents;
    if (is_live()) setup.live = &agents.emplace(live_.agent(*setup.profile), *setup.timeouts);
    if (!reporting.has_stopped()) std::ranges::move(run_cases(setup, cases, options), std::back_inserter(report.cases));
  }
  for (const Target& target : targets.list) {
    const bool is_newest = &target == &targets.list.back() || std::next(&target)->name != target.name;
    if (is_newest) std::ranges::move(target.adapter->hooks_found(target.profile), std::back_inserter(report.hooks));
  }
  judge_whole(report);
  return std::move(report);
}

void AdapterCheck::apply_exact(Findings& findings) const {
  for (Finding& finding : findings) {
    if (is_exact_ && finding.rule == "bytes/mismatch") finding.severity = Severity::error;
  }
}

void AdapterCheck::judge_whole(Report& report) const {
  std::set<std::tuple<std::string_view, std::string_view, std::size_t, std::string_view>> called;
  for (const CaseResult& result : report.cases) {
    for (const StepRecord& step : result.steps) {
      for (const HookRecord& hook : step.hooks) called.emplace(hook.event, hook.file, hook.line, hook.command);
    }
  }
  for (ConfiguredHook& hook : report.hooks)
    hook.ran |= called.contains({hook.event, hook.file, hook.line, hook.command});
  report.each_list([this](Findings& findings) { apply_exact(findings); });
  if (measures_latency()) report.latencies = measure_latency(report.cases);
  if (latency_budget_ > 0) {
    const std::chrono::duration<double, std::milli> budget(latency_budget_);
    append(report.findings, over_budget(report.latencies, std::chrono::round<std::chrono::microseconds>(budget)));
  }
}

std::vector<std::string> AdapterCheck::rerun_flags(const CaseResult& result) const {
  std::vector<std::string> words = host_.rerun_flags(result.host);
  std::ranges::move(live_.rerun_flags(), std::back_inserter(words));
  std::ranges::move(setup_.rerun_flags(), std::back_inserter(words));
  for (const std::string& path : scenario_paths_) words.insert(words.end(), {"--scenarios", path});
  for (const std::string& file : input_files_) words.insert(words.end(), {"--input", file});
  if (is_exact_) words.emplace_back("--exact");
  return words;
}

}  // namespace ttywire::cli
