// An OpenCode plugin that reports the session's status to the terminal over warp://cli-agent.
// It is one file so that copying it installs it. OpenCode calls every export as a plugin, so there is only one.

import { constants, open } from "node:fs/promises";

/** @typedef {Record<string, unknown>} Fields */
/** @typedef {{ type: string, text?: string, synthetic?: boolean }} Part */
/** @typedef {{ info: { role: string }, parts: Part[] }} Message */
/** @typedef {{ query: string, response: string }} Exchange */
/**
 * @template T
 * @typedef {(request: { path: { id: string } }) => Promise<{ data?: T }>} SessionCall
 */
/** @typedef {{ session: { get: SessionCall<{ parentID?: string }>, messages: SessionCall<Message[]> } }} Client */
/**
 * The properties of the host's events, as far as they are read here.
 * @typedef {object} Properties
 * @property {string} [sessionID]
 * @property {{ id?: string, parentID?: string }} [info]
 * @property {{ type?: string }} [status]
 * @property {{ name?: string, message?: string, data?: { message?: string } }} [error]
 * @property {string} [permission]
 * @property {string} [type] The older name of `permission`.
 * @property {string[]} [patterns]
 * @property {string | string[]} [pattern] The older name of `patterns`.
 * @property {unknown} [metadata]
 * @property {string} [reply]
 * @property {string} [response] The older name of `reply`.
 */

const PLUGIN_VERSION = "0.2.0"; // As in package.json.

// Builds up to these advertise the protocol and show nothing.
const LAST_BROKEN = { dev: "", stable: "v0.2026.03.25.08.24.stable_05", preview: "v0.2026.03.25.08.24.preview_05" };

// In code points.
const TEXT_LIMIT = 200;
const PREVIEW_LIMIT = 120;
const FALLBACK_PREVIEW_LIMIT = 80;
const HEADLINE_FLOOR = 256;
const SHRINKING_LIMITS = [2048, 1024, 512, 256, 128, 64, 32];

const MAX_BYTES = 4096;
const MAX_INPUT_DEPTH = 126; // Receivers refuse JSON that nests 128 deep.
const SDK_TIMEOUT_MS = 3000;
const MAX_HOST_DELAY_MS = 500;

// Text

/** @param {unknown} value */
const text = (value) => (typeof value === "string" ? value : "");

/** @type {(value: unknown) => value is Fields} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: string, count: number) => string} */
const head = (value, count) => [...value.slice(0, 2 * count)].slice(0, count).join("");

/** @type {(value: string, limit: number) => string} */
const clip = (value, limit) => (head(value, limit) === value ? value : `${head(value, limit - 3)}...`);

/** @param {string} character */
const unicodeEscape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/**
 * JSON as `jq -c` spells it. The only surrogates that `stringify` escapes are the lone ones, which receivers reject.
 * @param {unknown} value
 */
const compact = (value) =>
  JSON.stringify(value)
    .replace(/\\\\|\\ud[89a-f]../g, (escape) => (escape === "\\\\" ? escape : "\ufffd"))
    .replaceAll("\x7f", unicodeEscape);

/** @param {Part[]} [parts] */
const textOf = (parts = []) =>
  parts.flatMap((part) => (part.type === "text" && !part.synthetic && part.text ? [part.text] : [])).join(" ");

// Events

/** @param {string} directory */
const basename = (directory) => directory.split("/").filter(Boolean).at(-1) ?? directory.slice(0, 1);

/**
 * The keys of a tool's input that a terminal shows to its user, the most telling first.
 * @param {Fields} input
 * @returns {Record<string, string>}
 */
function headline({ command, file_path, filePath }) {
  const isWords = Array.isArray(command) && command.every((word) => typeof word === "string");
  const entries = Object.entries({ command: isWords ? command.join(" ") : command, file_path, filePath });
  return Object.fromEntries(entries.flatMap(([key, value]) => (typeof value === "string" ? [[key, value]] : [])));
}

/**
 * @param {string} value
 * @param {number} [maxLines]
 */
function oneLine(value, maxLines) {
  const lines = value.split(/[\r\n]+/, maxLines);
  if (lines.at(-1) === "") lines.pop();
  return lines.join(" ");
}

/** @param {Properties} request */
function permissionFields({ permission, type, metadata, patterns, pattern }) {
  const tool = text(permission) || text(type) || "unknown";
  const input = isObject(metadata) ? metadata : metadata == null ? {} : { value: metadata };
  const subject =
    Object.keys(input).length === 0
      ? [patterns ?? pattern ?? []].flat().join(" ")
      : (Object.values(headline(input))[0] ?? head(compact(input), FALLBACK_PREVIEW_LIMIT));
  const preview = clip(oneLine(subject, PREVIEW_LIMIT + 2), PREVIEW_LIMIT);
  return { summary: `Wants to run ${oneLine(tool)}${preview && `: ${preview}`}`, tool_name: tool, tool_input: input };
}

/**
 * The last prompt and the last text that answers it. A message that is all synthetic is the host's, not a prompt.
 * @param {Message[]} messages
 * @returns {Exchange | undefined}
 */
function lastExchange(messages) {
  let response = "";
  for (const { info, parts } of [...messages].reverse()) {
    if (info.role === "assistant") response ||= textOf(parts);
    if (info.role === "user" && parts.some((part) => !part.synthetic && part.type !== "compaction")) {
      return { query: textOf(parts), response };
    }
  }
  return undefined;
}

/** @param {Exchange} exchange */
const exchangeFields = ({ query, response }) => ({
  query: clip(query, TEXT_LIMIT),
  response: clip(response, TEXT_LIMIT),
});

// The wire

function gateIsOpen() {
  const { WARP_CLI_AGENT_PROTOCOL_VERSION: protocol, WARP_CLIENT_VERSION: client } = process.env;
  if (!protocol || !client || /^(-\d+|\+?0+)$/.test(protocol)) return false;
  const [, floor = ""] = Object.entries(LAST_BROKEN).find(([channel]) => client.includes(channel)) ?? [];
  return client > floor;
}

/**
 * Whether a value is small and flat enough to stand a chance in a sequence. Stops at the first sign that it is not.
 * @param {unknown} root
 */
function isSendable(root) {
  let nodes = 0;
  /** @type {(value: unknown, depth: number) => boolean} */
  const visit = (value, depth) =>
    ++nodes <= MAX_BYTES / 2 &&
    (typeof value !== "object" ||
      value === null ||
      (depth <= MAX_INPUT_DEPTH && Object.values(value).every((child) => visit(child, depth + 1))));
  return visit(root, 1);
}

/** @type {(fields: Fields, change: (value: unknown, key: string) => unknown) => Fields} */
const mapValues = (fields, change) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value, key)]));

/** @type {(value: unknown, limit: number) => unknown} */
function clipStrings(value, limit) {
  if (typeof value === "string") return clip(value, limit);
  if (Array.isArray(value)) return value.map((item) => clipStrings(item, limit));
  return isObject(value) ? mapValues(value, (item) => clipStrings(item, limit)) : value;
}

/**
 * The event, then ever smaller versions of it. The last one always fits.
 * @param {Fields} event
 */
function* shrinking(event) {
  const input = event.tool_input;
  let smallest = event;
  if (isObject(input)) {
    const shown = headline(input);
    if (isSendable(input)) {
      yield event;
      for (const limit of SHRINKING_LIMITS) {
        const limitOf = (/** @type {string} */ key) => Math.max(limit, Object.hasOwn(shown, key) ? HEADLINE_FLOOR : 0);
        yield { ...event, tool_input: mapValues(input, (value, key) => clipStrings(value, limitOf(key))) };
      }
    }
    for (const limit of SHRINKING_LIMITS) yield { ...event, tool_input: clipStrings(shown, limit) };
    smallest = { ...event, tool_input: shown };
  } else {
    yield event;
  }
  for (const limit of SHRINKING_LIMITS) yield clipStrings(smallest, limit);
}

/** @param {Fields} event */
function encode(event) {
  let sequence = "";
  for (const candidate of shrinking(event)) {
    const json = compact(candidate);
    if (json.length > MAX_BYTES) continue;
    // Some parsers keep only 16 fields of an OSC, and some end it at a C1 control.
    sequence = `\x1b]777;notify;warp://cli-agent;${json.replace(/[;\x80-\x9f]/g, unicodeEscape)}\x07`;
    if (process.env.TMUX) sequence = `\x1bPtmux;\x1b${sequence}\x1b\\`;
    if (Buffer.byteLength(sequence) <= MAX_BYTES) break;
  }
  return sequence;
}

/**
 * One write, which other writers cannot split, made off the host's thread. Rejects if there is no terminal.
 * @param {string} sequence
 */
async function writeToTerminal(sequence) {
  const terminal = await open("/dev/tty", constants.O_WRONLY);
  try {
    await terminal.writeFile(sequence);
  } finally {
    await terminal.close();
  }
}

// The session

/**
 * The result of `work`, or undefined if it fails or takes too long.
 * @template T
 * @param {number} milliseconds
 * @param {() => Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
async function within(milliseconds, work) {
  /** @type {NodeJS.Timeout | undefined} */
  let timer;
  try {
    return await Promise.race([work(), new Promise((resolve) => (timer = setTimeout(resolve, milliseconds)))]);
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/** @typedef {{ isChild: boolean, prompt: string, outcome?: "stop" | "stop_failure" }} Session */

/** The host's callbacks overlap, so all state changes and writes go through one queue, in the order of the calls. */
class Reporter {
  /** @type {Map<string, Session>} */
  #sessions = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Counts prompts and failures. Each makes a stop that is still being prepared out of date. */
  #epoch = 0;
  #client;
  #cwd;

  /**
   * @param {Client} client
   * @param {string} cwd
   */
  constructor(client, cwd) {
    this.#client = client;
    this.#cwd = cwd;
  }

  /** @type {(id: string, event: string, fields?: Fields) => Promise<void>} */
  report = (id, event, fields) => this.#enqueue(() => this.#send(id, event, fields));

  /** @type {(id: string, isChild: boolean) => Promise<void>} */
  created = (id, isChild) =>
    this.#enqueue(async () => {
      this.#sessions.set(id, { prompt: "", ...this.#sessions.get(id), isChild });
      if (!isChild) await this.#send(id, "session_start", { plugin_version: PLUGIN_VERSION });
    });

  /** @type {(id: string) => Promise<void>} */
  deleted = (id) => this.#enqueue(async () => void this.#sessions.delete(id));

  /** @type {(id: string, parts?: Part[]) => Promise<void>} */
  prompted = (id, parts) =>
    this.#inMainSession(id, async (session) => {
      this.#epoch += 1;
      session.outcome = undefined;
      session.prompt = clip(textOf(parts), TEXT_LIMIT);
      await this.#send(id, "prompt_submit", { query: session.prompt });
    });

  /**
   * Work can start again without a prompt, as it does after a failure that compaction cures.
   * @type {(id: string) => Promise<void>}
   */
  busy = (id) => this.#enqueue(async () => void delete this.#sessions.get(id)?.outcome);

  /** @type {(id: string, error: Properties["error"]) => Promise<void>} */
  failed = (id, error) =>
    this.#inMainSession(id, async (session) => {
      if (session.outcome === "stop_failure") return;
      this.#epoch += 1;
      session.outcome = "stop_failure";
      await this.#send(id, "stop_failure", {
        ...exchangeFields({ query: session.prompt, response: text(error?.data?.message ?? error?.message) }),
        error_type: text(error?.name),
        transcript_path: "",
      });
    });

  /** @param {string} id */
  async idle(id) {
    /** @type {{ epoch: number, prompt: string } | undefined} */
    let turn;
    await this.#inMainSession(id, async (session) => {
      if (session.outcome) return;
      session.outcome = "stop";
      turn = { epoch: this.#epoch, prompt: session.prompt };
    });
    if (!turn) return;
    const { epoch, prompt } = turn;
    // Fetched outside the queue, so that the next prompt does not wait for it.
    const exchange = await within(SDK_TIMEOUT_MS, async () =>
      lastExchange((await this.#client.session.messages({ path: { id } })).data ?? []),
    );
    const fields = { ...exchangeFields(exchange ?? { query: prompt, response: "" }), transcript_path: "" };
    await this.#enqueue(async () => {
      if (epoch === this.#epoch) await this.#send(id, "stop", fields);
    });
  }

  /**
   * Never rejects: a notification that cannot be sent must not disturb the host.
   * @param {() => Promise<void>} step
   */
  #enqueue(step) {
    const done = this.#queue.then(step).catch(() => {});
    this.#queue = done;
    return done;
  }

  /**
   * Queues a step that a subagent's session skips. A resumed session was never announced, so the host is asked.
   * @param {string} id
   * @param {(session: Session) => Promise<void>} step
   */
  #inMainSession(id, step) {
    return this.#enqueue(async () => {
      let session = this.#sessions.get(id);
      if (!session) {
        const reply = await within(SDK_TIMEOUT_MS, () => this.#client.session.get({ path: { id } }));
        session = { isChild: Boolean(reply?.data?.parentID), prompt: "" };
        this.#sessions.set(id, session);
      }
      if (!session.isChild) await step(session);
    });
  }

  /**
   * @param {string} id
   * @param {string} event
   * @param {Fields} [fields]
   */
  #send(id, event, fields) {
    const envelope = { v: 1, agent: "opencode", event, session_id: id, cwd: this.#cwd, project: basename(this.#cwd) };
    return writeToTerminal(encode({ ...envelope, ...fields }));
  }
}

/**
 * @param {Reporter} reporter
 * @param {{ type: string, properties?: Properties }} event
 */
async function dispatch(reporter, { type, properties = {} }) {
  const id = text(properties.sessionID ?? properties.info?.id);
  switch (type) {
    case "session.created":
      return reporter.created(id, Boolean(properties.info?.parentID));
    case "session.deleted":
      return reporter.deleted(id);
    case "session.status":
      return properties.status?.type === "busy" ? reporter.busy(id) : undefined;
    case "session.idle":
      return reporter.idle(id);
    case "session.error": // One without a session, such as another plugin's failure to load, ends no turn.
      return id ? reporter.failed(id, properties.error) : undefined;
    case "permission.asked":
    case "permission.updated":
      return reporter.report(id, "permission_request", permissionFields(properties));
    case "permission.replied":
      if ((properties.reply ?? properties.response) === "reject") return undefined;
      return reporter.report(id, "permission_replied");
    default:
      return undefined;
  }
}

/** @param {{ client: Client, directory?: string }} host */
export default async function WarpNotify({ client, directory }) {
  if (!gateIsOpen()) return {};
  const reporter = new Reporter(client, text(directory));

  /** @type {Set<Promise<void>>} */
  const unfinished = new Set();
  /** @param {Promise<void>} work */
  const track = (work) => {
    const done = work.catch(() => {}).finally(() => unfinished.delete(done));
    unfinished.add(done);
    return done;
  };
  // The host awaits its named callbacks. A terminal that is not reading may hold up the event, but not the agent.
  /** @param {Promise<unknown>} work */
  const briefly = async (work) => void (await within(MAX_HOST_DELAY_MS, () => work));

  return {
    /** @param {{ event: { type: string, properties?: Properties } }} input */
    event: ({ event }) => track(dispatch(reporter, event)),

    /** @type {(input: { sessionID?: string }, output?: { parts?: Part[] }) => Promise<void>} */
    "chat.message": ({ sessionID }, output) => briefly(track(reporter.prompted(text(sessionID), output?.parts))),

    /** @param {{ sessionID?: string, tool?: string }} input */
    "tool.execute.before": async ({ sessionID, tool }) => {
      if (tool !== "question") return;
      await briefly(track(reporter.report(text(sessionID), "question_asked", { tool_name: tool })));
    },

    /** @param {{ sessionID?: string, tool?: string }} input */
    "tool.execute.after": ({ sessionID, tool }) =>
      briefly(track(reporter.report(text(sessionID), "tool_complete", { tool_name: text(tool) }))),

    // `opencode run` exits without waiting for event handlers, which would lose the last stop.
    dispose: () => briefly(Promise.all(unfinished)),
  };
}
