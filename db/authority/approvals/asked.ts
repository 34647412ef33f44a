import { type Approver, turnOf } from '../../../domain/authority/approvals/turn';
import type { Db } from '../../basics/connect';
import { readDocket, readDockets } from '../docket';
import { readRoster } from './roster';

export interface Asked {
  /** From 1; null without a route. */
  step: number | null;
  /** Any one of them may answer. */
  people: Approver[];
}

/** Who is asked to approve the purchase now. Nobody, unless it awaits approval. */
export async function whoIsAsked(db: Db, purchaseId: string): Promise<Asked> {
  const purchase = await db
    .selectFrom('purchases')
    .select('state')
    .where('id', '=', purchaseId)
    .executeTakeFirst();
  if (purchase?.state !== 'awaiting_approval') return { step: null, people: [] };
  const { step, asked } = turnOf((await readDocket(db, purchaseId)).question, await readRoster(db));
  return { step, people: asked.map(({ person }) => person) };
}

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
