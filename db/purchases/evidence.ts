import type { AuditEvent } from '../../domain/audit/event';
import type { Verifier } from '../../domain/basics/jws';
import type { MandateStatus, PaymentAttempt } from '../../domain/purchases/evidence';
import { toAuditEvent } from '../audit/events';
import { findMandate, verifyMandate } from '../authority/mandates';
import type { Db } from '../basics/connect';
import { peekPurchase } from './change';

/** Runs the check that stands before a Razorpay order again, on what is stored now. */
export async function readMandateStatus(
  db: Db,
  verifier: Verifier,
  purchaseId: string,
): Promise<MandateStatus> {
  const { revision } = await peekPurchase(db, purchaseId);
  const mandate = await findMandate(db, { purchaseId, revision });
  if (!mandate) return { status: 'absent' };
  const hold = await db
    .selectFrom('holds')
    .selectAll()
    .where('purchaseId', '=', purchaseId)
    .where('revision', '=', revision)
    .executeTakeFirst();
  if (!hold) return { status: 'invalid', detail: 'No hold stands behind the mandate.' };
  const check = await verifyMandate(db, verifier, hold, mandate);
  return check.valid
    ? { status: 'valid', claims: check.claims, consumedAt: mandate.consumedAt?.toISOString() ?? null }
    : { status: 'invalid', detail: check.detail };
}

export async function listPaymentAttempts(db: Db, purchaseId: string): Promise<PaymentAttempt[]> {
  const rows = await db
    .selectFrom('payments')
    .select(['id', 'orderId', 'amountPaise', 'status', 'failure', 'createdAt'])
    .where('purchaseId', '=', purchaseId)
    .orderBy('createdAt')
    .execute();
  return rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
}

/** Numbers are given out under the purchase's lock, so a later one never commits before an earlier one. */
export async function eventsAfter(db: Db, purchaseId: string, number: number): Promise<AuditEvent[]> {
  const rows = await db
    .selectFrom('auditEvents')
    .selectAll()
    .where('purchaseId', '=', purchaseId)
    .where('number', '>', number)
    .orderBy('number')
    .execute();
  return rows.map(toAuditEvent);
}
