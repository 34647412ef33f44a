// A person checks out the cart that they saw, and nothing else.
import { defaultAddressId } from '../../../db/people/addresses';
import { teamFor } from '../../../db/people/teams';
import { findRequisitionByKey } from '../../../db/requisitions/create';
import { purchasesOfChat } from '../../../db/shopping/chats';
import { changeDraft } from '../../../db/shopping/draft-carts';
import { findPurchaseByKey } from '../../../db/shopping/tool-keys';
import { hashJson } from '../../../domain/basics/canonical';
import { conflict } from '../../../domain/basics/refusal';
import type { Caller } from '../../../domain/people/access';
import type { Purchase } from '../../../domain/purchases/purchase';
import type { Requisition } from '../../../domain/requisitions/requisition';
import type { Chat } from '../../../domain/shopping/chat';
import type { ChatCart, DraftCart } from '../../../domain/shopping/draft-cart';
import type { ApiContext } from '../../basics/context';
import { inTurn } from '../../basics/write-guards';
import { startPurchase, viewPurchase } from '../../purchases/purchasing';
import { startRequisition, viewRequisition } from '../../requisitions/requisitioning';
import { checkoutKey, viewDraft } from '../draft-carts';

export async function asChatCart(
  { db }: ApiContext,
  person: Caller,
  chat: Chat,
  draft: DraftCart,
): Promise<ChatCart> {
  const deliverTo =
    draft.addressId ??
    (await teamFor(db, person.id, chat.agentId))?.addressId ??
    (await defaultAddressId(db));
  return { ...draft, deliverTo, hash: hashJson({ merchants: draft.merchants, deliverTo }) };
}

/** One ordinary purchase for each merchant in the cart, asked for by the person. A repeated key finishes the job. */
export function checkOutChat(
  context: ApiContext,
  person: Caller,
  chat: Chat,
  { idempotencyKey, cartHash }: { idempotencyKey: string; cartHash?: string },
): Promise<Purchase[]> {
  const { db } = context;
  return inTurn(db, `checkout ${chat.id}`, async () => {
    const cart = await asChatCart(context, person, chat, await viewDraft(context, chat.id));
    const isStale = cartHash !== undefined && cartHash !== cart.hash;
    for (const { merchantId, lines, charges, totalPaise } of isStale ? [] : cart.merchants) {
      const key = checkoutKey(chat.id, idempotencyKey, merchantId);
      if (await findPurchaseByKey(db, person, key)) continue;
      // What was shown is the most that it may cost. Where that was not the whole price, the person is asked again.
      const ceiling = charges ? { budgetPaise: totalPaise } : { confirmFit: true };
      const { id: purchaseId } = await startPurchase(context, person, key, {
        agentId: chat.agentId,
        merchantId,
        items: lines.map(({ sku, quantity }) => ({ sku, quantity })),
        addressId: cart.deliverTo ?? undefined,
        ...(cartHash && ceiling),
      });
      const items = lines.map(({ sku }) => ({ merchantId, sku, quantity: 0 }));
      await db
        .transaction()
        .execute((transaction) => changeDraft(transaction, chat.id, { items, purchaseId }));
    }

    const started = await purchasesOfChat(db, person.id, checkoutKey(chat.id, idempotencyKey));
    if (started.length > 0) return Promise.all(started.map((id) => viewPurchase(context, person, id)));
    throw isStale
      ? conflict(
          'stale_cart',
          'The cart has changed, so nothing was bought. Look it over, then check out again.',
        )
      : conflict('cart_empty', 'The cart is empty.');
  });
}

/** The whole cart as one requisition: every merchant with the same products quotes, and the sum is asked about once. */
export function requisitionChat(
  context: ApiContext,
  person: Caller,
  chat: Chat,
  idempotencyKey: string,
): Promise<Requisition> {
  const { db } = context;
  const key = checkoutKey(chat.id, idempotencyKey);
  return inTurn(db, `checkout ${chat.id}`, async () => {
    const twin = await findRequisitionByKey(db, person, key);
    if (twin) return viewRequisition(context, person, twin.id);
    const { merchants, addressId } = await viewDraft(context, chat.id);
    const goods = merchants.flatMap(({ merchantId, lines }) =>
      lines.map(({ sku, title, quantity }) => ({ merchantId, sku, title, quantity })),
    );
    if (goods.length === 0) throw conflict('cart_empty', 'The cart is empty.');
    const body = { agentId: chat.agentId, addressId: addressId ?? undefined };
    const requisition = await startRequisition(context, person, key, body, goods);
    const items = goods.map(({ merchantId, sku }) => ({ merchantId, sku, quantity: 0 }));
    await db.transaction().execute((transaction) => changeDraft(transaction, chat.id, { items }));
    return requisition;
  });
}
