// Takes the inventory of JSON keys, from runs that are made to bring out the optional ones too.
import {filesIn, linesOf, readJson, writeFile} from './scratch.mjs';

const osc = (body) => `\x1b]${body}\x07`;
const hex = (text) => Buffer.from(text).toString('hex');
const base64 = (text) => Buffer.from(text).toString('base64');
const hook = (name, value) => `\x1bP$d${hex(JSON.stringify({hook: name, value: {session_id: 7, ...value}}))}\x1b\\`;
const texts = (keys) => Object.fromEntries(keys.split(' ').map((key) => [key, 'a']));
const agentEvent = (event, fields) => osc(`777;notify;warp://cli-agent;${JSON.stringify(
    {v: 1, agent: 'claude', event, session_id: 's', cwd: '/app', project: 'app', ...fields})}`);

/** Every kind of sequence, with every field, then a lost hook and a broken event. */
const stream = [
  hook('InitShell', {is_subshell: false, ...texts('shell user hostname wsl_name')}),
  hook('Bootstrapped', {
    ...texts('histfile home_dir path aliases abbreviations function_names env_var_names builtins keywords'),
    ...texts('shell_version shell cdpath editor vi_mode_enabled os_category linux_distribution wsl_name shell_path'),
    ...texts('shell_options shell_plugins'), rcfiles_start_time: '1.0', rcfiles_end_time: '2.0',
  }),
  hook('InitSubshell', texts('shell uname')), hook('InputBuffer', texts('buffer')),
  hook('FinishUpdate', texts('update_id')),
  hook('SSH', {...texts('socket_path remote_shell'), remote_session_id: 8, external_control_master: true}),
  hook('CommandFinished', {exit_code: 0, next_block_id: 'one'}),
  hook('Precmd', {
    exit_code: 0, next_block_id: 'one', ps1_is_encoded: false, honor_ps1: true, is_after_in_band_command: true,
    ...texts('pwd ps1 rprompt git_head git_branch virtual_env conda_env node_version kube_config'),
  }),
  hook('Precmd', {exit_code: 0, next_block_id: 'one', pwd: '/app'}), hook('Preexec', {command: 'make'}), 'output\r\n',
  hook('Precmd', {exit_code: 2, next_block_id: 'two', pwd: '/app'}),
  osc('9277;A'), `${hex('id;ok;0').length};${hex('id;ok;0')}`, osc('9277;B'),
  osc('133;D;2'), osc('633;E;make'), osc('2;title'), osc('777;notify;title;body'), osc('9;4;1;40'),
  osc('7;file://host/app'), osc('7501;?'),
  osc(`7501;state=blocked:kind=auth:progress=5:app=make:title=${base64('a')}:msg=${base64('b')}`),
  osc('7501;state=working:id=child'),
  agentEvent('session_start', {plugin_version: '9.0.0'}), agentEvent('prompt_submit', {query: 'go'}),
  agentEvent('permission_request', {summary: 'ls', tool_name: 'Bash', tool_input: {command: 'ls'}}),
  '\x1b(B\x1b[?25h\x1bXa\x1b\\\x1b^a\x1b\\\x1b_a\x1b\\\x1bPtmux;\x1b\x1b]9;hi\x07\x1b\\',
  osc('777;notify;warp://cli-agent;{'),
].join('');

function addReports(scratch, inventory) {
  // Its prompt hook changes the text, its start hook uses stdout, its Stop hook is lost, and one event is misspelt.
  const plugin = scratch.plugin('faulty', {
    UserPromptSubmit: 'tr x y | ttywire hook claude', SessionStart: 'ttywire emit --stdout session_start',
    PostToolUse: 'ttywire hook claude',
  }, {stop: 'true'});
  writeFile(scratch.path('known.json'),
            {schema: 1, findings: [{rule: 'delivery/none', case: 'basic/stop', reason: 'known'}]});
  const check = ['check', plugin, '--host claude@all --case basic --latency -j 4 --baseline known.json'];
  inventory.addKeys('check', scratch.json(...check));
  inventory.addKeys('check as SARIF', JSON.parse(scratch.output(...check, '--format sarif')));
  // A project with settings for two hosts: one hook calls a notifier, and no case runs the other.
  const hooksOf = (command, matcher) => [{matcher, hooks: [{type: 'command', command}]}];
  writeFile(scratch.path('project/.claude/settings.json'),
            {hooks: {Stop: hooksOf('notify-send done'), PreToolUse: hooksOf('true', 'Other')}});
  writeFile(scratch.path('project/.gemini/settings.json'), {hooks: {Misspelt: hooksOf('true')}});
  inventory.addKeys('check of settings', scratch.json('check project --no-isolate --protocol notify --case basic/stop'));
  inventory.addKeys('check --shell', scratch.json('check --shell bash --case shell/success'));
  inventory.addKeys('check -- CMD', scratch.json('check -- printf', [osc('7501;state=done') + osc('7501;state=no')]));
  inventory.addKeys('fuzz', scratch.json('fuzz --host claude --seed 1 --runs 1 -- true'));
  inventory.addKeys('conform', scratch.json('conform --case notification/trimmed -- echo', ['{"events":[]}']));
  inventory.addKeys('check --list', scratch.json('check --list', plugin));
  inventory.addKeys('conform --list', scratch.json('conform --list'));
}

function addStreams(scratch, inventory) {
  writeFile(scratch.path('stream.bin'), stream);
  writeFile(scratch.path('damaged.cast'), '{"version": 2, "width": 80, "height": 24}\nnot an event\n');
  for (const file of ['stream.bin', 'damaged.cast']) {
    for (const item of linesOf(scratch.output('decode --all --format jsonl', file)).map((line) => JSON.parse(line))) {
      inventory.addKeys(`decode ${item.type} ${item.hook ?? ''}`.trim(), item);
    }
    inventory.addKeys('replay', scratch.json('replay', file));
  }
  const answers = scratch.runWith({input: `${JSON.stringify({chunks: [hex(stream)]})}\n[]\n`}, 'driver').stdout;
  for (const line of linesOf(answers)) inventory.addKeys('driver', JSON.parse(line));
}

export function jsonKeys(scratch, inventory) {
  addReports(scratch, inventory);
  addStreams(scratch, inventory);
  inventory.addKeys('rules', scratch.json('rules'));
  inventory.addKeys('hosts', scratch.json('hosts'));

  scratch.output('conform --export exported --case notification/trimmed --case text/split --case agent-state/failure',
                 '--case status-records/replaced --case blocks/in-order');
  for (const file of filesIn(scratch.path('exported'))) inventory.addKeys('conform --export', readJson(file));

  // The names of methods and params are in the socket's inventory.
  const contract = JSON.parse(scratch.output('generate contract'));
  const methods = Object.values(contract.methods);
  inventory.addKeys('generate contract', {...contract, methods: {}, errors: {}, left_out: {}});
  inventory.addKeys('generate contract', methods.map((method) => ({...method, params: {}})), '.methods');
  inventory.addKeys('generate contract', methods.flatMap(({params}) => Object.values(params)), '.methods[].params');
}
