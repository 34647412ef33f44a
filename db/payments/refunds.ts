// A refund row is the only thing that lets a refund workflow move money.
import { sql } from 'kysely';
import { newId } from '../../domain/basics/ids';
import { formatRupees } from '../../domain/basics/money';
import { keyReused } from '../../domain/basics/refusal';
import { OPEN_REFUND_STATUSES, type Refund, type RefundOutcome } from '../../domain/payments/refund';
import { creditHold } from '../authority/holds';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';
import { tell } from '../basics/tell';
import type { PurchaseChange } from '../purchases/change';
import { endPurchase } from '../purchases/end';

export type RefundRow = Row<'refunds'>;
type Owed = Pick<RefundRow, 'kind' | 'paymentId' | 'amountPaise'> &
  Partial<Pick<RefundRow, 'idempotencyKey' | 'bodyHash' | 'providerRefundId'>>;

const WHY: Record<Refund['kind'], string> = {
  requested: 'an owner asked for it',
  cancellation: 'an owner is cancelling the order',
  undeliverable: 'the order cannot be delivered',
  stray: 'the money came late, twice, or for the wrong amount',
  outside: 'someone refunded it at Razorpay',
};

export async function oweRefund(change: PurchaseChange, owed: Owed): Promise<RefundRow> {
  const refund = await change.transaction
    .insertInto('refunds')
    .values({
      ...owed,
      id: newId('ref'),
      purchaseId: change.purchase.id,
      status: 'requested',
      requestedBy: change.actor,
    })
    // The purchase's lock does not keep out the same key sent for another purchase.
    .onConflict((conflict) => conflict.columns(['requestedBy', 'idempotencyKey']).doNothing())
    .returningAll()
    .executeTakeFirstOrThrow(keyReused);
  change.record(
    'refund.requested',
    `${formatRupees(owed.amountPaise)} is to be refunded, because ${WHY[owed.kind]}.`,
    factsOf(refund),
  );
  return refund;
}

/** What was captured, less every refund that has gone through or still may. */
export async function refundablePaise(db: Db, paymentId: string): Promise<number> {
  const { refundable } = await db
    .selectFrom('payments')
    .select(
      sql<number>`amount_paise - (
        select coalesce(sum(amount_paise), 0)::bigint from refunds
        where purchase_id = payments.purchase_id and payment_id = payments.id and status not in ('failed', 'withdrawn')
      )`.as('refundable'),
    )
    .where('id', '=', paymentId)
    .executeTakeFirstOrThrow();
  return refundable;
}

/** The purchase's own refunds that the rail has taken on. */
export async function sentRefundsOf(db: Db, purchaseId: string): Promise<RefundRow[]> {
  return (await refundsOf(db, purchaseId)).filter(
    ({ kind, status }) => kind !== 'stray' && (status === 'pending' || status === 'processed'),
  );
}

export function findRefund(db: Db, id: string): Promise<RefundRow | undefined> {
  return db.selectFrom('refunds').selectAll().where('id', '=', id).executeTakeFirst();
}

export function refundsOf(db: Db, purchaseId: string): Promise<RefundRow[]> {
  return db.selectFrom('refunds').selectAll().where('purchaseId', '=', purchaseId).orderBy('id').execute();
}

/** Refunds that no workflow has sent to Razorpay yet. */
export async function unsentRefundIds(db: Db, purchaseId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('refunds')
    .select('id')
    .where('purchaseId', '=', purchaseId)
    .where('status', '=', 'requested')
    .execute();
  return rows.map((row) => row.id);
}

/** Moves an open refund on, once. Returns the status it then has. */
export async function recordRefundOutcome(
  change: PurchaseChange,
  refundId: string,
  outcome: RefundOutcome,
): Promise<Refund['status']> {
  const { transaction } = change;
  const current = await transaction
    .selectFrom('refunds')
    .selectAll()
    .where('id', '=', refundId)
    .executeTakeFirstOrThrow();
  if (!OPEN_REFUND_STATUSES.includes(current.status) || current.status === outcome.status)
    return current.status;

  await transaction.updateTable('refunds').set(outcome).where('id', '=', refundId).execute();
  const refund = { ...current, ...outcome };
  const summary = `The refund of ${formatRupees(refund.amountPaise)} is ${refund.status}${refund.failure ? `: ${refund.failure}` : '.'}`;
  change.record(`refund.${refund.status}`, summary, {
    ...factsOf(refund),
    providerRefundId: refund.providerRefundId,
    failure: refund.failure,
  });
  if (refund.status === 'failed')
    await tell(
      transaction,
      { topic: 'alerts', whoMay: 'refund' },
      { key: refund.id, title: 'A refund failed', lines: [summary], path: `/purchases/${refund.purchaseId}` },
    );
  if (refund.status === 'processed' && refund.kind !== 'stray') await returnBudget(change, refund);
  return refund.status;
}

async function returnBudget(change: PurchaseChange, refund: RefundRow): Promise<void> {
  await creditHold(change, refund.id, refund.amountPaise);
  const { isWhole } = await change.transaction
    .selectFrom('payments')
    .select(
      sql<boolean>`amount_paise = (select sum(amount_paise) from credits where purchase_id = payments.purchase_id)`.as(
        'isWhole',
      ),
    )
    .where('id', '=', refund.paymentId)
    .executeTakeFirstOrThrow();
  if (!isWhole) return;
  const { reason } = change.purchase;
  const detail = `${reason ? `${reason.detail} ` : ''}The whole payment was refunded.`;
  await endPurchase(change, 'refunded', { code: reason?.code ?? 'refunded', detail });
}

function factsOf({ id, kind, paymentId, amountPaise }: RefundRow): Record<string, unknown> {
  return { refundId: id, kind, paymentId, amountPaise };
}

export function toRefund(row: RefundRow): Refund {
  const { id, purchaseId, paymentId, amountPaise, kind, status, providerRefundId, failure } = row;
  return {
    id,
    purchaseId,
    paymentId,
    amountPaise,
    kind,
    status,
    providerRefundId,
    failure,
    createdAt: row.createdAt.toISOString(),
  };
}
