// The whole log, and the books that must agree with it, as JSON Lines in the order of this union.
import { z } from 'zod';
import { auditEventSchema } from '../event';

const line = <Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  z.object({ kind: z.literal(kind), ...shape });

/** A tampered row may hold anything, and must still get as far as being named. */
const event = z.looseObject({ ...auditEventSchema.shape, version: z.int(), data: z.unknown() });

const holdSchema = z.object({
  revision: z.int(),
  agentId: z.string().nullable(),
  amountPaise: z.int(),
  envelopeId: z.string().nullable(),
  status: z.string(),
  creditedPaise: z.int(),
});
export type BookedHold = z.infer<typeof holdSchema>;

export const dumpLineSchema = z.discriminatedUnion('kind', [
  line('head', { version: z.literal(1), size: z.int() }),
  line('leaf', { position: z.int(), eventId: z.int(), hash: z.string(), event: event.nullable() }),
  // Each comes straight after the last leaf it covers.
  line('checkpoint', { note: z.string() }),
  line('queued', { eventId: z.int(), event: event.nullable() }),
  // An event that is neither in the log nor in its queue.
  line('unlogged', { eventId: z.int() }),
  line('purchase', {
    id: z.string(),
    state: z.string(),
    eventCount: z.int(),
    approvalIds: z.array(z.string()),
    holds: z.array(holdSchema),
  }),
  line('envelope', {
    id: z.string(),
    limitPaise: z.int(),
    heldPaise: z.int(),
    spentPaise: z.int(),
    revoked: z.boolean(),
  }),
  line('end', {}),
]);
export type DumpLine<Kind = string> = z.infer<typeof dumpLineSchema> & { kind: Kind };
export type DumpedEvent = z.infer<typeof event>;

export interface Finding {
  kind: 'edited' | 'removed' | 'inserted' | 'reordered' | 'rewritten' | 'truncated' | 'unsigned' | 'books';
  /** Null if no single event is to blame. */
  eventId: number | null;
  detail: string;
}

export function nameOf({ id, type, purchaseId, number }: DumpedEvent): string {
  return `Event ${id} (${type}${purchaseId === null ? '' : `, number ${number} of ${purchaseId}`})`;
}
