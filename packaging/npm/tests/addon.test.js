// The addon on @xterm/headless, which has the parser and the buffer of xterm.js. browser.test.js has the whole of it.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import headless from '@xterm/headless';
import {Terminal} from 'ttywire';
import {TtywireAddon} from 'ttywire/xterm';

import {conformanceCases, ended, exampleSession, osc, prompt, recordShell, started} from './support.js';

function open(options) {
  const terminal = new headless.Terminal({cols: 120, rows: 40, allowProposedApi: true, logLevel: 'off', ...options});
  const addon = new TtywireAddon();
  terminal.loadAddon(addon);
  const finished = [];
  addon.on('block_finished', (block) => finished.push(block));
  const write = (data) => new Promise((resolve) => terminal.write(data, resolve));
  const textAt = (marker) => terminal.buffer.normal.getLine(marker.line).translateToString(true);
  return {terminal, addon, finished, write, textAt};
}

/** The addon must find on the screen of xterm.js what `Terminal` finds on its own. A step is output, or a new size. */
async function compare(name, steps, {columns = 120, rows = 40, ignoring = {}} = {}) {
  const {terminal, addon, finished, write} = open({cols: columns, rows, scrollback: 100});
  const own = new Terminal({columns, rows, scrollback: 100});
  for (const step of steps) {
    if (Array.isArray(step)) {
      for (const each of [terminal, own]) each.resize(...step);
    } else {
      own.feed(step);
      await write(step);
    }
  }
  const {blocks, agent, status_records} = own.state();
  const comparable = ({markers, ...block}) => ({...block, ...ignoring});
  assert.deepEqual({blocks: finished.map(comparable), agent: addon.agent, status_records: addon.statusRecords},
                   {blocks: blocks.filter((block) => block.finished).map(comparable), agent, status_records}, name);
  terminal.dispose();
  own.dispose();
  return finished;
}

test('blocks and status are those of Terminal in the conformance cases', async () => {
  const cases = conformanceCases().filter(({part}) => /^(blocks|mark-blocks|shell-habits|agent-state|status-records)$/.test(part));
  assert.ok(cases.length > 50);
  for (const {id, requests} of cases) {
    // There a program forgets to leave the alternate screen. `Terminal` leaves it, and the addon may not.
    await compare(id, [Buffer.concat(requests[0])], {ignoring: id === 'blocks/alternate-screen' ? {output: ''} : {}});
  }
});

test('blocks are those of Terminal with real shells', async () => {
  await compare('session.sh', [exampleSession()]);
  for (const shell of ['bash', 'zsh']) {
    const blocks = await compare(shell, [recordShell(shell)]);
    assert.equal(blocks.find(({command}) => command === 'sh -c "exit 3"').exit_code, 3, shell);
  }
});

test('blocks are those of Terminal when the screen is erased, shifted, trimmed or resized', async () => {
  const lines = (count) => Array.from({length: count}, (_, index) => `line ${index}\r\n`).join('');
  const before = started('first') + lines(7) + ended(0);
  const outputs = {
    'wide characters at the margin': ['abcdefghi世界abcde  世 x\r\n'],
    'clear': [`${lines(3)}\x1b[H\x1b[2J\x1b[3Jafter\r\n`],
    'clear, and scrolling in the same write': [`\x1b[H\x1b[2J${lines(9)}`],
    'erasing the scrollback': [`${lines(9)}\x1b[3J${lines(2)}`],
    'erasing from above': [`a\r\n\x1b[3A\x1b[J${lines(8)}`],
    'erasing up to the cursor': ['a\r\nb\x1b[1Jc\r\n'],
    'deleting and inserting rows': ['a\r\nb\r\n\x1b[2A\x1b[M\x1b[Lc\r\n\r\n'],
    'a reset': ['a\r\n\x1bcb\r\n'],
    'the alternate screen': ['a\r\n\x1b[?1049h\x1b[2Jhidden', '\x1b[?1049lb\r\n'],
    'more than the scrollback': [lines(150)],
    'narrower': ['a long line of output\r\n', [7, 5], 'more\r\n'],
    'wider': ['a long line of output\r\n', [30, 5], 'more\r\n'],
  };
  for (const [name, output] of Object.entries(outputs)) {
    const blocks = await compare(name, [before + started('next'), ...output, ended(1) + started('last') + ended(0)], {columns: 10, rows: 5});
    assert.equal(blocks.length, 3, name);
  }
  for (const columns of [7, 30]) {
    const [block] = await compare('in a wrapped row', [`${prompt}abcdefg世界${osc('133;C')}out\r\n`, [columns, 5], ended(0)], {columns: 10, rows: 5});
    assert.equal(block.output, 'out');
  }
});

test('the marker that zsh or fish draws for a missing newline is not output', async () => {
  const zsh = `\x1b[7m%\x1b[m${' '.repeat(9)}\r \r`;
  const fish = `⏎${' '.repeat(9)}\r⏎ \r\x1b[K`;
  for (const [drawn, output] of [[`a世${zsh}`, 'a世'], [`a\r\n${zsh}`, 'a'], [`abc${fish}`, 'abc'], ['5%\r\n', '5%']]) {
    const [block] = await compare(drawn, [started('ls') + drawn + ended(0) + prompt], {columns: 10, rows: 5});
    assert.equal(block.output, output);
  }
});

test('markers follow their lines through a reflow, and go with the scrollback', async () => {
  const {terminal, addon, write, textAt} = open({cols: 40, rows: 4, scrollback: 20});
  await write(`${started('one')}${'x'.repeat(35)}\r\n${ended(0)}${prompt}\r\n${started('two')}out\r\n${ended(1)}${started('three')}`);
  terminal.resize(10, 4);
  const [, second, third] = addon.blocks;
  assert.deepEqual(Object.entries(second.markers).map(([part, marker]) => [part, textAt(marker)]),
                   [['prompt', '$ two'], ['command', '$ two'], ['output', 'out'], ['end', '$ three']]);
  await write('\r\n'.repeat(30));
  assert.deepEqual(addon.blocks, [third]);
  await write(ended(5));
  assert.deepEqual([addon.blocks[0] === third, third.exit_code, third.truncated], [true, 5, true]);
});

test('markers do not pile up, and go with the addon', async () => {
  const {terminal, addon, write} = open();
  await write(`\r${prompt}`.repeat(200));
  assert.ok(terminal.markers.length <= 4);
  await write(`\x1b[H${started('ls')}${ended(0)}`.repeat(1100));
  assert.equal(addon.blocks.length, 1000);
  addon.dispose();
  await write(started('ls'));
  assert.equal(terminal.markers.length, 0);
});

test('other handlers still get the sequences', async () => {
  const terminal = new headless.Terminal({allowProposedApi: true});
  const seen = [];
  terminal.parser.registerOscHandler(133, (data) => seen.push(data) > 0);
  terminal.parser.registerDcsHandler({intermediates: '$', final: 'd'}, (data) => seen.push(data) > 0);
  terminal.loadAddon(new TtywireAddon());
  await new Promise((resolve) => terminal.write(`${osc('133;A')}\x1bP$d00\x1b\\`, resolve));
  assert.deepEqual(seen, ['A', '00']);
});

test('the status query is answered, in order with the answers of xterm.js', async () => {
  const {terminal, write} = open();
  let input = '';
  terminal.onData((data) => (input += data));
  await write('\x1b]7501;?\x1b\\\x1b[5n');
  assert.match(input, /^\x1b]7501;\?.*\x1b\\\x1b\[0n$/);
});

test('the addon has no input event, and its findings claim no place in the stream', async () => {
  const {addon, write} = open();
  assert.throws(() => addon.on('input', () => {}), /the events are agent, .*, finding$/);
  const findings = [];
  addon.on('finding', ({rule, offset}) => findings.push([rule, offset]));
  await write(`text${osc('7501;state=asleep')}`);
  assert.deepEqual(findings, [['status/bad-state', undefined]]);
});

test('a listener may dispose of the addon', async () => {
  const {terminal, addon, write} = open();
  addon.on('block_started', () => addon.dispose());
  await write(`${started('ls')}out${ended(0)}`);
  assert.equal(terminal.buffer.active.getLine(1).translateToString(true), 'out');
  assert.throws(() => addon.agent, /has been disposed/);
});
