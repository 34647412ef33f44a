import { fallBackFromLink, isOurLink, noteLinkRefusal, recordLink } from '../../../db/payments/links';
import type { OrderTerms } from '../../../db/payments/orders';
import {
  changePurchase,
  peekPurchase,
  progressOf,
  type PurchaseRow,
  step,
} from '../../../db/purchases/change';
import { SYSTEM } from '../../../domain/audit/event';
import { DAY_MS, MINUTE_MS } from '../../../domain/basics/duration';
import { Outage } from '../../../domain/basics/outage';
import type { ProviderLink } from '../../../domain/payments/payment';
import type { Progress } from '../../../domain/purchases/orchestration';
import { isOpen } from '../../../domain/purchases/states';
import { asOutage, isRejection, mayBeDuplicate } from '../../../gateways/razorpay/connection';
import { RazorpayWriter } from '../../../gateways/razorpay/writer';
import type { Dependencies } from '../../basics/dependencies';
import { checkLink } from './checks';

/** Razorpay wants a link to last from 15 minutes to six months, by its own clock. */
const SHORTEST_LIFE_MS = 15 * MINUTE_MS;
const LONGEST_LIFE_MS = 180 * DAY_MS;
const CLOCK_MARGIN_MS = 2 * MINUTE_MS;

/** Takes the place of creating an order, once the attempt has been counted. */
export async function createLink(
  dependencies: Dependencies,
  purchase: PurchaseRow,
  terms: OrderTerms,
): Promise<Progress> {
  const { db, razorpay } = dependencies;
  const isRepeat = purchase.orderAttempts > 1;
  if (isRepeat && (await checkLink(dependencies, purchase.id)))
    return progressOf(await peekPurchase(db, purchase.id));

  const lifeMs = Math.min(
    Math.max(purchase.paymentWindowMs, SHORTEST_LIFE_MS) + CLOCK_MARGIN_MS,
    LONGEST_LIFE_MS,
  );
  const description = `Purchase ${purchase.id} at ${purchase.merchantId}`;
  const answer = await new RazorpayWriter(razorpay).createLink(
    terms,
    description,
    new Date(Date.now() + lifeMs),
  );
  if (!isRejection(answer)) {
    if (!isOurLink(answer, terms))
      throw new Outage('razorpay', 'Razorpay answered with a link that is not the one asked for.');
    await noteLinkRefusal(db, null);
    return record(dependencies, purchase.id, answer);
  }
  if (isRepeat && mayBeDuplicate(answer)) throw asOutage('create a payment link', answer);
  return step(db, purchase.id, { state: 'ordering' }, (change) => fallBackFromLink(change, answer.refused));
}

/** Books whatever the link took, and cancels it unless its purchase is still waiting for it. */
export async function closeLink(dependencies: Dependencies, purchaseId: string): Promise<Progress> {
  const link = await checkLink(dependencies, purchaseId);
  const purchase = await peekPurchase(dependencies.db, purchaseId);
  const isInUse = purchase.payMethod === 'link' && (isOpen(purchase.state) || purchase.paymentId !== null);
  if (link?.status !== 'created' || isInUse) return progressOf(purchase);

  const answer = await new RazorpayWriter(dependencies.razorpay).cancelLink(link.id);
  if (!isRejection(answer)) return record(dependencies, purchaseId, answer);
  // A refusal should mean that it was paid or has expired in the meantime.
  if ((await checkLink(dependencies, purchaseId))?.status === 'created')
    throw asOutage('cancel a payment link', answer);
  return progressOf(purchase);
}

function record({ db }: Dependencies, purchaseId: string, link: ProviderLink): Promise<Progress> {
  return changePurchase(db, purchaseId, SYSTEM, async (change) => {
    await recordLink(change, link);
    return progressOf(change.purchase);
  });
}
