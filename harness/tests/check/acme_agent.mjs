#!/usr/bin/env node
// An agent for the made-up host of docs/examples/acme.json. It reads lines, asks a model and runs a plugin's hooks.
// ACME_FAULT makes it depart from its host file.

import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const { ACME_FAULT: fault, ACME_MODEL: model } = process.env;
if (process.argv[2] === "--version") {
  console.log("Acme Coder v3.4.1.");
  process.exit(0);
}
const root = process.argv[2];
const { hooks } = JSON.parse(readFileSync(`${root}/triggers.json`, "utf8"));
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const show = (text) => process.stdout.write(`\x1b[2J\x1b[H\x1b]0;Acme\x07\x1b]9;the agent's own\x07${text}\n`);

/** Returns whether a hook has refused. */
function raise(kind, fields) {
  const input = JSON.stringify({ kind, chat: { id: "chat-17" }, folder: process.cwd(), ...fields });
  return (hooks[kind] ?? []).flatMap((group) => group.hooks).some(({ command }) => {
    const shell = ["-c", command.replaceAll("@PLUGIN@", root)];
    // Node gives a child sockets, and `cat` turns stdin into a pipe.
    const words = fault === "sockets" ? shell : ["-c", 'cat | /bin/sh "$@"', "sh", ...shell];
    const { status, stdout } = spawnSync("/bin/sh", words, { input, env: { ...process.env, ACME_CHAT: "chat-17" } });
    if (fault === "relays") process.stdout.write(JSON.parse(stdout).terminalSequence);
    return status === 2;
  });
}

async function ask() {
  show("thinking");
  const body = JSON.stringify({ stream: true, tools: [{ function: { name: "run" } }] });
  const response = await fetch(`${model}/v1/chat/completions`, { method: "POST", body });
  return JSON.parse((await response.text()).split("\n")[0].slice("data: ".length)).choices[0].delta;
}

async function turn(asked) {
  if (raise("said", fault === "renamed" ? { text: asked } : { words: asked })) return;
  for (;;) {
    const { content, tool_calls: calls } = await ask();
    if (!calls) return fault === "no-stop" || raise("rested", { asked, words: content });
    const call = { action: "run", with: JSON.parse(calls[0].function.arguments) };
    raise("mayI", call);
    show(fault === "dialog" ? "A new kind of question" : "May I?");
    if ((await lines.next()).value !== "") return;
    show("running");
    spawnSync("/bin/sh", ["-c", call.with.command]);
    raise("did", call);
  }
}

if (fault === "crash") {
  spawn("sleep", ["600"], { argv0: process.env.ACME_MARK, detached: true, stdio: "ignore" });
  console.log("Out of luck\x1b]0;\x07");
  process.exit(9);
}
if (fault === "look") {
  const interfaces = readFileSync("/proc/net/dev", "utf8").match(/^ *(eth|en|wl)\w*:/gm) ?? [];
  console.log(`home ${existsSync(process.env.ACME_MARK)}, secret ${process.env.SECRET}, networks ${interfaces.length}`);
  process.exit(1);
}
for (;;) {
  show("ready");
  await turn((await lines.next()).value.trim());
}
