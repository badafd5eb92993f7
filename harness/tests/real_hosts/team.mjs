// The real Claude Code starts a team of three under `serve --tmux`, and this script waits on each teammate's state.
// Usage: team.mjs TTYWIRE claude PROGRAM, inside the isolation that run.sh sets up.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import { AgentSession, timeoutMs } from './agent_session.mjs';

const [ttywire, host, program] = process.argv.slice(2);
const names = ['alpha', 'beta', 'gamma'];
const prompt = 'Start the team';

/** Each block is a text, or the input of the tool that starts a teammate. */
function answer(response, blocks) {
  const events = blocks.flatMap((block, index) => {
    const isText = typeof block === 'string';
    return [
      { type: 'content_block_start', index,
        content_block: isText ? { type: 'text', text: '' } : { type: 'tool_use', id: `toolu_${index}`, name: 'Agent', input: {} } },
      { type: 'content_block_delta', index,
        delta: isText ? { type: 'text_delta', text: block } : { type: 'input_json_delta', partial_json: JSON.stringify(block) } },
      { type: 'content_block_stop', index },
    ];
  });
  const usage = { input_tokens: 1, output_tokens: 1 };
  response.writeHead(200, { 'Content-Type': 'text/event-stream' });
  response.end([
    { type: 'message_start', message: { id: `msg_${Math.random()}`, type: 'message', role: 'assistant', model: 'mock', content: [], usage } },
    ...events,
    { type: 'message_delta', delta: { stop_reason: typeof blocks[0] === 'string' ? 'end_turn' : 'tool_use' }, usage },
    { type: 'message_stop' },
  ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

// The mock model of `check --live` holds one request at a time, and makes one tool call in an answer. This one holds a request
// of each teammate, and starts all three in one answer, so that their tmux commands can interleave.
const held = new Map();
let hasStartedTeam = false;
const model = createServer(async (request, response) => {
  const body = JSON.parse((await textOf(request)) || '{}');
  if (!body.stream) return void response.writeHead(404).end();
  if (!body.tools?.some((tool) => tool.name === 'Bash')) return answer(response, ['A title']);
  const said = JSON.stringify(body.messages);
  if (!said.includes(prompt)) return void held.set(names.find((name) => said.includes(`The task of ${name}`)), response);
  if (hasStartedTeam) return answer(response, ['The team has started.']);
  hasStartedTeam = true;
  answer(response, names.map((name) => ({ name, description: name, prompt: `The task of ${name}` })));
}).listen(0, '127.0.0.1');
await once(model, 'listening');

const agent = new AgentSession(ttywire, host);
const { live } = agent;
Object.assign(live.env, { ANTHROPIC_BASE_URL: `http://127.0.0.1:${model.address().port}`, CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' });
live.arguments.push('--teammate-mode', 'tmux');

const surfaces = async () => (await agent.call('surface.list')).surfaces;
const awaitState = (surface_id, agent_state) => agent.call('surface.wait', { surface_id, agent_state, timeout_ms: timeoutMs });

try {
  await agent.start(program, 200, ['--tmux']);
  await agent.until('show its input box', () => agent.shows(live.screens.ready));
  // The leader goes on reporting `working` while it has teammates, so this is not awaited.
  void agent.ctl('prompt', prompt, '--when-idle', '--timeout', String(timeoutMs / 1000));
  await agent.until('start three teammates', () => names.every((name) => held.has(name)));
  const team = (await surfaces()).slice(1);
  assert.deepEqual(team.map(({ title }) => title).sort(), names);
  for (const { id } of team) assert.equal((await awaitState(id, 'working')).state, 'working');

  for (const [index, { id, title }] of team.entries()) {
    answer(held.get(title), [`${title} has finished.`]);
    // The source shows that Claude Code's own reports arrive, and the state was not read from the screen.
    const { state, source } = await awaitState(id, 'idle');
    assert.deepEqual([title, state, source], [title, 'idle', 'program']);
    await agent.call('surface.wait', { surface_id: id, pattern: `${title} has finished`, timeout_ms: timeoutMs });
    const others = (await surfaces()).slice(index + 2);
    assert.deepEqual(others.map((other) => other.agent_state), others.map(() => 'working'));
  }
  console.log(`PASS ${host} team: ${names.join(', ')}`);
  process.exit(0);
} catch (error) {
  console.log(`FAIL ${host} team: ${error.message}`);
  for (const { id, ref, title, agent_state: state } of await surfaces()) {
    console.log(`${ref} ${title} ${state}\n${(await agent.call('surface.read_text', { surface_id: id })).text.replace(/^/gm, '  | ')}`);
  }
  process.exit(1);
}
