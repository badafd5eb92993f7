// Reads a hook's input, shortens text, and writes to the terminal.

import { closeSync, constants, openSync, writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";

/**
 * The hook's input, or an empty object if it is not JSON.
 * @returns {Promise<any>}
 */
export const readInput = async () => (await json(process.stdin).catch(() => null)) ?? {};

/** @type {(value: unknown) => string} */
export const text = (value) => (typeof value === "string" ? value : "");

/**
 * The first `count` code points of a text. `slice` alone could cut an emoji in half.
 * @type {(value: string, count: number) => string}
 */
export const head = (value, count) => [...value.slice(0, 2 * count)].slice(0, count).join("");

/**
 * A text of more than `limit` code points is cut, and ends in three dots.
 * @type {(value: string, limit?: number) => string}
 */
export const clip = (value, limit = 200) => (head(value, limit) === value ? value : `${head(value, limit - 3)}...`);

/**
 * Inside tmux, a sequence reaches the terminal only if it is wrapped like this.
 * @type {(sequence: string) => string}
 */
export const forTmux = (sequence) => (process.env.TMUX ? `\x1bPtmux;\x1b${sequence}\x1b\\` : sequence);

/**
 * Uses a single write, so that no other output lands inside the sequence. Returns false if there is no terminal.
 * @type {(bytes: string, device?: string) => boolean}
 */
export function write(bytes, device = "/dev/tty") {
  try {
    const terminal = openSync(device, constants.O_WRONLY | constants.O_NOCTTY);
    writeFileSync(terminal, bytes);
    closeSync(terminal);
    return true;
  } catch {
    return false;
  }
}
