import { type Command, Option } from 'commander';
import { ApiClient } from '../../client/api-client';
import { SetupError } from '../../domain/basics/settings';
import { TOOL_SET_NAMES, type ToolSet } from '../../domain/shopping/firewall';

const DEFAULT_URL = 'http://127.0.0.1:4000';

export function mcpCommand(program: Command): void {
  program
    .command('mcp')
    .description("serve MCP over stdio, with the agent's token in COUNTERSIGN_TOKEN")
    .summary('serve MCP over stdio')
    .addOption(
      new Option('--tools <set>', 'which set of tools to offer').choices(TOOL_SET_NAMES).default('all'),
    )
    .action(async ({ tools }: { tools: ToolSet }) => {
      // The data folder holds the owner's token, so this command never looks there.
      const { COUNTERSIGN_URL: url, COUNTERSIGN_TOKEN: token } = process.env;
      if (!token?.trim())
        throw new SetupError(
          'COUNTERSIGN_TOKEN must hold an agent\'s token. "countersign agents add NAME" prints one.',
        );
      const { relayStdio } = await import('./mcp-relay.js');
      await relayStdio(new ApiClient(url || DEFAULT_URL, { token: token.trim() }), tools);
    });
}
