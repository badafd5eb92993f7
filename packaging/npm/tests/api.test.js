import assert from 'node:assert/strict';
import {test} from 'node:test';
import * as ttywire from 'ttywire';

import {agentEvent, ended, osc, prompt, started} from './support.js';

const {Decoder, Terminal} = ttywire;

/** The list into which `[name, value]` goes for each of these events. */
function recordEvents(terminal, ...names) {
  const events = [];
  for (const name of names) terminal.on(name, (value) => events.push([name, value]));
  return events;
}

test('a surrogate pair may be cut between two strings, or at any place in a long one', () => {
  const terminal = new Terminal({columns: 1000});
  for (const chunk of ['a\ud83d', '', new Uint8Array(), '\ude00b']) terminal.feed(chunk);
  assert.equal(terminal.text(), 'a😀b');
  for (const start of ['', 'x']) {
    const text = start + '😀'.repeat(30_000) + '€'.repeat(50_000);
    terminal.feed(`\r\n${text}`);
    assert.ok(terminal.history(1) === text);
  }
});

test('half of a pair becomes U+FFFD, in its place', () => {
  const terminal = new Terminal();
  for (const chunk of ['\ud83d', 'a', '\ud83d', Uint8Array.of(98), '\ude00', 'c\ud83d']) terminal.feed(chunk);
  terminal.flush();
  assert.equal(terminal.text(), '\ufffda\ufffdb\ufffdc\ufffd');
});

test('bytes come as any view or buffer, and may be cut inside a character', () => {
  const terminal = new Terminal();
  const bytes = new TextEncoder().encode('-é€-');
  for (const chunk of [new DataView(bytes.buffer, 1, 1), bytes.subarray(2, 4), bytes.buffer.slice(4, 6)]) terminal.feed(chunk);
  assert.equal(terminal.text(), 'é€');
  assert.throws(() => terminal.feed([65]), /feed takes a string/);
});

test('a terminal works on while its memory grows', () => {
  const terminal = new Terminal({columns: 1000, scrollback: 5000});
  const lines = Array.from({length: 5000}, (_, index) => String(index).padEnd(999, '.')).join('\n');
  terminal.feed(Buffer.from(lines.replaceAll('\n', '\r\n')));
  assert.ok(terminal.history() === lines);
});

test('cells have their text, width, colours and link', () => {
  const terminal = new Terminal({columns: 5, rows: 2});
  terminal.feed(`\x1b[1;4:3;31;48;2;1;2;255m${osc('8;;https://example.com/')}世${osc('8;;')}\x1b[0;9me\u0301`);
  const plain = {text: ' ', width: 1, link: null, foreground: null, background: null, underline: 'none', bold: false,
                 faint: false, italic: false, blink: false, inverse: false, invisible: false, struck: false, overline: false};
  const wide = {...plain, link: 'https://example.com/', foreground: 1, background: '#0102ff', underline: 'curly', bold: true};
  assert.deepEqual(terminal.cells(0), [{...wide, text: '世', width: 2}, {...wide, text: '', width: 0},
                                       {...plain, text: 'e\u0301', struck: true}, plain, plain]);
  terminal.feed(osc('4;1;rgb:12/34/56'));
  assert.equal(terminal.palette().numbered[1], '#123456');
  assert.throws(() => terminal.cells(2), /row must be a whole number from 0 to 1/);
});

test('resizing wraps the text again', () => {
  const terminal = new Terminal({columns: 4, rows: 3});
  terminal.feed('abcdef');
  assert.deepEqual(terminal.screen(), ['abcd', 'ef', '']);
  terminal.resize(6, 2);
  assert.deepEqual([terminal.screen(), terminal.columns, terminal.rows], [['abcdef', ''], 6, 2]);
});

test('answers, keys, pastes and the mouse arrive as input, in order', () => {
  const terminal = new Terminal({columns: 200});
  let input = '';
  terminal.on('input', (bytes) => (input += Buffer.from(bytes).toString('latin1')));
  assert.equal(terminal.sendMouse({row: 0, column: 0}), false);
  terminal.feed('ab\x1b[6n\x1b[?1;1000;1004;2004h');
  terminal.sendKey('up');
  terminal.sendKey('ctrl+c');
  terminal.sendPaste('é\n');
  terminal.sendFocus(true);
  assert.equal(terminal.sendMouse({row: 1, column: 150, button: 'right'}), true);
  assert.equal(input, '\x1b[1;3R\x1bOA\x03\x1b[200~\xc3\xa9\r\x1b[201~\x1b[I\x1b[M"\xb7"');
  assert.deepEqual(terminal.modes(), {alternate_screen: false, bracketed_paste: true, synchronized_output: false, mouse_tracking: 'clicks'});

  input = '';
  terminal.feed(prompt);
  assert.equal(terminal.startCommand('ls'), 'Accepted');
  terminal.feed(`ls\r\n${osc('133;C')}`);
  assert.equal(terminal.startCommand('pwd'), 'RejectedExecuting');
  assert.equal(input, 'ls\r');
});

test('events come in the order of the stream, and only for a change', () => {
  const terminal = new Terminal();
  const events = recordEvents(terminal, 'agent', 'notification', 'status_records', 'progress', 'block_started', 'block_finished', 'finding', 'title');
  terminal.feed([started('claude'), agentEvent('prompt_submit', {query: 'q'}), agentEvent('prompt_submit', {query: 'q'}),
                 osc('7501;state=working'), osc('9;4;1;40'), osc('9;Hello'), osc('777;notify;warp://cli-agent;{'),
                 'out\r\n', ended(2), prompt, osc('2;Title')].join(''));
  terminal.feed(osc('9;4;0'));
  const gist = ([name, value]) => [name, value?.status ?? value?.body ?? value?.percent ?? value?.rule ?? value?.output ?? value?.[0]?.state ?? value];
  assert.deepEqual(events.map(gist), [
    ['block_started', ''], ['agent', 'working'], ['status_records', 'working'], ['progress', 40], ['notification', 'Hello'],
    ['finding', 'payload/invalid-json'], ['block_finished', 'out'], ['agent', null], ['status_records', []],
    ['title', 'Title'], ['progress', null]]);
});

test('a large state that changes very often is announced only now and then, and its last value is right', () => {
  const terminal = new Terminal();
  for (let id = 0; id < 200; id++) terminal.feed(ttywire.encodeProgramStatus({state: 'done', id: `r${id}`, msg: 'm'.repeat(2000)}));
  const events = recordEvents(terminal, 'status_records', 'agent');
  const flips = osc('7501;state=working') + agentEvent('prompt_submit', {query: 'q'}) + osc('7501;state=done') + agentEvent('stop', {});
  terminal.feed(flips.repeat(50) + osc('7501;state=error'));
  assert.ok(events.length < 10, `there were ${events.length} events`);
  const last = Object.fromEntries(events);
  assert.deepEqual([last.status_records.at(-1).state, last.agent.status], ['error', 'done']);

  events.length = 0;
  terminal.feed(agentEvent('prompt_submit', {query: 'q'}) + agentEvent('stop', {}));
  assert.deepEqual(events.map(([, {status}]) => status), ['working', 'done']);
});

test('a notification that stands for the status of Codex is not shown', () => {
  const terminal = new Terminal();
  const events = recordEvents(terminal, 'notification');
  terminal.feed(started('codex') + osc('9;All done'));
  assert.deepEqual([events, terminal.agent.status], [[], 'done']);
});

test('terminate finishes the last block', () => {
  const terminal = new Terminal();
  const events = recordEvents(terminal, 'block_finished');
  terminal.feed(`${started('make')}cc`);
  terminal.terminate();
  assert.deepEqual(events.map(([, {command, output, exit_code}]) => [command, output, exit_code]), [['make', 'cc', null]]);
});

test('a listener that throws loses no event and no byte', () => {
  const terminal = new Terminal();
  const faulty = terminal.on('notification', ({body}) => assert.fail(body));
  const events = recordEvents(terminal, 'notification');
  assert.throws(() => terminal.feed(`${osc('9;one')}a`), {message: 'one'});
  assert.throws(() => terminal.feed(`${osc('9;two')}${osc('9;three')}b`), ({errors}) => errors.length === 2);
  faulty.dispose();
  terminal.feed(osc('9;four'));
  assert.deepEqual([events.map(([, {body}]) => body), terminal.text()], [['one', 'two', 'three', 'four'], 'ab']);
});

test('a listener may feed the terminal, and its bytes and events come last', () => {
  const terminal = new Terminal();
  const bodies = [];
  terminal.on('notification', ({body}) => {
    if (body === 'one') terminal.feed(`inner${osc('9;three')}`);
    bodies.push(body);
  });
  terminal.feed(`${osc('9;one')}${'\r'.repeat(200_000)}outer ${osc('9;two')}`);
  assert.deepEqual([bodies, terminal.text()], [['one', 'two', 'three'], 'outer inner']);
});

test('a disposed object refuses every call, and tells no more', () => {
  const terminal = new Terminal();
  let calls = 0;
  const subscription = terminal.on('notification', () => (calls++, terminal.dispose()));
  terminal.feed(osc('9;one') + osc('9;two'));
  assert.equal(calls, 1);
  const decoder = new Decoder();
  decoder.dispose();
  for (const use of [() => terminal.feed(''), () => terminal.state(), () => terminal.on('agent', () => {}), () => decoder.feed('a')]) {
    assert.throws(use, /has been disposed/);
  }
  subscription.dispose();
  terminal.dispose();
});

test('a bad argument is named, and changes nothing', () => {
  const terminal = new Terminal({columns: 9, rows: 9});
  for (const [use, message] of [
    [() => new Terminal({cols: 80}), /unknown key "cols"; the keys are columns, rows/],
    [() => new Terminal({columns: NaN}), /columns must be a whole number from 1 to 1000/],
    [() => new Terminal(80), /must be an object/],
    [() => new Decoder({sessions: [2 ** 60]}), /a string or a BigInt/],
    [() => terminal.resize(5, 0), /rows must be/],
    [() => terminal.resize(5), /rows is missing/],
    [() => terminal.sendKey('hyperspace'), /there is no key "hyperspace"/],
    [() => terminal.on('data', () => {}), /the events are agent, /],
    [() => ttywire.encodeProgress({state: 'busy'}), /state must be one of removed, normal/],
    [() => ttywire.encodeDirectory({path: 'src'}), /path is relative/],
    [() => ttywire.encodeShellHook({hook: 'Preexec', value: {command: 7}}), /command/],
    [() => ttywire.encodeAgentEvent({agent: 'a', event: 'stop'}, {maxBytes: 5}), /does not fit in maxBytes/],
  ]) {
    assert.throws(use, {name: 'TypeError', message});
  }
  assert.equal(terminal.columns, 9);
});

test('the id of a session keeps all 64 bits', () => {
  const id = 2n ** 64n - 1n;
  const hook = (session_id) => ttywire.encodeShellHook({hook: 'Preexec', value: {session_id, command: 'ls'}});
  assert.equal(new Decoder().feed(hook(id))[0].value.session_id, '18446744073709551615');
  const terminal = new Terminal({sessions: [id]});
  terminal.feed(hook(id - 1n));
  assert.deepEqual(terminal.state().findings.map(({rule}) => rule), ['shell-hook/unregistered-session']);
  terminal.registerSession(String(id - 1n));
  terminal.feed(hook(id - 1n));
  assert.equal(terminal.state().phase, 'Executing');
});

test('the builders write the sequences of the specifications', () => {
  assert.equal(ttywire.encodeNotification({title: 'a;b', body: 'c\x1b\ud83d'}), osc('777;notify;a b;c \ufffd'));
  assert.equal(ttywire.encodeNotification({title: 'a', body: 'b'}, {osc: 9}), osc('9;a: b'));
  const [{title, body}] = new Decoder().feed(ttywire.encodeNotification({title: 'a', body: 'b\nc'}, {osc: 99, id: 'n'}));
  assert.deepEqual([title, body], ['a', 'b\nc']);
  assert.match(ttywire.encodeProgress({state: 'paused', percent: 40}), /^\x1b]9;4;4;40(\x07|\x1b\\)$/);
  assert.match(ttywire.encodeDirectory({host: 'box', path: '/a b'}), /^\x1b]7;file:\/\/box\/a%20b(\x07|\x1b\\)$/);
  assert.equal(ttywire.encodePassthrough(osc('9;a'), 'tmux'), '\x1bPtmux;\x1b\x1b]9;a\x07\x1b\\');
});
