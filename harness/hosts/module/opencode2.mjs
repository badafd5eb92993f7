// OpenCode 2's plugin interface. The default export of each part is {id, setup}. TUI parts run in this process, and
// server parts in a second driver that has no terminal.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { Refusal, importModule, membersOf, noteNoListener, refuse, stub, step, supplyPackages, timed, watchedStub } from "./loader.mjs";

/** @typedef {import("./driver.mjs").Place} Place */
/** @typedef {import("./driver.mjs").Request} Request */
/** @typedef {import("./driver.mjs").Reply} Reply */
/** @typedef {{name: string, run: (input: any) => unknown, isStale?: boolean}} Listener `name` is "" for every event. */

const IS_SERVER = process.argv[3] === "server";
const SUPPLIED = /^(@opencode\/plugin|@opentui\/|solid-js(\/|$)|effect(\/|$))/;
const KNOWN_EXPORTS = { Plugin: { define: (/** @type {unknown} */ plugin) => plugin } };
const MODEL = { id: "mock", providerID: "mock", variant: "default" };

/** @type {Place} */
let place;
/** @type {Set<Listener>} */
const listeners = new Set();
/** @type {Function[]} */
const cleanUps = [];
/** @type {((request: Request) => Promise<Reply>) | undefined} */
let askServer;
/** @type {import("./driver.mjs").Cause | undefined} */
let lostListeners;
let usesRpc = false;

const ignore = () => {};

// What the host knows of sessions

/** @type {Map<string, {info: any, isRunning: boolean, messages: any[], permissions: any[], forms: any[]}>} */
const sessions = new Map();
let sessionOnScreen = "";

/** @param {string} id */
function sessionOf(id) {
  const time = { created: Date.now(), updated: Date.now() };
  const tokens = { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } };
  const info = { id, projectID: "global", agent: "build", model: MODEL, cost: 0, tokens, time, location: { directory: place.directory } };
  const session = sessions.get(id) ?? { info, isRunning: false, messages: [], permissions: [], forms: [] };
  sessions.set(id, session);
  return session;
}

/** @param {string} id @returns {string} */
const rootOf = (id) => {
  const parent = sessions.get(id)?.info.parentID;
  return parent && parent !== id ? rootOf(parent) : id;
};

/** @param {string} type @param {any} data */
function follow(type, data) {
  const id = data?.sessionID ?? data?.form?.sessionID;
  if (typeof id !== "string") return;
  const session = sessionOf(id);
  const { info, messages } = session;
  const time = { created: Date.now() };
  const content = () => messages.findLast((message) => message.type === "assistant")?.content ?? [];
  const tool = () => content().findLast((/** @type {any} */ part) => part.id === data.id) ?? {};
  /** @type {Record<string, () => unknown>} */
  const changes = {
    "session.created": () => Object.assign(info, { location: data.location }, data.parentID && { parentID: data.parentID }),
    "session.renamed": () => (info.title = data.title),
    "session.inbox.enqueued": () => data.item?.type === "user" && messages.push({ id: data.inboxID, type: "user", ...data.item.payload, time }),
    "session.step.started": () => messages.push({ id: data.assistantMessageID, type: "assistant", agent: "build", model: MODEL, content: [], time }),
    "session.text.ended": () => content().push({ type: "text", text: data.text }),
    "session.tool.input.started": () => content().push({ type: "tool", id: data.id, name: data.name, time, state: { status: "streaming" } }),
    "session.tool.called": () => (tool().state = { status: "running", input: data.input }),
    "session.tool.success": () => (tool().state = { ...tool().state, status: "completed", content: data.content }),
    "permission.asked": () => session.permissions.push(data),
    "permission.replied": () => (session.permissions = session.permissions.filter((each) => each.id !== data.requestID)),
    "form.created": () => session.forms.push(data.form),
    "form.replied": () => (session.forms = session.forms.filter((each) => each.id !== data.id)),
  };
  changes[type]?.();
  const [, phase] = /^session\.execution\.(.*)/.exec(type) ?? [];
  if (phase) session.isRunning = phase === "started";
  if (phase && !session.isRunning) messages.push({ id: `msg_idle${messages.length}`, type: "idle", outcome: phase, time });
}

// What a part is given

/** @param {string} name @param {Listener["run"]} run */
function listen(name, run) {
  const listener = { name, run };
  if (name) step.reply.callbacks.push(name);
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** @param {{signal?: AbortSignal}} [options] */
function subscribe(options) {
  /** @type {unknown[]} */
  const queue = [];
  let wake = ignore;
  const stop = listen("", (event) => void (queue.push(event), wake()));
  options?.signal?.addEventListener("abort", () => (stop(), wake()));
  return (async function* () {
    try {
      while (!options?.signal?.aborted) {
        if (queue.length > 0) yield queue.shift();
        else await new Promise((resolve) => (wake = () => resolve(null)));
      }
    } finally {
      stop();
    }
  })();
}

/** `known`, with a stub for any other member. @param {string} name @param {Record<string, unknown>} known */
const partly = (name, known) =>
  new Proxy(known, { get: (target, key) => (key in target ? Reflect.get(target, key) : stub(name)[key]) });

/** @param {string} name */
const sessionCalls = (name) => ({
  get: async (/** @type {{sessionID: string}} */ { sessionID }) => sessions.get(sessionID)?.info ?? stub(name).get(),
  context: async (/** @type {{sessionID: string}} */ { sessionID }) => sessions.get(sessionID)?.messages ?? [],
});

const rpc = () => watchedStub("rpc", () => (usesRpc = true));
const location = () => ({
  directory: place.directory,
  project: { id: "global", directory: place.directory, canonical: place.directory },
});

function serverContext() {
  /** @param {string} area */
  const hook = (area) => async (/** @type {string} */ name, /** @type {Listener["run"]} */ run) => {
    const stop = listen(`${area}.${name}`, run);
    return { dispose: async () => stop() };
  };
  const stored = new Map();
  return {
    ...membersOf("agent aisdk command credential experimental generate model provider integration mcp plugin reference " +
      "skill vcs websearch worktree", stub),
    ...membersOf("tool permission shell", (area) => partly(area, { hook: hook(area) })),
    app: { name: "cli", version: place.version, channel: "latest" },
    location: location(),
    options: {},
    event: { subscribe },
    session: partly("session", { hook: hook("session"), ...sessionCalls("session") }),
    rpc: rpc(),
    storage: partly("storage", {
      get: async (/** @type {string} */ key) => stored.get(key),
      set: async (/** @type {string} */ key, /** @type {unknown} */ value) => void stored.set(key, value),
      remove: async (/** @type {string} */ key) => void stored.delete(key),
    }),
  };
}

/** @param {"messages" | "permissions" | "forms"} list */
const listOf = (list) => partly(`data.session.${list}`, {
  list: (/** @type {string} */ id) => sessions.get(id)?.[list] ?? [],
  get: (/** @type {string} */ id, /** @type {string} */ item) => sessions.get(id)?.[list].find((each) => each.id === item),
  sync: async () => {},
});

/** @param {boolean} hasLocation */
function tuiContext(hasLocation) {
  const notify = () => {
    step.reply.unmodelled_route = "the plugin asks OpenCode to notify, which depends on the user's settings and the focus";
    return { ok: true, notification: true, sound: false };
  };
  const tabs = () => (sessionOnScreen ? [{ sessionID: sessionOnScreen, active: true, busy: sessionOf(sessionOnScreen).isRunning }] : []);
  return {
    ...membersOf("theme markdown storage", stub),
    options: {},
    location: hasLocation ? location() : undefined,
    app: { version: place.version, channel: "latest" },
    themeMode: "dark",
    keymap: partly("keymap", { layer: ignore }),
    renderer: partly("renderer", {
      ...membersOf("on off once", () => ignore),
      isDestroyed: false,
      triggerNotification: () => notify().ok,
      setTerminalTitle: (/** @type {string} */ title) => void process.stdout.write(`\x1b]0;${title}\x07`),
    }),
    attention: { notify: async () => notify(), dispose: ignore },
    client: partly("client", {
      session: partly("client.session", sessionCalls("client.session")),
      event: { subscribe },
      rpc: rpc(),
    }),
    data: {
      ...membersOf("project shell", (name) => stub(`data.${name}`)),
      location: partly("data.location", { default: location }),
      on: listen,
      listen: (/** @type {Listener["run"]} */ run) => listen("", (details) => run({ name: details?.type, details })),
      session: partly("data.session", {
        list: () => [...sessions.values()].map(({ info }) => info),
        get: (/** @type {string} */ id) => sessions.get(id)?.info,
        root: rootOf,
        family: (/** @type {string} */ id) => [...sessions.keys()].filter((each) => rootOf(each) === rootOf(id)),
        status: (/** @type {string} */ id) => (sessions.get(id)?.isRunning ? "running" : "idle"),
        active: () => [...sessions.keys()].filter((id) => sessionOf(id).isRunning),
        sync: async () => {},
        message: listOf("messages"),
        permission: listOf("permissions"),
        form: listOf("forms"),
      }),
    },
    ui: {
      ...membersOf("dialog format panel model", (name) => stub(`ui.${name}`)),
      toast: { show: ignore },
      slot: () => ignore,
      tabs: partly("ui.tabs", { enabled: () => true, list: tabs }),
      router: {
        register: () => ignore,
        navigate: ignore,
        current: () => (sessionOnScreen ? { type: "session", sessionID: sessionOnScreen } : { type: "home" }),
      },
    },
  };
}

// Loading

/** @param {Record<string, any>} exported */
function pluginOf(exported) {
  const plugin = Object(exported.default);
  const hasId = typeof exported.default === "object" && typeof plugin.id === "string" && plugin.id !== "";
  if (hasId && typeof plugin.setup === "function") return plugin;
  if (hasId && IS_SERVER && typeof plugin.effect === "function") return undefined;
  const isForFirst = typeof plugin.setup !== "function" &&
    [plugin.server, plugin.tui, ...Object.values(exported)].some((value) => typeof value === "function");
  throw new Refusal(`${isForFirst ? "it is a plugin for OpenCode 1, and " : ""}OpenCode 2 takes only a default export of the form {id, setup}`);
}

/** The TUI cleans up every part and sets it up again whenever its list of plugins changes, as it may at start. @param {any} plugin */
async function setUpInTui(plugin) {
  const others = new Set(listeners);
  const own = () => [...listeners].filter((listener) => !others.has(listener));
  const cleanUp = await plugin.setup(tuiContext(false));
  const listened = own().length > 0;
  await cleanUp?.();
  for (const listener of own()) listener.isStale = true;
  const lastCleanUp = await plugin.setup(tuiContext(true));
  if (listened && own().length === 0) {
    lostListeners = {
      cause: "OpenCode 2 set the TUI part up, cleaned it up and set it up again, and the second time it listened to nothing",
      fix: "subscribe in every call of setup",
    };
  }
  return lastCleanUp;
}

/** @param {import("./driver.mjs").Part[]} parts @returns {Promise<boolean>} whether any is loaded */
async function load(parts) {
  // The TUI shows the console in a panel of its own.
  if (!IS_SERVER) Object.assign(console, membersOf("log info warn error debug", () => ignore));
  supplyPackages(parts.map(({ file }) => file), SUPPLIED, KNOWN_EXPORTS);
  let isAnyLoaded = false;
  for (const part of parts) {
    let plugin;
    try {
      plugin = pluginOf(await importModule(part.file));
      if (!plugin) {
        step.reply.not_judged = `${part.name} is written with Effect, which the profile does not run; try --live`;
        continue;
      }
      const cleanUp = await (IS_SERVER ? plugin.setup(serverContext()) : setUpInTui(plugin));
      if (typeof cleanUp === "function") cleanUps.push(cleanUp);
      isAnyLoaded = true;
    } catch (error) {
      const setUpFix = IS_SERVER
        ? "OpenCode 2 takes this file for a server part, which gets no data, ui or client; a TUI part is tui.js in a folder"
        : "let setup finish without an error; the first time, its context has no location";
      refuse(part, error, plugin ? setUpFix : "export {id, setup} as the default; what writes to the terminal goes in a TUI part, tui.js");
    }
  }
  return isAnyLoaded;
}

/** Starts the driver of the server parts. It has the terminal only if an experiment lends it. */
function startServer() {
  const isLent = place.opens_tty && place.has_terminal;
  const output = isLent ? "inherit" : "ignore";
  const child = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1), "server"],
    { detached: !isLent, stdio: ["pipe", output, output, "pipe"] });
  const [requests, replies] = /** @type {any[]} */ ([child.stdin, child.stdio[3]]);
  const lines = createInterface({ input: replies });
  const ended = once(child, "exit").then(([status]) => [JSON.stringify({
    errors: [`the server part ended OpenCode's server, with status ${status}`], faults: [], callbacks: [], elapsed_us: [], is_lost: true,
  })]);
  requests.on("error", ignore);
  /** Between steps the server must not keep this event loop from running empty. @param {"ref" | "unref"} method */
  const hold = (method) => [child, requests, replies].forEach((handle) => handle[method]?.());
  return async (/** @type {Request} */ request) => {
    hold("ref");
    requests.write(`${JSON.stringify(request)}\n`);
    const [line] = await Promise.race([once(lines, "line"), ended]);
    if (request.close) await (requests.end(), ended);
    hold("unref");
    return JSON.parse(line);
  };
}

/** @param {Reply} server */
function addServerReply({ errors, faults, callbacks, elapsed_us, loss: _loss, needs_bun, ...rest }) {
  const { reply } = step;
  reply.errors.push(...errors);
  reply.faults.push(...faults);
  reply.callbacks.push(...callbacks);
  elapsed_us.forEach((time, index) => (reply.elapsed_us[index] ??= time));
  Object.assign(reply, rest, { needs_bun: { ...reply.needs_bun, ...needs_bun } });
}

// Calling

/** Hooks are awaited in turn, and the listeners of events overlap. @param {import("./driver.mjs").Call[]} calls */
async function play(calls) {
  const running = [];
  for (const [index, { name, event, args: [input] }] of calls.entries()) {
    const isHook = name === "hook";
    // The TUI has to fetch a session that it did not create itself, so that one is known only afterwards.
    const isLate = event === "session.created" && !IS_SERVER;
    if (!isHook && !isLate) follow(event, input?.data);
    const called = [...listeners].filter((each) => (isHook ? IS_SERVER && each.name === event : [event, ""].includes(each.name)));
    if (called.some(({ isStale }) => isStale)) {
      step.reply.repeat = {
        cause: "OpenCode 2 set the TUI part up, cleaned it up and set it up again, and a listener of the first time is still there",
        fix: "return a function from setup that calls what data.on and data.listen returned",
      };
    }
    for (const { run } of called) {
      running.push(timed(index, event, () => run(input)));
      if (isHook) await running.at(-1);
    }
    if (isLate) follow(event, input?.data);
    await new Promise(setImmediate);
  }
  await Promise.all(running);
}

/** @param {Request} request */
export async function serve(request) {
  const { reply } = step;
  if (request.load) {
    place = request.load;
    const parts = place.parts.filter(({ is_tui }) => is_tui !== IS_SERVER && (IS_SERVER || place.has_terminal));
    if (!IS_SERVER && place.parts.some(({ is_tui }) => !is_tui)) askServer = startServer();
    const [isLoaded, server] = await Promise.all([load(parts), askServer?.(request)]);
    if (server) addServerReply(server);
    reply.is_lost = !isLoaded && (server ? server.is_lost : parts.length > 0);
    return;
  }
  if (request.state) sessionOf((sessionOnScreen = request.state.session));
  const own = request.close ? Promise.all(cleanUps.map((cleanUp) => cleanUp())) : play(request.calls ?? []);
  const [, server] = await Promise.all([own, askServer?.(request)]);
  if (server) addServerReply(server);
  noteNoListener(request.calls ?? [], listeners.size > 0 || Boolean(server?.loss));
  if (lostListeners) reply.loss = lostListeners;
  if (usesRpc) reply.unmodelled_route = "the plugin's parts talk through rpc, which the profile does not model; try --live";
}
