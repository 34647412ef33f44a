import { sql } from 'kysely';
import { sha256Hex } from '../../../domain/basics/canonical';
import { newSecret } from '../../../domain/basics/secrets';
import { type Caller, withRole } from '../../../domain/people/access';
import { SESSION_LIFETIME_MS } from '../../../domain/people/sign-in';
import { appendAudit } from '../../audit/events';
import type { Db } from '../../basics/connect';
import type { Row } from '../../basics/schema';

/** Resolves to the cookie's secret. Pass a transaction. */
export async function startSession(
  transaction: Db,
  personId: string,
  method: 'link' | 'password' | 'invitation' | 'passkey',
  tokenId: string | null = null,
): Promise<string> {
  const secret = newSecret('cs_session');
  await transaction
    .deleteFrom('sessions')
    .where('personId', '=', personId)
    .where('expiresAt', '<', new Date())
    .execute();
  await transaction
    .insertInto('sessions')
    .values({
      hash: sha256Hex(secret),
      personId,
      tokenId,
      expiresAt: new Date(Date.now() + SESSION_LIFETIME_MS),
    })
    .execute();
  await appendAudit(transaction, {
    type: 'person.signed_in',
    actor: personId,
    summary: `${personId} signed in by ${method}.`,
    data: { method },
  });
  return secret;
}

/** Read on every request, so that a change of role, a disabled person or a revoked token counts at once. */
export async function sessionHolder(db: Db, secret: string): Promise<Caller | undefined> {
  const { rows } = await sql<Pick<Row<'people'>, 'id' | 'name' | 'roles'>>`
    select people.id, people.name, people.roles
    from sessions
    join people on people.id = sessions.person_id and people.enabled
    left join tokens on tokens.id = sessions.token_id
    where sessions.hash = ${sha256Hex(secret)} and sessions.expires_at > now()
      and (tokens.id is null or (tokens.revoked_at is null and tokens.expires_at > now()))`.execute(db);
  return rows.map(withRole)[0];
}

export async function endSession(db: Db, secret: string): Promise<void> {
  await db.deleteFrom('sessions').where('hash', '=', sha256Hex(secret)).execute();
}
