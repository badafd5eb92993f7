// Runs the program under test in a scratch home, with none of the caller's variables but PATH.
import assert from 'node:assert/strict';
import {spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import {createInterface} from 'node:readline';

export const readText = (file) => fs.readFileSync(file, 'utf8');
export const readJson = (file) => JSON.parse(readText(file));
export const linesOf = (text) => text.split('\n').filter((line) => line !== '');

export function writeFile(file, content) {
  fs.mkdirSync(path.dirname(file), {recursive: true});
  fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return file;
}

/** `file` itself, or every file below it. */
export function filesIn(file) {
  if (!fs.statSync(file).isDirectory()) return [file];
  return fs.readdirSync(file).sort().flatMap((name) => filesIn(path.join(file, name)));
}

/** Objects may have more keys than `expected`, at any depth. */
export function assertHolds(actual, expected, what) {
  const cut = (value, shape) => {
    if (typeof value !== 'object' || typeof shape !== 'object' || !value || !shape) return value;
    if (Array.isArray(value)) return value.map((item, index) => cut(item, shape[index]));
    return Object.fromEntries(Object.keys(shape).map((key) => [key, cut(value[key], shape[key])]));
  };
  assert.deepEqual({[what]: cut(actual, expected)}, {[what]: expected});
}

/** A string is split at spaces; put an argument that may hold one in an array. */
const argumentsOf = (parts) => parts.flatMap((part) => typeof part === 'string' ? part.split(' ') : part);

const homes = [];
process.once('exit', () => homes.forEach((home) => fs.rmSync(home, {recursive: true})));

export class Scratch {
  /** `tree` is a finished build of `checkout`. */
  constructor(tree, checkout) {
    this.tree = path.resolve(tree);
    this.program = path.join(this.tree, 'ttywire');
    this.checkout = path.resolve(checkout);
    this.home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'ttywire-')));
    this.releases = path.join(this.checkout, 'harness/tests/releases');
    this.socket = this.path('socket');
    // The default socket is below TMPDIR, so no command here can find a server of the user's.
    this.env = {HOME: this.home, TMPDIR: this.home, LANG: 'C.UTF-8', PATH: `${this.tree}:${process.env.PATH}`};
    homes.push(this.home);
  }

  /** Each release whose folder has `name`, with the path of that file. */
  recordingsOf(name) {
    return fs.readdirSync(this.releases).filter((release) => /^\d/.test(release)).sort()
        .map((release) => ({release, file: path.join(this.releases, release, name)})).filter(({file}) => fs.existsSync(file));
  }

  referenceAdapter(name) { return path.join(this.checkout, 'adapters-ref', name); }

  path(...names) { return path.resolve(this.home, ...names); }

  /** Runs any program that must succeed, and returns its stdout. */
  tool(program, ...parts) {
    const {status, stdout, stderr, error} = spawnSync(program, argumentsOf(parts),
                                                      {cwd: this.home, encoding: 'utf8', maxBuffer: Infinity});
    if (status !== 0) throw new Error(`${program} failed: ${error ?? stderr}`);
    return stdout;
  }

  /** `env` has further variables. */
  runWith({input = '', env = {}}, ...parts) {
    return spawnSync(this.program, argumentsOf(parts),
                     {cwd: this.home, env: {...this.env, ...env}, input, encoding: 'utf8', maxBuffer: Infinity});
  }

  run(...parts) { return this.runWith({}, ...parts); }

  /** The stdout of a run that may have findings, but must not be refused. */
  output(...parts) {
    const {status, stdout, stderr, error} = this.run(...parts);
    if (status === 0 || status === 1) return stdout;
    throw new Error(`ttywire ${argumentsOf(parts).join(' ')} exited with ${status}: ${error ?? stderr}`);
  }

  json(...parts) {
    const [command, ...rest] = argumentsOf(parts);
    return JSON.parse(this.output(command, '--format json', rest));
  }

  /** Writes a Claude Code plugin with one command for each event, and returns its folder. */
  plugin(name, commands, misspelt = undefined) {
    const fileOf = (table) => ({hooks: Object.fromEntries(
        Object.entries(table).map(([event, command]) => [event, [{hooks: [{type: 'command', command}]}]]))});
    // Older versions of Claude Code refuse the whole file that has an unknown event, so that gets one of its own.
    writeFile(this.path(name, '.claude-plugin/plugin.json'), {name, version: '0.0.1', hooks: misspelt && './misspelt.json'});
    writeFile(this.path(name, 'hooks/hooks.json'), fileOf(commands));
    if (misspelt) writeFile(this.path(name, 'misspelt.json'), fileOf(misspelt));
    return name;
  }

  /** Runs `use` against a server whose home is `home`, and stops it. It starts in /, which any system has. */
  async serve(home, use, flags = ['--mode automation --shell sh']) {
    fs.mkdirSync(home, {recursive: true});
    const server = spawn(this.program, argumentsOf(['serve', ...flags, '--socket', [this.socket]]),
                         {cwd: '/', env: {...this.env, HOME: home}, stdio: ['ignore', 'pipe', 'inherit']});
    const exited = once(server, 'exit');
    try {
      if (!await Promise.race([once(server.stdout, 'data'), exited.then(() => null)])) {
        throw new Error('ttywire serve did not start');
      }
      return await use(new Client(this.socket));
    } finally {
      server.kill();
      await exited;
    }
  }
}

class Client {
  #socket;
  #lines;
  frames = [];

  constructor(file) {
    this.#socket = net.connect(file).unref();
    this.#lines = createInterface({input: this.#socket})[Symbol.asyncIterator]();
  }

  /** Returns the next response, or keeps the next event frame and returns null. */
  async receive() {
    const {value, done} = await this.#lines.next();
    if (done) throw new Error('the server closed the connection');
    const message = JSON.parse(value);
    if (!('event' in message)) return message;
    this.frames.push(message);
    return null;
  }

  /** Reads on until a frame of this event has come. */
  async awaitFrame(name) {
    while (!this.frames.some(({event}) => event === name)) await this.receive();
  }

  async request(method, params = {}) {
    this.#socket.write(`${JSON.stringify({id: 1, method, params})}\n`);
    let response = null;
    while (!response) response = await this.receive();
    return response;
  }

  async call(method, params) {
    const {ok, result, error} = await this.request(method, params);
    if (!ok) throw new Error(`${method} failed: ${JSON.stringify(error)}`);
    return result;
  }
}
