// MCP over stdio is a relay to the HTTP endpoint, so both pass the same firewall. Only protocol goes to stdout.
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ErrorCode, isJSONRPCRequest, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import type { ApiClient } from '../../client/api-client';
import { Refusal } from '../../domain/basics/refusal';
import type { ToolSet } from '../../domain/shopping/firewall';

export async function relayStdio(client: ApiClient, tools: ToolSet): Promise<void> {
  const post = (message: JSONRPCMessage): Promise<Response> =>
    client.send(`/mcp?tools=${tools}`, {
      method: 'POST',
      body: JSON.stringify(message),
      headers: { 'content-type': 'application/json' },
    });

  // A bad token ends the command at once. A server that is not up yet may be by the first call.
  await post({ jsonrpc: '2.0', id: 0, method: 'ping' }).then(
    (reply) => reply.text(),
    (error: Error) => {
      if (error instanceof Refusal && [401, 403].includes(error.status)) throw error;
      console.error(error.message);
    },
  );

  const transport = new StdioServerTransport();
  async function relay(message: JSONRPCMessage): Promise<void> {
    // The server is stateless, so a notification has nothing there to act on.
    if (!isJSONRPCRequest(message)) return;
    try {
      await transport.send((await (await post(message)).json()) as JSONRPCMessage);
    } catch (error) {
      const data = error instanceof Refusal ? { code: error.code } : undefined;
      const failure = { code: ErrorCode.InternalError, message: (error as Error).message, data };
      await transport.send({ jsonrpc: '2.0', id: message.id, error: failure });
    }
  }
  transport.onmessage = (message) => void relay(message);
  transport.onerror = () => console.error('A line of input was not a JSON-RPC message, and was ignored.');
  await transport.start();
}
