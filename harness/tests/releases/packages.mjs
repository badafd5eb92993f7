// Takes the inventories of the GitHub Action and of the npm package.
import fs from 'node:fs';
import path from 'node:path';
import {pathToFileURL} from 'node:url';

import {readJson, readText, writeFile} from './scratch.mjs';

export function actionInputs(scratch, inventory) {
  const [, inputs] = readText(path.join(scratch.checkout, 'packaging/action/action.yml')).match(/^inputs:\n((?: .*\n)+)/m);
  inventory.add('the action requires', []);
  for (const [, name, body] of inputs.matchAll(/^ {2}([\w-]+):\n((?: {4}.*\n)*)/gm)) {
    const fallback = body.match(/^ {4}default: "?(.*?)"?$/m)?.[1];
    inventory.add('inputs', [fallback === undefined ? name : `${name}=${fallback}`]);
    if (/^ {4}required: true/m.test(body)) inventory.add('the action requires', [name]);
  }
}

/** Takes the place of the WebAssembly module, which the usual build does not make. It has none of the names. */
const emptyModule = 'export const call = () => ({}), bytesOf = () => {}; export class Handle { call() {} }';

function membersOf(prototype) {
  if (prototype === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(([name]) => name !== 'constructor');
  return [...own.map(([name, {get}]) => get ? name : `${name}()`), ...membersOf(Object.getPrototypeOf(prototype))];
}

function addEvents(inventory, name, object) {
  const complaint = (event) => {
    try {
      object.on(event, () => {});
      return '';
    } catch ({message}) {
      return message;
    }
  };
  inventory.addAccepted(`${name} events`, complaint('?').match(/\w+/g), (event) => complaint(event) === '');
}

/** The declarations are made from these comments. The types' properties include the options of the classes. */
function addTypes(inventory, file) {
  const type = /@(typedef|property) \{.*?\}(?:\s+\*(?!\/))?\s+\[?(\w+)/gs;
  let subject;
  for (const [, tag, name] of readText(file).matchAll(type)) {
    if (tag === 'typedef') subject = name;
    inventory.add(tag === 'typedef' ? 'types' : `the type ${subject}`, [name]);
  }
}

export async function npmExports(scratch, inventory) {
  const source = path.join(scratch.checkout, 'packaging/npm');
  fs.cpSync(path.join(source, 'src'), scratch.path('npm'), {recursive: true});
  const {name: packageName, exports} = readJson(path.join(source, 'package.json'));
  writeFile(scratch.path('npm/package.json'), {type: 'module'});
  writeFile(scratch.path('npm/module.js'), emptyModule);

  for (const [entry, {default: file}] of Object.entries(exports)) {
    if (!file) continue;
    const module = await import(pathToFileURL(scratch.path('npm', file)));
    inventory.add(`exports of ${path.join(packageName, entry)}`, Object.keys(module));
    for (const [name, value] of Object.entries(module).filter(([key]) => /^[A-Z]/.test(key))) {
      inventory.add(`${name} members`, membersOf(value.prototype));
      if ('on' in value.prototype) addEvents(inventory, name, new value());
    }
  }
  for (const file of ['types.js', 'xterm.js']) addTypes(inventory, scratch.path('npm', file));
}
