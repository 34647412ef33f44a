import { sql } from 'kysely';
import { sha256Hex } from '../../domain/basics/canonical';
import { DAY_MS } from '../../domain/basics/duration';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { newId } from '../../domain/basics/ids';
import { invalidField, notFound } from '../../domain/basics/refusal';
import { newSecret } from '../../domain/basics/secrets';
import { agentCaller, type Caller, type NewToken, type Token, withRole } from '../../domain/people/access';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';
import { OLDEST_FIRST, readPage } from '../basics/paging';
import type { Row } from '../basics/schema';

const DEFAULT_LIFETIME_MS = 90 * DAY_MS;

/** Only the hash is stored. Pass a transaction. */
export async function issueToken(
  transaction: Db,
  actor: string,
  { holderId, expiresAt, taskId }: NewToken & { taskId?: string },
): Promise<Token & { token: string }> {
  const isAgent = holderId.startsWith('agt_');
  await transaction
    .selectFrom(isAgent ? 'agents' : 'people')
    .select('id')
    .where('id', '=', holderId)
    .executeTakeFirstOrThrow(() => invalidField('holderId', 'is not a known person or agent'));

  const token = newSecret(taskId ? 'cs_task' : isAgent ? 'cs_agent' : 'cs_person');
  const row = await transaction
    .insertInto('tokens')
    .values({
      id: newId('tok'),
      hash: sha256Hex(token),
      taskId,
      [isAgent ? 'agentId' : 'personId']: holderId,
      expiresAt: new Date(expiresAt ?? Date.now() + DEFAULT_LIFETIME_MS),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  const data = { tokenId: row.id, holderId, expiresAt: row.expiresAt };
  await appendAudit(transaction, {
    type: 'token.issued',
    actor,
    agentId: row.agentId,
    summary: `A token was issued to ${holderId}.`,
    data,
  });
  return { ...toToken(row), token };
}

export function revokeToken(db: Db, actor: string, tokenId: string): Promise<Token> {
  return db.transaction().execute(async (transaction) => {
    const row = await transaction
      .selectFrom('tokens')
      .selectAll()
      .where('id', '=', tokenId)
      .forUpdate()
      .executeTakeFirstOrThrow(() => notFound('token'));
    if (row.revokedAt) return toToken(row);
    const revokedAt = new Date();
    await transaction.updateTable('tokens').set({ revokedAt }).where('id', '=', tokenId).execute();
    const summary = `The token ${tokenId} was revoked.`;
    await appendAudit(transaction, {
      type: 'token.revoked',
      actor,
      agentId: row.agentId,
      summary,
      data: { tokenId },
    });
    return toToken({ ...row, revokedAt });
  });
}

export function listTokens(
  db: Db,
  { holderId, ...page }: PageQuery & { holderId?: string },
): Promise<Page<Token>> {
  let query = db
    .selectFrom('tokens')
    .selectAll()
    .where(ofListedAgent('agentId'))
    .where('connectionId', 'is', null);
  if (holderId) query = query.where(sql`coalesce(person_id, agent_id)`, '=', holderId);
  return readPage(query, page, toToken, OLDEST_FIRST);
}

/** Whoever holds this token, if it is live and they are enabled. A task's or a connection's opens only /mcp. */
export async function authenticate(db: Db, token: string): Promise<Caller | undefined> {
  const { rows } = await sql<{ id: string; name: string; roles: string[] | null }>`
    select coalesce(people.id, agents.id) as id, coalesce(people.name, agents.name) as name, people.roles
    from tokens
    left join people on people.id = tokens.person_id
    left join agents on agents.id = tokens.agent_id
    where hash = ${sha256Hex(token)} and revoked_at is null and expires_at > now()
      and task_id is null and connection_id is null and coalesce(people.enabled, agents.enabled)`.execute(db);
  const [row] = rows;
  return row && (row.roles ? withRole({ ...row, roles: row.roles }) : agentCaller(row));
}

export interface AgentToken {
  agent: Caller;
  tokenId: string;
  taskId: string | null;
  connectionId: string | null;
}

/** The agent behind a token, live or not: the firewall judges that, and records what it turns away. */
export async function findAgentToken(db: Db, token: string): Promise<AgentToken | undefined> {
  const row = await db
    .selectFrom('tokens')
    .innerJoin('agents', 'agents.id', 'tokens.agentId')
    .select(['agents.id', 'name', 'tokens.id as tokenId', 'taskId', 'connectionId'])
    .select(
      sql<Caller['lentBy'] | null>`(
        select json_build_object('id', people.id, 'name', people.name)
        from connections join people on people.id = person_id where connections.id = connection_id)`.as(
        'lentBy',
      ),
    )
    .where('hash', '=', sha256Hex(token))
    .executeTakeFirst();
  if (!row) return undefined;
  const { lentBy, tokenId, taskId, connectionId } = row;
  return { agent: { ...agentCaller(row), ...(lentBy && { lentBy }) }, tokenId, taskId, connectionId };
}

function toToken(row: Row<'tokens'>): Token {
  return {
    id: row.id,
    holderId: row.personId ?? row.agentId ?? '',
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt.toISOString(),
    revokedAt: row.revokedAt?.toISOString() ?? null,
  };
}
