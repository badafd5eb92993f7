// Which server and which terminal a call reaches, and what a private server leaves behind.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { connect, scratch, serve, start, toolCall } from './support.mjs';

const socketOf = async ({ ok }) => (await ok('call_method', { method: 'system.capabilities' })).socket_path;

test('a running server is used, and nothing is typed into it without a surface_id', async (t) => {
  const place = scratch(t);
  const { server, closed, ctl } = await serve(place);
  const { ok, fails } = await connect(place);
  for (const target of [{}, { surface_id: ' ' }, { workspace_id: 'workspace:1' }]) {
    await fails('surface_send_text', { text: 'stray', ...target }, /surface_id is required/);
  }
  const { surface_ref, workspace_ref } = await ok('workspace_create');
  assert.equal((await ok('surface_run', { surface_id: surface_ref, command: 'pwd' })).output, place.home);
  assert.match(ctl('tree'), /surface:2/);
  await ok('workspace_close', { workspace_id: workspace_ref });
  assert.doesNotMatch(ctl('tree') + ctl('read'), /surface:2|stray/);

  assert.ok((await socketOf(await connect(place, { flags: ['--private'] }))).startsWith(place.env.TMPDIR));
  server.kill();
  await closed;
  await fails('system_tree', {}, /^transport_error: cannot connect/);
  await serve(place);
  await fails('surface_send_text', { surface_id: 'surface:1', text: 'stray' }, /^server_restarted: /);
  assert.doesNotMatch((await ok('surface_read_text')).text, /stray/);
});

test('a server that is gone or refuses us is not used, unless --socket names it', async (t) => {
  const place = scratch(t);
  await serve(place, 'programaOnly');
  const missing = path.join(place.home, 'missing');
  for (const more of [{}, { PROGRAMA_SOCKET_PATH: missing, PROGRAMA_SOCKET_MODE: 'programaOnly' }]) {
    assert.ok((await socketOf(await connect(place, { more }))).startsWith(place.env.TMPDIR));
  }
  await (await connect(place, { flags: ['--socket', missing] })).fails('system_tree', {}, /cannot connect to .*missing/);
  await (await connect(place, { flags: ['--private'], more: { SHELL: missing } })).fails('system_tree', {}, /could not start/);
});

test('a private server wants a surface_id once it has two terminals, and is not replaced if it ends', async (t) => {
  const { ok, fails } = await connect(scratch(t));
  const server = Number((await ok('surface_run', { command: 'echo $PPID' })).output);
  await ok('workspace_create');
  await fails('agent_prompt', { text: 'stray' }, /surface_id is required/);
  for (const tool of ['surface_read_text', 'surface_blocks']) await fails(tool, {}, /surface_id is required/);
  const lost = fails('surface_wait', { surface_id: 'surface:2', pattern: 'never' }, /^transport_error: |closed first/);
  await ok('system_tree');
  process.kill(server);
  await lost;
  await fails('system_tree', {}, /^transport_error: /);
});

test('the caller\'s terminal is read by default, and typed into only as "self"', async (t) => {
  const place = scratch(t);
  const { ctl } = await serve(place);
  const own = JSON.parse(ctl('workspace.create', 'initial_command=cat'));
  const { ok, fails } = await connect(place, { more: { PROGRAMA_SURFACE_ID: own.surface_id } });
  assert.match((await ok('system_tree')).shown, /^caller: you yourself run in surface:2\n/);
  assert.equal((await ok('surface_read_text')).surface_ref, 'surface:2');
  for (const target of [{ surface_id: 'surface:2' }, { surface_id: own.surface_id.toLowerCase() }, { tab_id: 'tab:2' }]) {
    await fails('surface_send_text', { text: 'stray', ...target }, /You yourself run in surface:2/);
  }
  await fails('agent_prompt', { text: 'stray' }, /surface_id is required/);
  await fails('call_method', { method: 'surface.send_paste', params: { text: 'stray', surface_id: 'surface:2' } }, /You yourself/);
  for (const method of ['surface.respawn', 'surface.resize', 'surface.clear_history', 'surface.close']) {
    await fails('call_method', { method, params: { surface_id: 'surface:2' } }, /You yourself/);
  }
  await fails('workspace_close', { workspace_id: own.workspace_ref }, /You yourself/);
  await fails('call_method', { method: 'window.close', params: { window_id: own.window_id } }, /You yourself/);
  await ok('surface_send_text', { text: 'meant', surface_id: 'self' });
  await ok('surface_wait', { pattern: 'meant', surface_id: 'self' });
  assert.equal((await ok('surface_read_text')).text, 'meant');
});

test('the caller\'s terminal is known even if the client passes on none of its variables', { skip: process.platform !== 'linux' }, async (t) => {
  const place = scratch(t);
  const { ctl } = await serve(place);
  const line = toolCall(1, 'surface_send_text', { surface_id: 'surface:1', text: 'stray' });
  const script = `coproc env -i XDG_RUNTIME_DIR="$HOME" PATH="$PATH" setsid -w ttywire mcp; echo '${line}' >&"\${COPROC[1]}"; head -1 <&"\${COPROC[0]}"`;
  assert.match(ctl('run', script), /You yourself run in surface:1/);
});

const endings = {
  'the end of input': (child) => child.stdin.end(),
  'a closed stdout': (child) => (child.stdout.destroy(), child.stdin.write('?\n')),
  'SIGTERM': (child) => child.kill(),
  'SIGKILL for the process group': (child) => process.kill(-child.pid, 'SIGKILL'),
};
for (const [name, end] of Object.entries(endings)) {
  test(`a private server leaves nothing running after ${name}, and keeps the user's snapshots`, async (t) => {
    const place = scratch(t);
    const folder = path.join(place.home, '.local/state/ttywire/snapshots');
    const snapshots = Array.from({ length: 20 }, (_, index) => path.join(folder, `mine-${index}.json`));
    fs.mkdirSync(folder, { recursive: true });
    for (const file of snapshots) fs.copyFileSync(new URL('../releases/0.1.0/stored/snapshot.json', import.meta.url), file);

    const { child, closed, send, ask } = start(place);
    await ask(toolCall(1, 'workspace_create', {}));
    send(toolCall(2, 'surface_wait', { surface_id: 'surface:2', exit: true }));
    const { result } = await ask(toolCall(3, 'surface_run', { surface_id: 'surface:1', command: 'echo $$ $(nohup sleep 60 >/dev/null 2>&1 & echo $!)' }));
    const pids = result.structuredContent.output.match(/^(\d+) (\d+)$/).slice(1);
    assert.equal(fs.readdirSync(place.env.TMPDIR).length, 1);
    end(child);
    await closed;
    for (const pid of pids) assert.throws(() => process.kill(Number(pid), 0), { code: 'ESRCH' });
    assert.deepEqual(fs.readdirSync(place.env.TMPDIR), []);
    assert.deepEqual(snapshots.filter((file) => !fs.existsSync(file)), []);
  });
}
