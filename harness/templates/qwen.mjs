// Qwen Code runs this for each hook in hooks/hooks.json. `ttywire hosts qwen` shows the input of each.

import { agentTerminal } from "./agent_terminal.mjs";
import { readInput, write } from "./io.mjs";
import { notification } from "./notify.mjs";

/** @type {(input: any) => string | void} */
function notificationFor(input) {
  switch (input.hook_event_name) {
    case "PermissionRequest":
      return notification("Qwen Code needs you", input.tool_input?.command ?? input.tool_name);
    case "Stop":
      if (input.stop_hook_active) return; // Another hook continued the turn.
      return notification("Qwen Code has finished", input.last_assistant_message);
    case "StopFailure":
      return notification("Qwen Code has failed", input.error_details);
  }
}

const input = await readInput();
const bytes = notificationFor(input);
// Qwen Code starts a StopFailure hook through a helper process.
if (bytes) write(bytes, agentTerminal(input.hook_event_name === "StopFailure" ? 2 : 1));
