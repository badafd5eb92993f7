#include "native/adapter.hpp"
#include "native/transcript.hpp"

namespace ttywire::native {
namespace {

/// Codex names a thread in a hidden turn, for which it runs the `notify` program too. Only the prompt tells it apart.
constexpr std::string_view title_prompt_opening = "Generate a concise, single-line task title";

Message codex_notify_event(const cli_agent::Session& session, const HookCall& call) {
  const auto& prompts = call.input["input-messages"].items();
  const std::string_view prompt = prompts.empty() ? "" : prose(prompts.back().string());
  if (prompt.starts_with(title_prompt_opening)) return Silence{"this hidden turn only named the thread"};
  return session.stop(prompt, call.text("last-assistant-message"), "");
}

Message codex_event(const HookCall& call) {
  const cli_agent::Session session = codex.session(call);
  const std::string_view transcript = call.input["transcript_path"].string();
  if (call.event == "SessionStart") return session.session_start(codex.plugin_version);
  if (call.event == "UserPromptSubmit") return session.prompt_submit(call.text("prompt"));
  if (call.event == "PermissionRequest") {
    return session.permission_request(call.text("tool_name"), json::write(call.input["tool_input"]));
  }
  if (call.event == "PostToolUse") return session.tool_complete(call.text("tool_name"));
  if (call.event == "Stop") {
    if (call.input["stop_hook_active"].is_true()) return continued_turn;
    return session.stop(call.read_turn(transcript).prompt, call.text("last_assistant_message"), transcript);
  }
  if (call.event == "Interrupt")
    return session.stop_failure(call.read_turn(transcript).prompt, "", "cancelled", transcript);
  if (call.event == codex_notify_type) return codex_notify_event(session, call);
  return unmapped_hook;
}

}  // namespace

constinit const Adapter codex{
    .name = "codex",
    .product = "Codex",
    .plugin_version = "0.4.0",
    .structured = codex_event,
    .uses_host_terminal = true,
    .reports_twice = true,
    .empty_reply = "{}\n",
    .read_turn = read_last_codex_prompt,
};

}  // namespace ttywire::native
