import {Listeners, sharedEvents} from './listeners.js';
import {Handle} from './module.js';
import {Tracker} from './tracker.js';
import {XtermGrid} from './xterm_grid.js';

/** @import * as types from './types.js' */
/** @import {Marker, Xterm} from './xterm_api.js' */

/**
 * @typedef {object} Markers The lines on which the parts of a block start. A marker is absent if the shell did not mark
 *     the part, or if the alternate screen was showing. xterm.js disposes of a marker when its line is erased or leaves
 *     the scrollback.
 * @property {Marker} [prompt]
 * @property {Marker} [command]
 * @property {Marker} [output]
 * @property {Marker} [end]
 */
/** @typedef {types.Block & {markers: Markers}} MarkedBlock */
/**
 * @typedef {Pick<types.TerminalEvents, 'agent' | 'notification' | 'status_records' | 'progress'> &
 *     {block_started: MarkedBlock, block_finished: MarkedBlock, finding: types.Diagnostic}} AddonEvents
 */

/** The strings that hold messages. OSC 9277 is left out: an addon cannot keep its text off the screen. */
const oscNumbers = [7, 9, 99, 133, 633, 777, 7501, 9278];
const dcsHeaders = [{final: 'd'}, {final: 'f'}, {intermediates: '$', final: 'd'}, {intermediates: '$', final: 'f'}];
/** Each marker costs xterm.js a little time for every line that scrolls. */
const blocksKept = 1000;

/** @param {Markers} markers */
function disposeMarkers(markers) {
  for (const marker of Object.values(markers)) marker?.dispose();
}

/** @param {MarkedBlock} block */
function isListed({finished, markers}) {
  return !finished || Object.values(markers).some((marker) => marker?.isDisposed === false);
}

/** Gives an xterm.js terminal the agent's status, notifications, and blocks with markers. It swallows no sequence. */
export class TtywireAddon extends Tracker {
  #handle;
  #listeners;
  /** @type {Xterm | undefined} */
  #terminal;
  /** @type {XtermGrid | undefined} */
  #grid;
  /** @type {types.Subscription[]} */
  #subscriptions = [];
  /** @type {MarkedBlock[]} */
  #blocks = [];
  /** @type {Markers} The markers of the active block. */
  #markers = {};

  /** @param {Pick<types.TerminalOptions, 'recovery' | 'sessions'>} [options] */
  constructor(options = {}) {
    const handle = new Handle('Tracker', options, {
      state: () => this.#grid?.state(),
      cursorRow: () => this.#grid?.cursorRow(),
      moveAnchor: () => this.#grid?.moveAnchor(),
      readToCursor: () => this.#grid?.read(false),
      readToEnd: () => this.#grid?.read(true),
    });
    super(handle);
    this.#handle = handle;
    this.#listeners = new Listeners(handle, sharedEvents);
    // The addon keeps the list of blocks, whether or not anyone listens.
    for (const name of ['block_started', 'block_finished']) this.#listeners.add(name, () => {});
  }

  /**
   * `terminal.loadAddon` calls this.
   * @param {Xterm} terminal
   */
  activate(terminal) {
    if (this.#grid) throw new Error('ttywire: an addon can be loaded into only one terminal');
    this.#terminal = terminal;
    const {parser} = terminal;
    this.#subscriptions.push(
        ...oscNumbers.map((number) => parser.registerOscHandler(
            number, (data) => this.#take('osc', `${number};${data}`))),
        // The other commands of this number can be whole images, which are not worth copying.
        parser.registerOscHandler(1337, (data) => data.startsWith('CurrentDir=') && this.#take('osc', `1337;${data}`)),
        ...dcsHeaders.map((header) => parser.registerDcsHandler(
            header, (data) => this.#take('dcs', `${header.intermediates ?? ''}${header.final}${data}`))),
        parser.registerEscHandler({final: 'c'}, () => this.#take('reset')));
    this.#grid = new XtermGrid(terminal);
  }

  /**
   * Listeners run while xterm.js is at the sequence that caused the event. If a listener throws, the error is reported
   * as uncaught, and the terminal continues.
   * @template {keyof AddonEvents} Name
   * @param {Name} name
   * @param {(value: AddonEvents[Name]) => void} listener
   * @returns {types.Subscription}
   */
  on(name, listener) {
    return this.#listeners.add(name, listener);
  }

  /** @returns {MarkedBlock[]} The blocks that are running or still have a marker, oldest first. */
  get blocks() {
    return this.#blocks.filter(isListed);
  }

  /** The process is gone: its last block is finished with no exit code, and later hooks are ignored. */
  terminate() {
    this.#take('terminate');
  }

  /** Removes the addon's handlers and markers. Disposing of the terminal does so too. */
  dispose() {
    this.#handle.dispose();
    for (const subscription of this.#subscriptions.splice(0)) subscription.dispose();
    this.#grid?.dispose();
    for (const {markers} of [...this.#blocks.splice(0), {markers: this.#markers}]) disposeMarkers(markers);
  }

  /**
   * @param {string} method
   * @param {string} [body]
   * @returns {false} So that xterm.js goes on to its other handlers.
   */
  #take(method, body) {
    if (this.#handle.isDisposed && body !== undefined) return false;  // An earlier handler disposed of it.
    const answer = this.#handle.call(method, {body, now: Math.floor(performance.now())});
    if (answer) this.#terminal?.input(answer, false);
    // An exception in a handler would stop xterm.js from parsing for good.
    for (const error of this.#listeners.deliver((name, value) => this.#follow(name, value))) {
      queueMicrotask(() => {
        throw error;
      });
    }
    return false;
  }

  /**
   * Keeps the blocks and their markers up to date.
   * @param {string} name
   * @param {any} value
   * @returns {unknown} What the listeners receive.
   */
  #follow(name, value) {
    if (name === 'boundary') {
      const part = /** @type {keyof Markers} */ (value);
      this.#markers[part]?.dispose();  // The shell has drawn its prompt again.
      this.#markers[part] = this.#grid?.markCursor();
    }
    if (!name.startsWith('block_')) return value;

    const markers = this.#markers;
    const started = this.#blocks.at(-1)?.markers === markers ? this.#blocks.pop() : undefined;
    if (name !== 'block_started') this.#markers = {};
    if (name === 'block_dropped') return disposeMarkers(markers);
    const block = Object.assign(started ?? {markers}, value);
    this.#blocks.push(block);
    while (this.#blocks.length > blocksKept || (this.#blocks.length > 0 && !isListed(this.#blocks[0]))) {
      disposeMarkers(this.#blocks.shift()?.markers ?? {});
    }
    return block;
  }
}
