import { sha256Hex } from '../../domain/canonical';
import { cartHash } from '../../domain/cart';
import type { Verifier } from '../../domain/jws';
import { formatRupees, MINIMUM_CHARGE_PAISE } from '../../domain/money';
import type { Progress } from '../../domain/orchestration';
import { evaluatePolicy } from '../../domain/policy/evaluate';
import { type Replan, replan } from '../../domain/policy/replan';
import { envelopeCover } from '../../domain/policy/rules';
import type { Db } from '../connect';
import { proposeCart, reviseCart } from './carts';
import { type PurchaseChange, step } from './change';
import { type Docket, readDocket } from './docket';
import { endPurchase } from './end';
import { lockAndReadFacts } from './facts';
import { askForApproval } from './follow-up';
import { placeHold } from './holds';
import { cancelIfWithdrawn } from './withdrawal';

const MAXIMUM_REPLANS = 2;

/** Judges the cart and acts on the verdict. Caps are read and reserved under one lock, so a race cannot overspend. */
export function authorize(db: Db, verifier: Verifier, purchaseId: string): Promise<Progress> {
  return step(db, purchaseId, { state: 'authorizing' }, async (change) => {
    const { transaction, purchase } = change;
    const docket = await readDocket(transaction, purchase);
    const { cart, approvals } = docket;
    if (cartHash(cart) !== docket.hash) {
      return endPurchase(change, 'failed', {
        code: 'cart_tampered',
        detail: 'The stored cart no longer matches its hash.',
      });
    }
    if (cart.totalPaise < MINIMUM_CHARGE_PAISE) {
      const detail = `${formatRupees(cart.totalPaise)} is under Razorpay's minimum of ${formatRupees(MINIMUM_CHARGE_PAISE)}.`;
      return endPurchase(change, 'failed', { code: 'below_minimum_charge', detail });
    }

    const { facts, policy, envelope } = await lockAndReadFacts(transaction, verifier, {
      purchaseId,
      agentId: purchase.agentId,
      policy: docket.policy,
      cart,
      budgetPaise: purchase.budgetPaise,
      requestedBy: purchase.requestedBy,
      approverIds: approvals.map(({ personId }) => personId),
    });
    if (facts.freeze && (await cancelIfWithdrawn(change))) return;
    const decision = evaluatePolicy(policy, facts);
    change.set({ decision });
    const { detail, ...verdict } = decision;
    change.record('policy.evaluated', detail, {
      revision: purchase.revision,
      cartHash: docket.hash,
      ...verdict,
    });

    switch (decision.verdict) {
      case 'allow': {
        const drawn = envelopeCover(facts).outcome === 'pass' ? envelope : undefined;
        const source = drawn
          ? { id: drawn.id, revision: drawn.revision, digest: sha256Hex(drawn.grant) }
          : null;
        const { quorum } = decision;
        placeHold(change, docket, policy.version, { approvals, envelope: source, ...(quorum && { quorum }) });
        return change.enter('ordering');
      }
      case 'needs_approval':
        return askForApproval(change, policy.policy);
      case 'deny': {
        const mayReplan = purchase.request !== null && purchase.replans < MAXIMUM_REPLANS;
        const smaller = mayReplan && replan(decision, policy.policy, facts);
        return smaller ? applyReplan(change, docket, smaller) : endPurchase(change, 'denied', decision);
      }
    }
  });
}

async function applyReplan(
  change: PurchaseChange,
  { cart, wanted }: Docket,
  { kept, dropped }: Replan,
): Promise<void> {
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
  await reviseCart(
    change,
    cart.merchantId,
    kept,
    wanted.filter(({ sku }) => kept.some((line) => line.sku === sku)),
  );
  proposeCart(change);
}
