// Authority can be taken back until capture begins.
import { SYSTEM } from '../../domain/audit';
import type { Reason } from '../../domain/purchase';
import type { Db } from '../connect';
import { changePurchase, type PurchaseChange } from './change';
import { endPurchase } from './end';
import { standingHold } from './holds';

/**
 * Cancels a purchase whose hold has lost what stood behind it, and says whether it did. The agent's row is
 * share-locked, so a revocation commits either before this looks or after this transaction.
 */
export async function cancelIfWithdrawn(change: PurchaseChange): Promise<boolean> {
  if (change.purchase.captureStartedAt) return false;
  const reason = await findWithdrawal(change);
  if (!reason) return false;
  // Should a payment already accepted turn out to be captured, it is now stray money and goes back.
  change.set({ paymentId: null });
  await endPurchase(change, 'cancelled', reason);
  return true;
}

/** Applies a withdrawal at once to an agent's purchases that hold budget. Returns the ids it cancelled. */
export async function cancelWithdrawnPurchases(db: Db, agentId: string): Promise<string[]> {
  const holds = await db
    .selectFrom('holds')
    .select('purchaseId')
    .where('agentId', '=', agentId)
    .where('status', '=', 'held')
    .execute();
  const cancelled: string[] = [];
  for (const { purchaseId } of holds) {
    if (await changePurchase(db, purchaseId, SYSTEM, cancelIfWithdrawn)) cancelled.push(purchaseId);
  }
  return cancelled;
}

async function findWithdrawal({ transaction, purchase }: PurchaseChange): Promise<Reason | null> {
  const hold = await standingHold(transaction, purchase.id);
  if (hold?.status !== 'held') return null;
  const agent = await transaction
    .selectFrom('agents')
    .select('enabled')
    .where('id', '=', hold.agentId)
    .forShare()
    .executeTakeFirstOrThrow();
  if (!agent.enabled) return { code: 'agent_disabled', detail: 'The agent was disabled.' };
  if (!hold.envelopeId) return null;
  const { status } = await transaction
    .selectFrom('envelopes')
    .select('status')
    .where('id', '=', hold.envelopeId)
    .executeTakeFirstOrThrow();
  return status === 'revoked' ? { code: 'envelope_revoked', detail: 'Its envelope was revoked.' } : null;
}
