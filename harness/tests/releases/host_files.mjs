// The stored format of host files. See stored_files.mjs for what the entry holds.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import {assertHolds, filesIn, readJson, writeFile} from './scratch.mjs';

function checkExampleHost(scratch, file) {
  const hooksOf = (matcher) => [{matcher, hooks: [{type: 'command', command: 'echo "$ACME_CHAT @PLUGIN@" >&2'}]}];
  writeFile(scratch.path('acme/acme.json'), {name: 'acme'});
  writeFile(scratch.path('acme/triggers.json'),
            {hooks: {said: hooksOf(), mayI: hooksOf('run'), did: hooksOf('save'), rested: hooksOf()}});
  const {cases} = scratch.json('check acme --protocol none --host acme@all --case session/approval --host-file', [file]);
  assert.deepEqual(cases.map(({host}) => host), ['acme@2.9', 'acme@3.2']);

  const hooks = cases[1].steps.flatMap((step) => step.hooks);
  const inputs = hooks.map(({input}) => JSON.parse(input));
  assertHolds(inputs, [{kind: 'said'}, {kind: 'mayI', action: 'run'}, {kind: 'rested', asked: inputs[0].words}], 'inputs');
  assert.match(hooks[0].stderr, new RegExp(`^${inputs[0].chat.id} /.*/acme\n`));
}

/** People start from the manual's example or from a built-in host, and between them these use nearly every key. */
export const hostFiles = {
  file: 'hosts',
  damage: ['"field": "action"', '"field": "kind"'],

  write(scratch, folder) {
    for (const {name} of scratch.json('hosts').hosts) {
      writeFile(path.join(folder, `${name}.json`), scratch.output('hosts --format json', name));
    }
    fs.copyFileSync(path.join(scratch.checkout, 'docs/examples/acme.json'), path.join(folder, 'acme.json'));
  },

  open(scratch, folder) {
    checkExampleHost(scratch, path.join(folder, 'acme.json'));
    // A key or a word that is unknown refuses the file, in every version that it describes.
    for (const file of filesIn(folder)) assert.deepEqual(scratch.json('hosts --host-file', [file]), readJson(file));
  },
};
