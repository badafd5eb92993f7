// Claude Code runs this for each hook in hooks/. `ttywire hosts claude` shows the input of each.

import { clip, forTmux, readInput, text, write } from "./io.mjs";
import { sessionMemory } from "./memory.mjs";
import { permissionRequest, sequence, sessionStart, terminalWantsEvents, turnEnd } from "./warp.mjs";

/** @type {(input: any) => import("./warp.mjs").Event | void} */
function eventFor(input) {
  const memory = sessionMemory(process.env.CLAUDE_PLUGIN_DATA, input.session_id);
  const agent = text(input.agent_id) || "main";
  switch (input.hook_event_name) {
    case "SessionStart":
      return sessionStart(".claude-plugin/plugin.json");
    case "UserPromptSubmit":
      memory.set("prompt", clip(text(input.prompt)));
      memory.set("asking", "");
      return { event: "prompt_submit", query: clip(text(input.prompt)) };
    case "PermissionRequest":
      memory.set("asking", agent);
      if (input.tool_name === "AskUserQuestion") return { event: "question_asked", tool_name: input.tool_name };
      return permissionRequest(input.tool_name, input.tool_input);
    case "PostToolUse":
    case "PostToolUseFailure":
      // Subagents work in parallel. While one has a dialog open, another's tool must not change the status.
      if (![agent, ""].includes(memory.get("asking"))) return;
      memory.set("asking", "");
      return { event: "tool_complete", tool_name: text(input.tool_name) };
    case "SubagentStop": // If the user refused its request, no PostToolUse has closed the dialog.
      if (!input.agent_id || memory.get("asking") !== agent) return;
      memory.set("asking", "");
      return { event: "permission_replied" };
    case "Notification":
      return { event: "idle_prompt", summary: text(input.message) || "Input needed" };
    case "Stop":
      if (input.stop_hook_active || Object.values(input.background_tasks ?? []).some(willWakeAgent)) return;
      return turnEnd(memory.get("prompt"), input.last_assistant_message, input.transcript_path);
    case "StopFailure":
      return turnEnd(memory.get("prompt"), input.last_assistant_message, input.transcript_path, text(input.error) || "unknown");
    case "Interrupt":
      return turnEnd(memory.get("prompt"), "", input.transcript_path, "cancelled");
    case "SessionEnd":
      return memory.clear();
  }
}

/**
 * A background shell, such as a development server, may never end.
 * @param {any} task
 */
const willWakeAgent = (task) => task?.status === "running" && task.type !== "shell";

const input = await readInput();
const event = terminalWantsEvents() && eventFor(input);
if (event) {
  const bytes = sequence("claude", input.session_id, input.cwd, event);
  // Since 2.1.139 a hook has no terminal, and asks Claude Code to send the sequence.
  if (!write(forTmux(bytes))) console.log(JSON.stringify({ terminalSequence: bytes }));
}
