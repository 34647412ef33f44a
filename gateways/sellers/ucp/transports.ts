// One UCP operation over MCP or REST. Either gives back the shop's body, or its protocol error in UCP's own shape.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { UCP_OPERATIONS, type UcpOperation } from '../../../domain/merchants/ucp/protocol';
import type { Outbound } from '../../outbound';
import { exchange, parseJson, type Reply, shopOutage, Throttled } from './http';

const MCP_VERSION = '2025-06-18';
const INTERNAL_ERROR = -32603;
const JSON_BODY = { 'content-type': 'application/json' };

export interface Call {
  operation: UcpOperation;
  id?: string;
  body?: object;
  /** Our agent profile's URL. */
  profile: string;
  idempotencyKey: string;
}

export type Transport = (call: Call) => Promise<unknown>;

const words = z.string().optional().catch(undefined);
const complaintSchema = z
  .object({
    code: words,
    content: words,
    detail: words,
    message: words,
    continue_url: words,
    retry_after: z.coerce.string().optional(),
  })
  .catch({});

function errorBody(complaint: unknown, fallback: string): unknown {
  if (complaint instanceof Object && 'messages' in complaint) return complaint;
  const { code, content, detail, message, continue_url } = complaintSchema.parse(complaint);
  return {
    messages: [{ type: 'error', code, content: content ?? detail ?? message ?? fallback }],
    continue_url,
  };
}

export function restTransport(outbound: Outbound, endpoint: string): Transport {
  return async ({ operation, id = '', body, profile, idempotencyKey }) => {
    const { method, path } = UCP_OPERATIONS[operation];
    const url = endpoint.replace(/\/+$/, '') + path.replace('{id}', () => encodeURIComponent(id));
    const { status, json } = await exchange(outbound, url, {
      method,
      headers: {
        'ucp-agent': `profile="${profile}"`,
        'request-id': randomUUID(),
        ...(method !== 'GET' && { 'idempotency-key': idempotencyKey }),
        ...(body && JSON_BODY),
      },
      body: body && JSON.stringify(body),
    });
    if (status >= 300) return errorBody(json, `HTTP ${status}`);
    if (json === undefined) throw shopOutage('sent a reply that could not be read');
    return json;
  };
}

const responseSchema = z.object({
  result: z
    .object({
      protocolVersion: z
        .string()
        .regex(/^[\w-]{1,40}$/)
        .optional()
        .catch(undefined),
      structuredContent: z.unknown().optional(),
      content: z.array(z.object({ text: words })).nullish(),
    })
    .nullish(),
  error: z.object({ code: z.number(), message: z.string(), data: z.unknown().optional() }).nullish(),
});

/** Not the SDK's client, which insists on a handshake that UCP shops need not offer, and keeps a stream open. */
export function mcpTransport(outbound: Outbound, endpoint: string): Transport {
  type Session = Record<string, string>;
  let session: Promise<Session> | undefined;
  let requests = 0;

  const post = (headers: Session, message: object): Promise<Reply> =>
    exchange(outbound, endpoint, {
      method: 'POST',
      headers: { ...JSON_BODY, accept: 'application/json, text/event-stream', ...headers },
      body: JSON.stringify({ jsonrpc: '2.0', ...message }),
    });

  async function open(): Promise<Session> {
    const params = {
      protocolVersion: MCP_VERSION,
      capabilities: {},
      clientInfo: { name: 'countersign', version: '1' },
    };
    const { json, header } = await post({}, { id: ++requests, method: 'initialize', params });
    const version = responseSchema.safeParse(json).data?.result?.protocolVersion;
    if (!version) return {};
    const id = header('mcp-session-id');
    const headers = { 'mcp-protocol-version': version, ...(id && { 'mcp-session-id': id }) };
    // Nothing depends on how a notification is taken.
    await post(headers, { method: 'notifications/initialized' }).catch(() => undefined);
    return headers;
  }

  async function send(params: object, mayReopen: boolean): Promise<Reply> {
    const headers = await (session ??= open().catch((error: unknown) => {
      session = undefined;
      throw error;
    }));
    const reply = await post(headers, { id: ++requests, method: 'tools/call', params });
    const isForgotten = 'mcp-session-id' in headers && [400, 404].includes(reply.status);
    if (!isForgotten || !mayReopen) return reply;
    session = undefined;
    return send(params, false);
  }

  return async ({ operation, id, body, profile, idempotencyKey }) => {
    const { body: member } = UCP_OPERATIONS[operation];
    const meta = { 'ucp-agent': { profile }, 'idempotency-key': idempotencyKey };
    const { status, json } = await send(
      { name: operation, arguments: { meta, id, ...(member && { [member]: body }) } },
      true,
    );
    const { result, error } = responseSchema.safeParse(json).data ?? {};
    if (error) {
      const { retry_after: retryAfter } = complaintSchema.parse(error.data);
      if (retryAfter) throw new Throttled(retryAfter);
      if (error.code === INTERNAL_ERROR) throw shopOutage('reported a fault of its own');
      return errorBody(error.data, error.message);
    }
    if (!result) {
      if (status === 401 || status === 403) return errorBody(json, `HTTP ${status}`);
      throw shopOutage('sent a reply that could not be read');
    }
    const text = result.content?.find((part) => part.text)?.text ?? '';
    return result.structuredContent ?? parseJson(text) ?? errorBody(undefined, text);
  };
}
