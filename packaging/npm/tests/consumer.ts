// Compiled, and never run.
import {Terminal as Headless} from '@xterm/headless';
import {Terminal as Xterm} from '@xterm/xterm';
import {type Block, Decoder, encodeProgress, type State, Terminal} from 'ttywire';
import {type MarkedBlock, TtywireAddon} from 'ttywire/xterm';

const terminal = new Terminal({columns: 80, rows: 24});
terminal.feed(new Uint8Array(1));
export const state: State = terminal.state();
export const status: string | undefined = terminal.agent?.status;
export const blocks: Block[] = state.blocks;
terminal.on('agent', (agent) => agent?.status === 'blocked');

for (const item of new Decoder().feed(encodeProgress({state: 'normal', percent: 1}))) {
  if (item.type === 'mark') item.exit_code?.toFixed();
}

const xterm = new Xterm();
const addon = new TtywireAddon();
xterm.loadAddon(addon);
new Headless().loadAddon(new TtywireAddon());
addon.on('block_finished', ({markers}: MarkedBlock) => markers.prompt && xterm.registerDecoration({marker: markers.prompt}));

// @ts-expect-error: the option is `columns`.
new Terminal({cols: 80});
// @ts-expect-error: there is no such status.
terminal.on('agent', (agent) => agent?.status === 'asleep');
// @ts-expect-error: only `Terminal` has this event.
addon.on('title', () => {});
