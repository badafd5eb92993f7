// OpenCode 1's plugin interface: each export is a function that returns an object of callbacks.

import { bun, describe, importModule, installFix, mayNeedBun, noteNeedOfBun, step, timed, watchedStub } from "./loader.mjs";

/** @typedef {Record<string, ((...args: unknown[]) => unknown) | undefined>} Callbacks */

// How long a held answer stays held once the next step has begun, so that the step can overtake it.
const OVERTAKE_MS = 50;

/** @type {Callbacks[]} */
const plugins = [];
/** @type {import("./driver.mjs").State | undefined} */
let state;
/** @type {(() => void)[]} */
let heldAnswers = [];
let isDisposed = false;

/** @param {unknown} data @param {boolean} [held] */
async function answer(data, held = false) {
  await new Promise((resolve) => (held ? heldAnswers.push(() => resolve(null)) : setImmediate(resolve)));
  return { data, request: {}, response: { ok: true, status: 200 } };
}

/**
 * The SDK client. It knows two methods, and any other succeeds with no data.
 * @param {string} path
 * @returns {unknown}
 */
function mockClient(path = "") {
  const call = (/** @type {{path?: {id?: string}} | undefined} */ options) => {
    const session = state?.sessions[options?.path?.id ?? ""];
    if (path === ".session.messages") return answer(session?.messages, state?.hold_messages);
    return answer(path === ".session.get" ? session?.info : undefined);
  };
  return new Proxy(call, {
    get: (target, key) => (typeof key === "string" && key !== "then" && !(key in target)
      ? mockClient(`${path}.${key}`)
      : Reflect.get(target, key)),
  });
}

/** @param {string} directory @param {import("./driver.mjs").Part} part */
const contextFor = (directory, part) => ({
  client: mockClient(),
  project: { id: "global", worktree: "/", sandboxes: [], time: { created: Date.now(), updated: Date.now() } },
  directory,
  worktree: "/", // As in any folder that is not in a git repository.
  serverUrl: new URL("http://localhost:4096/"),
  experimental_workspace: { register() {} },
  $: bun?.$ ?? watchedStub("$", () => noteNeedOfBun(part, "it uses $, which only Bun has")),
});

/** @param {Record<string, any>} exported @param {import("./driver.mjs").Place} place */
function factoriesOf(exported, place) {
  const { faults } = step.reply;
  // A default export of the form {id, server} is the whole plugin, and the other exports are ignored.
  const whole = Object(exported.default);
  const isWhole = typeof exported.default === "object" && typeof whole.server === "function";
  if (isWhole && !whole.id) {
    faults.push({
      message: "the default export has no id, so OpenCode refuses it unless it is installed from npm",
      fix: "export {id, server} as the default",
      is_warning: place.is_package,
    });
  }
  if (place.checks_versions && !("default" in exported)) {
    faults.push({
      message: "the module has no default export, which OpenCode 2 is reported to require",
      fix: "export the plugin function as the default too; --host opencode@2 says what else OpenCode 2 asks",
      is_warning: true,
    });
  }
  if (!isWhole && typeof whole.setup === "function") {
    throw new Error("the default export is {id, setup}, which is a plugin for OpenCode 2; give --host opencode@2");
  }
  /** @type {Set<Function>} */
  const factories = new Set();
  for (const [name, value] of Object.entries(isWhole ? { default: whole } : exported)) {
    const factory = typeof value === "function" ? value : Object(value).server;
    if (typeof factory !== "function") throw new Error(`the export "${name}" is of type ${typeof value}, not a function`);
    factories.add(factory);
  }
  if (factories.size === 0) throw new Error("the module exports nothing");
  return factories;
}

/** @param {import("./driver.mjs").Place} place */
async function load(place) {
  const { reply } = step;
  let failures = 0;
  for (const part of place.parts) {
    const { file, name } = part;
    try {
      for (const factory of factoriesOf(await importModule(file), place)) {
        const callbacks = await factory(contextFor(place.directory, part));
        if (typeof callbacks !== "object" || callbacks === null) throw new Error(`${factory.name} returned no callbacks`);
        plugins.push(callbacks);
      }
    } catch (error) {
      // Plain JavaScript that does not load is the plugin's fault, unless the error is about Bun itself.
      const namesBun = /\bbun\b/i.test(describe(error).split(" imported from")[0]);
      if ((namesBun || /\.m?tsx?$/.test(file)) && mayNeedBun(part, error)) continue;
      reply.faults.push({ message: `${place.parts.length > 1 ? name : "the module"} does not load: ${describe(error)}`, fix: installFix(error) });
      reply.is_lost = ++failures === place.parts.length;
    }
  }
  // `event` and `dispose` are called in every case.
  reply.callbacks = plugins.flatMap((each) =>
    Object.keys(each).filter((name) => typeof each[name] === "function" && name !== "event" && name !== "dispose"));
}

/**
 * Named callbacks are awaited one after another. `event` is not, so its handlers overlap.
 * @param {{name: string, args: unknown[]}[]} calls
 */
async function play(calls) {
  const running = [];
  step.reply.elapsed_us.fill(0);
  for (const [index, { name, args }] of calls.entries()) {
    const began = performance.now();
    isDisposed = name === "dispose";
    for (const callbacks of plugins) {
      const done = timed(index, name, () => callbacks[name]?.(...args), began);
      running.push(done);
      if (name !== "event") await done;
    }
  }
  await Promise.all(running);
}

export const isHolding = () => heldAnswers.length > 0;

/** @param {import("./driver.mjs").Request} request */
export async function serve(request) {
  state = request.state ?? state;
  for (const release of heldAnswers) setTimeout(release, OVERTAKE_MS);
  heldAnswers = [];
  if (request.load) return load(request.load);
  return play(request.close && !isDisposed ? [{ name: "dispose", args: [] }] : (request.calls ?? []));
}
