// Takes the inventory of `ttywire mcp`: its revisions, its tools, and the keys that it adds to a method's result.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {createInterface} from 'node:readline';

async function addTools(request, inventory) {
  const _meta = {'io.modelcontextprotocol/protocolVersion': '2026-07-28', 'io.modelcontextprotocol/clientCapabilities': {}};
  const {supportedVersions} = await request('server/discover', {_meta});
  const {protocolVersion} = await request(
      'initialize', {protocolVersion: '2025-11-25', capabilities: {}, clientInfo: {name: 'test', version: '1'}});
  inventory.add('revisions', [protocolVersion, ...supportedVersions]);

  for (const {name, inputSchema: {properties, required = []}} of (await request('tools/list')).tools) {
    inventory.add('tools', [name]);
    inventory.add(`${name} params`, Object.entries(properties).map(([key, {type}]) => `${key}:${type}`));
    inventory.add(`${name} requires`, required);
  }

  const call = async (name, params) => (await request('tools/call', {name, arguments: params})).structuredContent;
  inventory.addKeys('a failed method', await call('surface_read_text', {surface_id: 'surface:99'}));
  const {surface_id} = await call('workspace_create', {initial_command: 'exit 3'});
  const {problem} = await call('surface_wait', {surface_id, exit: true});
  inventory.addKeys('a failed command', {problem});
}

export async function mcpTools(scratch, inventory) {
  const server = spawn(scratch.program, ['mcp', '--private'],
                       {cwd: scratch.home, env: {...scratch.env, SHELL: 'sh'}, stdio: ['pipe', 'pipe', 'ignore']});
  const exited = once(server, 'exit');
  const lines = createInterface({input: server.stdout})[Symbol.asyncIterator]();
  const request = async (method, params = {}) => {
    server.stdin.write(`${JSON.stringify({jsonrpc: '2.0', id: 1, method, params})}\n`);
    const {value = '{}'} = await lines.next();
    const {result} = JSON.parse(value);
    if (!result) throw new Error(`${method} failed: ${value}`);
    return result;
  };
  try {
    await addTools(request, inventory);
  } finally {
    server.stdin.end();
    await exited;
  }
}
