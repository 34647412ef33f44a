import { type DraftLine, withQuantities } from '../../domain/shopping/draft-cart';
import type { Db } from '../basics/connect';

export interface StoredDraft {
  lines: DraftLine[];
  addressId: string | null;
}

export async function readDraft(db: Db, id: string): Promise<StoredDraft> {
  const row = await db
    .selectFrom('draftCarts')
    .select(['lines', 'addressId'])
    .where('id', '=', id)
    .executeTakeFirst();
  return row ?? { lines: [], addressId: null };
}

/** Pass a transaction. */
export async function changeDraft(
  transaction: Db,
  id: string,
  change: { items?: DraftLine[]; addressId?: string },
): Promise<void> {
  // The update that changes nothing takes the row's lock.
  const { lines, addressId } = await transaction
    .insertInto('draftCarts')
    .values({ id, lines: '[]' })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ id }))
    .returningAll()
    .executeTakeFirstOrThrow();
  await transaction
    .updateTable('draftCarts')
    .set({
      lines: JSON.stringify(withQuantities(lines, change.items ?? [])),
      addressId: change.addressId ?? addressId,
    })
    .where('id', '=', id)
    .execute();
}
