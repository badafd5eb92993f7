// Loads the WebAssembly module, and carries calls to it. wasm/exports.cpp is the other side.
import {binary} from './binary.js';

/** @typedef {[name: string, value: any]} RawEvent */
/** @typedef {{events: RawEvent[], result?: any, error?: string}} Reply */
/** @typedef {Record<string, () => unknown>} Grid Answers the tracker's questions about a screen. */
/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} ttywire_js_request
 * @property {() => number} ttywire_js_reply
 * @property {(address: number) => number} ttywire_js_call
 * @property {(address: number, size: number) => number} ttywire_js_feed
 * @property {(address: number) => void} ttywire_js_free
 */

/** A long chunk goes in by pieces, so that the module's memory does not grow with it. */
const pieceBytes = 65536;
/** A UTF-16 code unit takes at most three bytes, and a piece may begin with one that was held back. */
const pieceUnits = Math.floor(pieceBytes / 3) - 1;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Grid | undefined} The grid of the object that is being called. */
let currentGrid;
/** @type {{cause: unknown} | undefined} */
let failure;

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @returns {Promise<Exports>} */
async function load() {
  const unpacked = new Blob([bytesOf(binary)]).stream().pipeThrough(new DecompressionStream('gzip'));
  const stop = () => {
    throw new Error('the C++ library gave up, as it does when memory runs out');
  };
  // Browsers limit what may be compiled synchronously, so the module is compiled while it is imported.
  const {instance} = await WebAssembly.instantiate(await new Response(unpacked).arrayBuffer(), {
    env: {__cxa_allocate_exception: stop, __cxa_throw: stop, ttywire_js_ask_grid: answerForGrid},
    wasi_snapshot_preview1: {fd_close: stop, fd_seek: stop, fd_write: stop},  // Only an abort writes.
  });
  return /** @type {any} */ (instance.exports);
}

const wasm = await load();
wasm._initialize();

/**
 * Growing the memory detaches its views, so none is kept across a call.
 * @param {number} address
 * @param {number} size
 */
const view = (address, size) => new Uint8Array(wasm.memory.buffer, address, size);

/** @param {number} size */
const requestView = (size) => view(wasm.ttywire_js_request(size), size);

/**
 * JSON would refuse a BigInt, turn NaN into null, and keep half of a surrogate pair.
 * @param {string} _key
 * @param {unknown} value
 */
function forJson(_key, value) {
  if (typeof value === 'string') return value.toWellFormed();
  return typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)) ? String(value) : value;
}

/** @param {unknown} value */
const requestOf = (value) => encoder.encode(JSON.stringify(value, forJson));

/**
 * @param {number} address
 * @param {number} size
 */
function answerForGrid(address, size) {
  const answer = requestOf(currentGrid?.[decoder.decode(view(address, size))]());
  requestView(answer.length).set(answer);
}

/**
 * After a trap the module's memory cannot be trusted, so nothing runs in it again.
 * @param {() => number} run Returns the size of the reply.
 * @returns {Reply}
 */
function enter(run) {
  if (!failure) {
    try {
      const size = run();
      return size === 0 ? {events: []} : JSON.parse(decoder.decode(view(wasm.ttywire_js_reply(), size)));
    } catch (cause) {
      failure = {cause};
    }
  }
  throw new Error('ttywire: the WebAssembly module has stopped', failure);
}

/**
 * @param {string} method
 * @param {unknown} args
 * @param {number} [address] The object's address. Constructors and builders have none.
 * @param {Grid} [grid]
 */
export function call(method, args, address = 0, grid = undefined) {
  const request = requestOf({method, arguments: args});
  const reply = enter(() => {
    currentGrid = grid;
    requestView(request.length).set(request);
    return wasm.ttywire_js_call(address);
  });
  currentGrid = undefined;
  if (reply.error !== undefined) throw new TypeError(`ttywire: ${reply.error}`);
  return reply;
}

/** @param {number} address */
function free(address) {
  if (!failure) wasm.ttywire_js_free(address);
}

const finalizer = new FinalizationRegistry(free);

/** Owns one C++ object. Its events collect in `events`. */
export class Handle {
  /** @type {RawEvent[]} */
  events = [];
  #address;
  #grid;
  /** The first half of a surrogate pair, if the last string ended with one. */
  #held = '';

  /**
   * @param {'Terminal' | 'Decoder' | 'Tracker'} kind
   * @param {unknown} options
   * @param {Grid} [grid]
   */
  constructor(kind, options, grid) {
    this.#address = /** @type {number} */ (call(kind, options).result);
    this.#grid = grid;
    finalizer.register(this, this.#address, this);
  }

  /**
   * @param {string} method
   * @param {unknown} [args]
   */
  call(method, args = {}) {
    return this.#collect(call(method, args, this.#live(), this.#grid));
  }

  /** @param {import('./types.js').Chunk} chunk */
  feed(chunk) {
    this.#live();
    if (typeof chunk === 'string') {
      for (let at = 0; at < chunk.length; at += pieceUnits) {
        const piece = this.#held + chunk.slice(at, at + pieceUnits);
        const isCut = (piece.charCodeAt(piece.length - 1) & 0xFC00) === 0xD800;
        this.#held = isCut ? piece.slice(-1) : '';
        this.#feedText(isCut ? piece.slice(0, -1) : piece);
      }
      return;
    }
    const bytes = bytesIn(chunk);
    if (bytes.length > 0) this.releaseHeld();
    for (let at = 0; at < bytes.length; at += pieceBytes) {
      const piece = bytes.subarray(at, at + pieceBytes);
      this.#collect(enter(() => {
        requestView(piece.length).set(piece);
        return wasm.ttywire_js_feed(this.#address, piece.length);
      }));
    }
  }

  /** Feeds the half of a pair whose other half will not come, as U+FFFD. */
  releaseHeld() {
    if (this.#held !== '') this.#feedText(this.#held);
    this.#held = '';
  }

  dispose() {
    if (finalizer.unregister(this)) free(this.#address);
    this.#address = 0;
    this.events = [];
  }

  get isDisposed() {
    return this.#address === 0;
  }

  #live() {
    if (this.isDisposed) throw new Error('ttywire: this object has been disposed');
    return this.#address;
  }

  /** @param {string} text */
  #feedText(text) {
    const address = this.#live();
    this.#collect(enter(() => {
      const {written} = encoder.encodeInto(text, requestView(3 * text.length));
      return wasm.ttywire_js_feed(address, written);
    }));
  }

  /** @param {Reply} reply */
  #collect({events, result}) {
    for (const event of events) this.events.push(event);
    return result;
  }
}

/** @param {unknown} chunk */
function bytesIn(chunk) {
  if (ArrayBuffer.isView(chunk)) return new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  if (chunk instanceof ArrayBuffer) return new Uint8Array(chunk);
  throw new TypeError('ttywire: feed takes a string, an ArrayBuffer, or a view such as Uint8Array');
}
