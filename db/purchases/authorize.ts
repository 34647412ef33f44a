import { sha256Hex } from '../../domain/canonical';
import { cartHash } from '../../domain/cart';
import type { Verifier } from '../../domain/jws';
import { formatRupees, MINIMUM_CHARGE_PAISE } from '../../domain/money';
import type { Progress } from '../../domain/orchestration';
import { evaluatePolicy } from '../../domain/policy/evaluate';
import { type Replan, replan } from '../../domain/policy/replan';
import { envelopeCover } from '../../domain/policy/rules';
import { lockAgent } from '../agents';
import type { Db } from '../connect';
import { currentPolicy } from '../policies';
import { coveringApprovals } from './answers';
import { currentCart, proposeCart, reviseCart, type StoredCart } from './carts';
import { type PurchaseChange, step } from './change';
import { endPurchase } from './end';
import { readFacts } from './facts';
import { placeHold } from './holds';

const MAXIMUM_REPLANS = 2;

/** Judges the cart and acts on the verdict. Caps are read and reserved under one lock, so a race cannot overspend. */
export function authorize(db: Db, verifier: Verifier, purchaseId: string): Promise<Progress> {
  return step(db, purchaseId, { state: 'authorizing' }, async (change) => {
    const { transaction, purchase } = change;
    const stored = await currentCart(transaction, purchase);
    const { cart } = stored;
    if (cartHash(cart) !== stored.hash) {
      return endPurchase(change, 'failed', {
        code: 'cart_tampered',
        detail: 'The stored cart no longer matches its hash.',
      });
    }
    if (cart.totalPaise < MINIMUM_CHARGE_PAISE) {
      const detail = `${formatRupees(cart.totalPaise)} is under Razorpay's minimum of ${formatRupees(MINIMUM_CHARGE_PAISE)}.`;
      return endPurchase(change, 'failed', { code: 'below_minimum_charge', detail });
    }
    const approvals = await coveringApprovals(transaction, purchaseId, cart);

    const agent = (await lockAgent(transaction, purchase.agentId)) ?? {
      id: purchase.agentId,
      enabled: false,
    };
    const policy = await currentPolicy(transaction, agent.id);
    const subject = {
      purchaseId,
      agent,
      cart,
      budgetPaise: purchase.budgetPaise,
      approved: approvals.length > 0,
    };
    const { facts, envelope } = await readFacts(transaction, verifier, subject);
    const decision = evaluatePolicy(policy, facts);
    change.set({ decision });
    const { detail, ...verdict } = decision;
    change.record('policy.evaluated', detail, {
      revision: purchase.revision,
      cartHash: stored.hash,
      ...verdict,
    });

    switch (decision.verdict) {
      case 'allow': {
        const drawn = envelopeCover(facts).outcome === 'pass' ? envelope : undefined;
        const source = drawn
          ? { id: drawn.id, revision: drawn.revision, digest: sha256Hex(drawn.grant) }
          : null;
        await placeHold(change, stored, policy.version, { approvals, envelope: source });
        return change.enter('ordering');
      }
      case 'needs_approval':
        return change.enter('awaiting_approval');
      case 'deny': {
        const mayReplan = purchase.request !== null && purchase.replans < MAXIMUM_REPLANS;
        const smaller = mayReplan && replan(decision, policy.policy, facts);
        return smaller ? applyReplan(change, stored, smaller) : endPurchase(change, 'denied', decision);
      }
    }
  });
}

async function applyReplan(
  change: PurchaseChange,
  { cart, wanted }: StoredCart,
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
