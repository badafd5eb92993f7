// A real agent in a terminal of `ttywire serve`, set up as its host file says and talking to the mock model of `check --live`.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';

export const timeoutMs = 75_000;

/** Fills a host file's template. A string that is one variable alone becomes that variable's value. */
function fill(template, variables) {
  if (typeof template === 'string') {
    const whole = /^\$\{(\w+)\}$/.exec(template);
    if (whole && typeof variables[whole[1]] === 'object') return fill(variables[whole[1]], variables);
    return template.replace(/\$\{(\w+)\}/g, (_, name) => variables[name]);
  }
  if (Array.isArray(template)) return template.map((item) => fill(item, variables));
  if (template === null || typeof template !== 'object') return template;
  return Object.fromEntries(Object.entries(template).map(([key, value]) => [fill(key, variables), fill(value, variables)]));
}

export class AgentSession {
  /** Whether the agent waits for the model's next answer. */
  asksModel = false;

  constructor(ttywire, host) {
    this.ttywire = ttywire;
    const file = JSON.parse(execFileSync(ttywire, ['hosts', host, '--format', 'json'], { encoding: 'utf8' }));
    this.live = file.live;
    this.variables = { ...file.values, home: process.env.HOME, project: join(process.env.HOME, 'project') };
    this.socket = join(process.env.HOME, 'socket');
  }

  async start(program, columns, serveFlags = []) {
    const { live, variables } = this;
    const supervisor = ['live-supervisor', live.tools.shell.name, JSON.stringify(live.responses ?? {})];
    this.model = spawn(this.ttywire, supervisor, { stdio: ['ignore', 'inherit', 'inherit', 'pipe'] }).stdio[3];
    const modelRequests = createInterface({ input: this.model });
    variables.model = `http://127.0.0.1:${JSON.parse((await once(modelRequests, 'line'))[0]).port}`;
    modelRequests.on('line', () => (this.asksModel = true));

    mkdirSync(variables.project, { recursive: true });
    for (const [path, contents] of Object.entries(fill(live.files ?? {}, variables))) {
      mkdirSync(dirname(join(variables.home, path)), { recursive: true });
      writeFileSync(join(variables.home, path), typeof contents === 'string' ? contents : JSON.stringify(contents));
    }
    const serve = ['serve', '--socket', this.socket, '--mode', 'automation', '--shell', 'bash', '--size', `${columns}x40`];
    const env = { ...process.env, ...fill(live.env ?? {}, variables) };
    const server = spawn(this.ttywire, [...serve, ...serveFlags], { cwd: variables.project, env, stdio: ['ignore', 'pipe', 'inherit'] });
    await once(server.stdout, 'data');
    this.connection = connect(this.socket);
    this.responses = createInterface({ input: this.connection })[Symbol.asyncIterator]();
    const words = [program, ...fill(live.arguments ?? [], variables)].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
    writeFileSync(join(variables.home, 'start'), `echo $$ >../pid; exec ${words.join(' ')}\n`);
    await this.call('surface.send_text', { text: 'sh ../start\n' });
  }

  processGroup() {
    return Number(readFileSync(join(this.variables.home, 'pid'), 'utf8'));
  }

  async call(method, params = {}) {
    this.connection.write(`${JSON.stringify({ method, params })}\n`);
    const response = JSON.parse((await this.responses.next()).value);
    if (!response.ok) throw new Error(`${method}: ${response.error.message}`);
    return response.result;
  }

  /** Resolves to `{status, out, err}`. */
  ctl(...words) {
    return new Promise((resolve) => {
      execFile(this.ttywire, ['ctl', '--socket', this.socket, ...words], (error, out, err) =>
        resolve({ status: error?.code ?? 0, out: out.trim(), err: err.trim() }));
    });
  }

  async screen() {
    return (await this.call('surface.read_text')).text;
  }

  /** `pattern` is one of a host file, whose only inline flag is `i`. */
  async shows(pattern) {
    return Boolean(pattern) && new RegExp(pattern.replace(/\(\?i\)|(?<=\(\?)i(?=:)/g, ''), 'mi').test(`${await this.screen()}\n`);
  }

  /** The condition spans the screen and the model, so no one event tells when it holds. */
  async until(what, holds) {
    for (const end = Date.now() + timeoutMs; !(await holds()); await pause(100)) {
      if (Date.now() > end) throw new Error(`it did not ${what}`);
    }
  }

  /** Agents drop a key that comes just as a dialog opens, or right after another. */
  async press(keys) {
    for (const key of [keys].flat()) {
      await pause(500);
      await this.call('surface.send_key', { key });
    }
  }

  /** `order` is `{text}` or `{tool, input}`, and a template. */
  async answer(order, text = '') {
    await this.until('call the model', () => this.asksModel);
    this.asksModel = false;
    this.model.write(`${JSON.stringify(fill(order, { ...this.variables, text }))}\n`);
  }
}
