#include "suites/live/drift.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "system/files/text.hpp"

namespace ttywire {
namespace {

using json::Type;
using json::Value;

/// The real call that stands for this one of the profile's. An event may come several times, as may its hooks.
const SeenCall* counterpart(const Seen& seen, const StepCalls& step, const Call& call) {
  auto earlier = std::count_if(step.calls.data(), &call, [&](const Call& each) { return each.event == call.event; });
  const SeenCall* first = nullptr;
  for (const auto& real : seen.calls) {
    if (real->event != call.event || (first != nullptr && real->hook_id != first->hook_id)) continue;
    if (first == nullptr) first = real.get();
    if (earlier-- == 0) return real.get();
  }
  return nullptr;
}

/// The first place in the input that holds a fact counts, so it is visited last.
void adopt_within(const Value& marked, const Value& real, const StepFacts& marks, StepFacts& facts) {
  if (marked.type() != real.type()) return;
  for (const auto& [key, member] : std::views::reverse(marked.members())) adopt_within(member, real[key], marks, facts);
  for (std::size_t index = std::min(marked.items().size(), real.items().size()); index-- > 0;)
    adopt_within(marked.items()[index], real.items()[index], marks, facts);
  if (!marked.members().empty() && json::equivalent(marked, marks.tool.input)) facts.tool.input = real;

  const std::string_view text = marked.string();
  if (text.empty()) return;
  if (text == marks.session) facts.session = real.string();
  if (text == marks.transcript_path) facts.transcript_path = real.string();
  if (text == marks.tool.name) facts.tool.name = real.string();
  if (text == marks.tool.preview) facts.tool.preview = real.string();
  if (text == marks.tool.dialog_title) facts.tool.dialog_title = real.string();
  if (text == marks.text) facts.text = real.string();
  if (text == marks.prompt && marks.action == Action::stop) facts.prompt = real.string();
}

class InputComparer {
 public:
  InputComparer(const Profile& profile, const std::string& event, Findings& findings)
      : profile_(profile), event_(event), findings_(findings) {}

  void compare(const Value& modelled, const Value& real, const std::string& path) {
    if (modelled.type() != real.type()) {
      report(fmt::format("has {} as {}, but the host file has it as {}", path, describe(real.type()),
                         describe(modelled.type())));
      return;
    }
    for (const auto& [key, member] : modelled.members()) {
      if (is_optional(key)) continue;
      if (const Value* found = real.find(key)) {
        compare(member, *found, below(path, key));
      } else {
        report(fmt::format("lacks {}, which the host file has", below(path, key)));
      }
    }
    for (const json::Member& member : real.members()) {
      if (modelled.find(member.key) == nullptr && !is_optional(member.key))
        report(fmt::format("has {}, which the host file lacks", below(path, member.key)), Severity::note);
    }
    // The arguments of a callback differ from one another, and the items of any other list are alike.
    const std::size_t count = std::min({modelled.items().size(), real.items().size(), path.empty() ? SIZE_MAX : 1});
    for (std::size_t index = 0; index < count; ++index)
      compare(modelled.items()[index], real.items()[index], fmt::format("{}[{}]", path, index));
  }

 private:
  static std::string below(const std::string& path, const std::string& key) {
    return path.empty() ? key : path + "." + key;
  }

  [[nodiscard]] bool is_optional(const std::string& key) const {
    return std::ranges::count(profile_.live.optional_fields, key) > 0;
  }

  void report(const std::string& what, Severity severity = Severity::warning) {
    findings_.push_back({"host/drift", fmt::format("the real input of {} {}", event_, what), "", severity});
  }

  const Profile& profile_;
  const std::string& event_;
  Findings& findings_;
};

void compare_process(const Profile& profile, const SeenCall& real, Findings& findings) {
  const auto report = [&](const std::string& message) { findings.push_back({"host/drift", message}); };
  if (real.has_tty != profile.terminal.has_tty) {
    report(fmt::format("/dev/tty {} in a real hook, but the host file says that it {}",
                       real.has_tty ? "opens" : "does not open", real.has_tty ? "does not" : "does"));
  }
  if (real.stdin_kind == (profile.process.uses_sockets ? "pipe" : "socket")) {
    report(fmt::format("a real hook's stdin is a {}, but the host file says a {}", real.stdin_kind,
                       profile.process.uses_sockets ? "socket" : "pipe"));
  }
  if (!real.output.hooks.empty() &&
      real.output.hooks[0].input.ends_with('\n') != profile.process.ends_input_with_newline) {
    report(fmt::format("a real hook's input {} in a newline, unlike the host file's",
                       profile.process.ends_input_with_newline ? "does not end" : "ends"));
  }
}

/// An agent raises some events when it likes, such as a reminder, or one for each call of the model.
bool may_raise(const Profile& profile, Action action, const std::string& event) {
  return std::ranges::any_of(profile.steps, [&](const auto& entry) {
    const Action its = entry.first.first;
    return (its == action || its == Action::other_events || its == Action::idle) &&
           std::ranges::count(entry.second.calls, event, &CallRules::event) > 0;
  });
}

}  // namespace

StepCalls marked_calls(HostModel model, Step step) {
  step.text = "\x01program \x01text";
  return model.calls_for(step);
}

void adopt_real_values(const Seen& seen, const StepCalls& marked, StepCalls& step) {
  for (std::size_t index = 0; index < std::min(marked.calls.size(), step.calls.size()); ++index) {
    if (const SeenCall* real = counterpart(seen, marked, marked.calls[index])) {
      adopt_within(marked.calls[index].input, real->input, marked.facts, step.facts);
      step.calls[index].input = real->input;
      if (real->context.find("session") != nullptr) step.facts.session = real->context["session"].string();
      if (real->context.find("transcript") != nullptr)
        step.facts.transcript_path = real->context["transcript"].string();
    }
  }
}

Findings drift_findings(const Profile& profile, const HostModel& model, bool is_settings, const Seen& seen,
                        const Step& step, const StepCalls& calls) {
  Findings findings;
  for (const Call& call : calls.calls) {
    const SeenCall* real = profile.event(call.event).is_hidden ? nullptr : counterpart(seen, calls, call);
    if (real == nullptr) continue;
    InputComparer(profile, call.event, findings).compare(call.input, real->input, "");
    if (profile.runtime == Runtime::process) compare_process(profile, *real, findings);
    for (const auto& [name, value] : model.environment(call.event)) {
      const bool is_for_plugins = contains(name, "PLUGIN") || profile.env[name].string() == "${root}";
      if (std::ranges::count(real->variables, name) == 0 && !(is_settings && is_for_plugins))
        findings.push_back(
            {"host/drift", fmt::format("a real hook lacks the variable {}, which the host file has", name)});
    }
  }
  for (const auto& real : seen.calls) {
    if (profile.event(real->event).is_hidden || may_raise(profile, step.action, real->event)) continue;
    findings.push_back(
        {"host/drift", fmt::format("the real agent raises {} at the step {}, but the host file does not list it there",
                                   real->event, step_name(step.action, Variant::plain))});
  }
  return findings;
}

}  // namespace ttywire
