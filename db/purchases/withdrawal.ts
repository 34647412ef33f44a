// Authority can be taken back until capture begins: by a freeze, or by disabling the agent or revoking its envelope.
import { sql } from 'kysely';
import { SYSTEM } from '../../domain/audit/event';
import { deny } from '../../domain/authority/policy/findings';
import { type FreezeTerms, frozenDetail } from '../../domain/authority/policy/freeze';
import type { Reason } from '../../domain/purchases/purchase';
import { isOpen, OPEN_STATES } from '../../domain/purchases/states';
import { policyOf } from '../authority/docket';
import { type FreezeInForce, freezeOn } from '../authority/freezes';
import type { Hold } from '../authority/holds';
import type { Db } from '../basics/connect';
import { defer, prepare } from '../basics/prepared';
import { changePurchase, type PurchaseChange } from './change';
import { endPurchase, leaveToShop } from './end';

/**
 * Cancels a purchase that was frozen in flight, or whose hold has lost what stood behind it, and says whether it
 * did. The agent's row is share-locked, so a withdrawal commits either before this looks or after this transaction.
 */
export async function cancelIfWithdrawn(change: PurchaseChange): Promise<boolean> {
  if (change.purchase.captureStartedAt || !isOpen(change.purchase.state)) return false;
  const reason = await findWithdrawal(change);
  if (!reason || leaveToShop(change, reason)) return false;
  // Should a payment already accepted turn out to be captured, it is now stray money and goes back.
  change.set({ paymentId: null });
  await endPurchase(change, 'cancelled', reason);
  return true;
}

/** Applies a withdrawal at once to an agent's open purchases. Returns the ids it cancelled. */
export async function cancelWithdrawnPurchases(db: Db, agentId: string): Promise<string[]> {
  return cancelEach(db, await selectOpen(db).where('agentId', '=', agentId).execute());
}

/** Applies a revocation at once to the unpaid purchases that draw on the envelope. Returns the ids it cancelled. */
export async function cancelPurchasesOnEnvelope(db: Db, envelopeId: string): Promise<string[]> {
  const holds = db
    .selectFrom('holds')
    .select('purchaseId as id')
    .where('envelopeId', '=', envelopeId)
    .where('status', '=', 'held');
  return cancelEach(db, await holds.execute());
}

/** Applies a freeze at once to the purchases in flight, with or without a hold. Returns the ids it cancelled. */
export async function cancelFrozenPurchases(db: Db, { agentId, merchantId }: FreezeTerms): Promise<string[]> {
  let open = selectOpen(db);
  if (agentId) open = open.where('agentId', '=', agentId);
  if (merchantId) open = open.where('merchantId', '=', merchantId);
  return cancelEach(db, await open.execute());
}

/** Ends a purchase that is about to ask about products which a freeze would not let it buy. */
export async function endIfFrozen(change: PurchaseChange): Promise<void> {
  if (change.purchase.state !== 'awaiting_fit' || (await cancelIfWithdrawn(change))) return;
  const { agentId, merchantId, revision } = change.purchase;
  const { freeze, policy } = await change.transaction
    .selectNoFrom([freezeOn(agentId, merchantId).as('freeze'), policyOf(agentId).as('policy')])
    .executeTakeFirstOrThrow();
  if (!freeze) return;
  const rule = { rule: 'freeze', ...deny('frozen', frozenDetail(freeze)) };
  const verdict = { verdict: 'deny' as const, code: rule.code, policyVersion: policy.version, rules: [rule] };
  change.set({ decision: { ...verdict, detail: rule.detail } });
  change.record('policy.evaluated', rule.detail, { revision, ...verdict });
  await endPurchase(change, 'denied', rule);
}

const selectOpen = (db: Db) =>
  db.selectFrom('purchases').select('id').where('closedAt', 'is', null).where('state', 'in', OPEN_STATES);

async function cancelEach(db: Db, purchases: { id: string }[]): Promise<string[]> {
  const cancelled: string[] = [];
  for (const { id } of purchases) {
    if (await changePurchase(db, id, SYSTEM, cancelIfWithdrawn)) cancelled.push(id);
  }
  return cancelled;
}

async function findWithdrawal({ transaction, purchase }: PurchaseChange): Promise<Reason | null> {
  const { agentId, merchantId } = purchase;
  await shareAgent(transaction, agentId);
  if (purchase.teamId) await shareTeam(transaction, purchase.teamId);
  const [standing] = await selectStanding(transaction, purchase.id, agentId, merchantId);
  if (!standing || standing.hold === 'captured') return null;
  const { hold, freeze, isEnabled, isRevoked } = standing;

  // A purchase that began under the freeze was never in flight. The policy denies that one.
  if (freeze && (hold || purchase.createdAt <= new Date(freeze.createdAt)))
    return { code: 'frozen', detail: frozenDetail(freeze) };
  // While it is being authorized, that too is the policy's to deny.
  if (!isEnabled && purchase.state !== 'authorizing')
    return { code: 'agent_disabled', detail: 'The agent was disabled.' };
  return isRevoked ? { code: 'envelope_revoked', detail: 'Its envelope was revoked.' } : null;
}

const shareAgent = defer<[string]>((id) => sql`select from agents where id = ${id} for share`);
const shareTeam = defer<[string]>((id) => sql`select from teams where id = ${id} for share`);

interface Standing {
  hold: Hold['status'] | null;
  freeze: FreezeInForce | null;
  isEnabled: boolean;
  isRevoked: boolean;
}

/** Apart from the lock, so that it sees whatever committed while the lock was awaited. */
const selectStanding = prepare<[string, string, string | null], Standing>(
  (purchaseId, agentId, merchantId) => sql`
    select holds.status as hold, ${freezeOn(agentId, merchantId)} as freeze, enabled as is_enabled,
      exists (select from envelopes where id = holds.envelope_id and status = 'revoked') as is_revoked
    from agents left join holds on purchase_id = ${purchaseId} and status <> 'released'
    where agents.id = ${agentId}`,
);
