#include "suites/live/staging.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

/// Agents take a long time to draw more, and some put a longer paste into a file.
constexpr std::size_t max_staged_text = 16 << 10U;

std::string why_not_typed(const std::string& text) {
  std::string rest = text;
  std::erase_if(rest, [](char c) { return c == '\n' || c == '\r' || c == '\t'; });
  if (!utf8::is_valid(text) || utf8::find_control(rest) != std::string::npos) return "this prompt cannot be typed";
  if (utf8::trim(text).empty() || contains("/!#?@", text.substr(0, 1)))
    return "the real agent would not treat this text as a prompt";
  return {};
}

std::string why_no_tool(const LiveRules& rules, const Step& step) {
  if (step.tool == ToolKind::other) return "the real agent has no tool of that name";
  const char* kind = step.tool == ToolKind::write ? "write" : "shell";
  if (rules.tools.find(kind) == nullptr) return fmt::format("the host file has no live \"{}\" tool", kind);
  if (step.action == Action::finish_tool && (step.tool != ToolKind::shell || !is_replaceable(step.text)))
    return "--live runs only simple commands, which it can replace with a script";
  return utf8::is_valid(step.text) ? "" : "a model's answer cannot hold half of a character";
}

std::string why_no_approval(const Scenario& scenario, const Step& step) {
  const Step* before = &step == scenario.steps.data() ? nullptr : &step - 1;
  const bool is_asked = before != nullptr && before->action == Action::ask;
  if (step.action == Action::approve && is_asked && (before->tool != ToolKind::shell || !is_replaceable(before->text)))
    return "--live approves only simple commands, which it can replace with a script";
  return {};
}

}  // namespace

bool is_replaceable(const std::string& command) {
  const std::string_view program = std::string_view(command).substr(0, command.find(' '));
  constexpr std::string_view in_the_shell =
      " . alias bash cd command echo eval exec exit export false kill printf pwd read set sh source test true type ";
  return std::ranges::all_of(command, [](char c) { return is_alphanumeric(c) || contains(" ._-/=:", {&c, 1}); }) &&
         !program.empty() && program.find_first_of("/=") == std::string_view::npos && !contains(command, "  ") &&
         !command.ends_with(' ') && program != "ttywire" && !program.starts_with('.') &&
         !contains(in_the_shell, fmt::format(" {} ", program));
}

std::string why_not_staged(const Scenario& scenario) {
  if (scenario.path == TerminalPath::direct || scenario.path == TerminalPath::tmux) return {};
  return "--live has no slow, repainting or missing terminal";
}

std::string why_not_staged(const LiveRules& rules, const Scenario& scenario, const Step& step) {
  const std::string name = step_name(step.action, step.variant);
  if (step.at_once > 1) return "the real agent cannot be made to run hooks at the same time";
  if (!step.dropped.empty() || !step.replaced.members().empty()) return "the real agent's input cannot be changed";
  if (step.text.size() > max_staged_text)
    return fmt::format("--live uses no text of over {} KiB", max_staged_text >> 10U);
  const bool is_plain =
      step.variant == Variant::plain || step.variant == Variant::unanswered || step.variant == Variant::failed;
  switch (is_plain ? step.action : Action::hook) {
    case Action::start: return &step == scenario.steps.data() ? "" : "the real agent starts only once";
    case Action::prompt: return why_not_typed(step.text);
    case Action::ask:
    case Action::finish_tool: return why_no_tool(rules, step);
    case Action::approve:
    case Action::refuse:
      return rules.screens.dialog.empty() ? "the host file has no live dialog" : why_no_approval(scenario, step);
    case Action::question:
    case Action::answer:
      return rules.tools.find("question") != nullptr ? "" : R"(the host file has no live "question" tool)";
    case Action::stop:
      if (utf8::trim(step.text).empty()) return "an agent asks again after an empty reply";
      return utf8::is_valid(step.text) ? "" : "a model's answer cannot hold half of a character";
    case Action::fail:
    case Action::interrupt: return {};
    case Action::end: return rules.exit_command.empty() ? "the host file does not say how to leave the agent" : "";
    default: return fmt::format("the real agent cannot be made to take the step {}", name);
  }
}

}  // namespace ttywire
