// A person's Allow gives a code. The code, and then each refresh token, is exchanged once for the next pair of tokens.
import { type RawBuilder, sql } from 'kysely';
import { SYSTEM } from '../../../domain/audit/event';
import { sha256Hex } from '../../../domain/basics/canonical';
import { MINUTE_MS } from '../../../domain/basics/duration';
import { newId } from '../../../domain/basics/ids';
import { forbidden } from '../../../domain/basics/refusal';
import { newSecret } from '../../../domain/basics/secrets';
import type { Caller } from '../../../domain/people/access';
import {
  ACCESS_LIFETIME_MS,
  CODE_LIFETIME_MS,
  destinationOf,
  type NewConnection,
  REFRESH_LIFETIME_MS,
} from '../../../domain/people/connection';
import { appendAudit } from '../../audit/events';
import type { Db } from '../../basics/connect';
import type { Row } from '../../basics/schema';
import { endConnection, listLendableAgents } from './connections';

/** A client whose calls refresh side by side repeats a secret within moments. A later repeat means that it was copied. */
const RACE_WINDOW_MS = MINUTE_MS;

export interface Grant {
  clientId: string;
  kind: 'code' | 'refresh';
  secret: string;
}

const fromNow = (ms: number): RawBuilder<Date> => sql`now() + ${ms} * interval '1 millisecond'`;

/** Resolves to the authorization code. */
export function allowConnection(
  db: Db,
  person: Caller,
  clientName: string,
  { clientId, agentId, redirectUri, codeChallenge }: NewConnection,
): Promise<string> {
  return db.transaction().execute(async (transaction) => {
    const [agent] = await listLendableAgents(transaction, person, agentId);
    if (!agent) throw forbidden('agent_not_assigned', 'agentId: you may not buy through that agent');
    const id = newId('con');
    const expiresAt = fromNow(CODE_LIFETIME_MS);
    await transaction
      .insertInto('connections')
      .values({ id, clientId, personId: person.id, agentId, redirectUri, codeChallenge, expiresAt })
      .execute();
    const destination = destinationOf(redirectUri);
    await appendAudit(transaction, {
      type: 'connection.allowed',
      actor: person.id,
      agentId,
      summary: `${person.name} let "${clientName}" (${destination}) shop as ${agent.name}.`,
      data: { connectionId: id, clientId, clientName, destination },
    });
    return issueGrant(transaction, id, 'code', expiresAt);
  });
}

/** The connection behind an unexpired grant, used or not. */
export function findGrant(
  db: Db,
  { clientId, kind, secret }: Grant,
): Promise<Row<'connections'> | undefined> {
  return db
    .selectFrom('connections')
    .innerJoin('oauthGrants', 'connectionId', 'connections.id')
    .selectAll('connections')
    .where('hash', '=', sha256Hex(secret))
    .where('kind', '=', kind)
    .where('clientId', '=', clientId)
    .where('oauthGrants.expiresAt', '>', sql<Date>`now()`)
    .forNoKeyUpdate('connections')
    .executeTakeFirst();
}

/** Null if the grant is unknown, expired, revoked or used. */
export function exchangeGrant(
  db: Db,
  grant: Grant,
): Promise<{ accessToken: string; refreshToken: string } | null> {
  return db.transaction().execute(async (transaction) => {
    const connection = await findGrant(transaction, grant);
    if (!connection || connection.revokedAt) return null;
    const { id: connectionId, agentId } = connection;
    if (!(await spend(transaction, connectionId, sha256Hex(grant.secret)))) return null;

    for (const table of ['tokens', 'oauthGrants'] as const)
      await transaction
        .deleteFrom(table)
        .where('connectionId', '=', connectionId)
        .where('expiresAt', '<=', sql<Date>`now()`)
        .execute();
    const expiresAt = fromNow(REFRESH_LIFETIME_MS);
    await transaction
      .updateTable('connections')
      .set({ renewedAt: sql`now()`, expiresAt })
      .where('id', '=', connectionId)
      .execute();
    const accessToken = newSecret('cs_access');
    await transaction
      .insertInto('tokens')
      .values({
        id: newId('tok'),
        hash: sha256Hex(accessToken),
        agentId,
        connectionId,
        expiresAt: fromNow(ACCESS_LIFETIME_MS),
      })
      .execute();
    return { accessToken, refreshToken: await issueGrant(transaction, connectionId, 'refresh', expiresAt) };
  });
}

/** A client that hands back either of its tokens is done with the connection. */
export function surrenderToken(db: Db, clientId: string, token: string): Promise<void> {
  const hash = sha256Hex(token);
  return db.transaction().execute(async (transaction) => {
    const connection = await transaction
      .selectFrom('connections')
      .select(['id', 'agentId'])
      .where('clientId', '=', clientId)
      .where(
        sql<boolean>`id in (select connection_id from tokens where hash = ${hash}
          union all select connection_id from oauth_grants where hash = ${hash})`,
      )
      .executeTakeFirst();
    if (connection) await endConnection(transaction, connection.agentId, connection.id, 'it signed out');
  });
}

async function spend(transaction: Db, connectionId: string, hash: string): Promise<boolean> {
  const { usedAt, isReplay } = await transaction
    .selectFrom('oauthGrants')
    .select(['usedAt', sql<boolean | null>`used_at < ${fromNow(-RACE_WINDOW_MS)}`.as('isReplay')])
    .where('hash', '=', hash)
    .executeTakeFirstOrThrow();
  if (isReplay) await endConnection(transaction, SYSTEM, connectionId, 'a spent secret was used again');
  if (usedAt) return false;
  await transaction
    .updateTable('oauthGrants')
    .set({ usedAt: sql`now()` })
    .where('hash', '=', hash)
    .execute();
  return true;
}

async function issueGrant(
  transaction: Db,
  connectionId: string,
  kind: Grant['kind'],
  expiresAt: RawBuilder<Date>,
): Promise<string> {
  const secret = newSecret(`cs_${kind}`);
  await transaction
    .insertInto('oauthGrants')
    .values({ hash: sha256Hex(secret), connectionId, kind, expiresAt })
    .execute();
  return secret;
}
