// A purchase's held cart as a UCP checkout, signed with the service's own key, for AP2.
import { randomBytes } from 'node:crypto';
import { Es256Key, type SignedCheckout } from '../../domain/basics/es256';
import { CURRENCY } from '../../domain/basics/money';
import { notFound } from '../../domain/basics/refusal';
import { lineTotal, totalOf } from '../../domain/merchants/cart';
import type { Store } from './connect';

/** Made on first use. */
export async function signingKey(store: Store): Promise<Es256Key> {
  const select = store.selectFrom('signingKey').select('secret');
  if (!(await select.executeTakeFirst()))
    await store
      .insertInto('signingKey')
      .values({ secret: randomBytes(32).toString('hex') })
      .onConflict((clash) => clash.doNothing())
      .execute();
  return new Es256Key(Buffer.from((await select.executeTakeFirstOrThrow()).secret, 'hex'));
}

export async function signCheckout(
  store: Store,
  merchantId: string,
  purchaseId: string,
): Promise<SignedCheckout> {
  const { name, lines, charges } = await store
    .selectFrom('stockHolds')
    .innerJoin('merchants', 'merchants.id', 'merchantId')
    .select(['name', 'lines', 'charges'])
    .where('merchantId', '=', merchantId)
    .where('purchaseId', '=', purchaseId)
    .executeTakeFirstOrThrow(() => notFound('checkout'));
  const key = await signingKey(store);
  const checkout = {
    id: purchaseId,
    merchant: { id: merchantId, name },
    status: 'ready_for_complete',
    currency: CURRENCY,
    links: [],
    line_items: lines.map((line, place) => ({
      id: `li_${place + 1}`,
      item: { id: line.sku, title: line.title, price: line.unitPricePaise },
      quantity: line.quantity,
      totals: ['subtotal', 'total'].map((type) => ({ type, amount: lineTotal(line) })),
    })),
    totals: [
      { type: 'subtotal', amount: totalOf(lines) },
      ...charges.map(({ type, label, amountPaise }) => ({
        type: type === 'shipping' ? 'fulfillment' : type,
        display_text: label,
        amount: amountPaise,
      })),
      { type: 'total', amount: totalOf(lines, charges) },
    ],
  };
  return { jwt: key.sign('JWT', checkout), jwk: key.jwk };
}
