import type { CartLine, Item } from '../../domain/merchants/cart';
import { fullTitle } from '../../domain/merchants/catalog';
import { priceWithGst } from '../../domain/merchants/gst';
import type { MerchantRefusal, QuoteRequest, ShopQuote } from '../../domain/merchants/merchant-orders';
import { available } from './availability';
import type { Store } from './connect';
import { stillStands } from './floors';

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
  const variants = await store
    .selectFrom('variants')
    .innerJoin('products', (join) =>
      join
        .onRef('products.merchantId', '=', 'variants.merchantId')
        .onRef('products.handle', '=', 'variants.productHandle'),
    )
    .innerJoin('merchants', 'merchants.id', 'variants.merchantId')
    .select(['sku', 'variants.title', 'category', 'pricePaise', 'gst', available(purchaseId).as('available')])
    .select(['attributes', 'gstin', 'shipping'])
    .where('variants.merchantId', '=', merchantId)
    .where(
      'sku',
      'in',
      items.map((item) => item.sku),
    )
    .where('onSale', '=', true)
    .execute();

  const agreed = purchaseId ? await agreedPrices(store, { merchantId, items }, purchaseId) : null;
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

/** An offer's prices are for exactly its lines and quantities, never for a part of them. */
async function agreedPrices(
  store: Store,
  { merchantId, items }: QuoteRequest,
  purchaseId: string,
): Promise<Map<string, number> | null> {
  const offer = await store
    .selectFrom('offers')
    .select('terms')
    .where('merchantId', '=', merchantId)
    .where('purchaseId', '=', purchaseId)
    .executeTakeFirst();
  const lines = offer?.terms.lines ?? [];
  const isWhole =
    lines.length === items.length &&
    lines.every((line) => items.some(({ sku, quantity }) => sku === line.sku && quantity === line.quantity));
  if (!offer || !isWhole || !(await stillStands(store, offer.terms))) return null;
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
  await transaction
    .selectFrom('variants')
    .select('sku')
    .where('merchantId', '=', merchantId)
    .where(
      'sku',
      'in',
      items.map((item) => item.sku),
    )
    .orderBy('sku')
    .forNoKeyUpdate()
    .execute();
}
