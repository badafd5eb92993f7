// Each hook is a new process, so whatever a later hook needs is kept in files until the session ends.

import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @param {string | undefined} dataFolder the folder that the agent gives to this plugin
 * @param {unknown} session
 */
export function sessionMemory(dataFolder, session) {
  if (!dataFolder) throw new Error("the agent named no data folder; install this adapter as a plugin");
  const folder = join(dataFolder, `session-${String(session).replace(/[^\w-]/g, "_").slice(0, 64)}`);
  return {
    /** @param {string} key */
    get: (key) => (existsSync(join(folder, key)) ? readFileSync(join(folder, key), "utf8") : ""),
    /** @type {(key: string, value: string) => void} */
    set(key, value) {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(join(folder, key), value);
    },
    clear: () => rmSync(folder, { recursive: true, force: true }),
  };
}
