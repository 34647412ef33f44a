import { sql } from 'kysely';
import type { Cart } from '../../domain/cart';
import { envelopeIsAuthentic } from '../../domain/envelope';
import type { Verifier } from '../../domain/jws';
import type { Facts } from '../../domain/policy/facts';
import type { Db } from '../connect';
import { activeEnvelopes, type SignedEnvelope } from '../envelopes';

export interface Subject {
  /** The purchase being judged, which its own earlier holds must not count against. Empty for a dry run. */
  purchaseId: string;
  agent: { id: string; enabled: boolean };
  cart: Cart;
  budgetPaise: number | null;
  approved: boolean;
}

/** Gathers what the policy needs. The answer stays true only while the caller holds the agent's lock. */
export async function readFacts(
  db: Db,
  verifier: Verifier,
  subject: Subject,
): Promise<{ facts: Facts; envelope: SignedEnvelope | undefined }> {
  const { agent, cart, budgetPaise, approved } = subject;
  const { now, ...usage } = await readUsage(db, agent.id, subject.purchaseId);
  const envelopes = await activeEnvelopes(db, agent.id);
  const envelope = envelopes.find(({ merchantId }) => merchantId === cart.merchantId);
  const facts: Facts = {
    cart,
    budgetPaise,
    approved,
    agentEnabled: agent.enabled,
    ...usage,
    hasEnvelopeElsewhere: envelopes.some((other) => other !== envelope && other.expiresAt > now),
    envelope: envelope
      ? {
          remainingPaise: envelope.limitPaise - envelope.heldPaise - envelope.spentPaise,
          maxPerPurchasePaise: envelope.maxPerPurchasePaise,
          expired: envelope.expiresAt <= now,
          authentic: envelopeIsAuthentic(envelope, envelope.grant, verifier),
        }
      : null,
  };
  return { facts, envelope };
}

type Usage = Pick<Facts, 'hourlySpendPaise' | 'hourlyCheckouts'> & { now: Date };

async function readUsage(db: Db, agentId: string, exceptPurchaseId: string): Promise<Usage> {
  const hourAgo = sql`statement_timestamp() - interval '1 hour'`;
  return db
    .selectFrom('holds')
    .select([
      sql<Date>`statement_timestamp()`.as('now'),
      sql<number>`count(*) filter (where is_first and placed_at > ${hourAgo})`.as('hourlyCheckouts'),
      sql<number>`coalesce(sum(amount_paise - (
        select coalesce(sum(credits.amount_paise), 0) from credits where credits.purchase_id = holds.purchase_id
      )) filter (where status <> 'released'), 0)::bigint`.as('hourlySpendPaise'),
    ])
    .where('agentId', '=', agentId)
    .where('purchaseId', '<>', exceptPurchaseId)
    .where(sql<boolean>`(placed_at > ${hourAgo} or status = 'held')`)
    .executeTakeFirstOrThrow();
}
