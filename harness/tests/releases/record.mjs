// Records a release into a folder beside this file that is named after its version: node record.mjs BUILD_TREE CHECKOUT
import fs from 'node:fs';
import path from 'node:path';

import {describeLibrary, hasBaseline} from './c_api.mjs';
import {inventories, takeInventory} from './inventories.mjs';
import {Inventory} from './inventory.mjs';
import {filesIn, readText, Scratch, writeFile} from './scratch.mjs';
import {formats} from './stored_files.mjs';

const [tree, checkout] = process.argv.slice(2);
if (!checkout) throw new Error('usage: node record.mjs BUILD_TREE CHECKOUT');
if (!hasBaseline) throw new Error('a release is recorded on x86-64 Linux with glibc');

const scratch = new Scratch(tree, checkout);
const release = path.join(scratch.releases, scratch.output('--version').trim().split(' ').at(-1));
if (fs.existsSync(path.join(release, 'c-abi.xml'))) throw new Error(`${release} is already recorded`);

// The folder appears only once all of it has been recorded.
const draft = scratch.path('draft');
for (const name of Object.keys(inventories)) {
  writeFile(path.join(draft, `${name}.txt`), `${await takeInventory(new Scratch(tree, checkout), name)}`);
}
const abi = describeLibrary(scratch);
for (const name of Inventory.parse(readText(path.join(draft, 'installed-files.txt'))).wordsOf('exported symbols')) {
  if (!abi.includes(`elf-symbol-id='${name}'`)) throw new Error(`c_api.mjs does not build the file that defines ${name}`);
}
writeFile(path.join(draft, 'c-abi.xml'), abi);

fs.mkdirSync(path.join(draft, 'stored'));
const contentOf = (file) => filesIn(file).map(readText).join('');
for (const {file, write} of formats.filter((format) => format.write)) {
  const target = path.join(draft, 'stored', file);
  await write(new Scratch(tree, checkout), target);
  // An earlier release's files stay under test, so a second copy would add nothing.
  const isKnown = scratch.recordingsOf(`stored/${file}`).some((earlier) => contentOf(earlier.file) === contentOf(target));
  if (isKnown) fs.rmSync(target, {recursive: true});
}
fs.cpSync(draft, release, {recursive: true});
console.log(`recorded ${release}`);
