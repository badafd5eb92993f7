#include "cli/setup_flags.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "suites/adapter/probe.hpp"
#include "system/files/text.hpp"

namespace ttywire::cli {

void SetupFlags::declare(Arguments& arguments) {
  std::vector<std::string> protocols{"auto"};
  for (const auto& [word, protocol] : protocol_names()) protocols.emplace_back(word);
  arguments.choice("--protocol", protocols, protocol_,
                   "What the hooks are meant to send (default: auto, which runs them to find out)");
  arguments.text("--terminal", "NAME", terminal_, "Run with this terminal's variables, and judge by what it shows");
  arguments.flag("--isolate", isolates_, "Allow hooks no network, and no writes outside their scratch folder");
  arguments.flag("--no-isolate", does_not_isolate_,
                 "Turn off the isolation that settings files and --live get by default");
}

std::vector<std::string> SetupFlags::rerun_flags() const {
  std::vector<std::string> words;
  if (protocol_ != "auto") words.insert(words.end(), {"--protocol", protocol_});
  if (!terminal_.empty()) words.insert(words.end(), {"--terminal", terminal_});
  if (isolates_) words.emplace_back("--isolate");
  if (does_not_isolate_) words.emplace_back("--no-isolate");
  return words;
}

Protocol SetupFlags::named_protocol() const {
  const auto found = std::ranges::find(protocol_names(), protocol_, &Choices<Protocol>::value_type::first);
  return found == protocol_names().end() ? Protocol::cli_agent : found->second;
}

void SetupFlags::check(Targets& targets, bool is_live) {
  isolates_agent_ = is_live && !does_not_isolate_;
  if (isolates_ && does_not_isolate_) throw InputError("--isolate does not go with --no-isolate");
  if (!terminal_.empty()) {
    const terminals::Known& terminal = terminals::find(terminal_);
    if (protocol_ == "cli-agent" && terminal.features.at(terminals::Feature::cli_agent) != terminals::Support::yes) {
      throw InputError(fmt::format("{} does not show cli-agent events; choose another --protocol", terminal.product));
    }
  }
  isolates_settings_ = !does_not_isolate_ &&
                       std::ranges::any_of(targets.list, [](const Target& each) { return each.adapter->is_settings; });
  if (!isolates_ && !isolates_settings_) return;
  const std::string failure = why_isolation_fails();
  if (failure.empty()) return;
  if (isolates_) throw std::runtime_error("cannot isolate the hooks: " + failure);
  isolates_settings_ = false;
  targets.report.remarks.push_back("the hooks are not isolated, and can use the network and change your files: " +
                                   failure);
  complain(targets.report.remarks.back());
}

Setup SetupFlags::setup_for(Target& target, HookTimeouts& timeouts, const RunOptions& options, Report& report) const {
  Setup setup{.adapter = target.adapter.get(),
              .profile = &target.profile,
              .timeouts = &timeouts,
              .environment = options.environment,
              .is_isolated = isolates_ || isolates_agent_ || (isolates_settings_ && target.adapter->is_settings),
              .judges_terminal = !terminal_.empty()};
  if (setup.judges_terminal) setup.terminal = &terminals::find(terminal_);
  Probe found = probe(setup, protocol_ == "auto" ? std::nullopt : std::optional(named_protocol()), options.jobs);

  // Under a host that relays only some replies, hooks are expected to find the terminal themselves.
  auto& route = target.profile.terminal;
  if (setup.protocol == Protocol::status && !route.has_tty && route.relay && route.relay->event.empty() &&
      std::ranges::count(route.relay->osc_numbers, 7501) == 0) {
    route.unreachable = target.profile.name() + " gives hooks no terminal, and does not relay OSC 7501";
    found.findings.push_back(
        {"delivery/none", "no report can reach the terminal: " + route.unreachable, "", Severity::warning,
         "under this host, rely on its own reports, or send a notification in a terminalSequence"});
  }
  add_to_report(report, target.name, found.findings, found.remarks);
  const std::string protocol(name(setup.protocol));
  if (target.adapter->is_loadable && !contains(report.protocol, protocol))
    report.protocol += (report.protocol.empty() ? "" : ",") + protocol;
  return setup;
}

}  // namespace ttywire::cli
