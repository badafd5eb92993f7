// Takes the inventories of commands, flags, exit statuses, rule ids and case ids.
import fs from 'node:fs';

import {linesOf, writeFile} from './scratch.mjs';

const wordsIn = (prose) => prose.match(/[a-z][\w@-]*/gi) ?? [];

/** Adds the choices that the refusal of "?" names, where a wrong choice is bad usage. */
function addUsageChoices(inventory, subject, attempt) {
  const [, listed] = attempt('?').stderr.split('?');
  return inventory.addAccepted(subject, wordsIn(listed), (word) => attempt(word).status !== 2);
}

function addHelp(scratch, inventory, command) {
  const help = scratch.output(command, '--help');
  for (const [, names, value] of help.matchAll(/^ {1,12}(-[\w-]+(?:, *-[\w-]+)*)(?: (\S+))?/gm)) {
    // "()" marks a flag that takes a value, so that it cannot pass for one that takes none.
    inventory.add(`${command} flags`, names.split(/, */).map((name) => name === '--' ? name : name + (value ? '()' : '')));
    if (value?.includes('|')) inventory.add(`${command} ${names}`, value.split('|'));
  }
  const operands = [...help.matchAll(/^ {1,12}[A-Z]+\b(?: (\S+))?/gm)].filter(({index}) => index < help.search(/^options:/im));
  for (const [index, [, value]] of operands.entries()) {
    inventory.add(`${command} operands`, [`${index + 1}`]);
    if (value?.includes('|')) inventory.add(`${command} operand ${index + 1}`, value.split('|'));
  }
}

function addExitStatuses(scratch, inventory) {
  writeFile(scratch.path('broken.bin'), '\x1b]777;notify;warp://cli-agent;{\x07');
  scratch.plugin('plugin', {Stop: 'true'});
  for (const command of [
    '--help', '--version', 'help check', 'no-such-command', 'rules --no-such-flag',
    'check --host claude --case basic/stop -- ttywire hook claude', 'check --host claude --case basic/stop -- true',
    'check plugin --list --host all', 'check plugin --list --host claude@all',
    'check no-such-folder', 'fuzz --host claude --seed 1 --runs 1 -- ttywire hook claude',
    'conform --case notification/trimmed -- ttywire driver', 'conform --case notification/trimmed -- true',
    'decode', 'decode broken.bin', 'decode no-such-file', 'replay -', 'replay broken.bin', 'driver',
    'record -o out.bin -- false', 'record -o out.bin -- no-such-program', 'hook claude', 'emit stop', 'serve -- false',
    'serve -- ttywire ctl system.ping', 'serve -- ttywire ctl read --surface surface:99',
    'serve -- ttywire ctl no.such_method', 'ctl --socket no-such-socket system.ping',
    'serve --shell bash -- ttywire ctl run no-such-program', 'check plugin --case basic/stop --live=no-such-program',
    'init adapter --host no-such-host', 'hosts no-such-host', 'mcp --private',
    'tmux -V', 'tmux no-such-command', 'serve --tmux -- tmux has-session -t none',
  ]) {
    inventory.add(`exit status of ${command}`, [`${scratch.run(command).status}`]);
  }
}

/** The choices that `--help` names only in prose, or not at all. */
function addOtherChoices(scratch, inventory) {
  addUsageChoices(inventory, 'emit operand 1', (event) => scratch.run('emit --stdout', event));
  const hookComplaint = (host) => scratch.run('hook', host).stderr;  // A hook always exits with 0.
  inventory.addAccepted('hook operand 1', wordsIn(hookComplaint('?')), (host) => hookComplaint(host) === '');
  const shortForms = scratch.output('ctl help').split('\n\n')[1].match(/(?<=^  )[\w-]+/gm);
  inventory.addAccepted('ctl operand 1', shortForms, (form) => scratch.run('ctl help', form).status === 0);
  const modeComplaint = (mode) => scratch.run('serve --shell sh --mode', mode, '-- true').stderr;
  const unlistedModes = 'cmuxOnly notifications openAccess fullOpenAccess full';
  inventory.addAccepted('serve --mode', wordsIn(`${modeComplaint('?')} ${unlistedModes}`),
                        (mode) => !modeComplaint(mode).includes('--mode'));

  const hosts = scratch.json('hosts').hosts.filter(({verified}) => verified).map(({name}) => name);
  inventory.addAccepted('init --host', hosts, (host) => scratch.run('init --host', host, `for-${host}`).status === 0);
  // Trying a terminal runs a check, so the list in the refusal is taken as it is.
  const refusal = scratch.run('check --host claude --terminal ? -- true').stderr;
  inventory.add('check --terminal', wordsIn(refusal.match(/the terminals are (.*)/)[1]));
}

export function commandLine(scratch, inventory) {
  const commands = [...scratch.output('--help').matchAll(/^ +([a-z][\w-]*)  /gm)].map(([, name]) => name);
  inventory.add('commands', commands);
  for (const command of commands) addHelp(scratch, inventory, command);
  addOtherChoices(scratch, inventory);
  addExitStatuses(scratch, inventory);
}

export function ruleIds(scratch, inventory) {
  inventory.addIds('rules', scratch.json('rules').rules.map(({id}) => id));
}

export function caseIds(scratch, inventory) {
  const add = (command, ...parts) => {
    const [name, ...flags] = command.split(' ');
    inventory.addIds(command, linesOf(scratch.output(name, '--list', flags, ...parts)));
  };
  // A host that loads modules takes no command, and one that has no reference adapter can take nothing else.
  const subjectFor = (host) => {
    const adapter = scratch.referenceAdapter(host.split('@')[0]);
    return fs.existsSync(adapter) ? [adapter] : ['--', 'true'];
  };
  const hosts = scratch.json('hosts').hosts.map(({name}) => name);
  inventory.add('check --host', hosts);
  for (const host of hosts) add(`check --host ${host}`, subjectFor(host));
  for (const protocol of ['status', 'notify', 'none']) add(`check --protocol ${protocol}`, subjectFor('claude'));
  const shells = addUsageChoices(inventory, 'check --shell', (word) => scratch.run('check --list --shell', word));
  for (const shell of shells) add(`check --shell ${shell}`);
  add('check -- true');
  add('conform');
  add('conform --inside');
}
