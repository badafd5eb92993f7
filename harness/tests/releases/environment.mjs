// Takes the inventory of environment variables: those that the server sets, and those that ttywire reads.
import fs from 'node:fs';

import {linesOf, readText} from './scratch.mjs';

/** A shell sets these by itself. */
const shellsOwn = ['_', 'OLDPWD', 'PWD', 'SHLVL'];
const withFixedValue = ['COLORTERM', 'TERM', 'TERM_PROGRAM'];

function addVariablesSet(scratch, inventory) {
  scratch.output('serve --tmux --shell sh -- sh -c',
                 ['env >script.txt; tmux new-window "env >terminal.txt; tmux wait-for -S done"; tmux wait-for done']);
  for (const place of ['script', 'terminal']) {
    const added = linesOf(readText(scratch.path(`${place}.txt`))).map((line) => line.split('='))
        .filter(([name]) => !(name in scratch.env) && !shellsOwn.includes(name));
    inventory.add(`set for a ${place}`,
                  added.map(([name, value]) => withFixedValue.includes(name) ? `${name}=${value}` : name));
  }
}

/** Each variable with a value, a command line, and what is true of that run only if the variable is read. */
function variablesRead(scratch) {
  const empty = fs.mkdtempSync(scratch.path('empty-'));
  const namesPlace = ({stderr}) => stderr.includes(empty);
  const succeeds = ({status}) => status === 0;
  const fails = ({status}) => status !== 0;
  const serve = 'serve --shell sh -- ttywire ctl system.ping';
  return [
    ['PROGRAMA_SOCKET_PATH', empty, ['ctl system.ping'], namesPlace],
    ['PROGRAMA_SOCKET', empty, ['ctl system.ping'], namesPlace],
    ['XDG_RUNTIME_DIR', empty, ['ctl system.ping'], namesPlace],
    ['TMPDIR', empty, ['ctl system.ping'], namesPlace],
    ['PROGRAMA_SOCKET_MODE', 'off', [serve], fails],
    ['PROGRAMA_SOCKET_ENABLE', '0', [serve], fails],
    ['PROGRAMA_SOCKET_PASSWORD', 'made-up', ['serve --shell sh --mode password -- ttywire ctl workspace.list'], succeeds],
    // The server takes this one out of a script's environment, so it travels under another name.
    ['OWN', 'surface:1', ['serve --shell sh -- sh -c', ['PROGRAMA_SURFACE_ID=$OWN ttywire ctl read --surface self']],
     succeeds, 'PROGRAMA_SURFACE_ID'],
    ['SHELL', empty, ['serve -- true'], namesPlace],
    ['NO_COLOR', '1', ['record -o colours.bin -- ttywire rules gate'], ({stdout}) => !stdout.includes('\x1b[')],
    ['TTYWIRE_DEBUG', '1', ['hook claude'], ({stderr}) => stderr !== ''],
    ['TTYWIRE_SESSION_ID', '424242',
     ['decode --format jsonl -- bash --rcfile', [scratch.referenceAdapter('shells/ttywire.bash')], '-i'],
     ({stdout}) => stdout.includes('424242')],
  ];
}

export function environment(scratch, inventory) {
  addVariablesSet(scratch, inventory);
  for (const [variable, value, command, hasEffect, name = variable] of variablesRead(scratch)) {
    const run = (env) => scratch.runWith({env, input: 'exit\n'}, ...command);  // The input ends a shell.
    const isRead = hasEffect(run({[variable]: value})) && !hasEffect(run({}));
    if (!isRead) throw new Error(`${name} has no effect on ttywire ${command.flat().join(' ')}`);
    inventory.add('read', [name]);
  }
}
