// What the plugin interfaces share: the reply of the step, loading a module, and stubs for the host's own code.

import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";

/** @typedef {import("./driver.mjs").Reply} Reply */

/** @type {any} */
export const bun = Reflect.get(globalThis, "Bun");

export const step = {
  /** @type {Reply} */
  reply: { errors: [], faults: [], callbacks: [], elapsed_us: [] },
  /** The name of a stub that the plugin has called in this step. */
  calledStub: "",

  /** @param {number} calls @returns {Reply} */
  begin(calls) {
    this.calledStub = "";
    return (this.reply = { errors: [], faults: [], callbacks: [], elapsed_us: Array(calls).fill(null) });
  },

  /** A plugin is not blamed for what it throws after a stub has answered it, or for using Bun under Node. */
  end() {
    const { reply, calledStub } = this;
    const otherErrors = reply.errors.filter((error) => !error.endsWith("Bun is not defined"));
    if (otherErrors.length < reply.errors.length) noteNeedOfBun({ name: "a plugin" }, "it calls Bun's own functions");
    reply.errors = otherErrors;
    if (!calledStub || reply.errors.length + reply.faults.length === 0) return reply;
    const not_judged = `the plugin fails after it calls ${calledStub}, which the profile does not model; try --live`;
    return { ...reply, errors: [], faults: [], not_judged };
  },
};

/** @param {unknown} error */
export function describe(error) {
  if (typeof error !== "object" || error === null || !("message" in error)) return String(error);
  return `${"name" in error ? error.name : "Error"}: ${error.message}`;
}

/**
 * Runs a handler for the call at `index`, and notes its time and what it throws. Never rejects.
 * @param {number} index
 * @param {string} name
 * @param {() => unknown} handler
 * @param {number} [began]
 */
export async function timed(index, name, handler, began = performance.now()) {
  step.reply.elapsed_us[index] ??= 0;
  const times = step.reply.elapsed_us;
  try {
    await handler();
  } catch (error) {
    step.reply.errors.push(`${name}: ${describe(error)}`);
  }
  times[index] = Math.round((performance.now() - began) * 1000);
}

/**
 * Stands for a part of the host that is not modelled. Any member of it, and whatever it returns, is one too.
 * @param {string} name
 * @returns {any}
 */
export function stub(name) {
  const call = () => stub((step.calledStub = name));
  return new Proxy(function () {}, {
    apply: call,
    construct: call,
    get(target, key) {
      if (key === "prototype") return target.prototype;
      if (key === Symbol.toPrimitive) return () => "";
      if (key === Symbol.iterator) return () => [].values();
      return typeof key === "string" && key !== "then" ? stub(`${name}.${key}`) : undefined;
    },
  });
}

/**
 * An object with a member for each name.
 * @param {string} names separated by spaces
 * @param {(name: string) => unknown} make
 * @returns {Record<string, any>}
 */
export const membersOf = (names, make) => Object.fromEntries(names.split(" ").map((name) => [name, make(name)]));

/**
 * The names that `file`, and the files that it imports by a path, import from each package that `supplied` matches.
 * @param {string} file
 * @param {RegExp} supplied
 * @param {Map<string, Set<string>>} found
 */
function collectImports(file, supplied, found, seen = new Set()) {
  if (seen.has(file)) return;
  seen.add(file);
  const source = readFileSync(file, "utf8");
  for (const [, names, specifier] of source.matchAll(/(?:\{([^{}]*)\}\s*from|from|import|require)[\s(]*["']([^"'\n]+)["']/g)) {
    if (supplied.test(specifier)) {
      const words = (names ?? "").match(/[\w$]+/g) ?? [];
      found.set(specifier, new Set([...(found.get(specifier) ?? ["default"]), ...words]));
    } else if (specifier.startsWith(".")) {
      try {
        collectImports(bun.resolveSync(specifier, dirname(file)), supplied, found, seen);
      } catch {
        // Loading the module says so, if the import is real.
      }
    }
  }
}

/**
 * Lets the modules import the packages that their host supplies. Only Bun can do this.
 * @param {string[]} files
 * @param {RegExp} supplied
 * @param {Record<string, unknown>} known the exports that are modelled
 */
export function supplyPackages(files, supplied, known) {
  if (!bun) return;
  const jsx = () => new Set(["jsx", "jsxs", "jsxDEV", "Fragment"]);
  const found = new Map(["react", "@opentui/solid"].map((name) => [`${name}/jsx-dev-runtime`, jsx()]));
  for (const file of files) collectImports(file, supplied, found);
  bun.plugin({
    name: "the host's packages",
    setup(/** @type {any} */ build) {
      for (const [specifier, names] of found) {
        const exports = { ...membersOf([...names].join(" "), (name) => stub(`${name} of ${specifier}`)), ...known };
        build.module(specifier, () => ({ exports, loader: "object" }));
      }
    },
  });
}

/** @param {string} file @returns {Promise<Record<string, any>>} */
export async function importModule(file) {
  try {
    return await import(pathToFileURL(file).href);
  } catch (error) {
    // Older Node takes a lone .js file for CommonJS, where the hosts would not.
    if (!(error instanceof SyntaxError) || !/import statement|token 'export'/.test(error.message)) throw error;
    return import(`data:text/javascript;base64,${readFileSync(file, "base64")}`);
  }
}

/** @param {{name: string}} part @param {string} reason */
export function noteNeedOfBun(part, reason) {
  (step.reply.needs_bun ??= {})[part.name] = `${reason}; put Bun (bun) on the PATH`;
}

/**
 * Whether a part may have failed to load only because Node is stricter than the host. If so, that is noted.
 * @param {import("./driver.mjs").Part} part
 * @param {any} error
 */
export function mayNeedBun(part, error) {
  if (bun) return false;
  if (/UNKNOWN_FILE_EXTENSION|TYPE_STRIPPING|UNSUPPORTED_TYPESCRIPT/.test(error?.code)) {
    noteNeedOfBun(part, `it is TypeScript that Node ${process.versions.node} cannot run`);
    return true;
  }
  const isMissing = /MODULE_NOT_FOUND|ERR_UNSUPPORTED|ERR_INVALID_URL|ERR_IMPORT|not provide an export|is not defined/.test(`${error?.code} ${error}`);
  if (isMissing) noteNeedOfBun(part, `Node cannot load it (${describe(error)}), though its host may`);
  return isMissing;
}

/**
 * Notes why a part did not load.
 * @param {import("./driver.mjs").Part} part
 * @param {unknown} error
 * @param {string} fix
 * @returns {boolean} whether the host would refuse it too
 */
export function refuse(part, error, fix) {
  if (mayNeedBun(part, error)) return false;
  step.reply.faults.push({ message: `${part.name} does not load: ${error instanceof Refusal ? error.message : describe(error)}`, fix: installFix(error) ?? fix });
  return true;
}

/** A stub that tells `onUse` whenever it is called or a member of it is read. @param {string} name @param {() => unknown} onUse */
export const watchedStub = (name, onUse) => new Proxy(stub(name), {
  get: (target, key) => (onUse(), target[key]),
  apply: (target) => (onUse(), target()),
});

/** @param {unknown} error */
export const installFix = (error) =>
  (/Cannot find (package|module)/.test(describe(error)) ? "install the plugin's dependencies and build it, or correct the import" : undefined);

/** The host's own reason not to load a module. */
export class Refusal extends Error {}

/**
 * Says why nothing was sent, if the plugin listens to events and to none of these.
 * @param {import("./driver.mjs").Call[]} calls
 * @param {boolean} listens
 */
export function noteNoListener(calls, listens) {
  if (!listens || step.reply.elapsed_us.some((time) => time !== null)) return;
  const events = [...new Set(calls.map(({ event }) => event))].join(", ");
  step.reply.loss = { cause: "the plugin listens to no event of this step", fix: `listen to one of ${events}` };
}
