// Holds today's build to one part of every recorded release: node check.mjs BUILD_TREE CHECKOUT PART
// PART is an inventory, a stored format or "c-abi". See docs/releases.md.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import {abiBreaks, describeLibrary, hasBaseline} from './c_api.mjs';
import {inventories, takeInventory} from './inventories.mjs';
import {Inventory} from './inventory.mjs';
import {filesIn, readText, Scratch, writeFile} from './scratch.mjs';
import {formats} from './stored_files.mjs';

const [tree, checkout, part] = process.argv.slice(2);
const scratch = new Scratch(tree, checkout);

function skip(reason) {
  console.log(`SKIPPED: ${reason}`);
  process.exit(77);
}

/** Each release that has this file, and the file's path there. */
function recordingsOf(name) {
  const found = scratch.recordingsOf(name);
  assert.ok(found.length > 0, `no release has ${name}`);
  return found;
}

function report(release, breaks) {
  if (breaks.length === 0) return;
  console.error(`A promise to ${release} is broken (${part}):\n${breaks.join('\n')}`);
  process.exitCode = 1;
}

async function checkInventory() {
  if (part === 'installed-files' && process.platform !== 'linux') skip('the libraries were recorded on Linux');
  const recordings = recordingsOf(`${part}.txt`);
  const current = await takeInventory(scratch, part);
  for (const {release, file} of recordings) report(release, Inventory.parse(readText(file)).brokenIn(current));
}

async function checkStoredFiles({file: name, open, damage}) {
  for (const {release, file} of recordingsOf(`stored/${name}`)) {
    console.log(`opening the ${part} of ${release}`);
    const own = new Scratch(tree, checkout);
    const copy = own.path('stored', name);
    fs.cpSync(file, copy, {recursive: true});
    await open(own, copy);

    for (const each of filesIn(copy)) writeFile(each, readText(each).replace(...damage));
    await assert.rejects(async () => open(own, copy), assert.AssertionError, `the test misses the change to ${damage[1]}`);
  }
}

function checkAbi() {
  if (!hasBaseline) skip('the baseline is of x86-64 Linux with glibc');
  const current = describeLibrary(scratch);
  for (const {release, file} of recordingsOf('c-abi.xml')) report(release, abiBreaks(scratch, readText(file), current));
}

const format = formats.find(({file}) => path.parse(file).name === part);
if (part in inventories) await checkInventory();
else if (part === 'c-abi') checkAbi();
else if (format) await checkStoredFiles(format);
else throw new Error(`no test reads the part ${part}`);
