// The ledger. A hold is placed, then captured or released once; a refund is a separate credit against it.
import { sql } from 'kysely';
import type { Authority } from '../../domain/mandate';
import { formatRupees } from '../../domain/money';
import type { Db } from '../connect';
import type { Row } from '../schema';
import type { StoredCart } from './carts';
import type { PurchaseChange } from './change';

export type Hold = Row<'holds'>;

/** The caller holds the agent's lock and has judged the caps. */
export async function placeHold(
  change: PurchaseChange,
  { cart, hash }: StoredCart,
  policyVersion: number,
  authority: Authority,
): Promise<void> {
  const { transaction, purchase } = change;
  const { id: purchaseId, revision, agentId } = purchase;
  const [amountPaise, envelopeId] = [cart.totalPaise, authority.envelope?.id ?? null];
  if (envelopeId) {
    // Check and debit in one statement. If it matches no row, the whole authorization rolls back and runs again.
    await transaction
      .updateTable('envelopes')
      .set((eb) => ({ heldPaise: eb('heldPaise', '+', amountPaise) }))
      .where('id', '=', envelopeId)
      .where(sql<boolean>`status = 'active' and held_paise + spent_paise + ${amountPaise} <= limit_paise`)
      .returning('id')
      .executeTakeFirstOrThrow();
  }
  await transaction
    .insertInto('holds')
    .values({
      purchaseId,
      revision,
      agentId,
      merchantId: cart.merchantId,
      envelopeId,
      amountPaise,
      cartHash: hash,
      policyVersion,
      authority: JSON.stringify(authority),
      status: 'held',
      isFirst: sql<boolean>`not exists (select from holds where purchase_id = ${purchaseId})`,
      placedAt: sql<Date>`clock_timestamp()`,
    })
    .execute();
  const summary = `${formatRupees(amountPaise)} was held against the agent's caps${envelopeId ? ' and its envelope' : ''}.`;
  change.record('hold.placed', summary, { revision, amountPaise, envelopeId, cartHash: hash, authority });
}

export async function releaseHold(change: PurchaseChange): Promise<void> {
  await settleHold(change, 'released');
}

export async function captureHold(change: PurchaseChange): Promise<void> {
  await settleHold(change, 'captured');
}

/** Gives budget back for a processed refund of the purchase's own payment. */
export async function creditHold(
  change: PurchaseChange,
  refundId: string,
  amountPaise: number,
): Promise<void> {
  const hold = await standingHold(change.transaction, change.purchase.id);
  if (hold?.status !== 'captured') throw new Error('Only a captured hold can be credited.');
  const { purchaseId, revision, envelopeId } = hold;
  await change.transaction
    .insertInto('credits')
    .values({ refundId, purchaseId, revision, amountPaise })
    .execute();
  await moveEnvelope(change.transaction, envelopeId, { heldPaise: 0, spentPaise: -amountPaise });
  change.record('hold.credited', `${formatRupees(amountPaise)} of budget came back.`, {
    revision,
    amountPaise,
    envelopeId,
    refundId,
  });
}

/** The purchase's hold that is live or captured. There is at most one. */
export function standingHold(db: Db, purchaseId: string): Promise<Hold | undefined> {
  return db
    .selectFrom('holds')
    .selectAll()
    .where('purchaseId', '=', purchaseId)
    .where('status', '<>', 'released')
    .executeTakeFirst();
}

/** The last revision that held budget, and so the last that may hold stock. */
export function lastHeldRevision(
  db: Db,
  purchaseId: string,
): Promise<Pick<Hold, 'merchantId' | 'revision'> | undefined> {
  return db
    .selectFrom('holds')
    .select(['merchantId', 'revision'])
    .where('purchaseId', '=', purchaseId)
    .orderBy('revision', 'desc')
    .executeTakeFirst();
}

async function settleHold(change: PurchaseChange, status: 'captured' | 'released'): Promise<void> {
  const hold = await change.transaction
    .updateTable('holds')
    .set({ status, settledAt: change.purchase.now })
    .where('purchaseId', '=', change.purchase.id)
    .where('status', '=', 'held')
    .returning(['revision', 'amountPaise', 'envelopeId'])
    .executeTakeFirst();
  if (!hold) return;
  const spentPaise = status === 'captured' ? hold.amountPaise : 0;
  await moveEnvelope(change.transaction, hold.envelopeId, { heldPaise: -hold.amountPaise, spentPaise });
  change.record(`hold.${status}`, `The hold of ${formatRupees(hold.amountPaise)} was ${status}.`, hold);
}

async function moveEnvelope(
  transaction: Db,
  envelopeId: string | null,
  by: { heldPaise: number; spentPaise: number },
): Promise<void> {
  if (!envelopeId) return;
  await transaction
    .updateTable('envelopes')
    .set((eb) => ({
      heldPaise: eb('heldPaise', '+', by.heldPaise),
      spentPaise: eb('spentPaise', '+', by.spentPaise),
    }))
    .where('id', '=', envelopeId)
    .execute();
}
