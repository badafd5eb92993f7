// Takes the inventories of the socket: what its contract declares, and the nested keys that only a live server shows.
import {once} from 'node:events';
import net from 'node:net';
import path from 'node:path';
import {createInterface} from 'node:readline';

import {writeFile} from './scratch.mjs';

export function socketMethods(scratch, inventory) {
  const contract = JSON.parse(scratch.output('generate contract'));
  inventory.add('methods', Object.keys(contract.methods));
  inventory.add('errors of any method', Object.keys(contract.errors));
  for (const [name, method] of Object.entries(contract.methods)) {
    const params = Object.entries(method.params);
    const declared = params.flatMap(([key, {type, list, alias, default: fallback}]) => [
      `${key}:${type}${list ? '[]' : ''}`, alias && `${alias}:${key}`,
      fallback !== undefined && `${key}=${JSON.stringify(fallback).replaceAll(' ', '\\u0020')}`,
    ]);
    inventory.add(`${name} params`, [...declared.filter(Boolean), ...method.unused]);
    inventory.add(`${name} requires`, params.filter(([, {required}]) => required).map(([key]) => key));
    for (const [key, {choices}] of params) inventory.add(`${name} ${key} choices`, choices ?? []);
    inventory.add(`${name} result`, method.result);
    inventory.add(`${name} errors`, method.errors);
  }
}

function makeRepository(scratch, folder) {
  const git = (command) => scratch.tool('env', [`HOME=${scratch.home}`], 'git -C', [folder], command);
  const file = writeFile(path.join(folder, 'file'), 'old\n');
  git('init -q');
  git('add file');
  git('-c user.name=Test -c user.email=test@example.com commit -q -m first');
  writeFile(file, 'new\n');
}

/** Gives the server one of everything, so that no list is empty and no object is null. */
async function fill(client, record, repo) {
  const {workspace_id, surface_id} = await client.call('workspace.create', {working_directory: repo, title: 'one'});
  const here = {workspace_id, surface_id};
  const call = (method, params) => record(method, {...here, ...params});
  await client.call('workspace.select', {workspace_id});
  await client.call('subscribe', {classes: ['agent_state', 'output', 'workspace_lifecycle', 'needs_input'],
                                  surface_ids: [surface_id]});
  await client.call('workspace.rename', {workspace_id, title: 'two'});
  const text = {title: 'a', subtitle: 'b', body: 'c'};
  await call('agent.needs_input', {kind: 'permission', provider: 'claude', ...text});
  await call('notification.create', text);
  await call('notification.claim_banners', {kinds: ['needs_input']});
  await call('surface.send_text', {text: 'printf \'\\033]7501;state=blocked:kind=auth:progress=5:app=a\\007\'; cat\n'});
  await call('surface.wait', {program_state: 'blocked'});
  await call('surface.report_git_branch', {branch: 'main', dirty: true});
  await call('surface.report_pr', {number: 1, url: 'https://example.com/1', branch: 'main', checks: 'pass'});
  await call('workspace.set_status', {key: 'a', value: 'b', icon: 'c', color: '#102030', url: 'https://example.com'});
  await call('workspace.report_meta_block', {key: 'a', markdown: 'b'});
  await call('workspace.set_progress', {value: 0.5, label: 'a'});
  await call('workspace.log', {message: 'a', source: 'b'});
  await call('layout.save', {name: 'saved'});

  const {agent} = await call('agent.task.start', {host: 'claude', session: 's', task: 'a', role: 'b'});
  await call('agent.task.update', {agent_id: agent.id, state: 'blocked'});
  await call('agent.task.finish', {agent_id: agent.id});
  await call('agent.task.start', {host: 'claude', session: 's'});
  await call('agent.task.finish_session', {host: 'claude', session: 's'});
  await record('agent.spawn', {parent_workspace_id: workspace_id, host: 'claude', needs_isolation: true,
                               repository_path: repo, branch: 'spawned'});
  await record('worktree.create', {repo, branch: 'other', path: `${repo}-other`});
  await record('worktree.open', {repo, branch: 'other'});
  await record('worktree.list', {repo});
  const review = {surface_id: (await call('review.open')).surface_id};
  await call('review.comment.add', {...review, file_path: 'file', start_line: 1, end_line: 1, text: 'a'});
  await call('review.comment.list', review);
  return here;
}

/** Adds the keys below those of a result, since the contract has the keys of the result itself. */
const recorderFor = (client, inventory) => async (method, params) => {
  const result = await client.call(method, params);
  for (const [key, value] of Object.entries(result)) inventory.addKeys(method, value, `.${key}`);
  return result;
};

function addFrames(inventory, frames) {
  for (const frame of frames) inventory.addKeys(`the event ${frame.event}`, frame);
}

/** What needs a shell that reports its commands, or a terminal that ends. */
async function addTerminalKeys(client, inventory) {
  const record = recorderFor(client, inventory);
  const {surface_id} = await client.call('workspace.create');
  const styled = String.raw`\e]8;;https://example.com\a\e[1;2;3;4;5;7;8;9;53;31;48;2;1;2;3ma\e[m\e]8;;\a\n`;
  await record('surface.run', {surface_id, command: `printf '${styled}'`});
  await record('surface.blocks', {surface_id});
  await record('surface.read_text', {surface_id, styles: true});
  await record('surface.attach', {surface_id});
  await client.awaitFrame('screen');
  await record('surface.run', {surface_id, command: 'exit 3'});
  await client.awaitFrame('closed');
  addFrames(inventory, client.frames);
}

/** A subscriber reads nothing while far more is pushed than its socket and the server's queue hold. */
async function addDroppedFrame(scratch, client, inventory) {
  const slow = net.connect(scratch.socket);
  slow.write(`${JSON.stringify({id: 1, method: 'subscribe', params: {classes: ['workspace_lifecycle']}})}\n`);
  await once(slow, 'readable');
  const {workspace_id} = await client.call('workspace.create');
  for (let count = 0; count < 800; ++count) {
    await client.call('workspace.rename', {workspace_id, title: `${count}`.padEnd(1000, 'a')});
  }
  await client.call('workspace.rename', {workspace_id, title: 'last'});
  for await (const line of createInterface({input: slow})) {
    const frame = JSON.parse(line);
    if (frame.event === 'dropped') addFrames(inventory, [frame]);
    if (frame.title === 'last') break;
  }
  slow.destroy();
}

export async function socketKeys(scratch, inventory) {
  const home = scratch.path('server');
  const repo = path.join(home, 'repo');
  makeRepository(scratch, repo);
  for (const folder of ['.config/ttywire/layouts', '.local/state/ttywire/snapshots', '.config/programa/agent-detection']) {
    writeFile(path.join(home, folder, 'rejected.json'), '{');
  }
  await scratch.serve(home, (client) => client.call('workspace.create'));  // It leaves a snapshot.

  await scratch.serve(home, async (client) => {
    const record = recorderFor(client, inventory);
    const here = await fill(client, record, repo);
    for (const method of [
      'system.identify', 'system.tree', 'window.list', 'workspace.list', 'workspace.current', 'workspace.list_log',
      'workspace.list_status', 'workspace.list_meta_blocks', 'workspace.sidebar_state', 'pane.list', 'pane.surfaces',
      'surface.list', 'surface.health', 'notification.list', 'agent.task.list', 'agent.detection.list', 'layout.list',
      'snapshot.list', 'snapshot.restore',
    ]) {
      await record(method, {...here, caller: here, include_finished: true});
    }
    inventory.addKeys('a response', await client.request('system.ping'));
    for (const [method, params] of [
      ['surface.wait', {pattern: 'never shown', timeout_ms: 1}], ['layout.save', {name: 'saved'}],
      ['surface.send_if_unchanged', {expected_fingerprint: '0'.repeat(64), text: 'a'}], ['pane.create', {}],
    ]) {
      inventory.addKeys(`a failure of ${method}`, await client.request(method, {...here, ...params}));
    }
    await client.awaitFrame('output');
    addFrames(inventory, client.frames);
  });

  await scratch.serve(scratch.path('terminals'), async (client) => {
    await addTerminalKeys(client, inventory);
    await addDroppedFrame(scratch, client, inventory);
  }, ['--mode automation --shell bash']);
}
