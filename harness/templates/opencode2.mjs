// OpenCode 2 loads this module into its interface, and calls `setup`. `ttywire hosts opencode@2` shows each event.

import { clip, forTmux, text, write } from "./io.mjs";
import { permissionRequest, sequence, sessionStart, terminalWantsEvents, turnEnd } from "./warp.mjs";

/** @typedef {{ prompt?: string, reply?: string, isCompacting?: boolean, hasEnded?: boolean, tools: Map<string, any> }} Turn */

/**
 * Tools and dialogs are reported for subagents too.
 * @type {(type: string, data: any, turn: Turn) => import("./warp.mjs").Event | void}
 */
function toolEvent(type, data, { tools }) {
  switch (type) {
    case "session.tool.input.started": // This event has the tool's name, and the next has its input.
    case "session.tool.called":
      tools.set(data.id, { ...tools.get(data.id), ...data });
      return;
    case "permission.asked": {
      const { name = data.action, input } = tools.get(data.source?.id) ?? {};
      const preview = Object.keys(input ?? {}).length === 0 ? data.resources?.join(" ") : undefined;
      return permissionRequest(name, input, preview);
    }
    case "permission.replied":
      if (data.reply === "reject") return;
      return { event: "permission_replied" };
    case "form.created":
      return { event: "question_asked", tool_name: "question" };
    case "session.tool.success":
    case "session.tool.failed": {
      const tool_name = text(tools.get(data.id)?.name);
      tools.delete(data.id);
      if (data.error?.type === "aborted") return;
      return { event: "tool_complete", tool_name };
    }
  }
}

/** @type {(type: string, data: any, turn: Turn) => import("./warp.mjs").Event | void} */
function turnEvent(type, data, turn) {
  switch (type) {
    case "session.created":
      return sessionStart("package.json");
    case "session.inbox.enqueued":
      turn.isCompacting = data.item?.type === "compaction";
      if (data.item?.type !== "user") return;
      Object.assign(turn, { prompt: clip(text(data.item.payload?.text)), reply: "", hasEnded: false });
      return { event: "prompt_submit", query: turn.prompt };
    case "session.execution.started": // A compaction runs like a turn, but is not one.
      if (!turn.isCompacting) turn.hasEnded = false;
      return;
    case "session.text.ended":
      turn.reply = text(data.text) || turn.reply;
      return;
    case "session.execution.succeeded":
    case "session.execution.interrupted":
      if (turn.hasEnded) return;
      turn.hasEnded = true;
      return turnEnd(turn.prompt, turn.reply, "");
    case "session.execution.failed":
      turn.hasEnded = true;
      return turnEnd(turn.prompt, data.error?.message, "", text(data.error?.type) || "unknown");
  }
}

/** @param {any} context */
function setup(context) {
  if (!terminalWantsEvents()) return undefined;
  const { root } = context.data.session;
  /**
   * The sessions that this window has shown. The events of every other window arrive too.
   * @type {Map<string, Turn>}
   */
  const turns = new Map();

  // `listen` returns the function that stops it. OpenCode calls that before it calls `setup` again.
  return context.data.listen((/** @type {any} */ { details: { type, data } }) => {
    const shown = context.ui.router.current().sessionID;
    if (shown && !turns.has(root(shown))) turns.set(root(shown), { tools: new Map() });
    const id = data?.sessionID ?? data?.form?.sessionID;
    if (!id) return;
    const mainSession = root(data.parentID ?? id); // A subagent has a session of its own.
    const turn = turns.get(mainSession);
    if (!turn) return;
    const event = toolEvent(type, data, turn) ?? (id === mainSession && turnEvent(type, data, turn));
    if (event) write(forTmux(sequence("opencode", id, context.location?.directory ?? process.cwd(), event)));
  });
}

export default { id: "@NAME@", setup };
