// OpenCode 1 loads this module, and calls the callbacks at its end. `ttywire hosts opencode` shows the input of each.

import { clip, forTmux, text, write } from "./io.mjs";
import { permissionRequest, sequence, sessionStart, terminalWantsEvents, turnEnd } from "./warp.mjs";

/**
 * The parts of a message, without those that OpenCode adds itself.
 * @type {(message: any) => any[]}
 */
const partsOf = (message) => [message?.parts ?? []].flat().filter((part) => !part.synthetic && part.type !== "compaction");

/** @type {(message: any) => string} */
const textOf = (message) => partsOf(message).flatMap((part) => (part.type === "text" && part.text) || []).join(" ");

/** @param {{ client: any, directory: string }} opencode */
export default async function plugin({ client, directory }) {
  if (!terminalWantsEvents()) return {};
  const ended = new Set(); // OpenCode reports the end of one turn several times.

  /** @param {string} id */
  const isSubagent = async (id) => Boolean((await client.session.get({ path: { id } })).data?.parentID);

  /** @type {(id: string, error?: any) => Promise<import("./warp.mjs").Event | void>} */
  async function endTurn(id, error) {
    if (ended.has(id) || (await isSubagent(id))) return;
    ended.add(id);
    /** @type {any[]} */
    const messages = (await client.session.messages({ path: { id } })).data ?? [];
    const start = messages.findLastIndex((message) => message.info.role === "user" && partsOf(message).length > 0);
    const reply = messages.slice(start + 1).map(textOf).findLast(Boolean);
    const prompt = textOf(messages[start]);
    return error ? turnEnd(prompt, error.data?.message, "", text(error.name) || "unknown") : turnEnd(prompt, reply, "");
  }

  /** @type {(type: string, id: string, input: any) => Promise<import("./warp.mjs").Event | void>} */
  async function eventFor(type, id, input) {
    switch (type) {
      case "session.created":
        if (input.info?.parentID) return; // A subagent's session.
        return sessionStart("package.json");
      case "chat.message":
        ended.delete(id);
        if (await isSubagent(id)) return;
        return { event: "prompt_submit", query: clip(textOf(input)) };
      case "session.status": // Work can start again without a prompt.
        if (input.status?.type === "busy") ended.delete(id);
        return;
      case "permission.asked":
      case "permission.updated": { // The name in older versions.
        const preview = Object.keys(input.metadata ?? {}).length === 0 ? input.patterns?.join(" ") : undefined;
        return permissionRequest(input.permission ?? input.type, input.metadata, preview);
      }
      case "permission.replied":
        if (input.reply === "reject") return;
        return { event: "permission_replied" };
      case "tool.execute.before":
        if (input.tool !== "question") return;
        return { event: "question_asked", tool_name: input.tool };
      case "tool.execute.after":
        return { event: "tool_complete", tool_name: text(input.tool) };
      case "session.idle":
        return endTurn(id);
      case "session.error":
        if (!id) return; // An error without a session, such as another plugin's, ends no turn.
        return endTurn(id, input.error ?? {});
    }
  }

  // The callbacks overlap, so a queue keeps the events in order. A failure in it must not disturb OpenCode.
  let queue = Promise.resolve();
  /** @type {(type: string, input: any) => Promise<void>} */
  async function report(type, input) {
    const id = text(input?.sessionID ?? input?.info?.id);
    const send = async () => {
      const event = await eventFor(type, id, input);
      if (event) write(forTmux(sequence("opencode", id, directory, event)));
    };
    queue = queue.then(send).catch(() => {});
  }

  /** @type {Record<string, (input: any, output: any) => Promise<void>>} */
  const callbacks = {
    event: ({ event }) => report(event.type, event.properties),
    "chat.message": (input, output) => report("chat.message", { ...input, ...output }),
    "tool.execute.before": (input) => report("tool.execute.before", input),
    "tool.execute.after": (input) => report("tool.execute.after", input),
    dispose: () => queue, // Otherwise `opencode run` exits before the last event is sent.
  };
  return callbacks;
}
