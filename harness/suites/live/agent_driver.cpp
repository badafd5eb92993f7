#include "suites/live/agent_driver.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/utf8.hpp"
#include "suites/live/occurrences.hpp"
#include "suites/live/staging.hpp"
#include "system/files/text.hpp"
#include "system/os/platform.hpp"

namespace ttywire {
namespace {

using json::Value;
using namespace std::chrono_literals;

/// An agent gives no sign of when it begins to take keys, so one that had no effect is pressed again after this long.
constexpr auto key_repeat = 1500ms;
/// Agents take keys that come closer together for a paste, or Escape and the next key for one.
constexpr auto key_gap = 100ms;
/// How long to look for a sign that may never show, such as the echo of a paste.
constexpr auto sign_limit = 2s;
/// How long an agent gets to go on once a hook has done something that may stop it.
constexpr auto disturbance_limit = 5s;

constexpr std::size_t max_start_dialogs = 20;

}  // namespace

bool AgentDriver::is_ready() const {
  const auto& screens = rules_.screens;
  return shows(screens.ready) && !shows(screens.busy) && !shows(screens.dialog) && !shows(screens.question);
}

bool AgentDriver::is_disturbed() const {
  const auto may_stop_agent = [](const Finding& finding) {
    return finding.rule == "host/decision" || finding.rule == "host/timeout" || finding.rule == "host/output-flood";
  };
  return std::ranges::any_of(observer_.seen().calls, [&](const auto& call) {
    return call->output.blocks_agent || std::ranges::any_of(call->output.findings, may_stop_agent);
  });
}

bool AgentDriver::wait(const std::function<bool()>& until, std::chrono::milliseconds limit) {
  const auto holds = [&] {
    if (state_ == AgentState::idle && agent_.asks_model()) agent_.answer(answer_outside_turn_);
    return until() || agent_.exit_code().has_value();
  };
  observer_.wait(holds, os::Clock::now() + limit);
  if (agent_.exit_code() && state_ != AgentState::gone) agent_.give_up("has ended by itself");
  if (agent_.exit_code().value_or(0) != 0) agent_.give_up("has failed while it was exiting");
  return until();
}

bool AgentDriver::await(const std::string& what, const std::function<bool()>& until,
                        const std::function<void()>& nudge) {
  os::Clock::time_point end = os::Clock::now() + program_.timeout;
  while (!wait(until, key_repeat)) {
    const bool has_running_hook = observer_.has_running_hook();
    if (is_disturbed()) end = std::min(end, os::Clock::now() + disturbance_limit - key_repeat);
    if (os::Clock::now() >= end && is_disturbed()) return false;
    if (os::Clock::now() >= end && !has_running_hook) {
      agent_.give_up(
          fmt::format("did not {} within {:g} s", what, std::chrono::duration<double>(program_.timeout).count()));
    }
    if (nudge && !has_running_hook && !is_disturbed()) nudge();
  }
  return true;
}

bool AgentDriver::await_ready() {
  state_ = AgentState::idle;
  return await("come back to its prompt", [this] { return is_ready() && !agent_.asks_model(); });
}

bool AgentDriver::await_model() {
  state_ = AgentState::awaits_model;
  if (!await("call the model", [this] { return agent_.asks_model(); })) return false;
  // Or the screen from before the turn could be taken for its end.
  wait([this] { return !is_ready(); }, sign_limit);
  return true;
}

void AgentDriver::press(const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    wait([] { return false; }, key_gap);
    agent_.screen().press(key);
  }
}

bool AgentDriver::close_dialog(const std::string& pattern, const std::vector<std::string>& keys) {
  wait([] { return false; }, rules_.dialog_delay);
  press(keys);
  return await("close its dialog", [&] { return !shows(pattern); }, [&] { press(keys); });
}

bool AgentDriver::start() {
  const auto open_dialog = [this] {
    return std::ranges::find_if(rules_.dialogs, [this](const StartDialog& each) { return shows(each.pattern); });
  };
  observer_.holds_replies = rules_.holds_start;
  for (std::size_t answered = 0;
       await("come to its prompt", [&] { return open_dialog() != rules_.dialogs.end() || is_ready(); }); ++answered) {
    const auto dialog = open_dialog();
    observer_.holds_replies = dialog != rules_.dialogs.end() && rules_.holds_start;
    if (dialog == rules_.dialogs.end()) return true;
    if (answered == max_start_dialogs) agent_.give_up("keeps showing its dialogs");
    close_dialog(dialog->pattern, dialog->keys);
  }
  return false;
}

bool AgentDriver::submit(const std::string& text, const std::function<bool()>& is_taken) {
  if (std::exchange(may_hold_text_, false)) press({"ctrl+u"});
  const std::string_view line = utf8::trim(text).substr(0, utf8::trim(text).find_first_of("\r\n\t"));
  const auto echoes = [&] {
    return occurrences(agent_.screen().text(), utf8::head(line, 6)) + occurrences(agent_.screen().text(), "aste");
  };
  const std::string before = agent_.screen().text();
  const std::size_t echoes_before = echoes();
  const auto type = [&] {
    agent_.screen().paste(text);
    wait([&] { return echoes() != echoes_before; }, sign_limit);
    press({"enter"});
  };
  type();
  const std::size_t activity = observer_.activity();
  const auto again = [&] {
    if (shows(rules_.screens.busy) || shows(rules_.screens.dialog) || observer_.activity() != activity) return;
    if (agent_.screen().text() == before) {
      type();
    } else {
      press({"enter"});
    }
  };
  return await("take the prompt", is_taken, again);
}

/// A script with the program's name waits for the harness if it gets these arguments, and else is the real program.
void AgentDriver::replace_command(const std::string& command) const {
  const std::string program = command.substr(0, command.find(' '));
  const std::string wrapper = shell_command(
      std::vector<std::string>{os::executable_path(), "live-hook", socket_, std::string(HookObserver::tool_id)});
  const os::Path script = bin_ / program;
  os::replace_file(script,
                   fmt::format("#!/bin/sh\n[ \"$*\" = {} ] && exec {} </dev/null\n"
                               "PATH=$(echo \":$PATH\" | sed {}) exec {} \"$@\"\n",
                               shell_quote(command.substr(std::min(program.size() + 1, command.size()))), wrapper,
                               shell_quote(fmt::format("s|:{}:|:|g; s|^:||", bin_.string())), program));
  std::filesystem::permissions(script, std::filesystem::perms::owner_all);
}

bool AgentDriver::call_tool(const Step& step) {
  const bool is_question = step.action == Action::question;
  const bool is_command = !is_question && step.tool == ToolKind::shell;
  command_ = is_command ? step.text : "";
  if (is_replaceable(command_)) replace_command(command_);
  const Value variables = Value::object({{"text", step.text}, {"name", step.name}, {"project", folders_.project}});
  const char* kind = is_question ? "question" : "write";
  const Value tool = fill(rules_.tools[is_command ? "shell" : kind], [&](std::string_view name) {
                       return variables.find(name);
                     }).value_or(Value());
  agent_.answer(Value::object({{"tool", tool["name"]}, {"input", tool["input"]}}));

  const std::string& dialog = is_question ? rules_.screens.question : rules_.screens.dialog;
  const auto has_reacted = [&] { return shows(dialog) || observer_.has_running_tool() || agent_.asks_model(); };
  if (!await("show its dialog", has_reacted) || agent_.asks_model()) return false;
  state_ = is_question ? AgentState::question : AgentState::dialog;
  if (observer_.has_running_tool()) state_ = AgentState::runs_tool;
  return state_ != AgentState::runs_tool || !has_dialogs();
}

bool AgentDriver::end_turn(const Value& answer) {
  agent_.answer(answer);
  if (answer.find("error") != nullptr) answer_outside_turn_ = answer;  // The agent may try again.
  return await_ready();
}

bool AgentDriver::take(const Step& step) {
  switch (step.action) {
    case Action::start: return start();
    case Action::prompt:
      answer_outside_turn_ = Value::object({{"text", "Very well."}});
      state_ = AgentState::awaits_model;
      return submit(step.text, [this] { return agent_.asks_model(); }) && await_model();
    case Action::ask:
    case Action::question: return call_tool(step);
    case Action::approve:
      state_ = AgentState::runs_tool;
      return close_dialog(rules_.screens.dialog, rules_.keys.approve) &&
             await("run the command", [this] { return observer_.has_running_tool() || agent_.asks_model(); }) &&
             observer_.has_running_tool();
    case Action::refuse:
      state_ = AgentState::idle;
      return close_dialog(rules_.screens.dialog, rules_.keys.refuse) && await_ready();
    case Action::answer: return close_dialog(rules_.screens.question, {"enter"}) && await_model();
    case Action::finish_tool: observer_.finish_tool(step.variant == Variant::failed ? 2 : 0); return await_model();
    case Action::stop: return end_turn(Value::object({{"text", step.text}}));
    case Action::fail: return end_turn(Value::object({{"error", step.text}}));
    case Action::interrupt: {
      may_hold_text_ = true;
      const auto interrupt = [this] { press(rules_.keys.interrupt); };
      interrupt();
      return await("stop its turn", [this] { return is_ready(); }, interrupt) && end_turn(answer_outside_turn_);
    }
    case Action::end:
      state_ = AgentState::gone;
      observer_.is_exiting = true;
      return submit(rules_.exit_command, [this] { return agent_.exit_code().has_value(); });
    default: return false;
  }
}

}  // namespace ttywire
