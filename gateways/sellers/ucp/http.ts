// One exchange with a shop, and what its status means.
import { MINUTE_MS } from '../../../domain/basics/duration';
import { Outage } from '../../../domain/basics/outage';
import { type Outbound, OutboundFailure, type OutboundReply, type OutboundRequest } from '../../outbound';
import { traceCall } from '../../tracing';

const TIMEOUT_MS = 10_000;
const USUAL_PAUSE_MS = 2_000;
const LONGEST_PAUSE_MS = 5 * MINUTE_MS;
const WORTH_REPEATING = [408, 425];

/** The shop cannot be used, and trying again would not help. The message follows its name. */
export class Unusable extends Error {
  override name = 'Unusable';
}

export class Throttled extends Outage {
  readonly pauseMs: number;

  constructor(retryAfter: string | undefined) {
    super('merchant', 'The shop asked for fewer calls.');
    const askedMs = Number(retryAfter) * 1_000 || Date.parse(retryAfter ?? '') - Date.now();
    this.pauseMs = Math.min(askedMs || USUAL_PAUSE_MS, LONGEST_PAUSE_MS);
  }
}

export const shopOutage = (what: string): Outage => new Outage('merchant', `The shop ${what}.`);

export interface Reply {
  status: number;
  header: OutboundReply['header'];
  /** Undefined if it is not JSON. */
  json: unknown;
}

/** Any reply that is returned is the shop's considered answer. */
export async function exchange(
  outbound: Outbound,
  url: string,
  request: Omit<OutboundRequest, 'timeoutMs'>,
): Promise<Reply> {
  const headers = { 'user-agent': 'Countersign', accept: 'application/json', ...request.headers };
  try {
    return await traceCall(`Shop: ${request.method}`, () =>
      outbound.send(url, { ...request, headers, timeoutMs: TIMEOUT_MS }, async (reply) => {
        const { status } = reply;
        if (status === 429) throw new Throttled(reply.header('retry-after'));
        if (status >= 500 || WORTH_REPEATING.includes(status)) throw shopOutage(`answered ${status}`);
        return { status, header: (name) => reply.header(name), json: await readJson(reply) };
      }),
    );
  } catch (error) {
    if (!(error instanceof OutboundFailure)) throw error;
    throw error.kind === 'forbidden' || error.kind === 'too_large'
      ? new Unusable(error.message)
      : shopOutage(error.message);
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** MCP may answer with a stream of events, which need not end once it has carried the response. */
async function readJson(reply: OutboundReply): Promise<unknown> {
  const isStream = /^text\/event-stream/i.test(reply.header('content-type') ?? '');
  const decoder = new TextDecoder();
  let unread = '';
  for await (const chunk of reply.body) {
    unread += decoder.decode(chunk, { stream: true });
    if (!isStream) continue;
    const events = unread.split(/\r?\n\r?\n/);
    unread = events.pop() ?? '';
    const response = events.map(responseIn).find(Boolean);
    if (response) return response;
  }
  return isStream ? responseIn(unread) : parseJson(unread);
}

function responseIn(event: string): unknown {
  const data = event.split(/\r?\n/).flatMap((line) => (line.startsWith('data:') ? line.slice(5) : []));
  const message = parseJson(data.join('\n'));
  return message instanceof Object && ('result' in message || 'error' in message) ? message : undefined;
}
