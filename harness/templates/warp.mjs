// Builds the events of Warp's cli-agent protocol, and the escape sequence that carries one.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { clip, forTmux, head, text } from "./io.mjs";

/** @typedef {{ event: string } & Record<string, any>} Event */

const MAX_BYTES = 4096;

/** Whether the terminal has asked for events. One that has not might show them as notifications full of JSON. */
export function terminalWantsEvents() {
  const { WARP_CLI_AGENT_PROTOCOL_VERSION: protocol, WARP_CLIENT_VERSION: client } = process.env;
  if (!protocol || !client || Number(protocol) <= 0) return false;
  // Warp's releases up to this one ask for events, but do not show them.
  const channel = client.match(/stable|preview/)?.[0];
  return !channel || client > `v0.2026.03.25.08.24.${channel}_05`;
}

/** @type {(manifest: string) => Event} */
export const sessionStart = (manifest) => ({
  event: "session_start",
  plugin_version: JSON.parse(readFileSync(new URL(manifest, import.meta.url), "utf8")).version,
});

/**
 * Warp rejects half of a surrogate pair, so that becomes U+FFFD.
 * @type {(value: unknown, replacer?: (key: string, value: unknown) => unknown) => string}
 */
const toJson = (value, replacer) =>
  JSON.stringify(value, replacer).replace(/\\\\|\\ud[89a-f]../g, (escape) => (escape === "\\\\" ? escape : "\ufffd"));

/** @type {(value: string) => string} */
const oneLine = (value) => value.replace(/[\r\n]+/g, "\n").replace(/\n$/, "").replaceAll("\n", " ");

/** @type {(tool: string, input: any, preview?: string) => Event} */
export function permissionRequest(tool, input, preview) {
  const tool_name = text(tool) || "unknown";
  const tool_input = input?.constructor === Object ? input : input == null ? {} : { value: input };
  const json = toJson(tool_input);
  const { command, file_path, filePath } = tool_input;
  const commandLine = Array.isArray(command) ? command.join(" ") : command;
  const subject = [commandLine, file_path, filePath].find((value) => typeof value === "string");
  const line = clip(oneLine(preview ?? subject ?? (json === "{}" ? "" : head(json, 80))), 120);
  const summary = `Wants to run ${oneLine(tool_name)}${line && `: ${line}`}`;
  return { event: "permission_request", summary, tool_name, tool_input };
}

/** @type {(query: unknown, response: unknown, transcript: unknown, error_type?: string) => Event} */
export const turnEnd = (query, response, transcript, error_type) => ({
  event: error_type ? "stop_failure" : "stop",
  query: clip(text(query)),
  response: clip(text(response)),
  error_type,
  transcript_path: text(transcript),
});

/**
 * Semicolons and C1 controls are escaped, because some terminals cut a sequence at them.
 * @type {(body: object, limit: number) => string}
 */
function encode(body, limit) {
  const json = toJson(body, (_, value) => (typeof value === "string" ? clip(value, limit) : value))
    .replace(/[;\x7f-\x9f]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);
  return `\x1b]777;notify;warp://cli-agent;${json}\x07`;
}

/**
 * If the event is too long, its tool input is reduced to what a terminal shows, and then its texts are cut.
 * @type {(agent: string, session: unknown, cwd: unknown, event: Event) => string}
 */
export function sequence(agent, session, cwd, { event, ...fields }) {
  /** @type {Event} */
  const body = { v: 1, agent, event, session_id: text(session), cwd: text(cwd), project: basename(text(cwd)), ...fields };
  let bytes = encode(body, MAX_BYTES);
  for (let limit = MAX_BYTES; Buffer.byteLength(forTmux(bytes)) > MAX_BYTES && limit >= 32; limit /= 2) {
    const shown = ["command", "file_path"].filter((key) => text(body.tool_input?.[key]));
    body.tool_input &&= Object.fromEntries(shown.map((key) => [key, clip(body.tool_input[key])]));
    bytes = encode(body, limit);
  }
  return bytes;
}
