// A person's word on a purchase that is paid at an outside shop.
import { setTimeout as sleep } from 'node:timers/promises';
import { readDeal } from '../../db/merchants/deal';
import { recordOutcome, recordPlaced } from '../../db/orders/at-shop';
import { changePurchase, peekPurchase } from '../../db/purchases/change';
import { requireVisiblePurchase } from '../../db/purchases/views';
import { SYSTEM } from '../../domain/audit/event';
import { Outage } from '../../domain/basics/outage';
import { isWithShop, outcomeSchema } from '../../domain/purchases/at-shop';
import { purchaseSchema } from '../../domain/purchases/purchase';
import type { ApiContext } from '../basics/context';
import { route } from '../basics/route';
import { tellTemporal } from '../basics/tell-temporal';
import { viewPurchase } from './purchasing';

const PATIENCE_MS = 3_000;

export const outcomeRoute = route({
  method: 'post',
  path: '/v1/purchases/:id/outcome',
  summary: 'Say whether an outside shop took the order',
  permission: 'recordOutcome',
  body: outcomeSchema,
  reply: purchaseSchema,
  async handle(context, { caller, id, body }) {
    await requireVisiblePurchase(context.db, caller, id);
    try {
      if (!body.placed) await bookIfPlaced(context, id);
      await changePurchase(context.db, id, caller.id, (change) => recordOutcome(change, caller, body));
    } finally {
      await tellTemporal(context, id, context.workflows.wakePurchase(id, 'payment'));
    }
    return viewPurchase(context, caller, id);
  },
});

/** Before budget is given back, the shop is asked once more. One that is silent does not stand in the way. */
async function bookIfPlaced({ db, sellers }: ApiContext, id: string): Promise<void> {
  const purchase = await peekPurchase(db, id);
  if (!isWithShop(purchase.atShop)) return;
  const { revision } = purchase;
  const { cart, reference, merchant, delivery } = await readDeal(db, id, revision);
  const looking = sellers.of(merchant).checkout?.look({ purchaseId: id, revision, reference }, delivery);
  const standing = await Promise.race([looking, sleep(PATIENCE_MS, undefined, { ref: false })]).catch(
    (error: unknown) => {
      if (!(error instanceof Outage)) throw error;
    },
  );
  if (standing?.status === 'placed')
    await changePurchase(db, id, SYSTEM, (change) => recordPlaced(change, cart, standing));
}
