// The stored formats of the server. See stored_files.mjs for what each entry holds.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import {assertHolds, filesIn, readJson, readText, writeFile} from './scratch.mjs';

const layouts = '.config/ttywire/layouts';
const manifests = '.config/programa/agent-detection';
const snapshots = '.local/state/ttywire/snapshots';

/** Runs `use` against a server in a new home, which holds `content` at `file`. */
function serveWith(scratch, file, content, use) {
  const home = fs.mkdtempSync(scratch.path('home-'));
  writeFile(path.join(home, file), content);
  return scratch.serve(home, (client) => use(client, home));
}

/** Copies a file with fixed times, so that two recordings are the same. */
function copyWithFixedTimes(from, to) {
  writeFile(to, readText(from).replace(/\d{4}-\d\d-\d\dT[\d:]{8}/g, '2026-12-25T20:08:29').replace(/[.]\d{3}Z/g, '.000Z'));
}

/** Both kinds of split, uneven, with titles and directories. Any system has these directories. */
const sample = {schema: 1, root: '/usr', layout: {split: 'columns', ratio: 0.75, halves: [
  {tabs: [{directory: '.', title: 'left'}]},
  {split: 'rows', ratio: 0.25, halves: [
    {tabs: [{directory: 'bin', title: 'top'}]},
    {tabs: [{directory: 'lib', title: 'first'}, {directory: '/usr/share', title: 'second'}]},
  ]},
]}};

async function assertIsSample(client, workspace_id) {
  const {panes, container_frame: whole} = await client.call('pane.list', {workspace_id});
  const seen = [];
  for (const {id: pane_id, pixel_frame: frame} of panes) {
    const tabs = [];
    for (const {id: surface_id, title} of (await client.call('pane.surfaces', {workspace_id, pane_id})).surfaces) {
      await client.call('surface.send_text', {surface_id, text: 'echo "<$(pwd -P)>"\n'});
      await client.call('surface.wait', {surface_id, pattern: '</.*>'});
      tabs.push([title, (await client.call('surface.read_text', {surface_id})).text.match(/<(\/.*)>/)[1]]);
    }
    const quarters = (side) => Math.round(4 * frame[side] / whole[side]);
    seen.push({quarters: [quarters('width'), quarters('height')], tabs});
  }
  assert.deepEqual(seen, [
    {quarters: [3, 4], tabs: [['left', '/usr']]},
    {quarters: [1, 1], tabs: [['top', '/usr/bin']]},
    {quarters: [1, 3], tabs: [['first', '/usr/lib'], ['second', '/usr/share']]},
  ]);
}

export const layout = {
  file: 'layout.json',
  damage: ['"rows"', '"columns"'],

  write: (scratch, file) => serveWith(scratch, `${layouts}/sample.json`, sample, async (client) => {
    const {workspace_id} = await client.call('layout.apply', {name: 'sample'});
    copyWithFixedTimes((await client.call('layout.save', {workspace_id, name: 'saved'})).path, file);
  }),

  open: (scratch, file) => serveWith(scratch, `${layouts}/stored.json`, readText(file), async (client) => {
    const [listed] = (await client.call('layout.list')).layouts;
    assert.equal(listed?.saved_at, readJson(file).saved_at);
    await assertIsSample(client, (await client.call('layout.apply', {name: 'stored'})).workspace_id);
  }),
};

export const snapshot = {
  file: 'snapshot.json',
  damage: ['"pinned": true', '"pinned": false'],

  async write(scratch, file) {
    const home = await serveWith(scratch, `${layouts}/sample.json`, sample, async (client, folder) => {
      const renameCurrent = async (title, where) => client.call(
          'workspace.rename', {workspace_id: (await client.call('workspace.current', where)).workspace_id, title});
      await renameCurrent('plain');
      const {workspace_id} = await client.call('layout.apply', {name: 'sample'});
      await client.call('workspace.rename', {workspace_id, title: 'split'});
      await client.call('workspace.action', {workspace_id, action: 'set_description', description: 'three panes'});
      await client.call('workspace.action', {workspace_id, action: 'set_color', color: '#102030'});
      await client.call('workspace.action', {workspace_id, action: 'pin'});
      const {window_id} = await client.call('window.create');
      await renameCurrent('elsewhere', {window_id});
      return folder;
    });
    copyWithFixedTimes(filesIn(path.join(home, snapshots)).find((name) => name.endsWith('.json')), file);
  },

  open: (scratch, file) => serveWith(scratch, `${snapshots}/stored.json`, readText(file), async (client) => {
    const [listed] = (await client.call('snapshot.list')).snapshots;
    const stored = readJson(file);
    for (const key of ['created_at', 'saved_at', 'clean_shutdown']) assert.equal(listed?.[key], stored[key], key);

    await client.call('snapshot.restore');
    const windows = [];
    for (const {id: window_id} of (await client.call('window.list')).windows.slice(1)) {
      windows.push((await client.call('workspace.list', {window_id})).workspaces);
    }
    const shown = ({title, description, custom_color, pinned}) => [title, description, custom_color, pinned];
    assert.deepEqual(windows.map((workspaces) => workspaces.map(shown)), [
      [['plain', null, null, false], ['split', 'three panes', '#102030', true]],
      [['elsewhere', null, null, false]],
    ]);
    await assertIsSample(client, windows[0][1].id);
  }),
};

/** A snapshot of `serve -- COMMAND` says so, and that keeps it from taking the place of the user's own. */
export const scriptedSnapshot = {
  file: 'scripted-snapshot.json',
  damage: ['"scripted": true', '"scripted": false'],

  write(scratch, file) {
    scratch.output('serve --shell sh -- ttywire ctl workspace.create working_directory=/usr');
    copyWithFixedTimes(filesIn(scratch.path(snapshots)).find((name) => name.endsWith('.json')), file);
    writeFile(file, readText(file).replaceAll(scratch.home, '/'));
  },

  open: (scratch, file) => serveWith(scratch, `${snapshots}/stored.json`, readText(file), async (client) => {
    assertHolds((await client.call('snapshot.list')).snapshots, [{id: 'stored', scripted: true}], 'snapshots');
    await client.call('snapshot.restore');
  }),
};

/** Opens a terminal that shows a made-up agent, and returns its id. */
async function show(client, screen) {
  const {surface_id} = await client.call('workspace.create');
  await client.call('surface.send_text', {surface_id, text: `printf '\\033cAcme v%d\\nReady\\n${screen}' 1; exec cat\n`});
  await client.call('surface.wait', {surface_id, pattern: `(?s)Acme v1.*${screen.replace('?', '.')}`});
  return surface_id;
}

async function classify(client, screen) {
  const surface_id = await show(client, screen);
  const {agent, bucket, confidence} = await client.call('agent.detection.classify', {surface_id});
  return `${agent} ${bucket} ${confidence}`;
}

export const detection = {
  file: 'detection.json',
  damage: ['"priority": 100', '"priority": 20'],

  open: (scratch, file) => serveWith(scratch, `${manifests}/acme.json`, readText(file), async (client) => {
    const listed = (await client.call('agent.detection.list')).manifests.find(({agent}) => agent === 'acme');
    assert.equal(listed?.display_name, 'Acme Agent');
    assert.deepEqual(listed.process_names, ['acme']);
    assert.equal(listed.states.find(({bucket}) => bucket === 'blocked').source_notes, 'A made-up agent.');

    for (const [screen, expected] of [
      ['Allow?\\nThinking', 'acme blocked verified'],
      ['Allow?\\nand\\nThinking', 'acme working verified'],
      ['Finished', 'acme done low'],
      ['Thinking\\nFinished\\nand', 'acme idle low'],
    ]) {
      assert.equal(await classify(client, screen), expected, screen);
    }
  }),
};

const asking = {
  version: 1, agent: 'acme', display_name: 'Acme', recognize: {process_names: [], screen_patterns: ['Acme v1']},
  states: [{bucket: 'blocked', kind: 'question', priority: 1, anchor_last_n_lines: 0, patterns: ['Which'], confidence: 'low'}],
};

/** A detection manifest as `ctl agent-detection scaffold` writes it, with `captured_screen` and a state's `kind`. */
export const scaffold = {
  file: 'scaffold.json',
  damage: ['"question"', '"permission"'],

  write: (scratch, file) => serveWith(scratch, `${manifests}/acme.json`, asking, async (client) => {
    const surface_id = await show(client, 'Which?');
    const {stdout} = scratch.run('ctl agent-detection scaffold acme --force --surface', surface_id,
                                 '--socket', [scratch.socket]);
    fs.copyFileSync(stdout.trim(), file);
  }),

  open: (scratch, file) => serveWith(scratch, `${manifests}/acme.json`, readText(file), async (client) => {
    assertHolds(await client.call('agent.detection.classify', {surface_id: await show(client, 'Which?')}),
                {agent: 'acme', bucket: 'blocked', kind: 'question'}, 'the state');
  }),
};

export const log = {
  file: 'log.cast',
  damage: ['"10x3"', '"20x3"'],

  write: (scratch, file) => scratch.serve(scratch.path('server'), async (client) => {
    const {surface_id} = await client.call(
        'workspace.create', {initial_command: String.raw`printf '\033]2;a title\007\033[1mé is in a long line'; exec cat`});
    await client.call('surface.wait', {surface_id, pattern: 'long line'});
    await client.call('surface.resize', {surface_id, columns: 10, rows: 3});
    const {path: written} = await client.call('surface.log', {surface_id, stop: true});
    writeFile(file, readText(written).replace(/(?<="timestamp": )\d+/, '1790000000').replace(/^\[[\d.]+/gm, '[0.000100'));
  }, ['--mode automation --shell sh --log-dir', [scratch.path('logs')]]),

  open(scratch, file) {
    assertHolds(scratch.json('replay', [file]),
                {title: 'a title', screen: ['é is in a', 'long line', ''], findings: []}, 'the state');
  },
};

export const password = {
  file: 'password',
  damage: ['made-up', 'another'],

  write: (scratch, file) => writeFile(file, 'made-up\nOnly the first line counts.\n'),

  open(scratch, file) {
    fs.chmodSync(writeFile(scratch.path('.config/programa/socket-control-password'), readText(file)), 0o600);
    assert.equal(scratch.run('serve --shell sh --mode password -- ttywire ctl --password made-up workspace.list').status, 0);
  },
};
