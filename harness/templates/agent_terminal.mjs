// This agent starts each hook in a new process session, where /dev/tty does not open.

import { readFileSync } from "node:fs";

const PTY_MAJOR = 136;

/** @param {number} pid */
function processStatus(pid) {
  const afterName = readFileSync(`/proc/${pid}/stat`, "utf8").replace(/^.*\) /s, "");
  const [, parent, , session, tty] = afterName.split(" ").map(Number);
  return { parent, session, tty };
}

/**
 * The pty of the process that started the hook's session. Returns "" if there is none, or if this is not Linux.
 * @param {number} [depth] 2 if the agent starts the hook through a helper process
 */
export function agentTerminal(depth = 1) {
  try {
    let current = processStatus(process.pid);
    while (depth-- > 0 && current.tty === 0) current = processStatus(processStatus(current.session).parent);
    const major = (current.tty >> 8) & 0xfff;
    const minor = (current.tty & 0xff) | ((current.tty >>> 20) << 8);
    return major === PTY_MAJOR ? `/dev/pts/${minor}` : "";
  } catch {
    return "";
  }
}
