// Runs the same commands on a real tmux and on `ttywire tmux`, and compares them. Then tests what only the shim has.
// Usage: node tmux.mjs TTYWIRE
import assert from 'node:assert/strict';
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';
import { promisify } from 'node:util';

const ttywire = resolve(process.argv[2]);
const home = realpathSync(mkdtempSync(join(tmpdir(), 'ttywire-tmux-')));
const options = { cwd: home, env: { PATH: process.env.PATH, HOME: home, LANG: 'C.UTF-8', SHELL: '/bin/sh' }, encoding: 'utf8', timeout: 60_000 };
const socket = join(home, 'socket');
const server = spawn(ttywire, ['serve', '--tmux', '--socket', socket, '--mode', 'automation', '--shell', 'bash', '--size', '80x24'],
  { ...options, timeout: 0, stdio: ['ignore', 'pipe', 'inherit'] });
await once(server.stdout, 'data');

function run(program, words) {
  const { status, stdout, stderr } = spawnSync(program, words, options);
  return { status, stdout, stderr };
}
const real = (...words) => run('tmux', ['-S', join(home, 'real'), '-f', '/dev/null', ...words]);
const shim = (...words) => run(ttywire, ['tmux', '-S', socket, ...words]);
/** The real one starts with no session, and so does a new name for `-L`. */
const emptyShim = (...words) => shim('-L', 'compared', ...words);

/** Starts a request on a connection of its own, and resolves once the server has it, to `{result}`, a promise. */
async function begin(method, params) {
  const connection = connect(socket);
  const responses = createInterface({ input: connection })[Symbol.asyncIterator]();
  connection.write(`{"method":"system.ping"}\n${JSON.stringify({ method, params })}\n`);
  await responses.next();
  return { result: responses.next().then(({ value }) => (connection.destroy(), JSON.parse(value).result ?? JSON.parse(value).error)) };
}
const call = async (method, params) => (await begin(method, params)).result;
const surfaceOf = (pane) => pane.trim().replace('%', 'surface:');

after(async () => {
  real('kill-server');
  server.kill();
  await once(server, 'exit');
  rmSync(home, { recursive: true });
});

/** A line is words with spaces between them, or a list of words. Messages are compared too. */
function compare(...lines) {
  for (const line of lines) {
    const words = typeof line === 'string' ? line.split(' ') : line;
    assert.deepEqual({ words, ...emptyShim(...words) }, { words, ...real(...words) });
  }
}

/** A line for the shell, with a signal at its end. tmux has read a pane's output once it has answered a query after it. */
const thenSignal = (line) => ['bash', '-c', `stty -echo; ${line}; printf '\\033[c'; read -rd c; tmux wait-for -S done; exec cat`];

test('sessions, windows and targets', () => {
  const windows = 'list-windows -a -F #S:#I:#W:#{window_active}:#{window_panes}:#{session_windows}';
  compare(
    'new-session -d -s work -n one -P -- cat', 'new-session -d -s work cat', 'new -d -s a.b -n x -P -F #S/#W cat', 'has-session -t a_b', 'ls -F #S',
    'kill-session -t a_', 'has-session -t a_b', 'has -t wo', 'has -t =wo', 'next-window -t work', 'last-pane -t work',
    'new-window -d -t work: -n two -P cat', 'neww -t work -n three -P -F #I cat', windows,
    'select-window -t work:two', windows, 'next-window -t work', 'display -p #W', 'previous-window', 'last-window', 'display -p #W',
    'rename-window -t work:0 first', 'select-window -t fir', 'select-window -t work:t', 'select-window -t work:9', 'list-panes -t nowhere',
    'kill-window -t work:three', 'rename-session -t work team', windows, 'list-sessions -F #S', 'kill-pane -t %99', 'kill-window -t @99');
  assert.equal(shim('has-session', '-t', 'team').status, 1, 'another -L does not see it');
});

test('selecting or splitting a pane leaves the current window as it is', () => {
  const state = 'list-panes -s -t aside -F #W:#{window_active}:#P:#{pane_active}';
  compare(
    'new-session -d -s aside -n one cat', 'new-window -d -t aside -n two cat', 'split-window -t aside:two cat', state,
    'select-pane -t aside:two.0', state, 'last-pane -t aside:two', state, 'kill-session -t aside');
});

test('panes', () => {
  const panes = 'list-panes -t team:first -F #P:#{pane_active}:#{?pane_left,right,left}:#{?pane_top,low,high}';
  const size = (pane, side) => `display -p -t team:first.${pane} #{pane_${side}}`;
  compare(
    'split-window -d -t team:first -h -l 30 -P -- cat', size(1, 'width'), 'split-window -t team:first.1 -v -l 25% -P cat', size(2, 'height'), panes,
    'last-pane -t team:first', panes, 'select-pane -t team:first.1', 'select-pane -t .2 -T second', 'display -p -t 2 #T', panes,
    'resize-pane -t team:first.0 -x 30%', size(0, 'width'), 'resize-pane -t team:first.0 -R 5', size(0, 'width'),
    'resize-pane -t team:first.0 -L', size(0, 'width'), 'resize-pane -t team:first.2 -y 8', size(2, 'height'),
    'resize-pane -t team:first.2 -U 2', size(2, 'height'), 'select-layout -t team:first main-vertical', size(2, 'height'),
    'split-window -b -d -t team:first.0 cat', panes, 'kill-pane -t team:first.0', 'kill-pane -t team:first.2', panes,
    'respawn-pane -t team:first.1 cat', 'kill-pane -t team:first.7');
});

test('formats, options, hooks and files', () => {
  writeFileSync(join(home, 'my.conf'), `# a comment\nset -g @a 'x  y' ; set -g @b "q\\"#{z}" # another\nset -g \\\n  status-style bg=red\n`);
  compare(
    'display -p ##,#,#}#[x]#Z#{?#{==:#S,team},a#,b,c}#{!=:#W,first}#{@none}#{client_termtype}#{window_bigger}%%#',
    'show -gv focus-events', 'display -p #{focus-events}#{status-position}#{client_control_mode}',
    'set -g mouse 1', 'show -g mouse', 'display -p #{mouse}', 'set -g mouse No', 'display -p #{mouse}', 'set -g mouse maybe', 'set -g synchronize-panes 0',
    'source-file my.conf', 'source -q none.conf', 'show -g @a', 'show -gv @b', 'show -gv status-style', 'show -gv @none', 'show -gqv @none',
    'set -p -t team:first.1 @a pane', 'set -ga @a z', 'list-panes -t team:first -F #{@a}', 'set -pu -t team:first.1 @a', 'display -p -t .1 #{@a}',
    'set-option -w -t team:first pane-border-format name', 'show -v -t team:first pane-border-format', 'setw -g mode-keys vi',
    ['set-hook', '-g', 'after-new-window', 'rename-window hooked'], 'new-window -d -t team cat', 'list-windows -t team -F #W',
    'set-hook -gu after-new-window', 'kill-window -t hooked', 'display -p one; display -p two\\; ; display -p three', 'rename-window');
});

test('buffers', () => {
  compare(
    'show-buffer', 'set-buffer -b named two', 'set-buffer -a -b named é\n', 'set-buffer one', 'show-buffer', 'showb -b named',
    'list-buffers', 'save-buffer -b named -', 'delete-buffer -b named', 'show-buffer -b named', 'lsb -F #{buffer_name}');
  assert.equal(emptyShim('save-buffer', 'saved', ';', 'save-buffer', '-a', 'saved').status, 0);
  assert.equal(readFileSync(join(home, 'saved'), 'utf8'), 'oneone');
  assert.doesNotMatch(emptyShim('set-buffer', '-b', 'date-format', 'x', ';', 'show-options', '-g').stdout, /date-format/);
});

test('arguments stay text, and a capture has the same rows', () => {
  mkdirSync(join(home, 'a $folder'));
  const text = ['$(touch made)', "it's", '', '*', 'a;b', '-x'];
  compare(
    ['new-window', '-n', 'text', '-c', join(home, 'a $folder'), '-e', 'V=$HOME `x`',
      ...thenSignal(`seq 30; printf '[%s]' "$V" "\${PWD##*/}" "$@"; echo; printf '本%.0s' {1..45}; echo; echo`), 'name', ...text],
    'wait-for done', 'capture-pane -p', 'capture-pane -p -S -3 -E 2', 'capture-pane -p -S -', 'capture-pane -p -S 18 -E 21', 'capture-pane -pJ -S 20 -E 21');
  assert.match(emptyShim('capture-pane', '-p').stdout, /^\[\$HOME `x`\]\[a \$folder\]\[\$\(touch made\)\]\[it's\]\[\]\[\*\]\[a;b\]\[-x\]$/m);
});

test("a later pane gets its session's variables, and a capture keeps the rows of trailing spaces", () => {
  compare(
    'new-session -d -s padded -e A=1 -e B=2 cat',
    ['new-window', '-t', 'padded', '-e', 'B=3', ...thenSignal(`seq 30; printf '%s%90s\\n\\n%170s\\nend' "$A$B" '' ''`)],
    'wait-for done', 'capture-pane -p -t padded', 'capture-pane -p -t padded -S -2', 'kill-session -t padded');
});

test('keys, in a pane that was respawned', () => {
  // Not `read -d .`: once it starts, it has the terminal turn CR into LF, so the bytes would depend on timing.
  const readToDot = 'keys=; until [[ $keys = *. ]]; do keys=$keys$(dd bs=1 count=1 2>/dev/null); done';
  compare(
    ['respawn-pane', '-k', ...thenSignal(`stty raw; tmux wait-for -S raw; ${readToDot}; stty -raw; printf %s "$keys" | od -An -c`)],
    'wait-for raw', 'send-keys Enter Tab Space BSpace Escape C-a ^B M-x M-X Up C-Left NPage DC F5 BTab enterprise C-', 'send-keys -l Enter é',
    'send-keys -N 2 z', 'send-keys -H 41 2e', 'wait-for done', 'capture-pane -p');
  assert.match(emptyShim('capture-pane', '-p').stdout, /^ +\\r +\\t +177 033 /);
});

test('wait-for', async () => {
  compare('wait-for -S early', 'wait-for early', 'wait-for -U lock', 'wait-for -L lock', 'wait-for -U lock');
  const order = [];
  await call('tmux.wait_for', { channel: 'c', action: 'lock' });
  const { result } = await begin('tmux.wait_for', { channel: 'c', action: 'lock' });
  const locked = result.then(() => order.push('locked'));
  await promisify(execFile)(ttywire, ['tmux', '-S', socket, 'has-session'], options);
  order.push('unlocking');
  assert.equal(shim('wait-for', '-U', 'c').status, 0);
  await locked;
  assert.deepEqual(order, ['unlocking', 'locked']);
});

test('what is not honoured fails with its name, and nothing else of its line runs', () => {
  for (const [line, name] of [
    ['new-window ; pipe-pane cat', 'pipe-pane'], ['split-window -Z', 'split-window -Z'], ['-C new', '-C'], ['new-session -A', '-A'],
    ['display -p #{pane_pipe}', 'pane_pipe'], ['display -p #(id)', '#(...)'], ['set -g base-index 1', 'base-index'],
    ['set -g history-limit 5', 'history-limit'], ['set -p remain-on-exit on', 'remain-on-exit'], ['set-hook -g pane-died x', 'pane-died'],
    ['select-layout spiral', 'spiral'], ['new-window -t :3', 'new-window -t'], ['capture-pane', 'capture-pane'],
    ['select-window -t :+', 'support + as'], ['has-session -t w*', 'support w* as'],
  ]) {
    const { status, stderr } = shim(...line.split(' '));
    assert.ok(status === 1 && stderr.includes(name), `${line}: ${stderr}`);
  }
  assert.equal(shim('list-panes', '-a', '-F', '#D').stdout, '%1\n');
});

test('remain-on-exit failed gives a warning, and is not shown as set', () => {
  const { status, stdout, stderr } = shim('set', '-p', 'remain-on-exit', 'failed', ';', 'display', '-p', '#{remain-on-exit}');
  assert.deepEqual([status, stdout], [0, 'off\n']);
  assert.match(stderr, /ignores remain-on-exit/);
});

test("a team of eight has eight surfaces, and a wait from before the respawn gets each one's state", async () => {
  const inLeader = async (command) => (await call('surface.run', { surface_id: 'surface:1', command })).output;
  assert.equal(await inLeader('tmux -V; tmux -S "${TMUX%%,*}" display -p -t "$TMUX_PANE" "#D"'), 'tmux 3.4\n%1');
  const team = (await inLeader('for n in {1..8}; do tmux split-window -d -h -P -F "#D" -- cat; done')).split('\n');
  assert.equal(new Set(team).size, 8);
  for (const pane of team) {
    const { result } = await begin('surface.wait', { surface_id: surfaceOf(pane), agent_state: 'working' });
    const hook = `echo '{"hook_event_name":"UserPromptSubmit","session_id":"s","prompt":"go"}' | ttywire hook claude`;
    assert.equal(shim('respawn-pane', '-k', '-t', pane, '--', `test "$TMUX_PANE" = ${pane} && ${hook}; exec cat`).status, 0);
    assert.equal((await result).source, 'hooks');
  }
  assert.deepEqual(shim('list-panes', '-t', '%1', '-F', '#D').stdout.trim().split('\n').sort(), ['%1', ...team].sort());
  assert.equal(shim('respawn-pane', '-k', '-t', team[0], 'cat').status, 0);
  assert.equal((await call('surface.wait', { surface_id: surfaceOf(team[0]), agent_state: 'idle', timeout_ms: 1 })).state, null);
  for (const pane of team) assert.equal(shim('kill-pane', '-t', pane).status, 0);
  assert.equal((await call('surface.list', { surface_id: 'surface:1' })).surfaces.length, 1);
});

test('a respawn hangs up on the old process, and one that cannot start changes nothing', async () => {
  const surface_id = surfaceOf(shim('new-window', '-d', '-P', '-F', '#D').stdout);
  const { result: cutShort } = await begin('surface.run', { surface_id, command: `bash -c 'trap "tmux wait-for -S hung-up" HUP; echo re""ady; sleep 600 & wait'` });
  await call('surface.wait', { surface_id, pattern: 'ready' });
  assert.match((await call('surface.respawn', { surface_id, argv: ['no-such-program'] })).message, /no-such-program/);
  assert.match((await call('surface.read_text', { surface_id })).text, /ready/);
  await call('surface.respawn', { surface_id, env: { WHO: 'new' } });
  assert.equal(shim('wait-for', 'hung-up').status, 0);
  assert.match((await cutShort).message, /replaced/);
  assert.equal((await call('surface.run', { surface_id, command: 'echo $WHO' })).output, 'new');
  await call('surface.respawn', { surface_id, command: 'exit 7' });
  assert.equal((await call('surface.wait', { surface_id, exit: true })).exit_code, 7);
});

test("the shim's own methods are not public", async () => {
  const { methods } = await call('system.capabilities');
  assert.deepEqual(methods.filter((name) => /tmux|respawn/.test(name)), ['surface.respawn']);
});

test('without a server, the advice names the flag that tmux has', () => {
  assert.match(run(ttywire, ['tmux', '-S', join(home, 'none'), 'ls']).stderr, /^no server running on .*none; .* -S\n$/);
});

test('serve --tmux refuses a socket that TMUX cannot name', () => {
  const { status, stderr } = run(ttywire, ['serve', '--tmux', '--socket', 'a,b', '--', 'true']);
  assert.ok(status === 2 && stderr.includes('comma'), stderr);
});
