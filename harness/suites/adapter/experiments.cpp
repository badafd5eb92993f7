#include "suites/adapter/experiments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

constexpr std::size_t short_text_length = 60;

struct Experiment {
  Setup setup;
  Scenario scenario;
  std::string cause;
  std::string evidence;
  std::string fix;
  bool explains_part = true;  ///< It also counts where something else did arrive.
};

/// Keeps the words, on which a hook may rightly decide whether to notify.
std::string without_awkward_characters(std::string text) {
  std::ranges::replace_if(text, [](char c) { return !is_alphanumeric(c) && !contains(" .,:-_/?!", {&c, 1}); }, 'x');
  return text;
}

/// The likelier a change is to make any hook send, the later it comes, or it would take the blame for the others.
std::vector<Experiment> experiments_for(const Setup& setup, const Scenario& scenario) {
  std::vector<Experiment> list;
  const auto add = [&](std::string cause, std::string evidence, std::string fix) -> Experiment& {
    return list.emplace_back(Experiment{setup, scenario, std::move(cause), std::move(evidence), std::move(fix)});
  };
  const auto change_text = [&](const auto& change, const char* cause, const char* evidence, const char* fix) {
    if (std::ranges::all_of(scenario.steps, [&](const Step& step) { return change(step.text) == step.text; })) return;
    for (Step& step : add(cause, evidence, fix).scenario.steps) step.text = change(step.text);
  };
  change_text(without_awkward_characters, "the hook sends nothing for text with special characters",
              "it does send once the text has only ASCII letters, digits, spaces and plain punctuation",
              "read the input and build the output with a JSON library, and quote every variable");
  change_text([](const std::string& text) { return std::string(utf8::head(text, short_text_length)); },
              "the hook sends nothing for a long text", "it does send once the text is short",
              "shorten the text before it is passed as an argument or sent");
  if (scenario.path == TerminalPath::tmux) {
    Scenario& outside =
        add("the hook sends nothing inside tmux", "it does send outside; tmux sets TERM_PROGRAM=tmux and changes TERM",
            "do not rely on TERM_PROGRAM or TERM when TMUX is set")
            .scenario;
    outside.path = TerminalPath::direct;
    outside.environment.erase("TERM_PROGRAM");
    list.back().explains_part = false;
  }
  if (setup.other_terminal != nullptr) {
    add(fmt::format("the hook sends nothing under the variables of {}", setup.terminal->product),
        fmt::format("it does send under the variables of {}", setup.other_terminal->product),
        "make the hook send in this terminal too" + ready_made_hook_advice(*setup.profile))
        .setup.terminal = setup.other_terminal;
    list.back().explains_part = false;
  }
  if (!setup.profile->terminal.has_tty) {
    add(no_terminal_cause(*setup.profile), "the same hook does send when /dev/tty opens, as with --lend-tty",
        route_advice(*setup.profile))
        .setup.lends_tty = true;
  }
  return list;
}

bool has_more(const std::vector<Observation>& observations, const Silence& silence) {
  return silence.step < observations.size() && observations[silence.step].arrived.count > silence.arrived.count;
}

bool explains(const Experiment& experiment, const std::vector<Observation>& changed, const Silence& silence) {
  if (!has_more(changed, silence) || silence.arrived.count == 0) return has_more(changed, silence);
  // A hook that prefers /dev/tty, and has a fallback, has lost nothing.
  const bool has_fallback = changed[silence.step].arrived.indirect_count < silence.arrived.indirect_count;
  return experiment.explains_part && !has_fallback;
}

}  // namespace

bool needs_host_as_parent(const Setup& setup, const Scenario& scenario) {
  if (setup.profile->runtime != Runtime::process) return false;
  const auto arrivals = [&](bool wraps_hooks) {
    Setup changed = setup;
    changed.wraps_hooks = wraps_hooks;
    std::size_t count = 0;
    for (const Observation& seen : observe(changed, scenario)) count += seen.arrived.count;
    return count;
  };
  const std::size_t direct = arrivals(false);
  return direct > 0 && arrivals(true) < direct;
}

void explain_silences(const Setup& setup, const Scenario& scenario, std::span<const Silence> silences,
                      CaseResult& result) {
  if (silences.empty() || setup.sends_nothing) return;
  Scenario head = scenario;
  head.steps.resize(silences.back().step + 1);
  std::vector<Silence> open(silences.begin(), silences.end());
  std::optional<std::vector<Observation>> unchanged;

  for (const Experiment& experiment : experiments_for(setup, head)) {
    const auto is_concerned = [&](const Silence& silence) {
      return experiment.explains_part || silence.arrived.count == 0;
    };
    if (std::ranges::none_of(open, is_concerned)) continue;
    const std::vector<Observation> changed = observe(experiment.setup, experiment.scenario);
    std::erase_if(open, [&](const Silence& silence) {
      if (!explains(experiment, changed, silence)) return false;
      // A hook that limits its own rate may send now only because time has passed.
      if (!unchanged) unchanged = observe(setup, head);
      if (has_more(*unchanged, silence)) return true;
      if (!setup.profile->terminal.unreachable.empty()) {
        result.skip_reason = setup.profile->terminal.unreachable;
        return true;
      }
      Finding finding{.rule = "delivery/none",
                      .message = "nothing reached the terminal: " + experiment.cause,
                      .detail = experiment.evidence,
                      .fix = experiment.fix,
                      .step = silence.step};
      if (silence.arrived.count > 0) {
        finding.message = "part of what the hooks send is lost: " + experiment.cause;
        // With one hook, what did arrive has notified the user.
        if (result.steps.at(silence.step).hooks.size() == 1) finding.severity = Severity::warning;
      }
      (silence.finding ? result.findings.at(*silence.finding) : result.findings.emplace_back(finding)) = finding;
      return true;
    });
  }
}

}  // namespace ttywire
