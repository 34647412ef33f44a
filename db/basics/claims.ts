// Claims let API processes take turns at a request without holding a connection while it runs.
import { sql } from 'kysely';
import type { Db } from './connect';

/** More than one, so that lapsed claims go faster than new ones come. */
const CLEARED_PER_CLAIM = 10;

/** False while someone else has it. */
export async function claim(db: Db, id: string, lifetimeMs: number): Promise<boolean> {
  const { rows } = await sql`
    with cleared as (
      delete from request_claims where id in (
        select id from request_claims where expires_at < now() and id <> ${id}
        limit ${CLEARED_PER_CLAIM} for update skip locked))
    insert into request_claims (id, expires_at) values (${id}, now() + ${lifetimeMs} * interval '1 millisecond')
    on conflict (id) do update set reply = null, expires_at = excluded.expires_at
      where request_claims.expires_at < now()
    returning id`.execute(db);
  return rows.length > 0;
}

export async function releaseClaim(db: Db, id: string): Promise<void> {
  await db.deleteFrom('requestClaims').where('id', '=', id).execute();
}

export async function storeReply(db: Db, id: string, reply: string): Promise<void> {
  await db.updateTable('requestClaims').set({ reply }).where('id', '=', id).execute();
}

export async function storedReply(db: Db, id: string): Promise<string | undefined> {
  const row = await db.selectFrom('requestClaims').select('reply').where('id', '=', id).executeTakeFirst();
  return row?.reply ?? undefined;
}
