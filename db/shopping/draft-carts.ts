import { sql } from 'kysely';
import { MAXIMUM_LINES } from '../../domain/basics/fields';
import { isOpen } from '../../domain/purchases/states';
import { type DraftLine, withQuantities } from '../../domain/shopping/draft-cart';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';

export interface StoredDraft {
  lines: DraftLine[];
  addressId: string | null;
  /** Its checkouts that may still be refused. */
  purchaseIds: string[];
}

type Checkout = Pick<Row<'purchases'>, 'id' | 'state' | 'items'> & { merchantId: string };

/** The lines of a checkout that was denied, or that failed, are in the cart again. */
export async function readDraft(db: Db, id: string): Promise<StoredDraft> {
  const row = await db
    .selectFrom('draftCarts')
    .select(['lines', 'addressId'])
    .select(
      sql<Checkout[]>`(
        select coalesce(json_agg(json_build_object('id', id, 'state', state, 'merchantId', merchant_id, 'items', items) order by id), '[]')
        from purchases where purchases.id = any(purchase_ids))`.as('checkouts'),
    )
    .where('id', '=', id)
    .executeTakeFirst();
  const { lines = [], addressId = null, checkouts = [] } = row ?? {};
  const returned = checkouts
    .filter(({ state }) => state === 'denied' || state === 'failed')
    .flatMap(({ merchantId, items }) => (items ?? []).map((item) => ({ merchantId, ...item })));
  return {
    lines: withQuantities(returned.slice(0, MAXIMUM_LINES - lines.length), lines),
    addressId,
    purchaseIds: checkouts.filter(({ state }) => isOpen(state)).map((purchase) => purchase.id),
  };
}

/** Pass a transaction. `purchaseId` is a checkout whose lines should come back if it is refused. */
export async function changeDraft(
  transaction: Db,
  id: string,
  change: { items?: DraftLine[]; addressId?: string; purchaseId?: string },
): Promise<void> {
  // The update that changes nothing takes the row's lock.
  await transaction
    .insertInto('draftCarts')
    .values({ id, lines: '[]' })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ id }))
    .execute();
  const { lines, addressId, purchaseIds } = await readDraft(transaction, id);
  await transaction
    .updateTable('draftCarts')
    .set({
      lines: JSON.stringify(withQuantities(lines, change.items ?? [])),
      addressId: change.addressId ?? addressId,
      purchaseIds: purchaseIds.concat(change.purchaseId ?? []),
    })
    .where('id', '=', id)
    .execute();
}
