// A merchant's own view of its variants, with the costs that buyers never see.
import { type Selectable, sql } from 'kysely';
import { conflict, invalidField, notFound } from '../../domain/basics/refusal';
import type { VariantChange } from '../../domain/merchants/merchant-admin';
import { available } from './availability';
import type { Store } from './connect';
import { type ListFilter, type Listing, listPage, mentions, valuesOf } from './listing';
import type { DB } from './tables';

const COLUMNS = [
  'sku',
  'title',
  'attributes',
  'pricePaise',
  'gst',
  'costPaise',
  'marginBasisPoints',
  'onSale',
  'onHand',
] as const;
export type StockedVariant = Pick<Selectable<DB['variants']>, (typeof COLUMNS)[number]> & {
  available: number | null;
};

const VARIANT_FILTERS = {
  on_sale: sql<boolean>`on_sale`,
  off_sale: sql<boolean>`not on_sale`,
  sold_out: sql<boolean>`${available()} = 0`,
  no_cost: sql<boolean>`cost_paise is null`,
};
export type VariantFilter = keyof typeof VARIANT_FILTERS;

const selectVariants = (store: Store, merchantId: string) =>
  store
    .selectFrom('variants')
    .select([...COLUMNS, available().as('available')])
    .where('merchantId', '=', merchantId);

export function listVariants(
  store: Store,
  merchantId: string,
  { q, show, page }: ListFilter<VariantFilter>,
): Promise<Listing<StockedVariant>> {
  const matches = selectVariants(store, merchantId).where(
    mentions(q, 'sku', 'title', valuesOf('attributes')),
  );
  return listPage((show ? matches.where(VARIANT_FILTERS[show]) : matches).orderBy('sku'), page);
}

export function readVariant(store: Store, merchantId: string, sku: string): Promise<StockedVariant> {
  return selectVariants(store, merchantId)
    .where('sku', '=', sku)
    .executeTakeFirstOrThrow(() => notFound('product'));
}

/** Applies every change or none. Live holds keep the prices they locked. */
export function changeVariants(store: Store, merchantId: string, changes: VariantChange[]): Promise<void> {
  return store.transaction().execute((transaction) => applyChanges(transaction, merchantId, changes));
}

export async function applyChanges(
  transaction: Store,
  merchantId: string,
  changes: VariantChange[],
): Promise<void> {
  const locked = await transaction
    .selectFrom('variants')
    .select(['sku', 'onHand'])
    .where('merchantId', '=', merchantId)
    .where(
      'sku',
      'in',
      changes.map((change) => change.sku),
    )
    .orderBy('sku')
    .forNoKeyUpdate()
    .execute();

  for (const [index, { sku, expectedOnHand, ...patch }] of changes.entries()) {
    const before = locked.find((variant) => variant.sku === sku);
    if (!before) throw invalidField(`changes[${index}].sku`, 'is not in the catalog');
    if (expectedOnHand !== undefined && expectedOnHand !== before.onHand) {
      const detail = `The stock of ${sku} has changed meanwhile: it is now ${before.onHand ?? 'not tracked'}.`;
      throw conflict('stock_changed', detail);
    }
    if (Object.values(patch).every((value) => value === undefined)) continue;
    await transaction
      .updateTable('variants')
      .set({
        ...patch,
        gst: patch.gst && JSON.stringify(patch.gst),
        ...(patch.onSale !== undefined && { isWithheld: !patch.onSale, isRetired: false }),
      })
      .where((eb) => eb.and({ merchantId, sku }))
      .execute();

    const change = patch.onHand === undefined ? 0 : (patch.onHand ?? 0) - (before.onHand ?? 0);
    if (change === 0) continue;
    await transaction
      .insertInto('stockMovements')
      .values({ merchantId, sku, change, reason: 'adjustment' })
      .execute();
  }
}
