// What each answer of a shop's checkout leads to.
import { askAPerson, handOver, recordNotPlaced, recordPlaced } from '../../../db/orders/at-shop';
import {
  changePurchase,
  progressOf,
  type PurchaseChange,
  type PurchaseRow,
} from '../../../db/purchases/change';
import { readMandateStatus } from '../../../db/purchases/evidence';
import { SYSTEM } from '../../../domain/audit/event';
import { isAuthorized, issueAp2 } from '../../../domain/authority/ap2/mandates';
import { Outage } from '../../../domain/basics/outage';
import type { Cart } from '../../../domain/merchants/cart';
import type { Deal, OwnCheckout, Seller, Standing } from '../../../domain/merchants/seller';
import { type AtShop, isWithShop, objectionsTo } from '../../../domain/purchases/at-shop';
import type { Progress } from '../../../domain/purchases/orchestration';
import type { Reason } from '../../../domain/purchases/purchase';
import type { Dependencies } from '../../basics/dependencies';
import { dealOf } from '../../orders/deal';

/** One purchase's checkout at its shop. */
export type Visit = Record<keyof OwnCheckout, () => Promise<Standing>> & { cart: Cart };

export async function visit(dependencies: Dependencies, purchase: PurchaseRow): Promise<Visit> {
  const { seller, deal, cart, delivery } = await dealOf(dependencies, purchase);
  const { checkout } = seller;
  if (!checkout) throw new Error(`The merchant of ${purchase.id} has no checkout of its own.`);
  return {
    cart,
    look: () => checkout.look(deal, delivery),
    complete: async () => checkout.complete(deal, delivery, await ap2Mandate(dependencies, seller, deal)),
    abandon: () => checkout.abandon(deal, delivery),
  };
}

/** None for a checkout that is unsigned, or signed on other terms. A shop that insists then refuses, and a person is asked. */
async function ap2Mandate(
  { db, keyring }: Dependencies,
  seller: Seller,
  deal: Deal,
): Promise<string | undefined> {
  const signed = await seller.signedCheckout?.(deal);
  if (!signed) return undefined;
  const mandate = await readMandateStatus(db, keyring, deal.purchaseId);
  return mandate.status === 'valid' && isAuthorized(mandate.claims, signed)
    ? issueAp2(mandate.claims, signed, keyring.ap2Key).checkout.chain
    : undefined;
}

export function orSilence(asking: Promise<Standing>): Promise<Standing | Outage> {
  return asking.catch((error: unknown) => {
    if (error instanceof Outage) return error;
    throw error;
  });
}

/** Calls the checkout off if it must not be paid, and books where it then stands. */
export async function follow(
  { db }: Dependencies,
  purchase: PurchaseRow,
  { cart, abandon }: Visit,
  seen: Standing | Outage,
): Promise<Progress> {
  const stop =
    purchase.atShop && !(seen instanceof Outage) ? reasonToStop(purchase.atShop, cart, seen) : null;
  const standing = stop ? await orSilence(abandon()) : seen;
  return changePurchase(db, purchase.id, SYSTEM, async (change) => {
    const { atShop } = change.purchase;
    if (!(standing instanceof Outage) && standing.status === 'placed')
      await recordPlaced(change, cart, standing);
    else if (atShop && isWithShop(atShop)) {
      if (stop)
        await recordStop(
          change,
          atShop,
          stop,
          !(standing instanceof Outage) && standing.status === 'cancelled',
        );
      else await recordWait(change, atShop, cart, standing);
    }
    return progressOf(change.purchase);
  });
}

/** Once a person has the page, what they change there is theirs to change, and is flagged afterwards. */
function reasonToStop({ cancellation, isPayable }: AtShop, cart: Cart, standing: Standing): Reason | null {
  if (standing.status !== 'open') return null;
  if (cancellation || isPayable) return cancellation;
  const objections = objectionsTo(cart, standing.report);
  if (objections.length > 0)
    return {
      code: 'terms_changed',
      detail: `The shop changed the checkout at the last moment. ${objections.join(' ')}`,
    };
  return standing.url
    ? null
    : {
        code: 'shop_refused',
        detail: `The shop took no order, and gave no safe page to pay on. ${standing.detail}`,
      };
}

function recordStop(
  change: PurchaseChange,
  { status, cancellation }: AtShop,
  reason: Reason,
  isCancelled: boolean,
): Promise<void> {
  // Nobody was given the page, and the only try was answered: it cannot become an order.
  const isHarmless = status === 'placing' && change.purchase.orderAttempts === 1;
  return isHarmless || (isCancelled && status !== 'unknown')
    ? recordNotPlaced(change, cancellation ? 'cancelled' : 'failed', reason)
    : askAPerson(change, `${reason.detail} The shop did not confirm that it has no order.`);
}

async function recordWait(
  change: PurchaseChange,
  atShop: AtShop,
  cart: Cart,
  standing: Standing | Outage,
): Promise<void> {
  const { status, isPayable, cancellation } = atShop;
  if (standing instanceof Outage) {
    if (change.isOverdue || cancellation) await askAPerson(change, standing.message, isPayable);
  } else if (standing.status === 'unknown') {
    await askAPerson(change, standing.detail);
  } else if (standing.status === 'cancelled') {
    // A shop shows a checkout that expired in the same way, and a person who had its page may have paid.
    if (status !== 'placing')
      await askAPerson(change, 'The checkout has expired or was cancelled at the shop.');
    else
      await recordNotPlaced(change, 'failed', {
        code: 'shop_refused',
        detail: 'The shop cancelled the checkout.',
      });
  } else if (standing.status === 'open' && standing.url && !isPayable && !cancellation) {
    handOver(change, cart, standing.url);
  } else if (change.purchase.state === 'ordering') {
    change.enter('awaiting_payment');
    change.record('shop.placing', 'The shop is placing the order.');
  } else if (change.isOverdue) {
    await askAPerson(change, 'The time to pay has passed, and the shop shows no order.', isPayable);
  }
}
