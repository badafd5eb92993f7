// Takes the inventory of the tmux shim. It has no command that lists its names, so those in its source are tried on it.
import path from 'node:path';

import {filesIn, readText} from './scratch.mjs';

/** The shim checks a command's name and flags before it connects, so these need no server. */
function addCommands(scratch, inventory, source) {
  const complaint = (...words) => scratch.run('tmux', words).stderr;
  const addFlags = (subject, command, letters) => {
    const promised = inventory.earlier.wordsOf(subject).join('');
    const refusal = complaint(...command, '-?');
    for (const letter of new Set(`${letters}${promised}`.match(/\w/g))) {
      const answer = complaint(...command, `-${letter}`);
      if (answer === refusal.replace('-?', `-${letter}`)) continue;
      inventory.add(subject, [`-${letter}${answer.includes('expects an argument') ? '()' : ''}`]);
    }
  };

  const table = [...source.matchAll(/\{"([a-z-]+)", "(\w*)", "([\w:]*)"/g)];
  const refusal = complaint('?');
  const isCommand = (word) => complaint(word) !== refusal.replace('?', word);
  inventory.addAccepted('aliases', table.map(([, , alias]) => alias).filter(Boolean), isCommand);
  for (const command of inventory.addAccepted('commands', table.map(([, name]) => name), isCommand)) {
    addFlags(`${command} flags`, [command], table.find(([, name]) => name === command)?.[3] ?? '');
  }
  addFlags('flags before the command', [], '2fLSuV');
}

function addNames(scratch, inventory, source) {
  const tmux = (...words) => scratch.run('tmux -S', [scratch.socket], words);
  const literals = (pattern) => source.match(/(?<=")[\w-]+(?=")/g).filter((word) => pattern.test(word));
  inventory.addAccepted('format variables', literals(/^(session_|window_|pane_|version$|socket_path$)/),
                        (name) => tmux('display-message', '-p', `#{${name}}`).status === 0);
  inventory.add('options', tmux('show-options', '-g').stdout.match(/^\S+/gm));
  inventory.addAccepted('hooks', literals(/^after-./), (name) => tmux('set-hook', '-g', name, 'list-panes').status === 0);
}

export async function tmuxCommands(scratch, inventory) {
  const source = filesIn(path.join(scratch.checkout, 'harness/tmux')).map(readText).join('');
  addCommands(scratch, inventory, source);
  await scratch.serve(scratch.path('server'), () => addNames(scratch, inventory, source));
}
