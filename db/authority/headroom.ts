import { sql } from 'kysely';
import { type Headroom, headroomFor } from '../../domain/authority/headroom';
import type { Db } from '../basics/connect';
import { currentPolicy } from './policies';

/** Advice only: it takes no lock, and the policy judges each cart for itself. */
export async function readHeadroom(db: Db, agentId: string, wantedPaise: number): Promise<Headroom> {
  const { policy } = await currentPolicy(db, agentId);
  const holds = await db
    .selectFrom('holds')
    .select(['placedAt', 'status', 'isFirst'])
    .select(
      sql<number>`(amount_paise - (
        select coalesce(sum(credits.amount_paise), 0) from credits where credits.purchase_id = holds.purchase_id
      ))::bigint`.as('netPaise'),
    )
    .where('agentId', '=', agentId)
    .where(sql<boolean>`(placed_at > now() - interval '1 hour' or status = 'held')`)
    .execute();
  return headroomFor(policy, holds, wantedPaise, new Date());
}
