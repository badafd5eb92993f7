// What the tests of `ttywire mcp` share. Each test file takes the program's path as its argument.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';

export const ttywire = path.resolve(process.argv[2]);
export const oldRevision = '2025-11-25';
export const newRevision = '2026-07-28';

/** A home in which no server but the test's own can be found. What `atEnd` gets runs in reverse order. */
export function scratch(t) {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'mcp-')));
  const endings = [() => fs.rmSync(home, { recursive: true })];
  t.after(async () => {
    for (const end of endings.reverse()) await end();
  });
  const env = { HOME: home, XDG_RUNTIME_DIR: home, TMPDIR: path.join(home, 'tmp'), SHELL: 'bash', LANG: 'C.UTF-8', PATH: process.env.PATH };
  fs.mkdirSync(env.TMPDIR);
  return { home, env, atEnd: (end) => endings.push(end) };
}

/** Starts the server that `ttywire mcp` would find, and resolves to it with a function that runs `ctl`. */
export async function serve({ env, atEnd }, mode = 'automation') {
  const server = spawn(ttywire, ['serve', '--mode', mode], { env, cwd: '/', stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(server, 'close');
  atEnd(() => (server.kill(), closed));
  await once(server.stdout, 'data');
  return { server, closed, ctl: (...words) => execFileSync(ttywire, ['ctl', ...words], { env, encoding: 'utf8' }) };
}

/** The official client. `ok` and `fails` call a tool, and give its structured content with the text as `shown`. */
export async function connect({ home, env, atEnd }, { revision = newRevision, flags = [], more = {} } = {}) {
  const client = new Client({ name: 'test', version: '1' },
    revision === newRevision ? { versionNegotiation: { mode: 'auto' } } : { supportedProtocolVersions: [revision] });
  atEnd(() => client.close());
  await client.connect(new StdioClientTransport({ command: ttywire, args: ['mcp', ...flags], env: { ...env, ...more }, cwd: home, stderr: 'ignore' }));
  const call = async (isError, name, args, options) => {
    const result = await client.callTool({ name, arguments: args }, options);
    assert.equal(result.isError, isError, result.content[0].text);
    return { ...result.structuredContent, shown: result.content[0].text };
  };
  const fails = async (name, args, pattern) => {
    const result = await call(true, name, args);
    assert.match(result.shown, pattern);
    return result;
  };
  return { client, ok: (...words) => call(false, ...words), fails };
}

export const meta = { 'io.modelcontextprotocol/protocolVersion': newRevision, 'io.modelcontextprotocol/clientCapabilities': {} };
export const request = (id, method, params = { _meta: meta }) => JSON.stringify({ jsonrpc: '2.0', id, method, params });
export const toolCall = (id, name, args) => request(id, 'tools/call', { name, arguments: args, _meta: meta });

/** `ttywire mcp` with no client, in a process group of its own. A private server shares its stderr, so `closed` waits for both. */
export function start({ home, env, atEnd }) {
  const child = spawn(ttywire, ['mcp'], { env, cwd: home, detached: true });
  const closed = once(child, 'close');
  atEnd(() => (child.stdin.destroy(), closed));
  child.stderr.resume();
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (line) => child.stdin.write(`${line}\n`);
  const next = async () => JSON.parse((await lines.next()).value);
  return { child, closed, send, next, ask: (line) => (send(line), next()) };
}
