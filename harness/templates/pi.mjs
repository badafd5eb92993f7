// pi loads this module, and calls the handlers that it registers. `ttywire hosts pi` shows the input of each.

import { clip, forTmux, text, write } from "./io.mjs";
import { sequence, sessionStart, terminalWantsEvents, turnEnd } from "./warp.mjs";

/** @type {(message: any) => string} */
const textOf = (message) => [message.content].flat().flatMap((part) => (part?.type === "text" && part.text) || []).join(" ");

/** @type {(context: any, event: import("./warp.mjs").Event) => void} */
function send({ cwd, mode = "tui", sessionManager }, event) {
  // Another extension may run pi as a helper, in another mode. Those turns are not the user's.
  if (mode === "tui") write(forTmux(sequence("pi", sessionManager.getSessionId(), cwd, event)));
}

/** @param {{ on: (name: string, handler: (input: any, context: any) => void) => void }} pi */
export default function extension(pi) {
  if (!terminalWantsEvents()) return;
  let prompt = "";
  /** @type {any[]} */
  let replies = [];

  pi.on("session_start", (_, context) => send(context, sessionStart("package.json")));

  pi.on("before_agent_start", (input, context) => {
    if (input.messageType !== "custom") prompt = clip(text(input.prompt));
    send(context, { event: "prompt_submit", query: prompt });
  });

  pi.on("tool_execution_end", (input, context) => send(context, { event: "tool_complete", tool_name: text(input.toolName) }));

  // pi may still retry after agent_end, so the end of the turn is reported on agent_settled.
  pi.on("agent_end", ({ messages }) => {
    replies = [messages].flat().filter((message) => message?.role === "assistant");
  });

  pi.on("agent_settled", (_, context) => {
    const transcript = context.sessionManager.getSessionFile();
    const { stopReason, errorMessage } = replies.at(-1) ?? {};
    if (stopReason === "error") send(context, turnEnd(prompt, errorMessage, transcript, stopReason));
    else send(context, turnEnd(prompt, replies.map(textOf).findLast(Boolean), transcript));
    replies = [];
  });
}
