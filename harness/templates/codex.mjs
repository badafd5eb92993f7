// Codex runs this for each hook in hooks/hooks.json. `ttywire hosts codex` shows the input of each.

import { agentTerminal } from "./agent_terminal.mjs";
import { clip, forTmux, readInput, text, write } from "./io.mjs";
import { sessionMemory } from "./memory.mjs";
import { permissionRequest, sequence, sessionStart, terminalWantsEvents, turnEnd } from "./warp.mjs";

/** @type {(input: any) => import("./warp.mjs").Event | void} */
function eventFor(input) {
  const memory = sessionMemory(process.env.PLUGIN_DATA, input.session_id);
  switch (input.hook_event_name) {
    case "SessionStart":
      return sessionStart(".codex-plugin/plugin.json");
    case "UserPromptSubmit":
      memory.set("prompt", clip(text(input.prompt)));
      return { event: "prompt_submit", query: clip(text(input.prompt)) };
    case "PermissionRequest":
      return permissionRequest(input.tool_name, input.tool_input);
    case "PostToolUse":
      return { event: "tool_complete", tool_name: text(input.tool_name) };
    case "Stop":
      if (input.stop_hook_active) return;
      return turnEnd(memory.get("prompt"), input.last_assistant_message, input.transcript_path);
    case "Interrupt":
      return turnEnd(memory.get("prompt"), "", input.transcript_path, "cancelled");
    case "SessionEnd":
      return memory.clear();
  }
}

const input = await readInput();
const event = terminalWantsEvents() && eventFor(input);
if (event) write(forTmux(sequence("codex", input.session_id, input.cwd, event)), agentTerminal());
console.log("{}"); // Codex expects a reply, and this one changes nothing.
