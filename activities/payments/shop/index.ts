// The rail on which a person pays an outside shop on its own page. The only code that completes a checkout there.
import { findMandate } from '../../../db/authority/mandates';
import { beginCompletion, recordPlaced } from '../../../db/orders/at-shop';
import { changePurchase, peekPurchase, progressOf } from '../../../db/purchases/change';
import { issueMandate } from '../../../db/purchases/mandate-steps';
import { SYSTEM } from '../../../domain/audit/event';
import { DAY_MS } from '../../../domain/basics/duration';
import { Outage } from '../../../domain/basics/outage';
import type { Cart } from '../../../domain/merchants/cart';
import type { Standing } from '../../../domain/merchants/seller';
import { type Difference, unmended } from '../../../domain/payments/difference';
import { isAsPriced, objectionsTo } from '../../../domain/purchases/at-shop';
import type { Progress } from '../../../domain/purchases/orchestration';
import type { Rail } from '../../../domain/purchases/rail';
import type { Dependencies } from '../../basics/dependencies';
import { lacksMandate } from '../../orders/deal';
import { stockActivities } from '../../orders/stock';
import { follow, orSilence, visit } from './follow';

/** Nothing here can mend a difference, so reconciliation lists one for this long. It stays on its purchase. */
const LISTED_MS = 7 * DAY_MS;

export function shopRail(dependencies: Dependencies): Rail {
  // The shop's word confirms the purchase in one step, so it never enters `finalizing`.
  const stay = async (purchaseId: string): Promise<Progress> =>
    progressOf(await peekPurchase(dependencies.db, purchaseId));
  return {
    open: (purchaseId, stocked) => complete(dependencies, purchaseId, stocked),
    check: (purchaseId) => check(dependencies, purchaseId),
    settle: stay,
    fulfil: stay,
    giveBack: () => Promise.resolve(null),
    compare: (purchaseId) => compare(dependencies, purchaseId),
  };
}

/** Every try reads the checkout first, so one whose reply was lost is found and not repeated. */
async function complete(dependencies: Dependencies, purchaseId: string, stocked?: number): Promise<Progress> {
  const { db, keyring, trust } = dependencies;
  const before = await changePurchase(db, purchaseId, SYSTEM, async (change) => {
    await issueMandate(change, stocked, keyring, trust);
    return change.purchase;
  });
  const { state, revision } = before;
  if (state !== 'ordering' || !(await findMandate(db, { purchaseId, revision }))) return progressOf(before);
  const shop = await visit(dependencies, before);

  let standing = before.atShop ? await orSilence(shop.look()) : await shop.look();
  if (!before.atShop && !(standing instanceof Outage) && !isAsPriced(shop.cart, standing)) {
    // The mandate is not spent yet, so new terms can still be authorized afresh.
    const progress = await stockActivities(dependencies).holdStock(purchaseId);
    if (progress.state !== state || progress.revision !== revision) return progress;
    throw new Outage('merchant', 'The shop shows the checkout differently from one moment to the next.');
  }

  const isWanted = !(standing instanceof Outage) && needsCompleting(shop.cart, standing);
  const { purchase, isAllowed } = await changePurchase(db, purchaseId, SYSTEM, async (change) => ({
    isAllowed:
      change.purchase.state === state &&
      change.purchase.revision === revision &&
      (await beginCompletion(change, keyring)),
    purchase: change.purchase,
  }));
  if (!purchase.atShop) return progressOf(purchase);
  if (isWanted && isAllowed && !(await lacksMandate(dependencies, purchaseId)))
    standing = await orSilence(shop.complete());

  const progress = await follow(dependencies, purchase, shop, standing);
  if (standing instanceof Outage && progress.state === state) throw standing;
  return progress;
}

function needsCompleting(cart: Cart, standing: Standing): boolean {
  return (
    standing.status === 'open' &&
    !(standing.needsPerson && standing.url) &&
    objectionsTo(cart, standing.report).length === 0
  );
}

/** Never fails for the shop's sake: the workflow must stay free to hear what a person says. */
async function check(dependencies: Dependencies, purchaseId: string): Promise<Progress> {
  const purchase = await peekPurchase(dependencies.db, purchaseId);
  if (purchase.state !== 'awaiting_payment') return progressOf(purchase);
  const shop = await visit(dependencies, purchase);
  return follow(dependencies, purchase, shop, await orSilence(shop.look()));
}

async function compare(dependencies: Dependencies, purchaseId: string): Promise<Difference[]> {
  const { db } = dependencies;
  const purchase = await peekPurchase(db, purchaseId);
  const { atShop, now, stateSince } = purchase;
  if (atShop?.status === 'unknown')
    return [
      unmended(
        'outcome_unknown',
        purchaseId,
        atShop.detail ?? '',
        'Say on the purchase whether the order was placed.',
      ),
    ];
  if (!atShop || now.getTime() - stateSince.getTime() > LISTED_MS) return [];

  if (atShop.recordedBy || atShop.status === 'not_placed') {
    const shop = await visit(dependencies, purchase);
    const standing = await shop.look();
    if (standing.status === 'placed')
      await changePurchase(db, purchaseId, SYSTEM, (change) => recordPlaced(change, shop.cart, standing));
  }
  const { differences } = (await peekPurchase(db, purchaseId)).atShop ?? atShop;
  return differences.map((detail) =>
    unmended('shop_differs', purchaseId, detail, 'Take it up with the shop, or with whoever paid.'),
  );
}
