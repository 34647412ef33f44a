import { type RawBuilder, type Selectable, sql } from 'kysely';
import { defer, prepare } from '../../db/basics/prepared';
import type { CartLine, Item } from '../../domain/merchants/cart';
import { fullTitle } from '../../domain/merchants/catalog';
import { priceWithGst } from '../../domain/merchants/gst';
import type { MerchantRefusal, QuoteRequest, ShopQuote } from '../../domain/merchants/merchant-orders';
import { available } from './availability';
import type { Store } from './connect';
import { stillStands } from './floors';
import type { DB } from './tables';

export function refuse(code: MerchantRefusal['code'], detail: string): MerchantRefusal {
  return { outcome: 'refused', code, detail };
}

/**
 * Prices the items as they stand now. Stock that `purchaseId` itself holds counts as available, and an offer that it
 * redeemed caps the prices.
 */
export async function quote(
  store: Store,
  { merchantId, items, destination }: QuoteRequest,
  purchaseId?: string,
): Promise<ShopQuote> {
  const variants = await selectOnSale(store, merchantId, skusOf(items), purchaseId ?? '');
  const agreed = await agreedPrices(store, items, variants[0]?.offer);
  const lines: CartLine[] = [];
  for (const { sku, quantity } of items) {
    const variant = variants.find((candidate) => candidate.sku === sku);
    if (!variant) return refuseUnknown(store, merchantId, sku);
    if (variant.available !== null && variant.available < quantity) {
      const detail = `${fullTitle(variant)} (${sku}): ${quantity} wanted, ${variant.available} available.`;
      return { ...refuse('out_of_stock', detail), sku, available: variant.available };
    }
    lines.push({
      sku,
      title: fullTitle(variant),
      category: variant.category,
      quantity,
      unitPricePaise: Math.min(variant.pricePaise, agreed?.get(sku) ?? Infinity),
      ...(variant.gst && { gst: variant.gst }),
    });
  }
  const [seller = { gstin: null, shipping: null }] = variants;
  return { outcome: 'quoted', ...priceWithGst(lines, seller, destination) };
}

type OnSale = Pick<Selectable<DB['variants']>, 'sku' | 'title' | 'pricePaise' | 'gst' | 'attributes'> &
  Pick<Selectable<DB['products']>, 'category'> &
  Pick<Selectable<DB['merchants']>, 'gstin' | 'shipping'> & {
    available: number | null;
    offer: Selectable<DB['offers']>['terms'] | null;
  };

const selectOnSale = prepare<[string, string[], string], OnSale>(
  (merchantId, skus, purchaseId) => sql`
    select sku, variants.title, category, price_paise, gst, attributes, gstin, shipping,
      ${available(purchaseId)} as available,
      (select terms from offers where merchant_id = ${merchantId} and purchase_id = ${purchaseId}) as offer
    from variants join merchants on merchants.id = variants.merchant_id
      join products on products.merchant_id = variants.merchant_id and handle = product_handle
    where ${isAmong(merchantId, skus)} and on_sale`,
);

/** An offer's prices are for exactly its lines and quantities, never for a part of them. */
async function agreedPrices(
  store: Store,
  items: Item[],
  offer: OnSale['offer'] | undefined,
): Promise<Map<string, number> | null> {
  const lines = offer?.lines ?? [];
  const isWhole =
    lines.length === items.length &&
    lines.every((line) => items.some(({ sku, quantity }) => sku === line.sku && quantity === line.quantity));
  if (!offer || !isWhole || !(await stillStands(store, offer))) return null;
  return new Map(lines.map((line) => [line.sku, line.unitPricePaise]));
}

async function refuseUnknown(store: Store, merchantId: string, sku: string): Promise<MerchantRefusal> {
  const merchant = await store
    .selectFrom('merchants')
    .select('name')
    .where('id', '=', merchantId)
    .executeTakeFirst();
  return merchant
    ? { ...refuse('unknown_sku', `${merchant.name} does not sell ${sku}.`), sku }
    : refuse('unknown_merchant', `There is no merchant ${merchantId}.`);
}

/** Always in SKU order, so that two buyers never wait on each other. */
export async function lockVariants(
  transaction: Store,
  merchantId: string,
  items: Pick<Item, 'sku'>[],
): Promise<void> {
  await lockSkus(transaction, merchantId, skusOf(items));
}

const lockSkus = defer<[string, string[]]>(
  (merchantId, skus) =>
    sql`select from variants where ${isAmong(merchantId, skus)} order by sku for no key update`,
);

/** Stock that `purchaseId` itself holds counts as available. */
export async function findShortLine(
  transaction: Store,
  merchantId: string,
  purchaseId: string,
  lines: CartLine[],
): Promise<CartLine | undefined> {
  const stock = await selectStock(transaction, merchantId, skusOf(lines), purchaseId);
  return lines.find(
    ({ sku, quantity }) => (stock.find((row) => row.sku === sku)?.available ?? Infinity) < quantity,
  );
}

const selectStock = prepare<[string, string[], string], Pick<OnSale, 'sku' | 'available'>>(
  (merchantId, skus, purchaseId) =>
    sql`select sku, ${available(purchaseId)} as available from variants where ${isAmong(merchantId, skus)}`,
);

const skusOf = (items: Pick<Item, 'sku'>[]): string[] => items.map(({ sku }) => sku);

/** The subquery makes the plan look each one up, however small the catalog was when it was made. */
const isAmong = (merchantId: RawBuilder<string>, skus: RawBuilder<string[]>): RawBuilder<boolean> =>
  sql`variants.merchant_id = ${merchantId} and sku = any(array(select unnest(${skus}::text[])))`;
