// What programs are told: each audit event, pushed to an endpoint or read from the feed.
import { z } from 'zod';
import type { AuditEvent } from '../audit/event';
import { text } from '../basics/fields';

export const MAXIMUM_ENDPOINTS = 50;

export const eventSchema = z
  .object({
    type: z.string().describe("The audit event's type."),
    timestamp: z.string(),
    data: z
      .looseObject({
        eventId: z.int(),
        purchaseId: z.string().nullable(),
        eventNumber: z.int().nullable().describe("Its place among its purchase's events, from 1."),
        actor: z.string(),
        summary: z.string(),
      })
      .describe("These, `agentId` and `merchantId`, beside the audit event's own data."),
  })
  .meta({ id: 'Event' });
export type Event = z.infer<typeof eventSchema>;

export function eventOf(event: AuditEvent): Event {
  const { id, type, at, actor, summary, number, data, agentId, merchantId, purchaseId } = event;
  return {
    type,
    timestamp: at,
    data: {
      ...data,
      eventId: id,
      purchaseId: purchaseId ?? (typeof data.purchaseId === 'string' ? data.purchaseId : null),
      eventNumber: number,
      agentId: agentId ?? data.agentId ?? null,
      merchantId: merchantId ?? data.merchantId ?? null,
      actor,
      summary,
    },
  };
}

const eventPattern = z
  .string()
  .max(100)
  .regex(
    /^(\*|[a-z][a-z0-9_]*\.(\*|[a-z0-9_.]+))$/,
    'must be a type such as purchase.confirmed, or purchase.*',
  );

export const newEndpointSchema = z.strictObject({
  url: text(2_000),
  events: z.array(eventPattern).min(1).max(100).default(['*']).describe('Every event, if absent.'),
});
export type NewEndpoint = z.infer<typeof newEndpointSchema>;

export const endpointSchema = z
  .object({ id: z.string(), url: z.string(), events: z.array(z.string()), createdAt: z.string() })
  .meta({ id: 'WebhookEndpoint' });
export type Endpoint = z.infer<typeof endpointSchema>;

export const feedQuery = z.strictObject({
  limit: z.coerce.number().int().min(1).max(1_000).default(100),
  cursor: z
    .string()
    .regex(/^(\d{1,15}|now)$/, 'must be a nextCursor, or "now"')
    .default('0')
    .describe(
      'The last `nextCursor`. Absent, the feed starts at the first event; `now` starts after the latest.',
    ),
});
export type FeedQuery = z.infer<typeof feedQuery>;

export const feedSchema = z.object({
  items: z.array(eventSchema),
  nextCursor: z.string().describe('Never null: keep it, and ask again for whatever happens next.'),
  hasMore: z.boolean(),
});
export type Feed = z.infer<typeof feedSchema>;
