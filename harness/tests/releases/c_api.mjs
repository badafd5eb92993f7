// Describes the C API with abidw, compares two descriptions with abidiff, and takes the inventory of its constants.
import {spawnSync} from 'node:child_process';
import path from 'node:path';

import {filesIn, linesOf, writeFile} from './scratch.mjs';

const compiler = process.env.CXX ?? 'c++';
/** The headers of the C API, of which the last includes the others, and the folders that define their functions. */
const apiHeaders = ['toolkit/include/ttywire/ttywire.h', 'toolkit/include/ttywire/tracker.h',
                    'emulator/include/ttywire/terminal.h'];
const apiFolders = ['toolkit/src/c', 'emulator/core/c'];
const includeFlags = (scratch) => ['toolkit/include', 'toolkit/src', 'emulator/include', 'emulator'].map(
    (folder) => `-I${path.join(scratch.checkout, folder)}`);

/** The baselines are of x86-64 Linux with glibc. Elsewhere sizes may differ, or the typedefs behind `uint32_t`. */
export const hasBaseline = process.arch === 'x64' && 'glibcVersionRuntime' in process.report.getReport().header;

/** Builds `sources` with debug information, and returns abidw's XML of the `ttywire_*` functions and `headers`' types. */
export function describeAbi(scratch, headers, sources, flags = []) {
  writeFile(scratch.path('api.cpp'), sources.map((file) => `#include "${file}"\n`).join(''));
  writeFile(scratch.path('exports.map'), '{ global: ttywire_*; local: *; };');
  // Without the last flag, clang leaves out the fields of a struct that is used only through pointers.
  scratch.tool(compiler, '-std=c++20 -fPIC -shared -Wl,--version-script=exports.map api.cpp -o api.so', flags,
               '-g -fno-eliminate-unused-debug-types');
  const xml = scratch.tool('abidw', 'api.so --drop-private-types --exported-interfaces-only --drop-undefined-syms',
                           '--no-corpus-path --no-comp-dir-path --no-show-locs --no-architecture --no-elf-needed',
                           '--no-parameter-names', headers.flatMap((header) => ['--header-file', header]));
  // Without its declaration, abidiff would compare a function by name alone.
  for (const [, name] of xml.matchAll(/<elf-symbol name='(\w+)'/g)) {
    if (!xml.includes(`elf-symbol-id='${name}'`)) throw new Error(`abidw found no debug information for ${name}`);
  }
  return xml;
}

/** Only the files that define the C API are built, since the rest has no part in its ABI. */
export function describeLibrary(scratch) {
  const inCheckout = (name) => path.join(scratch.checkout, name);
  const sources = apiFolders.flatMap((folder) => filesIn(inCheckout(folder))).filter((file) => file.endsWith('.cpp'));
  return describeAbi(scratch, apiHeaders.map(inCheckout), sources, ['-DTTYWIRE_VERSION=""', ...includeFlags(scratch)]);
}

/**
 * Cuts each struct that begins with `size` back to its size in the baseline, so that abidiff needs no suppression: one
 * for appended fields would also hide other changes to that struct. A field in the old padding stays, and is reported.
 */
function withoutAppendedFields(current, baseline) {
  const struct = /(<class-decl name='(\w+)' size-in-bits=')(\d+)('[^>]*[^/]>)(.*?<\/class-decl>)/gs;
  const oldSizes = new Map([...baseline.matchAll(struct)]
                               .filter(([, , , , , fields]) => fields.match(/<var-decl name='(\w+)'/)[1] === 'size')
                               .map(([, , name, bits]) => [name, Number(bits)]));
  return current.replace(struct, (whole, start, name, bits, rest, fields) => {
    const oldSize = oldSizes.get(name);
    if (!(Number(bits) > oldSize)) return whole;
    return start + oldSize + rest + fields.replace(/<data-member [^>]*offset-in-bits='(\d+)'.*?<\/data-member>/gs,
                                                   (field, offset) => Number(offset) < oldSize ? field : '');
  });
}

/** abidiff's report of all that is not an addition. What it calls harmless, such as a renamed field, breaks builds. */
export function abiBreaks(scratch, baseline, current) {
  const files = [writeFile(scratch.path('baseline.xml'), baseline),
                 writeFile(scratch.path('current.xml'), withoutAppendedFields(current, baseline))];
  const {status, stdout, stderr, error} = spawnSync(
      'abidiff', ['--no-default-suppression', '--no-added-syms', '--harmless', ...files], {encoding: 'utf8'});
  if (status !== 0) return [`abidiff exited with ${status}\n${error ?? stdout + stderr}`];

  // abidiff takes a struct that is only declared as equal to any definition.
  return [...baseline.matchAll(/<class-decl name='(\w+)' size-in-bits/g)]
      .filter(([definition]) => !current.includes(definition))
      .map(([, name]) => `abidw found no definition of ${name}`);
}

/** No function's type names a macro or an anonymous enum, so abidiff sees neither. A program prints their values. */
export function addConstants(scratch, inventory, header) {
  const source = scratch.tool(compiler, includeFlags(scratch), '-E -dD -x c++', [header]).replace(/^#define \w+ *$/gm, '');
  const prints = [...new Set(source.match(/\bTTYWIRE_\w+\b(?!\()/g))].map(
      (name) => `printf("${name}=%lld\\n", (long long)${name});`);
  writeFile(scratch.path('constants.cpp'), `#include <stdio.h>\nint main() {${prints.join('\n')}}`);
  scratch.tool(compiler, includeFlags(scratch), 'constants.cpp -o constants -include', [header]);
  inventory.add('constants', linesOf(scratch.tool(scratch.path('constants'))));
}

export const cConstants = (scratch, inventory) =>
    addConstants(scratch, inventory, path.join(scratch.checkout, apiHeaders.at(-1)));
