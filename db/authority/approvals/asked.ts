import { turnOf } from '../../../domain/authority/approvals/turn';
import type { Db } from '../../basics/connect';
import { readDockets } from '../docket';
import { readRoster } from './roster';

/** The purchases that wait for this person, among the latest 1,000 that wait for anyone. */
export async function waitingFor(db: Db, personId: string): Promise<string[]> {
  const waiting = await db
    .selectFrom('purchases')
    .select('id')
    .where('closedAt', 'is', null)
    .where('state', '=', 'awaiting_approval')
    .orderBy('id', 'desc')
    .limit(1_000)
    .execute();
  const ids = waiting.map(({ id }) => id);
  const [docketOf, roster] = await Promise.all([readDockets(db, ids), readRoster(db)]);
  return ids.filter((id) =>
    turnOf(docketOf(id).question, roster).asked.some(({ person }) => person.id === personId),
  );
}
