// Holds the manual to the program: node docs.mjs TTYWIRE CHECKOUT
// Each `console` block is run, a page's blocks in one shell, and must print what it shows; `…` stands for any text.
// A block after a comment that begins "not run:" is left out. Any other example may use only flags that exist, and
// every link must lead somewhere.
import {execFileSync, spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const [program, checkout] = process.argv.slice(2).map((name) => path.resolve(name));
const faults = [];

function pagesIn(folder) {
  return fs.readdirSync(path.join(checkout, folder), {recursive: true})
      .filter((name) => name.endsWith('.md') && !name.includes('node_modules'))
      .map((name) => path.join(folder, name));
}

const textOf = (page) => fs.readFileSync(path.join(checkout, page), 'utf8');
const withoutBlocks = (text) => text.replace(/^```.*?^```$/gms, '');

function blocksOf(page) {
  return [...textOf(page).matchAll(/^(<!-- not run:[^\n]*\n)?```(\w*)\n(.*?)^```$/gms)]
      .map(([, excuse, language, text]) => ({language, text, isRun: language === 'console' && !excuse}));
}

function checkLinks(page) {
  for (const [, file, anchor] of withoutBlocks(textOf(page)).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g)) {
    const target = file === '' ? page : path.join(path.dirname(page), file);
    const headings = () => [...withoutBlocks(textOf(target)).matchAll(/^#+ (.*)/gm)].map(
        ([, title]) => title.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-'));
    if (!fs.existsSync(path.join(checkout, target)) || (anchor && !headings().includes(anchor))) {
      faults.push(`${page}: the link to ${file}#${anchor ?? ''} leads nowhere`);
    }
  }
}

function checkFlags(page) {
  for (const {text} of blocksOf(page).filter((block) => !block.isRun)) {
    for (const [, command, rest] of text.matchAll(/^(?:\$ |.*\/)?ttywire (\w+)([^#|\n]*)/gm)) {
      const help = execFileSync(program, [command, '--help'], {encoding: 'utf8'});
      for (const [flag] of rest.split(' -- ')[0].replace(/'[^']*'/g, '').matchAll(/--[\w-]+/g)) {
        if (!new RegExp(`${flag}(?![\\w-])`).test(help)) faults.push(`${page}: ttywire ${command} has no ${flag}`);
      }
    }
  }
}

function stepsOf(page) {
  const text = blocksOf(page).filter((block) => block.isRun).map((block) => block.text).join('');
  return text.split(/^\$ /m).slice(1).map((step) => {
    const [, command, shown] = step.match(/^([^\n]*\n(?:>[^\n]*\n)*)(.*)$/s);
    const pattern = shown.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/^…\n/gm, '(?:.*\\n)*').replaceAll('…', '.*');
    return {command: command.replace(/^> ?/gm, ''), shown, expected: new RegExp(`^${pattern}$`)};
  });
}

async function runExamples(page) {
  const steps = stepsOf(page);
  if (steps.length === 0) return 0;
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'ttywire-'));
  for (const name of ['adapters-ref', 'corpus', 'docs']) fs.symlinkSync(path.join(checkout, name), path.join(home, name));
  fs.mkdirSync(path.join(home, 'build'));
  fs.symlinkSync(program, path.join(home, 'build/ttywire'));
  const env = {HOME: home, XDG_RUNTIME_DIR: home, LANG: 'C.UTF-8', PATH: `${path.dirname(program)}:${process.env.PATH}`};
  const shell = spawn('bash', [], {cwd: home, env, stdio: ['pipe', 'pipe', 'inherit']});
  let output = '';
  shell.stdout.setEncoding('utf8').on('data', (text) => output += text);
  shell.stdin.write('exec 2>&1\n');
  for (const {command, shown, expected} of steps) {
    // NUL marks the end of a command's output, and the subshell hands its status on to the next one.
    shell.stdin.write(`{ ${command}} </dev/null; status=$?; printf '\\0'; (exit $status)\n`);
    const awaitedLines = command.endsWith('&\n') ? shown.split('\n').length : 0;
    while (!output.includes('\0') || output.split('\n').length < awaitedLines) await once(shell.stdout, 'data');
    const printed = output.replace('\0', '').replace(/^progress: .*\n/gm, '');  // Only a slow run has these.
    if (!expected.test(printed)) faults.push(`${page}: $ ${command}shows:\n${shown}but prints:\n${printed}`);
    output = '';
  }
  shell.stdin.end('kill $(jobs -p) 2>/dev/null; wait\n');
  await once(shell, 'exit');
  fs.rmSync(home, {recursive: true});
  return steps.length;
}

let commands = 0;
for (const page of ['README.md', ...pagesIn('docs'), ...pagesIn('adapters-ref')]) {
  checkLinks(page);
  checkFlags(page);
  commands += await runExamples(page);
}
if (commands === 0) faults.push('no example was found');
console.log(faults.join('\n') || `${commands} commands print what the manual shows`);
process.exitCode = faults.length === 0 ? 0 : 1;
