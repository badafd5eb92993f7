/** @import {Handle} from './module.js' */

/** The listeners of one object. They run outside WebAssembly, so they may throw, and may call it again. */
export class Listeners {
  /** @type {Map<string, Set<{listener: (value: any) => void}>>} */
  #byName;
  #handle;
  #isDelivering = false;

  /**
   * @param {Handle} handle
   * @param {string[]} names
   */
  constructor(handle, names) {
    this.#handle = handle;
    this.#byName = new Map(names.map((name) => [name, new Set()]));
  }

  /**
   * @param {string} name
   * @param {(value: any) => void} listener
   */
  add(name, listener) {
    const entries = this.#byName.get(name);
    if (!entries) throw new TypeError(`ttywire: the events are ${[...this.#byName.keys()].join(', ')}`);
    if (typeof listener !== 'function') throw new TypeError('ttywire: a listener must be a function');
    const entry = {listener};
    entries.add(entry);
    this.#subscribe();
    return {
      dispose: () => {
        if (entries.delete(entry) && !this.#handle.isDisposed) this.#subscribe();
      },
    };
  }

  /**
   * Delivers the events that are waiting, in order. Inside a listener it leaves them to the delivery that is under way.
   * @param {(name: string, value: any) => unknown} prepare Gives what the listeners receive.
   * @returns {unknown[]} What the listeners threw.
   */
  deliver(prepare) {
    /** @type {unknown[]} */
    const errors = [];
    if (this.#isDelivering) return errors;
    this.#isDelivering = true;
    try {
      while (this.#handle.events.length > 0) {
        for (const [name, value] of this.#handle.events.splice(0)) {
          if (!this.#handle.isDisposed) this.#callListeners(name, prepare(name, value), errors);
        }
      }
    } finally {
      this.#isDelivering = false;
    }
    return errors;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {unknown[]} errors
   */
  #callListeners(name, value, errors) {
    const entries = this.#byName.get(name);
    for (const entry of [...entries ?? []]) {
      try {
        if (entries?.has(entry) && !this.#handle.isDisposed) entry.listener(value);
      } catch (error) {
        errors.push(error);
      }
    }
  }

  #subscribe() {
    this.#handle.call('listen', {names: [...this.#byName].filter(([, all]) => all.size > 0).map(([name]) => name)});
  }
}

/** The events that a terminal and the addon both have. */
export const sharedEvents =
    ['agent', 'notification', 'status_records', 'progress', 'block_started', 'block_finished', 'finding'];
