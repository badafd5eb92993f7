// The tools, through the official client.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { connect, newRevision, oldRevision, scratch, ttywire } from './support.mjs';

const maxResultBytes = 30_000;

for (const revision of [oldRevision, newRevision]) {
  test(`${revision}: tools are listed and called, and a wait holds up no other call`, async (t) => {
    const { client, ok, fails } = await connect(scratch(t), { revision });
    assert.equal(client.getNegotiatedProtocolVersion(), revision);
    assert.equal(client.getServerVersion().name, 'ttywire');
    assert.match(client.getInstructions(), /workspace_create/);
    const { tools } = await client.listTools();
    assert.deepEqual(tools.find(({ name }) => name === 'surface_run').inputSchema.required, ['command']);
    await assert.rejects(client.callTool({ name: 'surface_fly' }), { code: -32602 });

    const cancel = new AbortController();
    const cancelled = ok('surface_wait', { pattern: 'never' }, { signal: cancel.signal });
    const waiting = ok('surface_wait', { pattern: '\\d+ apples' });
    const run = await ok('surface_run', { command: 'echo $((6 * 7)) apples' });
    assert.deepEqual([run.output, run.exit_code, (await waiting).match], ['42 apples', 0, '42 apples']);
    assert.match(run.shown, /"exit_code":0.*\noutput:\n42 apples$/);
    cancel.abort();
    await assert.rejects(cancelled);
    assert.equal((await fails('surface_run', { command: 'echo no; (exit 3)' }, /^The exit code was 3/)).output, 'no');
  });
}

test('a client that knows only 2025-06-18 can call a tool', async (t) => {
  const { client, ok } = await connect(scratch(t), { revision: '2025-06-18' });
  assert.equal(client.getNegotiatedProtocolVersion(), '2025-06-18');
  assert.match((await ok('describe_method')).shown, /surface\.run/);
});

test('each schema agrees with the contract, and the manual lists each tool', async (t) => {
  const { methods } = JSON.parse(execFileSync(ttywire, ['generate', 'contract']));
  const { tools } = await (await connect(scratch(t))).client.listTools();
  const manual = fs.readFileSync(new URL('../../../docs/mcp.md', import.meta.url), 'utf8');
  const section = manual.split(/^## /m).find((text) => text.startsWith('The tools\n'));
  assert.deepEqual(tools.map(({ name }) => name), [...section.matchAll(/^\| `(\w+)` \|/gm)].map(([, name]) => name));
  for (const { name, inputSchema } of tools.filter(({ name }) => !name.endsWith('_method'))) {
    const { params } = methods[name.replace('_', '.')];
    assert.deepEqual(inputSchema.required, Object.keys(params).filter((key) => params[key].required), name);
    for (const [key, schema] of Object.entries(inputSchema.properties)) {
      const { type, choices, min, max } = params[key];
      assert.deepEqual([schema.type, schema.enum, schema.minimum, schema.maximum],
        [['integer', 'boolean'].includes(type) ? type : 'string', choices, min, max], `${name} ${key}`);
    }
  }
});

test('an interactive program is driven in a terminal of its own', async (t) => {
  const { ok, fails } = await connect(scratch(t));
  const program = 'read -r name; printf "\\033[7mhello %s\\033[m\\n" "$name"; read -r _; stty size; exit 5';
  const { surface_ref: surface_id, workspace_ref: workspace_id } = await ok('workspace_create', { initial_command: program, title: 'greeter' });
  assert.match((await ok('system_tree')).shown, /workspace:2 +"greeter"\n.*\n +surface:2/);
  // Calls reach the terminal in their order, even if the client does not wait.
  await Promise.all([...'world'].map((text) => ok('surface_send_text', { surface_id, text })).concat(ok('surface_send_key', { surface_id, key: 'enter' })));
  await ok('surface_wait', { surface_id, pattern: 'hello \\w+', since: 'input' });
  const read = await ok('surface_read_text', { surface_id, styles: true });
  assert.deepEqual([read.runs.find((run) => run.inverse).text, read.base64], ['hello world', undefined]);
  assert.match((await ok('call_method', { method: 'workspace.log', params: { workspace_id, message: 'greeted' } })).shown, /"message":"greeted"/);
  await ok('surface_resize', { surface_id, columns: 50, rows: 9 });
  const lost = fails('surface_wait', { surface_id, pattern: 'never' }, /^The terminal closed first/);
  await ok('call_method', { method: 'surface.send_bytes', params: { surface_id, base64: btoa('\r') } });
  await lost;
  await fails('surface_wait', { surface_id, exit: true }, /^The exit code was 5[^]*\n9 50$/);
  await fails('surface_read_text', { surface_id }, /^not_found: .*\nsystem_tree lists/);
});

test('only a finished turn is a success', async (t) => {
  const { ok, fails } = await connect(scratch(t));
  const agent = `echo ready; while read -r task; do
    [ "$task" = sleep ] && continue
    ttywire emit prompt_submit --query "$task"
    [ "$task" = die ] && exit
    [ "$task" = delete ] && { ttywire emit permission_request --tool-name Bash; read -r _; }
    ttywire emit stop
  done`;
  const { surface_ref: surface_id } = await ok('workspace_create', { initial_command: agent });
  await ok('surface_wait', { surface_id, pattern: 'ready' });
  await fails('surface_wait', { surface_id, agent_state: 'idle' }, /^No agent is known/);
  assert.equal((await ok('agent_prompt', { surface_id, text: 'work' })).turn, 'finished');
  await fails('agent_prompt', { surface_id, text: 'sleep', working_grace_ms: 50 }, /no agent was seen to start[^]*"never_started"/);
  await fails('agent_prompt', { surface_id, text: 'delete' }, /needs an answer[^]*"turn":"blocked"/);
  await fails('agent_prompt', { surface_id, text: 'more' }, /^agent_awaiting_approval: [^]*surface_send_key/);
  await ok('surface_send_key', { surface_id, key: 'enter' });
  await ok('surface_wait', { surface_id, agent_state: 'idle' });
  await fails('agent_prompt', { surface_id, text: 'die' }, /died/);
});

test('long output keeps both ends, and a timeout gives the output so far', async (t) => {
  const { ok, fails } = await connect(scratch(t));
  const { shown, ...content } = await ok('surface_run', { command: "printf '\"é\" %s\\n' {1..5000}" });
  for (const text of [shown, JSON.stringify(content)]) {
    assert.ok(Buffer.byteLength(text) <= maxResultBytes && Buffer.byteLength(text) > maxResultBytes / 2);
    assert.match(text, /too long/);
  }
  assert.match(content.output, /^"é" 1\n[^\ufffd]*\[… \d+ bytes …\][^\ufffd]*"é" 5000$/);

  await ok('surface_run', { command: "clear; printf '\\033[1ma\\033[mb%.0s' {1..1000}" });
  const crowded = await ok('surface_read_text', { styles: true });
  assert.deepEqual(Object.keys(crowded), ['shown']);
  assert.ok(Buffer.byteLength(crowded.shown) <= maxResultBytes);
  assert.match(crowded.shown, /\[… \d+ bytes …\]/);

  await fails('surface_run', { command: 'echo begun; cat', timeout_ms: 1000 }, /^timeout: .*left running[^]*surface_blocks tells[^]*output:\nbegun/);
  await ok('surface_send_key', { key: 'ctrl-d' });
  await ok('surface_run', { command: 'true' });
  assert.deepEqual((await ok('surface_blocks', { limit: 2 })).blocks.map((block) => [block.output, block.exit_code]), [['begun', 0], ['', 0]]);
});

test('an error says what to change', async (t) => {
  const { ok, fails } = await connect(scratch(t));
  await fails('surface_run', {}, /command is required/);
  await fails('surface_run', { cmd: 'ls' }, /no argument "cmd"; the arguments are: surface_id, command, timeout_ms/);
  await fails('surface_run', { command: 'ls', surface_id: 2 }, /surface_id must be a string/);
  await fails('surface_run', { command: 'ls', surface_id: 'self' }, /you do not run in one/);
  await fails('surface_wait', {}, /exactly one of: pattern/);
  await fails('surface_send_key', { key: 'anykey' }, /No key is named "anykey"/);
  await fails('call_method', {}, /method is required/);
  await fails('call_method', { method: 'surface.fly' }, /describe_method lists them/);
  await fails('call_method', { method: 'surface.split', params: '{}' }, /params must be an object/);
  await fails('call_method', { method: 'surface.split', params: { side: 'left' } }, /the arguments are: direction/);
  await fails('call_method', { method: 'subscribe', params: { classes: 'output' } }, /use surface_wait/);
  const { shown } = await ok('describe_method');
  assert.ok(shown.includes('surface.send_mouse') && !shown.includes('subscribe'));
  assert.match((await ok('describe_method', { method: 'surface.split' })).shown, /`direction`: name; required/);
});
