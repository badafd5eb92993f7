// Loads a plugin in this process and makes the calls that the harness sends, one JSON line each way on descriptor 3.
// Its argument is the file that has the host's plugin interface. Runs under Node and Bun.

import { readSync, writeSync } from "node:fs";

import { describe, step } from "./loader.mjs";

/** @typedef {{file: string, name: string, is_tui: boolean}} Part */
/**
 * @typedef {object} Place
 * @property {Part[]} parts
 * @property {string} directory
 * @property {string} version
 * @property {boolean} has_terminal False if the host runs headless.
 * @property {boolean} opens_tty As the profile says, or as an experiment changes it.
 * @property {boolean} is_package
 * @property {boolean} checks_versions
 */
/** @typedef {{name: string, event: string, args: any[]}} Call `name` is that of the callback. */
/**
 * @typedef {object} State The scenario's session so far.
 * @property {string} session
 * @property {string} transcript
 * @property {Record<string, {info: any, messages: any[]}>} sessions
 * @property {boolean} hold_messages
 */
/** @typedef {{grace_ms: number, load?: Place, calls?: Call[], state?: State, close?: boolean}} Request */
/** @typedef {{cause: string, fix: string}} Cause */
/**
 * @typedef {object} Reply
 * @property {string[]} errors What callbacks threw.
 * @property {{message: string, fix?: string, is_warning?: boolean}[]} faults Why the host would not load a module.
 * @property {string[]} callbacks What the plugin has subscribed to.
 * @property {(number | null)[]} elapsed_us For each call, or null if nothing listens to it.
 * @property {boolean} [is_lost] Nothing is loaded, so the session cannot go on.
 * @property {boolean} [stuck] A callback has not finished, and never will.
 * @property {boolean} [busy] Work was left when the time was up.
 * @property {Record<string, string>} [needs_bun] The parts that Node cannot run, each with the reason.
 * @property {string} [not_judged] What happened may be due to a stub.
 * @property {string} [unmodelled_route] If nothing arrives, the plugin may have notified in this way.
 * @property {Cause} [loss] Why nothing can have been sent.
 * @property {Cause} [repeat] Why something may have been sent twice.
 */
/**
 * @typedef {object} Interface
 * @property {(request: Request) => Promise<unknown>} serve Loads, calls or closes, and fills in `step.reply`.
 * @property {() => boolean} [isHolding] Whether a callback waits for an answer that is held back on purpose.
 */

const CHANNEL = 3;
// A second driver gets its requests on stdin, the only descriptor that its parent can make blocking.
const REQUESTS = process.argv[3] === undefined ? CHANNEL : 0;

let unread = Buffer.alloc(0);

/** Blocks on purpose: a pending read would keep the event loop from ever running empty. @returns {Request | null} */
function readRequest() {
  const chunks = [unread];
  while (!chunks[chunks.length - 1].includes("\n")) {
    const chunk = Buffer.allocUnsafe(1 << 18);
    const count = readSync(REQUESTS, chunk);
    if (count === 0) return null;
    chunks.push(chunk.subarray(0, count));
  }
  const bytes = Buffer.concat(chunks);
  const end = bytes.indexOf("\n");
  unread = bytes.subarray(end + 1);
  return JSON.parse(bytes.toString("utf8", 0, end));
}

/**
 * Waits until nothing is left to run, which covers debounced and unawaited work, or until the time is up.
 * @param {number} limitMs
 * @returns {Promise<boolean>} whether the event loop ran empty
 */
function drainEventLoop(limitMs) {
  return new Promise((resolve) => {
    const finish = (/** @type {boolean} */ empty) => {
      clearTimeout(timer);
      process.off("beforeExit", onEmpty);
      setImmediate(resolve, empty);
    };
    const onEmpty = () => finish(true);
    const timer = setTimeout(finish, limitMs, false).unref();
    process.on("beforeExit", onEmpty);
  });
}

/** @param {Interface} host @param {Request} request @returns {Promise<Reply>} */
async function serve(host, request) {
  const reply = step.begin((request.calls ?? []).length);
  let finished = false;
  host.serve(request).catch((error) => reply.errors.push(describe(error))).then(() => (finished = true));
  const isPending = () => !finished && !host.isHolding?.();
  let isBusy;
  do isBusy = !(await drainEventLoop(request.grace_ms));
  while (isBusy && isPending());
  reply.busy ||= isBusy;
  reply.stuck ||= isPending();
  return step.end();
}

async function main() {
  /** @type {Interface} */
  const host = await import(`./${process.argv[2]}`);
  process.on("uncaughtException", (error) => step.reply.errors.push(describe(error)));
  process.on("unhandledRejection", (error) => step.reply.errors.push(describe(error)));
  for (let request; (request = readRequest()) !== null; ) {
    writeSync(CHANNEL, `${JSON.stringify(await serve(host, request))}\n`);
  }
  process.exit(0);
}

main();
