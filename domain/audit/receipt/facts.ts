// What the verifier reads from events. Types and members that it does not know are proved, and otherwise ignored.
import { z } from 'zod';
import { fixedRouteSchema } from '../../authority/approvals/route';
import { seatSchema } from '../../authority/approvals/seat';
import { authoritySchema } from '../../authority/mandate';
import { chainedSignatureSchema } from '../../authority/passkeys/chain';
import { cartSchema, payeeAccountSchema } from '../../merchants/cart';
import { END_STATES, type EndState } from '../../purchases/states';
import { merchantQuoteSchema, termsSchema } from '../../requisitions/proposal';
import type { AuditEvent } from '../event';

const revision = z.int();
const amountPaise = z.int();
const cartHash = z.string();
const holdMoved = z.object({ revision, amountPaise, envelopeId: z.string().nullable() });
const goods = z.array(z.object({ sku: z.string(), quantity: z.int() }));

const DATA = {
  'cart.priced': z.object({ revision, cartHash, cart: cartSchema }),
  'policy.evaluated': z.object({
    cartHash: cartHash.optional(),
    verdict: z.string(),
    code: z.string().optional(),
    quorum: z.int().optional(),
    policyVersion: z.int(),
    route: fixedRouteSchema.optional(),
  }),
  'requisition.quoted': termsSchema.extend({ quotes: z.array(merchantQuoteSchema) }),
  'requisition.ordered': z.object({ hash: z.string(), purchaseIds: z.array(z.string()) }),
  'approval.granted': z.object({
    approvalId: z.string(),
    cartHash,
    seat: seatSchema.optional(),
    signature: chainedSignatureSchema.optional(),
  }),
  'approval.refused': z.object({ approvalId: z.string() }),
  'hold.placed': holdMoved.extend({ cartHash, authority: authoritySchema }),
  'hold.captured': holdMoved,
  'hold.corrected': holdMoved,
  'hold.released': holdMoved,
  'hold.credited': holdMoved,
  'mandate.signed': z.object({ revision, jti: z.string(), mandate: z.string() }),
  'mandate.consumed': z.object({ jti: z.string() }),
  'order.created': z.object({ amountPaise }),
  'order.received': z.object({ lines: goods }),
  'order.returned': z.object({ lines: goods }),
  'invoice.matched': z.object({ number: z.string(), bookedPaise: amountPaise, covers: goods }),
  'payable.created': z.object({ awaitsMatch: z.boolean() }),
  'payable.paid': z.object({ amountPaise, account: payeeAccountSchema, reference: z.string().nullable() }),
  'payable.redirected': z.object({ redirection: z.string() }),
  'envelope.granted': z.object({ envelopeId: z.string(), limitPaise: z.int() }),
  'envelope.extended': z.object({ envelopeId: z.string(), limitPaise: z.int() }),
  'envelope.revoked': z.object({ envelopeId: z.string() }),
};
type KnownType = keyof typeof DATA;
type Data<Type extends KnownType> = z.infer<(typeof DATA)[Type]>;
export type Fact<Type extends KnownType> = Data<Type> & { event: AuditEvent };

/** Throws if the event lacks what its type promises. */
export function dataOf<Type extends KnownType>(event: { data: unknown }, type: Type): Data<Type> {
  return DATA[type].parse(event.data) as Data<Type>;
}

/** The data of the events of one type, in order. */
export function factsOf<Type extends KnownType>(events: AuditEvent[], type: Type): Fact<Type>[] {
  return events
    .filter((event) => event.type === type)
    .map((event) => Object.assign(dataOf(event, type), { event }));
}

/** The end that an event gives its purchase, if any. */
export function endOf({ type }: { type: string }): EndState | undefined {
  return END_STATES.find((state) => type === `purchase.${state}`);
}

/** Whether a stored state is the one that the last logged end, or the lack of one, calls for. */
export function followsFrom(state: string, end: EndState | undefined): boolean {
  return END_STATES.find((known) => known === state) === end;
}

export function sumOf(facts: { amountPaise: number }[]): number {
  return facts.reduce((sum, fact) => sum + fact.amountPaise, 0);
}
