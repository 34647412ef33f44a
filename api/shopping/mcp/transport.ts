import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import type express from 'express';
import { asMeant } from '../../../agent/tools/arguments';
import type { JsonSchema } from '../../../agent/tools/json-schema';
import { serveTools } from '../../../agent/tools/mcp';
import type { Toolbox } from '../../../agent/tools/tool';

/** Where a client may send null or JSON text, before any tool's schema is known. */
const MESSAGE: JsonSchema = {
  properties: {
    params: { type: 'object', properties: { arguments: { type: 'object' }, cursor: { type: 'string' } } },
  },
};

/** Stateless: each request gets a server of its own, and a plain JSON reply. */
export async function answerMcp(
  toolbox: Toolbox,
  request: express.Request,
  response: express.Response,
): Promise<void> {
  const server = serveTools(toolbox);
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    const version = request.get('mcp-protocol-version');
    const headers = {
      // Nothing is streamed, so a client that accepts only JSON is served as well.
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      ...(version && { 'mcp-protocol-version': version }),
    };
    const reply = await transport.handleRequest(
      new Request('http://localhost/mcp', { method: 'POST', headers }),
      {
        parsedBody: asMeant(MESSAGE, request.body ?? null),
      },
    );
    const body = await reply.text();
    if (body) response.status(reply.status).type('json').send(body);
    else response.status(reply.status).end();
  } finally {
    await server.close();
  }
}
