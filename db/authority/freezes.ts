import { type RawBuilder, sql } from 'kysely';
import {
  type Freeze,
  type FreezeTerms,
  frozenDetail,
  type NewFreeze,
} from '../../domain/authority/policy/freeze';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { newId } from '../../domain/basics/ids';
import { invalidField, notFound } from '../../domain/basics/refusal';
import type { Caller } from '../../domain/people/access';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { readPage } from '../basics/paging';
import type { Value } from '../basics/prepared';
import { agentIsVisible, findAgent } from '../people/agents';
import { lockEveryAgent } from './organization';

/** Every hold, order, capture and debit looks for a freeze under its agent's lock, so none starts after this commits. */
export function placeFreeze(db: Db, person: Caller, request: NewFreeze): Promise<Freeze> {
  const { agentId = null, merchantId = null, reason } = request;
  const [id, terms] = [newId('frz'), { agentId, merchantId, reason }];
  return db.transaction().execute(async (transaction) => {
    if (agentId && !(await findAgent(transaction, person, agentId)))
      throw invalidField('agentId', 'is not a known agent');
    await lockEveryAgent(transaction);
    await transaction
      .insertInto('freezes')
      .values({ id, ...terms, createdBy: person.id })
      .execute();
    await appendAudit(transaction, {
      type: 'freeze.placed',
      actor: person.id,
      agentId,
      merchantId,
      summary: frozenDetail(terms),
      data: { freezeId: id, reason },
    });
    return readFreeze(transaction, id);
  });
}

/** Lifting one that is already lifted changes nothing. */
export function liftFreeze(db: Db, owner: Caller, id: string): Promise<Freeze> {
  return db.transaction().execute(async (transaction) => {
    const scope = await transaction
      .updateTable('freezes')
      .set({ liftedBy: owner.id, liftedAt: sql<Date>`clock_timestamp()` })
      .where('id', '=', id)
      .where('liftedAt', 'is', null)
      .returning(['agentId', 'merchantId'])
      .executeTakeFirst();
    if (scope) {
      const summary = `${owner.name} lifted the freeze ${id}.`;
      const event = { type: 'freeze.lifted', actor: owner.id, summary, data: { freezeId: id } };
      await appendAudit(transaction, { ...event, ...scope });
    }
    return readFreeze(transaction, id);
  });
}

/** Newest first. Agents and requesters see only the freezes that can touch them. */
export function listFreezes(
  db: Db,
  caller: Caller,
  { status, ...page }: PageQuery & { status: 'active' | 'all' },
): Promise<Page<Freeze>> {
  let query = selectFreezes(db).where(
    sql<boolean>`(agent_id is null or ${agentIsVisible(caller, 'agentId')})`,
  );
  if (status === 'active') query = query.where('liftedAt', 'is', null);
  return readPage(query, page, toFreeze);
}

export type FreezeInForce = FreezeTerms & { createdAt: string };

/** The oldest freeze in force on this agent at this merchant. */
export function freezeOn(
  agentId: Value<string>,
  merchantId: Value<string | null>,
): RawBuilder<FreezeInForce | null> {
  return sql`(
    select json_build_object('agentId', agent_id, 'merchantId', merchant_id, 'reason', reason, 'createdAt', created_at)
    from freezes
    where lifted_at is null and (agent_id is null or agent_id = ${agentId})
      and (merchant_id is null or merchant_id = ${merchantId})
    order by id limit 1)`;
}

async function readFreeze(db: Db, id: string): Promise<Freeze> {
  const query = selectFreezes(db).where('id', '=', id);
  return toFreeze(await query.executeTakeFirstOrThrow(() => notFound('freeze')));
}

const personIn = <Person>(column: string): RawBuilder<Person> =>
  sql`(select json_build_object('id', id, 'name', name) from people where id = ${sql.ref(column)})`;

const selectFreezes = (db: Db) =>
  db
    .selectFrom('freezes')
    .select(['id', 'agentId', 'merchantId', 'reason', 'createdAt', 'liftedAt'])
    .select([
      sql<string | null>`(select name from agents where id = freezes.agent_id)`.as('agentName'),
      personIn<Freeze['createdBy']>('freezes.createdBy').as('createdBy'),
      personIn<Freeze['liftedBy']>('freezes.liftedBy').as('liftedBy'),
    ]);

function toFreeze(
  row: Omit<Freeze, 'createdAt' | 'liftedAt'> & { createdAt: Date; liftedAt: Date | null },
): Freeze {
  return { ...row, createdAt: row.createdAt.toISOString(), liftedAt: row.liftedAt?.toISOString() ?? null };
}
