// Single-use challenges for enrolling (with a person) and signing in (without).
import { sql } from 'kysely';
import type { Db } from '../../basics/connect';

export async function keepChallenge(db: Db, challenge: string, personId: string | null): Promise<void> {
  await db
    .deleteFrom('passkeyChallenges')
    .where('expiresAt', '<', sql<Date>`now()`)
    .execute();
  await db
    .insertInto('passkeyChallenges')
    .values({ challenge, personId, expiresAt: sql<Date>`now() + interval '10 minutes'` })
    .execute();
}

export async function spendChallenge(db: Db, challenge: string, personId: string | null): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('passkeyChallenges')
    .where('challenge', '=', challenge)
    .where('personId', 'is not distinct from', personId)
    .where('expiresAt', '>', sql<Date>`now()`)
    .executeTakeFirst();
  return numDeletedRows > 0;
}
