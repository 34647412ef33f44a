import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { randomUUID } from 'node:crypto';
import { BIN } from './cli';

const TRANSPORTS = {
  http: (url, token) =>
    new StreamableHTTPClientTransport(new URL(`${url}/mcp`), {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
    }),
  stdio: (url, token) =>
    new StdioClientTransport({
      command: process.execPath,
      args: [BIN, 'mcp'],
      env: { COUNTERSIGN_URL: url, COUNTERSIGN_TOKEN: token },
    }),
};

/** The SDK's own client, as whoever `holder` (an Http) is. It checks each result against the output schema. */
export async function connectMcp(holder, transport = 'http') {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(TRANSPORTS[transport](holder.url, holder.token));
  const { tools } = await client.listTools();

  /** Resolves to {result} or {refusal}. A write gets a fresh idempotency key unless it has one. */
  async function attempt(name, input = {}) {
    const needsKey = tools.find((tool) => tool.name === name)?.inputSchema.properties.idempotencyKey;
    const reply = await client.callTool({
      name,
      arguments: { ...(needsKey && { idempotencyKey: randomUUID() }), ...input },
    });
    return reply.isError
      ? { refusal: JSON.parse(reply.content[0].text) }
      : { result: reply.structuredContent };
  }

  return {
    tools,
    attempt,
    close: () => client.close(),
    async call(name, input?) {
      const { result, refusal } = await attempt(name, input);
      if (refusal) throw new Error(`${name}: ${JSON.stringify(refusal)}`);
      return result;
    },
    async refusal(name, input?) {
      const { refusal } = await attempt(name, input);
      if (!refusal) throw new Error(`${name} was not refused.`);
      return refusal;
    },
  };
}
