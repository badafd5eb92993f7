import {Listeners, sharedEvents} from './listeners.js';
import {bytesOf, Handle} from './module.js';
import {Tracker} from './tracker.js';

/** @import * as types from './types.js' */

/** A headless terminal: bytes in, state out. It does no I/O and reads no clock. */
export class Terminal extends Tracker {
  #handle;
  #listeners;

  /** @param {types.TerminalOptions} [options] */
  constructor(options = {}) {
    const handle = new Handle('Terminal', options);
    super(handle);
    this.#handle = handle;
    this.#listeners = new Listeners(this.#handle, [...sharedEvents, 'title', 'input']);
  }

  /**
   * Takes the next part of a program's output, which may be cut anywhere.
   * @param {types.Chunk} chunk
   */
  feed(chunk) {
    this.#handle.feed(chunk);
    this.#deliver();
  }

  /** Gives up on a sequence that is still open, and reports it. More may be fed afterwards. */
  flush() {
    this.#handle.releaseHeld();
    this.#change('flush');
  }

  /** The process is gone: its last block is finished with no exit code, and later hooks are ignored. */
  terminate() {
    this.#handle.releaseHeld();
    this.#change('terminate');
  }

  /**
   * @param {number} columns
   * @param {number} rows
   */
  resize(columns, rows) {
    this.#change('resize', {columns, rows});
  }

  /**
   * Sets the clock. It is used only to list identical recoveries at most once a minute.
   * @param {number} milliseconds
   */
  setTime(milliseconds) {
    this.#change('setTime', {milliseconds: Math.floor(milliseconds)});
  }

  /**
   * Listeners run just before the call that caused the event returns. If any throws, the others still run, and then
   * that call throws.
   * @template {keyof types.TerminalEvents} Name
   * @param {Name} name
   * @param {(value: types.TerminalEvents[Name]) => void} listener
   * @returns {types.Subscription}
   */
  on(name, listener) {
    return this.#listeners.add(name, listener);
  }

  /**
   * Sends a key as xterm would, through the `input` event.
   * @param {string} key A character or a name, after any modifiers: "a", "enter", "ctrl+c", "shift+f5".
   */
  sendKey(key) {
    this.#change('sendKey', {key});
  }

  /**
   * Sends a paste, in brackets if the program wants them.
   * @param {string} text
   */
  sendPaste(text) {
    this.#change('sendPaste', {text});
  }

  /**
   * @param {types.MouseInput} event
   * @returns {boolean} Whether the program wanted it.
   */
  sendMouse(event) {
    return this.#change('sendMouse', event);
  }

  /**
   * Sends a focus report, if the program wants them.
   * @param {boolean} hasFocus
   */
  sendFocus(hasFocus) {
    this.#change('sendFocus', {hasFocus});
  }

  /**
   * Asks to run a command. The command and a carriage return are sent only if the result is 'Accepted'.
   * @param {string} command
   * @returns {'Accepted' | 'Coalesced' | 'RejectedExecuting' | 'IgnoredTerminated'}
   */
  startCommand(command) {
    return this.#change('startCommand', {command});
  }

  /** @returns {types.State} The object of `ttywire replay --format json`. It copies the text of every block. */
  state() {
    return this.#handle.call('state');
  }

  /** @returns {string[]} A line for each row, without trailing blanks. */
  screen() {
    return this.#handle.call('screen');
  }

  /** @returns {string} The screen down to its last text, with wrapped lines joined. */
  text() {
    return this.#handle.call('text');
  }

  /**
   * @param {number} [maxLines]
   * @returns {string} The last lines of the scrollback and the primary screen, with wrapped lines joined.
   */
  history(maxLines) {
    return this.#handle.call('history', {maxLines});
  }

  /**
   * @param {number} row From 0.
   * @returns {types.Cell[]} One for each column.
   */
  cells(row) {
    return this.#handle.call('cells', {row});
  }

  /** @returns {types.Palette} */
  palette() {
    return this.#handle.call('palette');
  }

  /** @returns {types.Modes} */
  modes() {
    return this.#handle.call('modes');
  }

  /** @returns {number} */
  get columns() {
    return this.#handle.call('columns');
  }

  /** @returns {number} */
  get rows() {
    return this.#handle.call('rows');
  }

  /** Frees the terminal's memory now. Any later use throws. */
  dispose() {
    this.#handle.dispose();
  }

  /**
   * @param {string} method
   * @param {unknown} [args]
   */
  #change(method, args) {
    const result = this.#handle.call(method, args);
    this.#deliver();
    return result;
  }

  #deliver() {
    const errors = this.#listeners.deliver((name, value) => name === 'input' ? bytesOf(value) : value);
    if (errors.length > 1) throw new AggregateError(errors, 'several listeners threw');
    if (errors.length > 0) throw errors[0];
  }
}
