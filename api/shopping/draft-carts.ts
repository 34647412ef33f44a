// Draft carts, for the MCP tools and for chat.
import { findProduct, requireProduct } from '../../agent/tools/catalog';
import { merchantOf } from '../../db/merchants/register';
import { chooseAddress } from '../../db/people/addresses';
import { changeDraft, readDraft } from '../../db/shopping/draft-carts';
import { claimKey, findPurchaseByKey } from '../../db/shopping/tool-keys';
import { sha256Hex } from '../../domain/basics/canonical';
import { conflict, type Refusal } from '../../domain/basics/refusal';
import { type Charge, type Item, totalOf } from '../../domain/merchants/cart';
import type { Caller } from '../../domain/people/access';
import type { NewPurchase, Purchase } from '../../domain/purchases/purchase';
import type { DraftCart, DraftLine } from '../../domain/shopping/draft-cart';
import type { ApiContext } from '../basics/context';
import { viewPurchase } from '../purchases/purchasing';

type ShownLine = DraftCart['merchants'][number]['lines'][number];

export async function viewDraft(context: ApiContext, cartId: string): Promise<DraftCart> {
  const { lines, addressId } = await readDraft(context.db, cartId);
  const merchants = await Promise.all(
    [...new Set(lines.map((line) => line.merchantId))].map(async (merchantId) => {
      const own = lines.filter((line) => line.merchantId === merchantId);
      const shown = await Promise.all(own.map((line) => priceLine(context, line)));
      const charges = await chargesOn(context, merchantId, own);
      const amounts = shown.map(({ quantity, unitPricePaise }) => ({
        quantity,
        unitPricePaise: unitPricePaise ?? 0,
      }));
      return { merchantId, totalPaise: totalOf(amounts, charges ?? []), charges, lines: shown };
    }),
  );
  return { merchants, totalPaise: merchants.reduce((sum, part) => sum + part.totalPaise, 0), addressId };
}

/** An outside shop prices only a checkout, and a look at the cart must not open one. */
async function chargesOn(
  { db, sellers }: ApiContext,
  merchantId: string,
  lines: DraftLine[],
): Promise<Charge[] | null> {
  const merchant = await merchantOf(db, merchantId);
  if (merchant.kind !== 'hosted') return null;
  const items = lines.map(({ sku, quantity }) => ({ sku, quantity }));
  const quote = await sellers.of(merchant).quote({ items, delivery: null });
  return quote.outcome === 'quoted' ? quote.charges : null;
}

async function priceLine({ catalog }: ApiContext, line: DraftLine): Promise<ShownLine> {
  const { sku, quantity } = line;
  const product = await findProduct(catalog, line);
  if (!product) return { sku, title: sku, quantity, unitPricePaise: null, problem: 'It is no longer sold.' };
  const problem = (product.available ?? quantity) < quantity ? `Only ${product.available} in stock.` : null;
  return { sku, title: product.title, quantity, unitPricePaise: product.pricePaise, problem };
}

/** With a key, a repeat changes nothing, even if the cart has moved on since. */
export async function updateDraft(
  context: ApiContext,
  cartId: string,
  change: { items?: DraftLine[]; addressId?: string },
  idempotencyKey?: string,
): Promise<DraftCart> {
  const { db, catalog } = context;
  const wanted = change.items?.filter(({ quantity }) => quantity > 0) ?? [];
  await Promise.all(wanted.map((line) => requireProduct(catalog, line)));
  if (change.addressId) await chooseAddress(db, change.addressId);
  await db.transaction().execute(async (transaction) => {
    if (idempotencyKey && !(await claimKey(transaction, `${cartId} update`, idempotencyKey, change))) return;
    await changeDraft(transaction, cartId, change);
  });
  return viewDraft(context, cartId);
}

/** The part of a cart that one merchant sells. */
export async function draftAt(
  { db }: ApiContext,
  cartId: string,
  merchantId: string,
): Promise<{ items: Item[]; addressId: string | undefined }> {
  const { lines, addressId } = await readDraft(db, cartId);
  const own = lines.filter((line) => line.merchantId === merchantId);
  return { items: own.map(({ sku, quantity }) => ({ sku, quantity })), addressId: addressId ?? undefined };
}

export function cartEmpty(merchantId: string): Refusal {
  return conflict('cart_empty', `The cart has nothing from ${merchantId}.`);
}

/** The purchase's own idempotency key. Without a merchant, the prefix that one checkout's purchases share. */
export function checkoutKey(cartId: string, idempotencyKey: string, merchantId = ''): string {
  return `${cartId} ${sha256Hex(idempotencyKey)} ${merchantId}`;
}

/** Turns one merchant's lines into a purchase, and takes them out of the cart. A repeat finds that purchase. */
export async function checkOutDraft(
  context: ApiContext,
  checkout: { caller: Caller; cartId: string; merchantId: string; idempotencyKey: string },
  start: (idempotencyKey: string, body: NewPurchase) => Promise<Purchase>,
): Promise<Purchase> {
  const { db } = context;
  const { caller, cartId, merchantId, idempotencyKey } = checkout;
  const key = checkoutKey(cartId, idempotencyKey, merchantId);
  const { items, addressId } = await draftAt(context, cartId, merchantId);
  // Looked up after the cart is read: if a twin request has emptied the cart, its purchase is there to find.
  const earlier = await findPurchaseByKey(db, caller, key);
  if (earlier) return viewPurchase(context, caller, earlier);
  if (items.length === 0) throw cartEmpty(merchantId);

  const purchase = await start(key, { merchantId, items, addressId });
  const removals = items.map(({ sku }) => ({ merchantId, sku, quantity: 0 }));
  await db.transaction().execute((transaction) => changeDraft(transaction, cartId, { items: removals }));
  return purchase;
}
