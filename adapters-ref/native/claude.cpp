#include <algorithm>
#include <optional>

#include "base/utf8.hpp"
#include "native/adapter.hpp"
#include "native/transcript.hpp"

namespace ttywire::native {
namespace {

constexpr std::size_t plain_prompt_limit = 50;
constexpr std::size_t plain_response_limit = 120;
constexpr std::size_t plain_lone_response_limit = 175;

/// A background shell, such as a development server, may never end; other work wakes the agent for another Stop.
bool holds_up_turn(const json::Value& task) {
  return task["status"].string() == "running" && task["type"].string() != "shell";
}

std::optional<Silence> premature_stop(const HookCall& call) {
  if (call.input["stop_hook_active"].is_true()) return continued_turn;
  if (std::ranges::any_of(call.input["background_tasks"].items(), holds_up_turn)) return background_work;
  return std::nullopt;
}

/// The reply often reaches the transcript only after the hook has begun, so the input's copy comes first.
Turn finished_turn(const HookCall& call) {
  Turn turn = call.read_turn(call.input["transcript_path"].string());
  if (const std::string_view reply = call.text("last_assistant_message"); !reply.empty()) turn.response = reply;
  return turn;
}

cli_agent::Event claude_permission(const cli_agent::Session& session, const HookCall& call) {
  const std::string_view tool = call.text("tool_name");
  const json::Value& input = call.input["tool_input"];
  if (tool != "AskUserQuestion") return session.permission_request(tool, json::write(input));
  const auto& questions = input["questions"].items();
  return session.question_asked(tool, questions.empty() ? "" : prose(questions.front()["question"].string()));
}

Message claude_event(const HookCall& call) {
  const cli_agent::Session session = claude.session(call);
  const std::string_view transcript = call.input["transcript_path"].string();
  if (call.event == "SessionStart") return session.session_start(claude.plugin_version);
  if (call.event == "UserPromptSubmit") return session.prompt_submit(call.text("prompt"));
  if (call.event == "PermissionRequest") return claude_permission(session, call);
  if (call.event == "PostToolUse" || call.event == "PostToolUseFailure") {
    return session.tool_complete(call.text("tool_name"));
  }
  if (call.event == "Notification") return notification_event(session, call);
  if (call.event == "Stop") {
    if (const auto silence = premature_stop(call)) return *silence;
    const Turn turn = finished_turn(call);
    return session.stop(turn.prompt, turn.response, transcript);
  }
  if (call.event == "StopFailure") {
    const Turn turn = finished_turn(call);
    return session.stop_failure(turn.prompt, turn.response, call.text("error"), transcript);
  }
  if (call.event == "Interrupt")
    return session.stop_failure(call.read_turn(transcript).prompt, "", "cancelled", transcript);
  return unmapped_hook;
}

std::string plain_turn_summary(const Turn& turn) {
  if (turn.response.empty()) return "Task completed";
  if (turn.prompt.empty()) return utf8::shorten(turn.response, plain_lone_response_limit);
  return '"' + utf8::shorten(turn.prompt, plain_prompt_limit) + "\" → " +
         utf8::shorten(turn.response, plain_response_limit);
}

Message claude_notification(const HookCall& call) {
  if (call.event == "Notification") {
    const std::string_view message = call.text("message");
    return Notification{std::string(claude.product), std::string(message.empty() ? "Input needed" : message)};
  }
  if (call.event == "Stop") {
    if (const auto silence = premature_stop(call)) return *silence;
    return Notification{std::string(claude.product), plain_turn_summary(finished_turn(call))};
  }
  return Silence{"this hook has no plain notification"};
}

}  // namespace

constinit const Adapter claude{
    .name = "claude",
    .product = "Claude Code",
    .plugin_version = "2.2.0",
    .structured = claude_event,
    .plain = claude_notification,
    .relays_sequences = true,
    .names_subagents = true,
    .reports_twice = true,
    .read_turn = read_last_turn,
};

}  // namespace ttywire::native
