// The inventories in a release's folder, and the function that takes each.
import {cConstants} from './c_api.mjs';
import {caseIds, commandLine, ruleIds} from './command_line.mjs';
import {environment} from './environment.mjs';
import {installedFiles} from './installed_files.mjs';
import {Inventory} from './inventory.mjs';
import {jsonKeys} from './json_keys.mjs';
import {mcpTools} from './mcp.mjs';
import {actionInputs, npmExports} from './packages.mjs';
import {readText} from './scratch.mjs';
import {socketKeys, socketMethods} from './socket.mjs';
import {tmuxCommands} from './tmux.mjs';

export const inventories = {
  'command-line': commandLine,
  'environment': environment,
  'rule-ids': ruleIds,
  'case-ids': caseIds,
  'json-keys': jsonKeys,
  'socket-methods': socketMethods,
  'socket-keys': socketKeys,
  'mcp-tools': mcpTools,
  'tmux-commands': tmuxCommands,
  'action-inputs': actionInputs,
  'npm-exports': npmExports,
  'installed-files': installedFiles,
  'c-constants': cConstants,
};

export async function takeInventory(scratch, name) {
  const recorded = scratch.recordingsOf(`${name}.txt`).map(({file}) => readText(file));
  const inventory = new Inventory(Inventory.parse(recorded.join('')));
  await inventories[name](scratch, inventory);
  return inventory;
}
