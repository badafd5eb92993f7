// The stored formats of check, fuzz and conform. See stored_files.mjs for what each entry holds.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import {assertHolds, filesIn, readJson, writeFile} from './scratch.mjs';

const hook = 'ttywire hook claude';
const silent = 'cat >/dev/null';
const findingsOf = (report) => [...report.findings, ...report.cases.flatMap(({findings}) => findings)];
const errorsOf = (report) => findingsOf(report).filter(({severity, known}) => severity === 'error' && !known);

export const scenario = {
  file: 'scenario.json',
  damage: ['"at_once": 3', '"at_once": 1'],

  open(scratch, file) {
    const setting = '$STORED|${TERM_PROGRAM-unset}|${TMUX:+tmux}|${PWD##*/}|$(command -v cksum)|$CLAUDE_PLUGIN_ROOT';
    const plugin = scratch.plugin('probe', {
      SessionStart: 'ttywire emit --agent claude --plugin-version 0.0.1 session_start',
      UserPromptSubmit: `[ -z "$STORED" ] || echo "${setting}" >&2; ${hook}`,
      PermissionRequest: hook, PostToolUse: hook, Stop: silent,
    });
    const check = ['check', plugin, '--host claude@2.1.138 --scenarios', [file]];
    const report = scratch.json(...check, '--case stored');
    const cases = Object.fromEntries(report.cases.map((result) => [result.id.replace('stored/', ''), result]));
    const finding = (id, rule) => cases[id].findings.find((found) => found.rule === rule);
    const inputsOf = (id) => cases[id].steps.map(({hooks}) => hooks.map(({input}) => JSON.parse(input)));

    assertHolds(cases, {
      'each-plain': {verdict: 'pass', about: 'A prompt of one.'},
      'each-repeated': {verdict: 'pass'},
      'other-host': undefined,
      'limit': {verdict: 'skip'},
      'lenient': {verdict: 'pass'},
    }, 'cases');
    assertHolds(inputsOf('each-repeated'), [[{prompt: 'ééé'}]], 'each');
    assert.match(cases.setting.steps[0].hooks[0].stderr, /^yes\|unset\|tmux\|my project\|\|.*\/my plugins\b/);
    assert.match(cases.limit.reason, /a stored limit/);
    assert.ok(finding('gate', 'gate/ignored'), '"gate" has no effect');
    assert.ok(finding('version', 'payload/outdated-plugin'), '"check_plugin_version" has no effect');
    assert.ok(cases.shows.findings.some(({rule, fix}) => rule.startsWith('state/') && fix === 'stored advice'),
              '"shows" or "fix" has no effect');
    assertHolds(inputsOf('inputs'), [
      [{source: 'resume'}],
      [{cwd: undefined, session_id: 'replaced'}],
      [{tool_input: {file_path: '/notes.txt', content: 'a note'}}],
      Array(3).fill({tool_name: 'Fetch', tool_input: {depth: 2}}),
      [{prompt: 'as it is'}],
    ], 'inputs');

    // These cases name every other action, manner, gate and terminal. A word that is unknown refuses the file.
    assert.equal(scratch.json(...check, '--list --case words').cases.length, 11);
  },
};

/** What scenarios have gained since `scenario` was stored. */
export const scenarioAdditions = {
  file: 'scenario-additions.json',
  damage: ['"claude": "', '"codex": "'],

  write: (scratch, file) => writeFile(file, `${JSON.stringify({schema: 1, cases: [
    {id: 'stored/other-host', hosts: ['opencode@2'], short: true, steps: [{do: 'other-client'}]},
    {id: 'stored/steps', steps: [
      {do: 'prompt', shows: 'failed', fix: {claude: 'stored advice', gemini: 'other advice'}},
      {do: 'ask', how: 'subagent'}, {do: 'finish-tool', how: 'subagent'},
      {do: 'finish-tool', write: '$PROJECT/note.txt', text: 'a note'}, {do: 'other-events'}, {do: 'end'},
    ]},
  ]}, null, 2)}\n`),

  open(scratch, file) {
    const plugin = scratch.plugin('probe', {
      UserPromptSubmit: hook, PermissionRequest: silent, PostToolUse: 'cat >/dev/null; cat note.txt >&2; true',
      PreCompact: silent, SessionEnd: silent,
    });
    const {cases} = scratch.json('check', plugin, '--host claude@2.1.138 --protocol cli-agent --case stored',
                                 '--scenarios', [file]);
    assertHolds(cases, [{id: 'stored/steps'}], 'cases');
    assert.ok(cases[0].findings.some(({fix}) => fix === 'stored advice'), 'a host\'s "fix" has no effect');
    const [, ask, finish, written, others, end] = cases[0].steps.map(({hooks}) => hooks[0]);
    for (const {input} of [ask, finish]) assert.ok('agent_id' in JSON.parse(input), '"how": "subagent" has no effect');
    assertHolds([written, others, end], [{stderr: 'a note'}, {event: 'PreCompact'}, {event: 'SessionEnd'}], 'hooks');
  },
};

const failingPlugin = (scratch) => scratch.plugin('failing', {UserPromptSubmit: `${silent}; exit 1`});

/** The scenarios that `fuzz --save` writes. Each must still lead to the finding that its id names. */
export const savedSession = {
  file: 'fuzz',
  damage: ['"do": "prompt"', '"do": "idle"'],

  write: (scratch, folder) => scratch.output('fuzz', failingPlugin(scratch), '--seed 1 --runs 1 --save', [folder]),

  open(scratch, folder) {
    const {cases} = scratch.json('check', failingPlugin(scratch), '--case fuzz --scenarios', [folder]);
    assert.equal(cases.length, filesIn(folder).length);
    for (const {id, findings} of cases) {
      assert.ok(findings.some(({rule}) => id.startsWith(`fuzz/${rule.replace('/', '-')}-`)), `${id} has lost its finding`);
    }
  },
};

/** It sends nothing for a prompt, a tool or a stop, and misspells an event. */
function checkSilentPlugin(scratch, file, flags) {
  const plugin = scratch.plugin('silent', {UserPromptSubmit: silent, PostToolUse: silent, Stop: silent}, {stop: silent});
  return scratch.json('check', plugin, '--case basic/stop --case basic/prompt-submit --case basic/tool-complete',
                      '--baseline', [file], flags);
}

/** Version 1, which is no longer written. */
export const baseline = {
  file: 'baseline.json',
  damage: ['"claude@2.1.138"', '"claude"'],

  open(scratch, file) {
    const report = checkSilentPlugin(scratch, file, '--host claude@2.1.138');
    assert.deepEqual(errorsOf(report), []);
    assert.deepEqual(new Set(findingsOf(report).map(({known}) => known).filter(Boolean)),
                     new Set(readJson(file).findings.map(({reason}) => reason)));
    const {cases} = checkSilentPlugin(scratch, file, '--host claude@2.1.358');
    assert.deepEqual(cases.filter(({verdict}) => verdict === 'fail').map(({id}) => id), ['basic/stop']);
  },
};

/** Each case fails in the same way. */
function checkFailingPrompts(scratch, file, flags = []) {
  const cases = ['one', 'two', 'three', 'other'].map((name) => ({id: `own/${name}`, steps: [{do: 'prompt'}]}));
  writeFile(scratch.path('prompts.json'), {schema: 1, cases});
  return scratch.json('check', failingPlugin(scratch), '--host claude@2.1.138 --protocol none --scenarios prompts.json',
                      '--case own --baseline', [file], flags);
}

/** Version 2, in which `--update` narrows each entry by step, hook and message. */
export const narrowBaseline = {
  file: 'narrow-baseline.json',
  damage: ['"claude@2.1.138"', '"codex"'],

  write(scratch, file) {
    const reviewed = {rule: 'host/exit-status', case: 'own/oth*', host: 'claude@2.1.138', reason: 'a glob'};
    writeFile(file, {schema: 2, findings: [reviewed]});
    checkFailingPrompts(scratch, file, '--update');
  },

  open(scratch, file) {
    const stored = readJson(file);
    const report = checkFailingPrompts(scratch, file);
    assert.deepEqual(findingsOf(report).map(({known}) => known).sort(), stored.findings.map(({reason}) => reason).sort());

    for (const [index, key] of ['step', 'hook', 'message'].entries()) stored.findings[index + 1][key] += ' changed';
    const {cases} = checkFailingPrompts(scratch, writeFile(scratch.path('changed.json'), stored));
    assert.deepEqual(cases.map(({verdict}) => verdict), ['fail', 'fail', 'fail', 'pass']);
  },
};

/** The rules of the golden findings for one file, which is named PROFILE/GROUP/CASE.json. */
function checkGolden(scratch, folder, name, flags = []) {
  const [, profile, id] = name.match(/^(.*?)\/(.*)[.]json$/);
  const ownHooks = {
    'claude@2.1.138/basic/stop.json': {Stop: String.raw`printf '\033]9;\377\007' >/dev/tty`},  // Stored as `hex`.
    'claude@2.1.358/basic/stop.json': {Stop: `${silent}; notify-send Done 'two words'`},
  }[name];
  const adapter = ownHooks ? scratch.plugin('own', ownHooks) : scratch.referenceAdapter(profile.split('@')[0]);
  // These two choose a sequence by the terminal, so without a terminal's name `check` would try every one.
  const terminal = /^(copilot|qwen)@/.test(profile) ? '--terminal kitty' : [];
  const report = scratch.json('check', [adapter, '--host', profile, '--case', id, '--golden', folder], terminal, flags);
  return findingsOf(report).map(({rule}) => rule).filter((rule) => rule.startsWith('golden/'));
}

/** Between them, the releases' files hold the routes, `text`, `hex`, fixed session ids and the scratch folder's name. */
export const golden = {
  file: 'golden',
  damage: ['"route": "tty"', '"route": "terminalSequence"'],

  write(scratch, folder) {
    const sessions = scratch.json('hosts').hosts.map(({name, versions}) => [name.split('@')[0], versions.at(-1)])
        .filter(([host]) => fs.existsSync(scratch.referenceAdapter(host)))
        .map(([host, version]) => `${host}@${version}/session/approval.json`)
        .filter((name) => scratch.recordingsOf(`stored/golden/${name}`).length === 0);
    for (const name of ['claude@2.1.138/basic/stop.json', 'claude@2.1.358/basic/stop.json', ...sessions]) {
      checkGolden(scratch, folder, name, '--update');
    }
  },

  open(scratch, folder) {
    const changed = scratch.path('changed');
    for (const file of filesIn(folder)) {
      const name = path.relative(folder, file);
      assert.deepEqual(checkGolden(scratch, folder, name), [], name);

      // The file is read to its end: a change to its last sequence is noticed.
      const stored = readJson(file);
      const last = stored.steps.flatMap(({sequences}) => sequences).at(-1);
      last['hex' in last ? 'hex' : 'text'] += '00';
      writeFile(path.join(changed, name), stored);
      assert.deepEqual(checkGolden(scratch, changed, name), ['golden/mismatch'], name);
    }
  },
};

/** One case for each value of `compare`. */
const exportedCases = ['notification/trimmed', 'text/9c-han', 'agent-state/failure', 'status-records/replaced',
                       'mark-blocks/in-order'].flatMap((id) => ['--case', id]);

/** What docs/conform.md tells a user's own test to look at. */
function comparedPart(answer, {compare, types}) {
  const eventsOf = (wanted) => answer.events.filter(({type}) => wanted.includes(type));
  if (compare === 'events') return eventsOf(types);
  if (compare === 'text') return eventsOf(['text']).map(({text}) => text).join('');
  if (compare !== 'blocks') return answer[compare];
  return answer.blocks.filter(({finished, command}) => finished && command)
      .map((block) => ({...block, output: block.output.trimEnd()}));
}

/** ttywire writes these files and never reads them, so this is a user's test: it sends them to `ttywire driver`. */
export const conformance = {
  file: 'conformance',
  damage: ['"status": "failed"', '"status": "done"'],

  write: (scratch, folder) => scratch.output('conform --export', [folder], exportedCases),

  open(scratch, folder) {
    for (const part of filesIn(folder).map(readJson)) {
      for (const {id, requests, expect} of part.cases) {
        for (const request of requests) {
          const answer = JSON.parse(scratch.runWith({input: `${JSON.stringify(request)}\n`}, 'driver').stdout);
          assertHolds(comparedPart(answer, part), expect, id);
        }
      }
    }
  },
};
