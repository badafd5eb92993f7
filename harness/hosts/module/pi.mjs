// pi's extension interface: the default export is a function that subscribes with `on`. Handlers are awaited in turn.

import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

import { Refusal, importModule, membersOf, noteNoListener, refuse, stub, step, supplyPackages, timed } from "./loader.mjs";

/** @typedef {import("./driver.mjs").Place} Place */
/** @typedef {Map<string, Function[]>} Listeners */

const SUPPLIED = /^(@(earendil-works|mariozechner)\/pi-|(@sinclair\/)?typebox(\/|$))/;
const MODEL = {
  id: "mock", name: "mock", api: "openai-completions", provider: "mock", reasoning: false, input: ["text"],
  cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }, contextWindow: 128000, maxTokens: 16384,
};

/** @type {Place} */
let place;
/** @type {Map<import("./driver.mjs").Part, Function>} */
const factories = new Map();
/** @type {Listeners} */
let handlers = new Map();
let session = { id: "", file: "", name: /** @type {string | undefined} */ (undefined), entries: /** @type {any[]} */ ([]) };
let isIdle = true;
let isLoading = false;
let isShutDown = false;

const ignore = () => {};
/** @param {string} name */
const isTool = (name) => (/** @type {any} */ event) => event.toolName === name;

const KNOWN_EXPORTS = {
  CONFIG_DIR_NAME: ".pi",
  getAgentDir: () => process.env.PI_CODING_AGENT_DIR ?? join(homedir(), ".pi/agent"),
  defineTool: (/** @type {unknown} */ tool) => tool,
  isToolCallEventType: (/** @type {string} */ name, /** @type {unknown} */ event) => isTool(name)(event),
  ...Object.fromEntries(["Bash", "Read", "Edit", "Write", "Grep", "Find", "Ls"]
    .map((name) => [`is${name}ToolResult`, isTool(name.toLowerCase())])),
};

/** @param {Listeners} listeners @param {string} name @param {Function} listener */
function subscribe(listeners, name, listener) {
  listeners.set(name, [...(listeners.get(name) ?? []), listener]);
  return () => void listeners.set(name, (listeners.get(name) ?? []).filter((each) => each !== listener));
}

/** @param {object} entry */
function addEntry(entry) {
  const id = (session.entries.length + 1).toString(16).padStart(8, "0");
  session.entries.push({ id, parentId: session.entries.at(-1)?.id ?? null, timestamp: new Date().toISOString(), ...entry });
}

/** @param {string} command @param {string[]} args @param {{cwd?: string, timeout?: number}} [options] */
const exec = (command, args, options) => new Promise((resolve) => {
  execFile(command, args, { cwd: options?.cwd ?? place.directory, timeout: options?.timeout }, (error, stdout, stderr) => {
    const code = typeof error?.code === "number" ? error.code : Number(error !== null);
    resolve({ stdout, stderr, code, killed: error?.killed ?? false });
  }).stdin?.end();
});

/** The methods that act on a session, which throw until every extension is loaded. */
function actions() {
  /** @type {Record<string, Function>} */
  const all = {
    ...membersOf("sendMessage sendUserMessage appendUsage setLabel setActiveTools setModel setThinkingLevel", () => ignore),
    appendEntry: (/** @type {string} */ customType, /** @type {unknown} */ data) => addEntry({ type: "custom", customType, data }),
    setSessionName: (/** @type {string} */ name) => void (session.name = name),
    getSessionName: () => session.name,
    getActiveTools: () => ["read", "bash", "edit", "write"],
    getAllTools: () => ["read", "bash", "edit", "write"].map((name) => ({ name })),
    getSettings: () => ({}),
    getCommands: () => [],
    getThinkingLevel: () => "off",
  };
  return membersOf(Object.keys(all).join(" "), (name) => (/** @type {unknown[]} */ ...args) => {
    if (isLoading) throw new Refusal(`it calls ${name} while it loads, which pi allows only from a handler`);
    return all[name](...args);
  });
}

/** @param {Listeners} bus */
function apiFor(bus) {
  const flags = new Map();
  return {
    ...membersOf("registerTool registerCommand registerShortcut registerMessageRenderer registerMarkdownTransformer " +
      "registerEntryRenderer registerToolRenderer registerPendingNamespace registerProvider unregisterProvider " +
      "registerMcpServer unregisterMcpServer registerVirtualModel unregisterVirtualModel", () => ignore),
    ...membersOf("getMcpServers getPendingNamespaces", () => () => []),
    ...actions(),
    on(/** @type {string} */ name, /** @type {Function} */ handler) {
      if (name !== "session_shutdown") step.reply.callbacks.push(name); // Every case ends with that one.
      return subscribe(handlers, name, handler);
    },
    registerFlag: (/** @type {string} */ name, /** @type {any} */ options) => void flags.set(name, options.default),
    getFlag: (/** @type {string} */ name) => flags.get(name),
    exec,
    events: {
      on: (/** @type {string} */ name, /** @type {Function} */ listener) => subscribe(bus, name, listener),
      emit: (/** @type {string} */ name, /** @type {unknown} */ data) => bus.get(name)?.forEach((listener) => listener(data)),
    },
  };
}

/** Nobody is there to answer a dialog, so each is cancelled at once. */
function userInterface() {
  return {
    ...membersOf("notify setStatus setWorkingMessage setWorkingVisible setWorkingIndicator setHiddenThinkingLabel " +
      "setWidget setFooter setHeader pasteToEditor setEditorText addAutocompleteProvider setEditorComponent " +
      "getEditorComponent getTheme setToolsExpanded", () => ignore),
    ...membersOf("select input editor custom", () => async () => undefined),
    ...membersOf("getAllThemes setTheme", (name) => stub(`ctx.ui.${name}`)),
    confirm: async () => false,
    onTerminalInput: () => ignore,
    getEditorText: () => "",
    getToolsExpanded: () => false,
    setTitle: (/** @type {string} */ title) => void (place.has_terminal && process.stdout.write(`\x1b]0;${title}\x07`)),
    theme: new Proxy({}, { get: () => (/** @type {unknown[]} */ ...args) => args.at(-1) }),
  };
}

function context() {
  return {
    ui: userInterface(),
    mode: place.has_terminal ? "tui" : "print",
    hasUI: place.has_terminal,
    cwd: place.directory,
    sessionManager: {
      ...membersOf("buildSessionProjection getTree", (name) => stub(`ctx.sessionManager.${name}`)),
      ...membersOf("getEntries getBranch buildContextEntries", () => () => [...session.entries]),
      getCwd: () => place.directory,
      getSessionDir: () => dirname(session.file),
      getSessionId: () => session.id,
      getSessionFile: () => session.file,
      getSessionName: () => session.name,
      getHeader: () => ({ type: "session", version: 3, id: session.id, cwd: place.directory }),
      getLeafId: () => session.entries.at(-1)?.id ?? null,
      getLeafEntry: () => session.entries.at(-1),
      getEntry: (/** @type {string} */ id) => session.entries.find((entry) => entry.id === id),
      getLabel: ignore,
    },
    modelRegistry: stub("ctx.modelRegistry"),
    model: MODEL,
    scopedModels: [],
    thinkingLevel: "off",
    signal: isIdle ? undefined : new AbortController().signal,
    ...membersOf("abort shutdown compact", () => ignore),
    isIdle: () => isIdle,
    isProjectTrusted: () => true,
    hasPendingMessages: () => false,
    getContextUsage: () => ({ tokens: 0, contextWindow: MODEL.contextWindow, percent: 0 }),
    getSystemPrompt: () => "You are a coding assistant.",
  };
}

/** pi does not start if an extension fails to load. @param {import("./driver.mjs").Part} part @param {unknown} error */
function fail(part, error) {
  const fix = "export a function as the default, and let it only register handlers; pi does not start otherwise";
  if (refuse(part, error, fix)) step.reply.is_lost = true;
}

/** Each session has its own instance of every extension. */
async function instantiate() {
  const bus = new Map();
  handlers = new Map();
  isLoading = true;
  for (const [part, factory] of factories) {
    await (async () => factory(apiFor(bus)))().catch((error) => fail(part, error));
  }
  isLoading = false;
}

async function load() {
  // Without its interface, pi keeps stdout for its own output.
  if (!place.has_terminal) process.stdout.write = process.stderr.write.bind(process.stderr);
  if (!place.has_terminal) console.log = console.info = console.error;
  Reflect.set(globalThis, "require", createRequire(place.parts[0].file));
  supplyPackages(place.parts.map(({ file }) => file), SUPPLIED, KNOWN_EXPORTS);
  for (const part of place.parts) {
    try {
      const factory = (await importModule(part.file)).default;
      if (typeof factory !== "function") throw new Refusal("its default export is not a function");
      factories.set(part, factory);
    } catch (error) {
      fail(part, error);
    }
  }
  await instantiate();
}

/** Brings what a handler can ask for up to this event. @param {string} name @param {any} event @param {import("./driver.mjs").State} [state] */
async function follow(name, event, state) {
  if (name === "session_start" && isShutDown) await instantiate();
  if (state && (name === "session_start" || !session.id)) {
    session = { id: state.session, file: state.transcript, name: undefined, entries: [] };
  }
  if (name === "agent_start" || name === "agent_settled") isIdle = name === "agent_settled";
  if (name === "session_info_changed") session.name = event?.name;
  isShutDown = name === "session_shutdown";
}

/** @param {import("./driver.mjs").Request} request */
export async function serve(request) {
  if (request.load) {
    place = request.load;
    return load();
  }
  const quit = { name: "session_shutdown", event: "session_shutdown", args: [{ type: "session_shutdown", reason: "quit" }] };
  const calls = request.close && !isShutDown ? [quit] : (request.calls ?? []);
  for (const [index, { name, args: [event] }] of calls.entries()) {
    await follow(name, event, request.state);
    const began = performance.now();
    for (const handler of handlers.get(name) ?? []) await timed(index, name, () => handler(event, context()), began);
    if (name === "message_end") addEntry({ type: "message", message: event?.message });
  }
  return noteNoListener(calls, handlers.size > 0);
}
