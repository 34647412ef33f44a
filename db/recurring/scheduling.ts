// Which lists Temporal has yet to hear about.
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';

export type Unscheduled = Pick<Row<'recurringPurchases'>, 'id' | 'cadence' | 'status' | 'revision'>;

export function unscheduledLists(db: Db, onlyId?: string): Promise<Unscheduled[]> {
  return db
    .selectFrom('recurringPurchases')
    .select(['id', 'cadence', 'status', 'revision'])
    .whereRef('scheduledRevision', '<>', 'revision')
    .$if(onlyId !== undefined, (query) => query.where('id', '=', onlyId ?? ''))
    .execute();
}

/** Unconditional: if an older revision reached Temporal last, the list is due to be sent again. */
export async function markScheduled(db: Db, id: string, revision: number): Promise<void> {
  await db
    .updateTable('recurringPurchases')
    .set({ scheduledRevision: revision })
    .where('id', '=', id)
    .execute();
}
