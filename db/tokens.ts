import { sql } from 'kysely';
import type { Caller, NewToken, Token } from '../domain/access';
import { sha256Hex } from '../domain/canonical';
import { DAY_MS } from '../domain/duration';
import { type Page, type PageQuery, toPage } from '../domain/fields';
import { newId } from '../domain/ids';
import { invalidField, notFound } from '../domain/refusal';
import { newSecret } from '../domain/secrets';
import { appendAudit } from './audit';
import type { Db } from './connect';
import type { Row } from './schema';
import { outsideLab } from './lab/visibility';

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

export async function listTokens(
  db: Db,
  { holderId, limit, cursor }: PageQuery & { holderId?: string },
): Promise<Page<Token>> {
  let query = db
    .selectFrom('tokens')
    .selectAll()
    .where(outsideLab('agentId'))
    .orderBy('id')
    .limit(limit + 1);
  if (holderId) query = query.where(sql`coalesce(person_id, agent_id)`, '=', holderId);
  if (cursor) query = query.where('id', '>', cursor);
  return toPage((await query.execute()).map(toToken), limit, (token) => token.id);
}

/** Whoever holds this token, if it is live and they are enabled. A task's token opens only the MCP endpoint. */
export async function authenticate(db: Db, token: string): Promise<Caller | undefined> {
  const { rows } = await sql<Caller>`
    select coalesce(people.id, agents.id) as id, coalesce(people.name, agents.name) as name,
      coalesce(people.role, 'agent') as role
    from tokens
    left join people on people.id = tokens.person_id
    left join agents on agents.id = tokens.agent_id
    where hash = ${sha256Hex(token)} and revoked_at is null and expires_at > now() and task_id is null
      and coalesce(people.enabled, agents.enabled)`.execute(db);
  return rows[0];
}

export interface AgentToken {
  agent: Caller;
  tokenId: string;
  taskId: string | null;
}

/** The agent behind a token, live or not: the firewall judges that, and records what it turns away. */
export async function findAgentToken(db: Db, token: string): Promise<AgentToken | undefined> {
  const row = await db
    .selectFrom('tokens')
    .innerJoin('agents', 'agents.id', 'tokens.agentId')
    .select(['agents.id', 'name', 'tokens.id as tokenId', 'taskId'])
    .where('hash', '=', sha256Hex(token))
    .executeTakeFirst();
  return (
    row && { agent: { id: row.id, name: row.name, role: 'agent' }, tokenId: row.tokenId, taskId: row.taskId }
  );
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
