#include "suites/adapter/probe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/ascii.hpp"
#include "suites/adapter/scenario_reader.hpp"
#include "suites/common/parallel.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

using terminals::Feature;
using terminals::Known;

constexpr std::string_view asking = R"({"do": "prompt"}, {"do": "ask", "how": "unanswered"})";
constexpr std::string_view finishing =
    R"({"do": "prompt"}, {"do": "stop"}, {"do": "idle", "text": "Claude is waiting for your input"})";
constexpr std::string_view the_rest = R"({"do": "start"}, {"do": "finish-tool"}, {"do": "question"}, {"do": "answer"},
    {"do": "subagent"}, {"do": "fail"}, {"do": "prompt"}, {"do": "interrupt"})";
constexpr std::string_view seldom = R"({"do": "other-events"}, {"do": "end"})";

Scenario session_of(std::initializer_list<std::string_view> steps) {
  const std::string file =
      fmt::format(R"({{"schema": 1, "cases": [{{"id": "probe/session", "steps": [{}]}}]}})", join(steps, ", "));
  return read_scenarios({"the probe", file}).at(0);
}

/// Why a hook may have notified without being seen to. Empty if there is no such reason.
std::string hindrance(const Observation& seen) {
  if (has_rule(seen.output.findings, "host/leftover-process")) return "a hook left a process running, which was ended";
  if (std::ranges::any_of(seen.output.hooks, bypasses_recorders, &HookRecord::command))
    return "a hook names its notifier by a full path, so the call is not recorded";
  return seen.output.not_judged;
}

/// What the hooks sent, or tried to by a route that leads nowhere.
struct Attempts {
  Signals arrived;
  bool has_cli_agent = false;
  bool has_status = false;
  bool has_notification = false;
  bool has_other = false;
  bool was_blocked = false;
  bool writes_tty = false;
  bool has_failed = false;
  bool handles_prompt = false;
  bool has_lost_sequence = false;  ///< The host captured or refused one.

  void add(const Observation& seen) {
    std::string bytes;
    for (const Sequence& piece : seen.output.written) bytes += piece.bytes;
    for (const HookRecord& hook : seen.output.hooks) bytes += contains(hook.out, "terminalSequence") ? hook.out : "";
    has_cli_agent |= contains(lower_case(bytes), "warp://") || (contains(bytes, "777;") && contains(bytes, "\"event"));
    has_status |= contains(bytes, "]7501;");
    for (const Feature each : {Feature::osc9, Feature::osc777, Feature::osc99})
      has_notification |= seen.arrived.features.contains(each);
    has_notification |= seen.arrived.has_bell || !seen.arrived.programs.empty();
    has_other |= !bytes.empty() && (!seen.arrived.is_empty() || seen.output.is_attempted || contains(bytes, "\x1b]") ||
                                    contains(bytes, "\a"));
    was_blocked |= !hindrance(seen).empty();
    has_lost_sequence |= seen.output.is_attempted && seen.arrived.count == 0;
    for (const Finding& finding : seen.output.findings) {
      has_failed |= finding.fails() && finding.rule == "host/exit-status";
      has_lost_sequence |= finding.fails() && !bytes.empty() &&
                           (finding.rule == "host/stdout" || finding.rule == "host/stderr" ||
                            finding.rule == "host/sequence-refused" || finding.rule == "host/reply-refused");
    }
    writes_tty |= seen.arrived.count > seen.arrived.indirect_count;
    arrived.features.insert(seen.arrived.features.begin(), seen.arrived.features.end());
    arrived.programs.insert(seen.arrived.programs.begin(), seen.arrived.programs.end());
    arrived.has_bell |= seen.arrived.has_bell;
    arrived.has_title |= seen.arrived.has_title;
  }

  [[nodiscard]] bool is_empty() const { return !has_cli_agent && !has_status && !has_other; }
  [[nodiscard]] auto strength() const {
    return std::pair(!arrived.features.empty() || !arrived.programs.empty(), !is_empty());
  }
  /// The cases run under the terminal for which the hooks take the most doubtful path.
  [[nodiscard]] auto doubt() const {
    return std::tuple(has_lost_sequence, writes_tty, !arrived.features.empty(), strength());
  }
};

Attempts attempts_under(Setup setup, const Known& terminal) {
  setup.terminal = &terminal;
  setup.protocol = Protocol::notify;
  setup.lends_tty = !setup.profile->terminal.has_tty;
  Attempts attempts;
  const bool has_own_hooks = !setup.adapter->hooks.empty();
  const Scenario session =
      has_own_hooks ? session_of({asking, finishing, the_rest, seldom}) : session_of({asking, finishing, the_rest});
  const auto shows_protocol = [](const Observation& seen) {
    Attempts one;
    one.add(seen);
    return one.has_cli_agent;
  };
  const std::vector<Observation> observations = observe(setup, session, shows_protocol);
  for (const Observation& seen : observations) attempts.add(seen);
  attempts.handles_prompt = !observations.at(0).output.hooks.empty();
  return attempts;
}

/// Hooks that send both are judged by their status, unless the user's terminal shows only their notifications.
Protocol protocol_of(const Attempts& attempts, const Setup& setup) {
  const bool is_hidden =
      setup.judges_terminal && setup.terminal->features.at(Feature::program_status) == terminals::Support::no;
  return attempts.has_status && !(is_hidden && attempts.has_notification) ? Protocol::status : Protocol::notify;
}

/// Whether the hooks send something there, or run tmux itself.
bool acts_inside_tmux(Setup setup) {
  setup.protocol = Protocol::notify;
  Scenario session = session_of({asking, finishing});
  session.path = TerminalPath::tmux;
  const auto acts = [](const Observation& seen) { return !seen.output.not_judged.empty() || seen.arrived.notifies(); };
  return std::ranges::any_of(observe(setup, session, acts), acts);
}

/// For hooks that have notified under no terminal.
Finding silence_finding(const Setup& setup, bool needs_tmux) {
  if (needs_tmux) {
    return {"delivery/none", "the hooks try to notify only inside tmux", "", Severity::warning,
            "if you also work outside tmux, let them notify there too"};
  }
  if (setup.adapter->misses_home) {
    return {"isolation/blocked",
            "no notification was seen, but the plugin refers to your home folder, which ttywire hides from it", "",
            Severity::warning, "if the plugin needs a file there, try it in the agent itself"};
  }
  std::string fix =
      setup.profile->ready_made_hook.empty()
          ? "write a notification to /dev/tty"
          : fmt::format("add a hook that runs ttywire hook {} --protocol notify", setup.profile->ready_made_hook);
  for (const RuleId rule : {RuleId("manifest/matcher"), RuleId("manifest/unknown-event")}) {
    if (has_rule(setup.adapter->findings, rule)) fix = fmt::format("first correct what {} reports", rule->id);
  }
  return {.rule = "delivery/none",
          .message = "no hook sent a notification, at any step or under any terminal",
          .detail = "the hooks had a scratch home; a notifier that a script names by its full path is not recorded",
          .fix = fix + "; for hooks that are not meant to notify, give --protocol none",
          .is_consequence = true};
}

/// Which terminals show what the hooks send under their variables.
std::vector<std::string> terminal_remarks(const std::vector<Attempts>& attempts) {
  std::map<std::string_view, std::vector<std::string_view>> by_outcome;
  for (std::size_t index = 0; index < attempts.size(); ++index) {
    const Known& terminal = terminals::all()[index];
    const Signals& sent = attempts[index].arrived;
    const terminals::Support support = sent.support_in(terminal);
    std::string_view outcome = support == terminals::Support::yes ? "shown by" : "not known to be shown by";
    if (support == terminals::Support::no) outcome = sent.has_bell ? "only a bell in" : "not shown by";
    if (support == terminals::Support::no && !sent.programs.empty()) outcome = "only a desktop notifier or a sound in";
    by_outcome[outcome].emplace_back(terminal.product);
  }
  std::vector<std::string> remarks;
  for (const char* outcome : {"shown by", "only a desktop notifier or a sound in", "only a bell in",
                              "not known to be shown by", "not shown by"}) {
    if (by_outcome.contains(outcome))
      remarks.push_back(fmt::format("{}: {}", outcome, join(by_outcome[outcome], ", ")));
  }
  return remarks;
}

/// Every notifier seems to be installed, and a hook may pick one that is not.
bool needs_missing_program(Setup setup, const Scenario& scenario, const Signals& sent) {
  const auto is_missing = [](const std::string& program) {
    return std::ranges::count(Recorders::missing_programs(), program) > 0;
  };
  if (!sent.features.empty() || sent.programs.empty() || !std::ranges::all_of(sent.programs, is_missing)) return false;
  setup.has_only_installed_notifiers = true;
  const std::vector<Observation> again = observe(setup, scenario);
  return std::all_of(again.begin() + 1, again.end(), [](const Observation& each) { return each.arrived.is_empty(); });
}

/// Says what happens, under the real host, at one of the two moments that users care about. Returns what was sent.
Signals describe_moment(const Setup& setup, std::string_view moment, std::string_view steps, Probe& result) {
  const Scenario scenario = session_of({steps});
  const std::vector<Observation> seen = observe(setup, scenario);
  const auto first = std::find_if(seen.begin() + 1, seen.end(),
                                  [](const Observation& each) { return each.arrived.notifies() && !each.is_optional; });
  if (first == seen.end()) {
    const auto hindered =
        std::find_if(seen.begin() + 1, seen.end(), [](const Observation& each) { return !hindrance(each).empty(); });
    result.remarks.push_back(fmt::format(
        "{}: {}", moment, hindered == seen.end() ? "no hook notifies" : "not known, since " + hindrance(*hindered)));
    return {};
  }
  const Signals& sent = first->arrived;
  std::string remark = fmt::format("{}: notifies by {}", moment, sent.text());
  if (needs_missing_program(setup, scenario, sent)) {
    remark = fmt::format("{}: would notify by {}, which this machine lacks", moment, join(sent.programs, " and "));
    Finding& finding = result.findings.emplace_back(Finding{
        "notify/missing-program",
        fmt::format("this machine has no {}, and without it the hook does not notify", join(sent.programs, " or "))});
    if (first->output.hooks.size() == 1)
      std::tie(finding.file, finding.line) = std::tie(first->output.hooks[0].file, first->output.hooks[0].line);
  } else if (setup.judges_terminal && !sent.features.empty() &&
             sent.support_in(*setup.terminal) == terminals::Support::no) {
    remark = fmt::format("{}: sends {}, and {} ignores {}", moment, sent.text(), setup.terminal->product,
                         Signals{sent.features}.text());
  }
  result.remarks.push_back(remark +
                           (first - seen.begin() > 1 ? ", and only once the host has been idle for a while" : ""));
  return sent;
}

}  // namespace

const Choices<Protocol>& protocol_names() {
  static const Choices<Protocol> names{{"cli-agent", Protocol::cli_agent},
                                       {"status", Protocol::status},
                                       {"notify", Protocol::notify},
                                       {"none", Protocol::none}};
  return names;
}

std::string_view name(Protocol protocol) {
  return std::ranges::find(protocol_names(), protocol, &Choices<Protocol>::value_type::second)->first;
}

Probe probe(Setup& setup, std::optional<Protocol> chosen, unsigned jobs) {
  setup.protocol = chosen.value_or(Protocol::cli_agent);
  if (!setup.adapter->is_loadable || chosen == Protocol::cli_agent || chosen == Protocol::none) return {};

  const std::span<const Known> known = terminals::all();
  const auto first = static_cast<std::size_t>(setup.terminal - known.data());
  const bool may_be_warp = first == 0;
  std::vector<Attempts> attempts(known.size());
  attempts[first] = attempts_under(setup, known[first]);
  if (!chosen && may_be_warp && attempts[first].has_cli_agent) return {};
  // If the hooks notify under the terminal that the user named, the others have nothing to add.
  if (!setup.judges_terminal || !attempts[first].strength().first) {
    in_parallel(known.size(), jobs, [&](std::size_t index) {
      if (index != first) attempts[index] = attempts_under(setup, known[index]);
    });
  }

  const auto best =
      static_cast<std::size_t>(std::ranges::max_element(attempts, {}, &Attempts::strength) - attempts.begin());
  if (!setup.judges_terminal)
    setup.terminal =
        &known[static_cast<std::size_t>(std::ranges::max_element(attempts, {}, &Attempts::doubt) - attempts.begin())];
  const Attempts& here = attempts[static_cast<std::size_t>(setup.terminal - known.data())];
  if (setup.judges_terminal && here.strength() < attempts[best].strength()) setup.other_terminal = &known[best];
  setup.sends_nothing = attempts[best].is_empty();
  const bool is_explained = here.was_blocked || here.has_failed || here.has_lost_sequence;
  const bool notifies = std::ranges::any_of(attempts, [](const Attempts& each) { return each.arrived.notifies(); });
  const bool is_mute = !notifies && !is_explained;
  const bool needs_tmux = is_mute && acts_inside_tmux(setup);

  Probe result;
  if (!chosen) {
    // A plugin that sends nothing, though nothing hinders it, is taken for a broken adapter. If its hooks fail, that
    // says why it is silent, and only a hook for the prompt, which every adapter has, still makes it look like one.
    const bool is_adapter = setup.sends_nothing && !needs_tmux && (!here.has_failed || here.handles_prompt) &&
                            !here.was_blocked && !here.has_lost_sequence && !setup.adapter->is_settings &&
                            may_be_warp && !setup.profile->terminal.is_ignored_by_warp;
    setup.protocol = is_adapter ? Protocol::cli_agent : protocol_of(here, setup);
    if (is_adapter) {
      result.remarks.emplace_back(
          "The hooks sent nothing in a trial run, so ttywire assumes that they are meant to send cli-agent events. "
          "If they are not, give --protocol. They ran with an empty home and none of your variables; --env adds one.");
    }
  }
  if (setup.terminal != known.data())
    result.remarks.push_back(fmt::format("The hooks ran with the variables of {}.", setup.terminal->product));
  if (setup.protocol == Protocol::cli_agent) return result;

  bool has_feature = !here.arrived.features.empty();
  if (setup.protocol == Protocol::notify) {
    if (is_mute) result.findings.push_back(silence_finding(setup, needs_tmux));
    const Signals asked = describe_moment(setup, "needs approval", asking, result);
    has_feature =
        !describe_moment(setup, "turn finished", finishing, result).features.empty() || !asked.features.empty();
  }
  if (has_feature && !setup.judges_terminal)
    std::ranges::move(terminal_remarks(attempts), std::back_inserter(result.remarks));
  return result;
}

}  // namespace ttywire
