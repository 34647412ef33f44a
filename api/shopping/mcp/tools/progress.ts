// A purchase as an agent sees it: what it is waiting for, and what to do about a refusal.
import { z } from 'zod';
import { readHeadroom } from '../../../../db/authority/headroom';
import { type Headroom, headroomSchema } from '../../../../domain/authority/headroom';
import type { Decision } from '../../../../domain/authority/policy/schema';
import { paysLater } from '../../../../domain/merchants/cart';
import { type Purchase, purchaseSchema } from '../../../../domain/purchases/purchase';
import type { PurchaseState } from '../../../../domain/purchases/states';
import type { Session } from './session';

export const progressSchema = z.object({
  ...purchaseSchema.pick({
    id: true,
    state: true,
    reason: true,
    trouble: true,
    merchantId: true,
    planning: true,
    cart: true,
    unfilled: true,

    payment: true,
    shop: true,
    expiresAt: true,
  }).shape,
  decision: purchaseSchema.shape.decision.describe('Its `rules` are those that did not pass.'),
  headroom: headroomSchema.nullable().describe('Given when the policy denied the cart.'),
  next: z.string().describe('What to do now.'),
});

const KEEP_WAITING = 'Call get_purchase again to wait for it.';

const NEXT: Record<Exclude<PurchaseState, 'denied'>, string> = {
  searching: `The cart is being priced. ${KEEP_WAITING}`,
  awaiting_fit:
    'A person must say in the dashboard whether these are the right products. You cannot answer for them.',
  authorizing: `The policy is judging the cart. ${KEEP_WAITING}`,
  awaiting_approval: 'A person must approve this cart in the dashboard, at /inbox. You cannot approve it.',
  ordering: `The order is being placed. ${KEEP_WAITING}`,
  awaiting_payment:
    'Give payment.url to a person, who pays there before expiresAt. You cannot pay. If shop.isPayable is false, nobody should: a person must say whether the shop took the order.',
  finalizing: `It is paid, and the merchant is being told. ${KEEP_WAITING}`,
  confirmed: 'It is paid and ordered. get_receipt gives the proof.',
  no_match: 'Nothing matched; `unfilled` says why. Search, and start a purchase with items.',
  rejected: 'A person said no. Do not ask for the same cart again unless they tell you to.',
  expired: 'Nobody answered or paid in time. Start it again only if it is still wanted.',
  cancelled: 'It was cancelled; `reason` says why.',
  failed: 'It failed; `reason` says why. Mend that before starting another.',
  refunded: 'Its payment was refunded in full.',
};

const HOURLY_CODES = ['hourly_cap_exceeded', 'too_many_checkouts'];

export function adviceOnDenial({ rules }: Pick<Decision, 'rules'>, { retryAt }: Headroom): string {
  const denials = rules.filter(({ outcome }) => outcome === 'deny');
  const detail = denials.map((denial) => denial.detail).join(' ');
  const passesWithTime = retryAt && denials.every(({ code }) => HOURLY_CODES.includes(code));
  return passesWithTime
    ? `${detail} Try again at ${retryAt}, with a new idempotencyKey.`
    : `${detail} No approval overrides this: change the cart, or tell the person you are buying for.`;
}

export async function progressOf(
  { context }: Session,
  purchase: Purchase,
): Promise<z.input<typeof progressSchema>> {
  const rules = purchase.decision?.rules.filter(({ outcome }) => outcome !== 'pass') ?? [];
  const shown = { ...purchase, decision: purchase.decision && { ...purchase.decision, rules } };
  if (paysLater(purchase.cart?.account?.rail) && ['finalizing', 'confirmed'].includes(purchase.state))
    return {
      ...shown,
      headroom: null,
      next: 'It is authorized, and finance pays it afterwards. Do not ask again.',
    };
  if (purchase.state !== 'denied') return { ...shown, headroom: null, next: NEXT[purchase.state] };
  const headroom = await readHeadroom(context.db, purchase.agentId, purchase.cart?.totalPaise ?? 0);
  return { ...shown, headroom, next: adviceOnDenial({ rules }, headroom) };
}
