import { sql } from 'kysely';
import { SYSTEM } from '../../domain/audit/event';
import { WARNING_PERCENT } from '../../domain/authority/envelope';
import { coveringEnvelope } from '../../domain/authority/policy/cover';
import { evaluatePolicy } from '../../domain/authority/policy/evaluate';
import { afterHold } from '../../domain/authority/policy/facts';
import { type Replan, replan } from '../../domain/authority/policy/replan';
import { findShareFlaw } from '../../domain/authority/share';
import type { Verifier } from '../../domain/basics/jws';
import { formatRupees, MINIMUM_CHARGE_PAISE } from '../../domain/basics/money';
import { notFound } from '../../domain/basics/refusal';
import { cartHash } from '../../domain/merchants/cart';
import type { Progress } from '../../domain/purchases/orchestration';
import type { Reason } from '../../domain/purchases/purchase';
import { askForApproval } from '../authority/approvals/follow-up';
import { type Docket, readDockets } from '../authority/docket';
import { warnOfLowEnvelope } from '../authority/envelopes';
import { type Evidence, lockAndReadFacts } from '../authority/facts';
import { grantHold, type NewHold, placeHolds } from '../authority/holds';
import { Batches } from '../basics/batches';
import type { Db } from '../basics/connect';
import { prepare } from '../basics/prepared';
import { changePurchases, progressOf, type PurchaseChange } from './change';
import { endPurchase } from './end';
import { cancelIfWithdrawn } from './withdrawal';

const MAXIMUM_REPLANS = 2;

const batchesByDb = new WeakMap<Db, Batches<Progress>>();

/**
 * Judges the cart and acts on the verdict. Caps are read and reserved under one lock, so a race cannot overspend.
 * Purchases that would queue for that lock in this process share a transaction, and are judged one after another.
 */
export async function authorize(
  db: Db,
  verifier: Verifier,
  purchaseId: string,
  linePaise: number | null = null,
): Promise<Progress> {
  const batches = batchesByDb.get(db) ?? new Batches((ids) => authorizeAll(db, verifier, ids, linePaise));
  batchesByDb.set(db, batches);
  const [found] = await selectBatchKey(db, purchaseId);
  if (!found) throw notFound('purchase');
  return batches.join(found.key, purchaseId);
}

/** One agent's first carts for one team and merchant share their facts. A later cart may have had a hold, and goes alone. */
const selectBatchKey = prepare<[string], { key: string }>(
  (id) => sql`
    select case revision when 1 then concat_ws(' ', agent_id, team_id, merchant_id) else id end as key
    from purchases where id = ${id}`,
);

async function authorizeAll(
  db: Db,
  verifier: Verifier,
  ids: string[],
  linePaise: number | null,
): Promise<Map<string, Progress>> {
  return changePurchases(db, ids, SYSTEM, async (changes) => {
    // As in any step, a repeated or forged call only learns where its purchase stands.
    const due = changes.filter(
      ({ purchase }) => purchase.state === 'authorizing' && (purchase.revision === 1 || changes.length === 1),
    );
    if (due[0]) await judgeInTurn(due[0].transaction, verifier, due, linePaise);
    return new Map(changes.map(({ purchase }) => [purchase.id, progressOf(purchase)]));
  });
}

async function judgeInTurn(
  transaction: Db,
  verifier: Verifier,
  changes: PurchaseChange[],
  linePaise: number | null,
): Promise<void> {
  const docketOf = await readDockets(
    transaction,
    changes.map(({ purchase }) => purchase.id),
  );
  const cases: { change: PurchaseChange; docket: Docket }[] = [];
  for (const change of changes) {
    const docket = docketOf(change.purchase.id);
    const { share } = change.purchase;
    const flaw = findFlaw(docket) ?? (share && findShareFlaw(share, docket.cart, docket.question));
    if (flaw) await endPurchase(change, 'failed', flaw);
    else cases.push({ change, docket });
  }

  let evidence: Evidence | undefined;
  const holds: NewHold[] = [];
  for (const { change, docket } of cases) {
    const { id: purchaseId, agentId, teamId, budgetPaise, requestedBy } = change.purchase;
    const own = {
      cart: docket.cart,
      budgetPaise,
      requestedBy,
      given: docket.approvals,
      route: docket.question.route,
    };
    evidence ??= await lockAndReadFacts(transaction, verifier, {
      ...own,
      purchaseId,
      agentId,
      teamId,
      policy: docket.policy,
    });
    const hold = await judge(change, docket, {
      ...evidence,
      facts: { ...evidence.facts, ...own, linePaise },
    });
    if (!hold) continue;
    holds.push(hold);
    evidence.facts = afterHold(evidence.facts, hold.amountPaise, hold.envelopeId);
  }
  await placeHolds(transaction, holds);
  if (evidence && holds.length > 0) await warnOfLowEnvelopes(transaction, evidence);
}

async function warnOfLowEnvelopes(transaction: Db, { facts, now }: Evidence): Promise<void> {
  for (const { id, expired, limitPaise, remainingPaise } of facts.envelopes) {
    const usedPaise = limitPaise - remainingPaise;
    if (!expired && usedPaise * 100 >= limitPaise * WARNING_PERCENT)
      await warnOfLowEnvelope(transaction, id, usedPaise, now);
  }
}

function findFlaw({ cart, hash }: Docket): Reason | null {
  if (cartHash(cart) !== hash)
    return { code: 'cart_tampered', detail: 'The stored cart no longer matches its hash.' };
  if (cart.totalPaise >= MINIMUM_CHARGE_PAISE) return null;
  const detail = `${formatRupees(cart.totalPaise)} is under Razorpay's minimum of ${formatRupees(MINIMUM_CHARGE_PAISE)}.`;
  return { code: 'below_minimum_charge', detail };
}

/** Resolves to the hold to place, if the policy allows one. */
async function judge(change: PurchaseChange, docket: Docket, evidence: Evidence): Promise<NewHold | null> {
  const { facts, policy, grants, now } = evidence;
  const { revision, request, recurringRunId, replans, share } = change.purchase;
  if (facts.freeze && (await cancelIfWithdrawn(change))) return null;
  const decision = evaluatePolicy(policy, facts);
  change.set({ decision });
  const { detail, ...verdict } = decision;
  change.record('policy.evaluated', detail, { revision, cartHash: docket.hash, ...verdict });

  switch (decision.verdict) {
    case 'allow': {
      change.enter('ordering');
      return grantHold(
        change,
        docket,
        policy.version,
        {
          approvals: docket.approvals,
          envelope: grants.find(({ id }) => id === coveringEnvelope(facts)?.id) ?? null,
          ...(decision.quorum && { quorum: decision.quorum }),
          ...(decision.route && { route: decision.route }),
          ...(share && { requisition: { id: share.requisitionId, hash: share.hash } }),
        },
        now,
      );
    }
    case 'needs_approval':
      // Asked alone, a part could slip under a line that the sum is over. Its requisition asks for it.
      if (share) {
        await endPurchase(change, 'failed', { code: 'approval_needed', detail });
        return null;
      }
      change.set({ route: facts.route, askedRevision: docket.askedRevision });
      await askForApproval(change, policy.policy, docket.question);
      return null;
    case 'deny': {
      const mayShrink = request !== null || recurringRunId !== null;
      const smaller = mayShrink && replans < MAXIMUM_REPLANS && replan(decision, policy.policy, facts);
      if (smaller) applyReplan(change, docket, smaller);
      else await endPurchase(change, 'denied', decision);
      return null;
    }
  }
}

/** Fewer goods have other tax and shipping, so the merchant prices them afresh. */
function applyReplan(change: PurchaseChange, { wanted }: Docket, { kept, dropped }: Replan): void {
  const unfilled = dropped.map(({ line, reason }) => ({
    wanted: wanted.find(({ sku }) => sku === line.sku)?.wanted ?? line.title,
    reason,
  }));
  change.set({ replans: change.purchase.replans + 1, unfilled: [...change.purchase.unfilled, ...unfilled] });
  change.record(
    'cart.replanned',
    `To fit the policy, it dropped: ${unfilled.map((line) => line.wanted).join(', ')}.`,
    { unfilled },
  );
  change.set({ keptItems: kept.map(({ sku, quantity }) => ({ sku, quantity })) });
  change.enter('searching');
}
