// What one process keeps for one shop: its profile, its session, and how hard it may be pressed.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { MINUTE_MS } from '../../../domain/basics/duration';
import { AGENT_PROFILE_PATH } from '../../../domain/merchants/outside';
import { type UcpMessage, ucpMessageSchema, type UcpOperation } from '../../../domain/merchants/ucp/protocol';
import type { Outbound } from '../../outbound';
import { discover, type Service } from './discovery';
import { shopOutage, Throttled, Unusable } from './http';
import { Memo } from './memo';
import { mcpTransport, restTransport, type Transport } from './transports';

/** Each call that waits holds one of a worker's slots, and a shop that hangs must not get them all. */
const MOST_CALLS_AT_ONCE = 20;

/** The resource, or else why the shop would not give it. */
export type Answer<T> =
  { value: T } | { value?: undefined; messages: UcpMessage[]; continueUrl?: string | null };

export interface Request {
  id?: string;
  body?: object;
  profileUrl: string | null;
  idempotencyKey?: string;
}

const noSchema = z.object({ messages: z.array(ucpMessageSchema), continue_url: z.string().nullish() });

export class Connection {
  private readonly profile = new Memo<Service & { send: Transport }>(MINUTE_MS, 1);
  private throttled: { error: Throttled; until: number } | undefined;
  private calls = 0;

  constructor(
    readonly outbound: Outbound,
    private readonly url: string,
    private readonly publicUrl: string,
  ) {}

  /** A shop that has withdrawn its profile is taken to be down. */
  service(): Promise<Service & { send: Transport }> {
    return this.politely(() =>
      this.profile.get('', async () => {
        const service = await discover(this.outbound, this.url).catch((error: unknown) => {
          throw error instanceof Unusable ? shopOutage(error.message) : error;
        });
        const transport = service.transport === 'mcp' ? mcpTransport : restTransport;
        return { ...service, send: transport(this.outbound, service.endpoint) };
      }),
    );
  }

  /** Throws an Outage unless the shop gave a considered answer. */
  async ask<T>(operation: UcpOperation, schema: z.ZodType<T>, request: Request): Promise<Answer<T>> {
    const { id, body, profileUrl, idempotencyKey = randomUUID() } = request;
    const { version, send } = await this.service();
    const profile =
      profileUrl?.replace(/%7Bversion%7D|\{version\}/i, version) ??
      `${this.publicUrl}${AGENT_PROFILE_PATH}/${version}`;
    const no = (content: string): Answer<T> => ({ messages: [{ type: 'error', content }] });
    try {
      const reply = await this.politely(() => send({ operation, id, body, profile, idempotencyKey }));
      const resource = schema.safeParse(reply);
      if (resource.success) return { value: resource.data };
      const refusal = noSchema.safeParse(reply).data;
      if (refusal?.messages.length) return { messages: refusal.messages, continueUrl: refusal.continue_url };
      return no(
        `a reply whose ${z.core.toDotPath(resource.error.issues[0]?.path ?? []) || 'body'} is not as UCP describes`,
      );
    } catch (error) {
      if (error instanceof Unusable) return no(`nothing that could be used: it ${error.message}`);
      throw error;
    }
  }

  /** For the work of a purchase. Past the limit it fails at once, and Temporal tries it again. */
  async inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (this.calls >= MOST_CALLS_AT_ONCE) throw shopOutage('has yet to answer earlier calls');
    this.calls += 1;
    try {
      return await work();
    } finally {
      this.calls -= 1;
    }
  }

  private async politely<T>(call: () => Promise<T>): Promise<T> {
    if (this.throttled && Date.now() < this.throttled.until) throw this.throttled.error;
    return call().catch((error: unknown) => {
      if (error instanceof Throttled) this.throttled = { error, until: Date.now() + error.pauseMs };
      throw error;
    });
  }
}
