#include "native/adapter.hpp"

namespace ttywire::native {
namespace {

Message qwen_event(const HookCall& call) {
  const cli_agent::Session session = qwen.session(call);
  const std::string_view transcript = call.input["transcript_path"].string();
  const std::string_view tool = call.text("tool_name");
  if (call.event == "SessionStart") return session.session_start(qwen.plugin_version);
  if (call.event == "UserPromptSubmit") {
    if (call.text("prompt").empty()) return Silence{"this prompt only carries a tool's result"};
    return session.prompt_submit(call.text("prompt"));
  }
  if (call.event == "PermissionRequest") {
    if (tool == "ask_user_question") return session.question_asked(tool);
    return session.permission_request(tool, json::write(call.input["tool_input"]));
  }
  // PreToolUse comes once the dialog has been answered, so the agent is at work again.
  if (call.event == "PreToolUse" || call.event == "PostToolUse" || call.event == "PostToolUseFailure")
    return session.tool_complete(tool);
  if (call.event == "Notification") return notification_event(session, call);
  if (call.event == "Stop") {
    if (call.input["stop_hook_active"].is_true()) return continued_turn;
    return session.stop("", call.text("last_assistant_message"), transcript);
  }
  if (call.event == "StopFailure")
    return session.stop_failure("", call.text("error_details"), call.text("error"), transcript);
  return unmapped_hook;
}

}  // namespace

constinit const Adapter qwen{
    .name = "qwen",
    .product = "Qwen Code",
    .plugin_version = "1.0.0",
    .structured = qwen_event,
    .uses_host_terminal = true,
    .names_subagents = true,
    .reports_twice = true,
    .is_ignored_by_warp = true,
    .reports_idle = true,
    .hook_run_by_helper = "StopFailure",
};

}  // namespace ttywire::native
