// Shows that the comparisons fail on each kind of break, and pass additions: node self_test.mjs BUILD_TREE CHECKOUT
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {abiBreaks, addConstants, describeAbi, hasBaseline} from './c_api.mjs';
import {Inventory} from './inventory.mjs';
import {Scratch, writeFile} from './scratch.mjs';

const scratch = new Scratch(...process.argv.slice(2));

/** The promise goes through its text, as a recorded one does. */
function breaks(add, before, after) {
  const [promised, current] = [before, after].map((value) => {
    const inventory = new Inventory();
    add(inventory, value);
    return inventory;
  });
  return Inventory.parse(`${promised}`).brokenIn(current);
}

test('a list of names may grow, and a lost name is reported', () => {
  const add = (inventory, ids) => inventory.addIds('rules', ids);
  const ids = Array.from({length: 60}, (_, index) => `osc/rule-${index}`);
  assert.deepEqual(breaks(add, ids, ['new/one', ...ids]), []);
  assert.deepEqual(breaks(add, ids, ids.slice(0, -1)), ['rules osc/: missing rule-59']);
  assert.deepEqual(breaks(add, ['osc/a'], ['dcs/a']), ['rules osc/: missing a']);
});

test('a name of an earlier release is tried, and a test that accepts any word or none is refused', () => {
  const accepted = (isAccepted) =>
      new Inventory(Inventory.parse('modes: old gone')).addAccepted('modes', ['new', 'or'], isAccepted);
  assert.deepEqual(accepted((word) => ['old', 'new'].includes(word)), ['new', 'old']);
  assert.throws(() => accepted(() => true), /any word/);
  assert.throws(() => accepted(() => false), /no word/);
});

test('what a method requires may only shrink', () => {
  const add = (inventory, params) => inventory.add('ping requires', params);
  assert.deepEqual(breaks(add, ['a'], []), []);
  assert.deepEqual(breaks(add, [], ['a']), ['ping requires: now also a']);
});

test('JSON may gain keys, but not lose one or change its type', () => {
  const add = (inventory, value) => inventory.addKeys('report', value);
  const before = {cases: [{line: 1, fix: null, verdict: 'pass'}]};
  const after = (change) => breaks(add, before, {cases: [{...before.cases[0], ...change}]});
  assert.deepEqual(after({fix: 'text', extra: 1}), []);
  assert.deepEqual(after({line: '1'}), ['report .cases[]: missing line:number']);
  assert.deepEqual(after({verdict: 'passed'}), ['report .cases[]: missing verdict=pass']);
  assert.deepEqual(breaks(add, before, {cases: [{line: 1, verdict: 'pass'}]}), ['report .cases[]: missing fix']);
});

test('an enumerator or a macro keeps its value', () => {
  const add = (inventory, text) => addConstants(scratch, inventory, writeFile(scratch.path('constants.h'), text));
  const before = 'enum { TTYWIRE_A, TTYWIRE_B };\n#define TTYWIRE_MAX 8\n';
  assert.deepEqual(breaks(add, before, 'enum { TTYWIRE_A, TTYWIRE_NEW, TTYWIRE_B };\n#define TTYWIRE_MAX 9\n'),
                   ['constants: missing TTYWIRE_B=1 TTYWIRE_MAX=8']);
});

test('the C ABI may gain functions and last fields, and nothing else', {skip: !hasBaseline && 'no baselines here'}, () => {
  const api = `
    struct range { long begin; long end; };
    struct event { unsigned long size; int kind; int state; range where; char last; };
    struct options { unsigned long size; void (*on_event)(const event*); };
    struct handle;
    extern "C" int ttywire_open(const options*, handle*, int) { return 0; }
    extern "C" void ttywire_close() {}`;
  const describe = (text, handle = 'int a;') => {
    const header = writeFile(scratch.path('api.h'), text);
    return describeAbi(scratch, [header], [header, writeFile(scratch.path('private.cpp'), `struct handle {${handle}} used;`)]);
  };
  const baseline = describe(api);

  const grown = `${api.replace('char last;', 'char last; long more;')} extern "C" void ttywire_new() {}`;
  assert.deepEqual(abiBreaks(scratch, baseline, describe(grown, 'long a, b;')), []);
  for (const [from, to, named] of [
    ['ttywire_close', 'ttywire_shut', /ttywire_close/],
    ['handle*, int', 'handle*, long', /ttywire_open/],
    ['int kind; int state;', 'int state; int kind;', /kind/],
    ['int kind;', 'int type;', /kind/],
    ['int kind;', 'long first; int kind;', /kind/],
    ['long end;', 'long end; long more;', /range/],
    [/struct event \{.*/, 'struct event;', /event/],
    ['char last;', 'short last; long more;', /last/],
  ]) {
    assert.match(abiBreaks(scratch, baseline, describe(api.replace(from, to))).join(), named, `${from} to ${to}`);
  }
});
