#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/host_flags.hpp"
#include "system/files/json_output.hpp"
#include "system/files/text.hpp"

namespace ttywire::cli {
namespace {

using json::Value;

/// Every line starts with `margin`, and is safe on a terminal.
std::string indented(std::string_view text, std::string_view margin) {
  std::string out;
  for (const std::string_view line : split(text, '\n')) out += fmt::format("{}{}\n", margin, printable(line));
  return out;
}

std::string way_to_terminal(const Profile& profile) {
  if (profile.unknown.contains(Fact::tty))
    return profile.unknown.contains(Fact::standard_error) ? "not known; /dev/tty and stderr are accepted"
                                                          : "not known; /dev/tty is accepted";
  if (profile.terminal.has_tty) return "/dev/tty";
  if (profile.module.kind == ModuleInterface::opencode2) return "/dev/tty, from a plugin's TUI part";
  if (profile.terminal.relay && profile.terminal.relay->event.empty()) return "terminalSequence in a hook's reply";
  return profile.terminal.unreachable.empty() ? "the terminal of a hook's ancestor" : "none";
}

std::string verification(const Host& host, const Profile& profile) {
  if (host.verified.empty()) return "not verified";
  return fmt::format("{}verified against {}", profile.before.empty() ? "" : "only the newest profile is ",
                     host.verified);
}

std::string verified_version(const Host& host, const Profile& profile) {
  if (host.verified.empty()) return "not verified";
  return profile.version == host.verified ? host.verified : "no";
}

class HostsCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("NAME", id_, "A host to show, as NAME or NAME@VERSION");
    arguments.text("--host-file", "FILE", file_, "Show the host that this file describes");
    arguments.choice("--format", {"text", "json"}, format_,
                     "Output format (default: text); for one host, json prints its host file");
  }

  int run() override {
    if (id_.empty() && file_.empty()) {
      format_ == "json" ? print_json(list_json()) : print(list_text());
    } else {
      const Host host = load_host(id_, file_);
      const Profile profile = host.profile(id_);
      format_ == "json" ? print_json(host.file) : print(describe(host, profile));
    }
    return exit_clean;
  }

 private:
  static Value list_json() {
    const auto convert = [](const Host& host) {
      return Value::object({{"name", host.newest().host_name()},
                            {"product", host.newest().product},
                            {"verified", text_or_null(host.verified)},
                            {"versions", json_array(host.profiles, [](const Profile& each) { return each.version; })}});
    };
    return Value::object({{"schema", 1}, {"hosts", json_array(builtin_hosts(), convert)}});
  }

  [[nodiscard]] std::string list_text() const {
    constexpr std::string_view row = "{:<18} {:<13} {:<28} {:<13} {}";
    std::string out =
        palette_.bold(fmt::format(row, "HOST", "PRODUCT", "VERSIONS", "VERIFIED", "WAY TO THE TERMINAL")) + "\n";
    for (const Host& host : builtin_hosts()) {
      for (std::size_t index = host.profiles.size(); index-- > 0;) {
        const Profile& profile = host.profiles[index];
        std::vector<std::string> bounds;
        if (index > 0) bounds.push_back("from " + host.profiles[index - 1].before);
        if (index == 0 && !profile.first_version.empty()) bounds.push_back("from " + profile.first_version);
        const std::string& next = find_host(fmt::format("{}@{}", profile.slug, UINT_MAX)).newest().first_version;
        if (profile.before.empty() && next != profile.first_version) bounds.push_back("before " + next);
        if (!profile.before.empty()) bounds.push_back("before " + profile.before);
        out += fmt::format(row, profile.before.empty() ? profile.host_name() : profile.id(), profile.product,
                           bounds.empty() ? "all" : join(bounds, ", "), verified_version(host, profile),
                           way_to_terminal(profile)) +
               "\n";
      }
    }
    return out;
  }

  [[nodiscard]] std::string describe(const Host& host, const Profile& profile) const {
    const HostModel model(profile, folders_, example_pid);
    std::string summary = "way to the terminal: " + way_to_terminal(profile);
    if (profile.runtime == Runtime::module) {
      summary += "\nplugin: a JavaScript module, whose callbacks get the arguments that are listed below";
    } else {
      if (profile.plugin.exists())
        summary += fmt::format("\nplugin: {} and {}", profile.plugin.manifest(), profile.plugin.hooks_file());
      if (!profile.settings.folder.empty()) summary += "\nsettings: in " + join(profile.settings.folders(), " or ");
      summary += fmt::format("\nhooks: run by {} -c; each gets the JSON below on stdin", profile.process.shell);
    }
    for (const auto& [fact, words] : profile.unknown) summary += "\nnot known: " + words;
    for (const auto& [text, value] : profile.placeholders.members()) {
      summary += fmt::format("\nplaceholder: {} is {}", text, model.with_placeholders(text));
    }
    for (const auto& [name, value] : model.environment("")) summary += fmt::format("\nvariable: {}={}", name, value);

    std::string out = fmt::format("{} ({})\n{}", palette_.bold(printable(profile.name())),
                                  printable(verification(host, profile)), indented(summary, "  "));
    for (const auto& [key, rules] : profile.steps) {
      if (rules.name == step_name(key.first, key.second)) out += describe_step(profile, key.first, key.second);
    }
    return out;
  }

  /// As it comes in a session that has had a prompt.
  [[nodiscard]] std::string describe_step(const Profile& profile, Action action, Variant variant) const {
    HostModel model(profile, folders_, example_pid);
    const auto run = [&](Action each, Variant how) {
      const auto spec = std::ranges::find(action_specs(), each, [](const auto& entry) { return entry.second.action; });
      return model.calls_for({.action = each, .variant = how, .text = std::string(spec->second.usual_text)});
    };
    if (action != Action::start && action != Action::prompt) run(Action::prompt, Variant::plain);
    if (action == Action::answer) run(Action::question, Variant::plain);
    const StepCalls calls = run(action, variant);

    std::string out = fmt::format("\n{}\n", palette_.bold(step_name(action, variant)));
    for (const std::string& remark : {profile.steps.at({action, variant}).remark, calls.limit}) {
      if (!remark.empty()) out += indented(remark, "  ");
    }
    for (const Call& call : calls.calls) {
      const EventRules event = profile.event(call.event);
      std::string heading = call.event;
      if (event.callback != call.event) heading += fmt::format(", passed to the callback {}", event.callback);
      if (!call.subject.empty()) heading += fmt::format(", with matchers tried on \"{}\"", call.subject);
      for (const auto& [name, value] : event.env.members())
        heading += fmt::format(", with {}={}", name, model.environment(call.event)[name]);
      out += indented(heading, "  ") + indented(json::write(call.input, {.indent = true}), "    ");
    }
    return out;
  }

  static constexpr pid_t example_pid = 1234;

  Folders folders_{"/scratch/home", "/scratch/home/project", "/scratch/plugin"};
  std::string id_;
  std::string file_;
  std::string format_ = "text";
  Palette palette_ = stdout_palette();
};

}  // namespace

std::unique_ptr<Command> hosts_command() { return std::make_unique<HostsCommand>(); }

}  // namespace ttywire::cli
