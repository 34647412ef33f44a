import { type RawBuilder, sql } from 'kysely';
import type { Page, PageQuery } from '../../../domain/basics/fields';
import { notFound } from '../../../domain/basics/refusal';
import { actingFor, type Caller, may, withRole } from '../../../domain/people/access';
import { type Connection, destinationOf } from '../../../domain/people/connection';
import { appendAudit } from '../../audit/events';
import type { Db } from '../../basics/connect';
import { readPage } from '../../basics/paging';
import type { Row } from '../../basics/schema';
import { agentIsVisible } from '../agents';

const MOST_AGENTS_OFFERED = 1_000;

/** A person lends only an agent that they could buy through themselves. */
function mayLend(person: Caller, agentColumn: string): RawBuilder<boolean> {
  return may(person, 'buy') ? agentIsVisible(actingFor(person, 'buy'), agentColumn) : sql`false`;
}

export function listLendableAgents(
  db: Db,
  person: Caller,
  only?: string,
): Promise<{ id: string; name: string }[]> {
  let query = db
    .selectFrom('agents')
    .select(['id', 'name'])
    .where(mayLend(person, 'agents.id'))
    .where('enabled', '=', true)
    .where('listed', '=', true);
  if (only) query = query.where('id', '=', only);
  return query.orderBy('id').limit(MOST_AGENTS_OFFERED).execute();
}

/** Those in force: one's own, or everyone's for a role that reads everything. */
export function listConnections(db: Db, caller: Caller, page: PageQuery): Promise<Page<Connection>> {
  let query = selectConnections(db)
    .where('revokedAt', 'is', null)
    .where('renewedAt', 'is not', null)
    .where('expiresAt', '>', sql<Date>`now()`);
  if (!may(caller, 'readAll')) query = query.where('personId', '=', caller.id);
  return readPage(query, page, toConnection, { by: 'connections.id' });
}

export function revokeConnection(db: Db, caller: Caller, id: string): Promise<Connection> {
  return db.transaction().execute(async (transaction) => {
    let query = selectConnections(transaction).where('connections.id', '=', id);
    if (!may(caller, 'manage')) query = query.where('personId', '=', caller.id);
    await query.executeTakeFirstOrThrow(() => notFound('connection'));
    await endConnection(transaction, caller.id, id, `${caller.name} revoked it`);
    return toConnection(await query.executeTakeFirstOrThrow());
  });
}

/** Ends, for good, each of a person's connections that they could not make today. Pass a transaction. */
export async function endLapsedConnections(transaction: Db, actor: string, personId: string): Promise<void> {
  const person = await transaction
    .selectFrom('people')
    .select(['id', 'name', 'roles', 'enabled'])
    .where('id', '=', personId)
    .executeTakeFirstOrThrow();
  const lapsed = await transaction
    .selectFrom('connections')
    .select('id')
    .where('personId', '=', personId)
    .where('revokedAt', 'is', null)
    .where(sql<boolean>`not (${person.enabled} and ${mayLend(withRole(person), 'connections.agentId')})`)
    .orderBy('id')
    .execute();
  const why = `${person.name} ${person.enabled ? 'may no longer buy through the agent' : 'was disabled'}`;
  for (const { id } of lapsed) await endConnection(transaction, actor, id, why);
}

/** Pass a transaction. The connection's row is locked before its tokens, as it is when they are issued. */
export async function endConnection(transaction: Db, actor: string, id: string, why: string): Promise<void> {
  const revoked = { revokedAt: sql<Date>`now()` };
  const ended = await transaction
    .updateTable('connections')
    .set(revoked)
    .where('id', '=', id)
    .where('revokedAt', 'is', null)
    .returning(['agentId', 'personId'])
    .executeTakeFirst();
  if (!ended) return;
  await transaction.updateTable('tokens').set(revoked).where('connectionId', '=', id).execute();
  await transaction.deleteFrom('oauthGrants').where('connectionId', '=', id).execute();
  await appendAudit(transaction, {
    type: 'connection.revoked',
    actor,
    agentId: ended.agentId,
    summary: `An assistant's connection ended, because ${why}.`,
    data: { connectionId: id, personId: ended.personId },
  });
}

const selectConnections = (db: Db) =>
  db
    .selectFrom('connections')
    .innerJoin('oauthClients', 'oauthClients.id', 'clientId')
    .innerJoin('people', 'people.id', 'personId')
    .innerJoin('agents', 'agents.id', 'agentId')
    .selectAll('connections')
    .select(['oauthClients.name as clientName', 'people.name as personName', 'agents.name as agentName']);

function toConnection(
  row: Row<'connections'> & Pick<Connection, 'clientName' | 'personName' | 'agentName'>,
): Connection {
  const { id, clientName, personId, personName, agentId, agentName } = row;
  return {
    id,
    clientName,
    destination: destinationOf(row.redirectUri),
    personId,
    personName,
    agentId,
    agentName,
    createdAt: row.createdAt.toISOString(),
    renewedAt: row.renewedAt?.toISOString() ?? null,
    revokedAt: row.revokedAt?.toISOString() ?? null,
  };
}
