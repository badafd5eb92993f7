/** @import * as types from './types.js' */

/** The members that `Terminal` and `TtywireAddon` share. */
export class Tracker {
  #handle;

  /** @param {{call(method: string, args?: unknown): any}} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /** @returns {types.Agent | null} */
  get agent() {
    return this.#handle.call('agent');
  }

  /** @returns {types.StatusRecord[]} */
  get statusRecords() {
    return this.#handle.call('statusRecords');
  }

  /** @returns {types.Progress | null} */
  get progress() {
    return this.#handle.call('progress');
  }

  /**
   * Adds an id to the option `sessions`.
   * @param {types.SessionId} id
   */
  registerSession(id) {
    this.#handle.call('registerSession', {id});
  }
}
