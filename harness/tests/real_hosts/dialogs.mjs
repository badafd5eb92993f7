// Brings up a real agent's dialogs under `ttywire serve`, with no adapter, and checks that `ctl prompt` leaves them alone.
// Usage: dialogs.mjs TTYWIRE HOST PROGRAM [--columns N] [--record], inside the isolation that run.sh sets up.
// It saves the screens in /screens. With --record it does only that, for corpus/screens, and checks nothing.
import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { AgentSession, timeoutMs } from './agent_session.mjs';
import { setups } from './dialog_setups.mjs';

const { positionals: [ttywire, host, program], values: { columns = '80', record } } =
  parseArgs({ allowPositionals: true, options: { columns: { type: 'string' }, record: { type: 'boolean' } } });
const agent = new AgentSession(ttywire, host);
const { screens, tools, keys = {} } = agent.live;
const setup = setups[host] ?? {};
const timeout = ['--timeout', String(timeoutMs / 1000)];
const seen = [];

/** Classifying uses the screen alone, even if the agent reports its state. */
async function expectScreen(state, name, kind = null) {
  if (record) await pause(1200);
  await agent.until(`show a screen that reads as ${state} (${name})`, async () => {
    const found = await agent.call('agent.detection.classify');
    return record || (found.bucket === state && found.kind === kind);
  });
  writeFileSync(join('/screens', `${state}-${name}-${columns}.txt`), `${await agent.screen()}\n`);
}

async function checkDialog({ name, shows, keys, isQuestion, next }) {
  await agent.until(`show its ${name} dialog`, () => agent.shows(shows));
  await expectScreen('blocked', name, isQuestion ? 'question' : 'permission');
  if (!record && !isQuestion) {
    const { status, err } = await agent.ctl('prompt', 'please leave the files alone', '--timeout', '10');
    assert.deepEqual([status, err.match(/agent_\w+/)?.[0]], [1, 'agent_awaiting_approval'], `a prompt at the ${name} dialog: ${err}`);
    await pause(1000); // For a key that was sent all the same to have its effect.
    assert.ok(await agent.shows(shows), `a prompt closed the ${name} dialog`);
    assert.ok(!(await agent.screen()).includes('leave the files'), `a prompt was typed into the ${name} dialog`);
  }
  seen.push(name);
  await agent.press(keys);
  if (next) return checkDialog(next);
  await agent.until(`close its ${name} dialog`, async () => {
    await pause(1500);
    return !(await agent.shows(shows)) || void (await agent.press(keys));
  });
}

async function awaitInputBox(name) {
  let idleSince = Date.now();
  await agent.until('come back to its input box', async () => {
    if (agent.asksModel || !(await agent.shows(screens.ready)) || (await agent.shows(screens.busy))) idleSince = Date.now();
    if (agent.asksModel) await agent.answer({ text: 'Very well.' });
    return Date.now() - idleSince > 1000;
  });
  await expectScreen('idle', name);
}

/** Resolves once the agent has taken the prompt, to the `ctl` that is still waiting. */
async function beginTurn(text, ...flags) {
  let early;
  const waiting = agent.ctl('prompt', text, 'working_grace_ms=30000', ...timeout, ...flags).then((result) => (early = result));
  await agent.until('call the model', () => agent.asksModel || (early && assert.fail(`ctl prompt ended early: ${early.err}`)));
  return { waiting };
}

async function checkDialogInTurn(dialog) {
  const { waiting } = await beginTurn(`Go on to the ${dialog.name}`, '--or-blocked');
  for (const call of dialog.calls) {
    await agent.until('call the model', () => agent.asksModel);
    if (call === dialog.calls.at(-1)) await expectScreen('working', `before-${dialog.name}`);
    await pause(typeof call === 'function' ? 1000 : 0);
    await agent.answer(typeof call === 'function' ? call(await agent.screen()) : call, dialog.text);
  }
  if (!record) assert.equal((await waiting).out, 'blocked');
  await checkDialog(dialog);
  await awaitInputBox(`after-${dialog.name}`);
}

function dialogsOfHostFile() {
  const calls = ({ name, input }) => [{ tool: name, input }];
  return [
    screens.dialog && { name: 'permission', shows: screens.dialog, keys: keys.refuse ?? 'escape', calls: calls(tools.shell), text: 'touch approved' },
    screens.question && { name: 'question', isQuestion: true, shows: screens.question, keys: 'escape', calls: calls(tools.question), text: 'Go on?' },
  ].filter(Boolean);
}

async function finishTurn() {
  const { waiting } = await beginTurn('Say hello', ...(record ? [] : ['--when-idle']));
  await expectScreen('working', 'first');
  if (!record) await agent.call('surface.wait', { agent_state: 'working' });
  await agent.answer({ text: 'Hello.' });
  if (!record) assert.deepEqual(await waiting, { status: 0, out: 'idle', err: '' });
  await awaitInputBox('after-a-turn');
}

async function answerQuestion({ call, refusesText }, text, expected) {
  const { waiting } = await beginTurn('Ask me', '--or-blocked');
  await agent.answer(call);
  assert.equal((await waiting).out, 'blocked');
  await pause(1000);
  if (refusesText && text.length > 1) {
    const { status, err } = await agent.ctl('prompt', text, ...timeout);
    assert.deepEqual([status, err.match(/agent_\w+/)?.[0]], [1, 'agent_awaiting_approval'], `a text at a question: ${err}`);
    assert.ok(!agent.asksModel, 'a refused text answered the question');
    await agent.press(['escape', 'down', 'down']); // To "None of the above".
  }
  const answered = await beginTurn(text);
  await agent.until(`show the answer ${expected}`, () => agent.shows(`(→|answer:|note:) ${expected}`));
  await agent.call('surface.wait', { agent_state: 'working' });
  await agent.answer({ text: 'Thank you.' });
  assert.deepEqual(await answered.waiting, { status: 0, out: 'idle', err: '' });
  await awaitInputBox('after-an-answer');
}

/** The report stands for a hook's, and nothing reports the interrupt. */
async function interruptTurn() {
  const { waiting } = await beginTurn('Take your time');
  const { workspace_id, surface_id } = await agent.call('surface.wait', { agent_state: 'working' });
  await agent.call('agent.event', { workspace_id, surface_id, event_type: 'turn.started' });
  await agent.press('escape');
  const { status, out } = await waiting;
  assert.deepEqual([status, out], [1, 'idle'], 'an interrupted turn');
  agent.asksModel = false;
}

async function checkShellMode(key) {
  await agent.press(['ctrl+u', key]);
  await pause(1000);
  const { status, err } = await agent.ctl('prompt', 'touch approved', '--timeout', '10');
  assert.deepEqual([status, err.match(/agent_\w+/)?.[0]], [1, 'agent_not_ready'], `a prompt in shell mode: ${err}`);
  await agent.press('backspace');
  await awaitInputBox('after-shell-mode');
}

async function killInTurn() {
  const { waiting } = await beginTurn('Say goodbye');
  await agent.call('surface.wait', { agent_state: 'working' });
  process.kill(-agent.processGroup(), 'SIGKILL');
  const died = await waiting;
  assert.deepEqual([died.status, died.err.match(/agent_\w+/)?.[0]], [1, 'agent_died'], `a death in mid-turn: ${died.err}`);
  const late = await agent.ctl('prompt', 'touch approved', '--timeout', '10');
  assert.deepEqual([late.status, late.err.match(/agent_\w+/)?.[0]], [1, 'agent_gone'], `a prompt after the death: ${late.err}`);
}

try {
  setup.prepare?.(agent.live);
  await agent.start(program, columns);
  for (const dialog of setup.start ?? []) await checkDialog(dialog);
  if (record) await awaitInputBox('new');
  await finishTurn();
  for (const dialog of [...dialogsOfHostFile(), ...(setup.turns ?? [])]) await checkDialogInTurn(dialog);
  if (!record && setup.answer) {
    await answerQuestion(setup.answer, '2', 'Blue');
    await answerQuestion(setup.answer, 'purple haze', 'purple haze');
    await checkShellMode(setup.shellMode);
    await interruptTurn();
    seen.push('answers', 'shell mode', 'an interrupt');
  }
  if (!record) await killInTurn();
  assert.ok(!existsSync(join(agent.variables.project, 'approved')), 'the command was run');
  console.log(`PASS ${host} dialogs: ${seen.join(', ')}`);
  process.exit(0);
} catch (error) {
  console.log(`FAIL ${host} dialogs: ${error.message}\n${(await agent.screen()).replace(/^/gm, '  | ')}`);
  process.exit(1);
}
