import { type RawBuilder, sql } from 'kysely';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { newId } from '../../domain/basics/ids';
import { conflict, invalidField, notFound } from '../../domain/basics/refusal';
import { type Caller, may, withRole } from '../../domain/people/access';
import type { NewTeam, Team, TeamChange } from '../../domain/people/team';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { OLDEST_FIRST, readPage } from '../basics/paging';
import { prepare, type Value } from '../basics/prepared';
import { chooseAddress } from './addresses';

export function createTeam(db: Db, actor: string, team: NewTeam): Promise<Team> {
  return db.transaction().execute(async (transaction) => {
    await lockTeams(transaction);
    const id = newId('team');
    await transaction.insertInto('teams').values({ id, name: team.name }).execute();
    return saveTeam(transaction, actor, await readTeam(transaction, id), team, 'created');
  });
}

export function changeTeam(db: Db, actor: string, id: string, change: TeamChange): Promise<Team> {
  return db.transaction().execute(async (transaction) => {
    await lockTeams(transaction);
    const before = await readTeam(transaction, id);
    return saveTeam(transaction, actor, before, change, 'changed');
  });
}

/** Its purchases stay its own. Those that wait for its manager go up to an owner. */
export function archiveTeam(db: Db, actor: string, id: string): Promise<Team> {
  return db.transaction().execute(async (transaction) => {
    await lockTeams(transaction);
    const before = await readTeam(transaction, id);
    const book = await transaction
      .selectFrom('approvalRoutes')
      .select('routes')
      .orderBy('version', 'desc')
      .limit(1)
      .executeTakeFirst();
    if (book?.routes.some(({ teamId }) => teamId === id))
      throw conflict('team_in_use', `An approval route names ${before.name}. Remove that route first.`);
    await lockTeam(transaction, id);
    const envelope = await transaction
      .selectFrom('envelopes')
      .select('id')
      .where('teamId', '=', id)
      .where('status', '=', 'active')
      .where('expiresAt', '>', sql<Date>`now()`)
      .executeTakeFirst();
    if (envelope) throw conflict('team_in_use', `${before.name} has a budget. Revoke it first.`);
    const nobody = { managerIds: [], memberIds: [], agentIds: [] };
    const team = await saveTeam(transaction, actor, before, nobody, 'archived');
    await transaction.updateTable('teams').set({ archivedAt: new Date() }).where('id', '=', id).execute();
    return team;
  });
}

export function listTeams(db: Db, caller: Caller, page: PageQuery): Promise<Page<Team>> {
  return readPage(selectTeams(db).where(teamIsVisible(caller, 'id')), page, toTeam, OLDEST_FIRST);
}

export async function findTeam(db: Db, id: string): Promise<Team | undefined> {
  const row = await selectTeams(db).where('id', '=', id).executeTakeFirst();
  return row && toTeam(row);
}

export async function readTeam(db: Db, id: string): Promise<Team> {
  const team = await findTeam(db, id);
  if (!team) throw notFound('team');
  return team;
}

/** The requester's team, else the agent's. A manager who is no team's member belongs to one that they manage. */
export async function teamFor(db: Db, requestedBy: string, agentId: string): Promise<BuyingTeam | undefined> {
  return (await selectTeamFor(db, requestedBy, agentId))[0];
}

type BuyingTeam = { id: string; addressId: string | null };

const selectTeamFor = prepare<[string, string], BuyingTeam>((requestedBy, agentId) => {
  const ofAgent = sql`(select team_id from team_agents where agent_id = ${agentId})`;
  return sql`
    select id, address_id from teams where id = coalesce(
      (select team_id from team_members where person_id = ${requestedBy}),
      (select team_id from team_managers where person_id = ${requestedBy} order by team_id = ${ofAgent} desc, team_id limit 1),
      ${ofAgent})`;
});

/** The teams that a person or an agent is part of. */
export function teamsOf(id: Value<string>): RawBuilder<string> {
  return sql`(select team_id from team_members where person_id = ${id}
    union all select team_id from team_managers where person_id = ${id}
    union all select team_id from team_agents where agent_id = ${id})`;
}

export function teamIsVisible(caller: Caller, column: string): RawBuilder<boolean> {
  return may(caller, 'readAll') ? sql`true` : sql`${sql.ref(column)} in ${teamsOf(caller.id)}`;
}

/** Taken by whatever changes teams or routes, so that each is checked against the other as it stands. */
export async function lockTeams(transaction: Db): Promise<void> {
  await sql`lock table team_managers in share row exclusive mode`.execute(transaction);
}

/** Whatever reads a team's envelopes in order to draw on them, or changes them, holds this lock. */
export function lockTeam(transaction: Db, id: string): Promise<{ archivedAt: Date | null } | undefined> {
  return transaction
    .selectFrom('teams')
    .select('archivedAt')
    .where('id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirst();
}

async function saveTeam(
  transaction: Db,
  actor: string,
  before: Team,
  change: TeamChange,
  verb: 'created' | 'changed' | 'archived',
): Promise<Team> {
  const { id, name, addressId } = { ...before, ...change };
  if (addressId && addressId !== before.addressId) await chooseAddress(transaction, addressId);
  await transaction.updateTable('teams').set({ name, addressId }).where('id', '=', id).execute();
  const added = change.managerIds?.filter((personId) => !before.managerIds.includes(personId));
  if (added?.length) await requireApprovers(transaction, added);
  for (const list of LISTS) await replaceList(transaction, id, list, change[list.field]);

  const team = await readTeam(transaction, id);
  const { id: teamId, createdAt, ...terms } = team;
  const renamed = name === before.name ? '' : ` It was called ${before.name}.`;
  const summary = `The team ${name} was ${verb}.${renamed}`;
  await appendAudit(transaction, { type: `team.${verb}`, actor, summary, data: { teamId, ...terms } });
  return team;
}

async function requireApprovers(db: Db, ids: string[]): Promise<void> {
  const people = await db.selectFrom('people').select(['name', 'roles']).where('id', 'in', ids).execute();
  const unfit = people.find((person) => !may(withRole(person), 'answerApproval'));
  if (unfit) throw invalidField('managerIds', `names ${unfit.name}, who needs the approver role first`);
}

const LISTS = [
  { field: 'managerIds', table: 'team_managers', column: 'person_id', of: 'people', isExclusive: false },
  { field: 'memberIds', table: 'team_members', column: 'person_id', of: 'people', isExclusive: true },
  { field: 'agentIds', table: 'team_agents', column: 'agent_id', of: 'agents', isExclusive: true },
] as const;

async function replaceList(
  transaction: Db,
  teamId: string,
  list: (typeof LISTS)[number],
  ids: string[] | undefined,
): Promise<void> {
  if (!ids) return;
  const [table, column, of] = [sql.id(list.table), sql.id(list.column), sql.id(list.of)];
  await sql`delete from ${table} where team_id = ${teamId}`.execute(transaction);
  const { rows } = await sql<{ name: string; team: string | null }>`
    select name, (select name from teams join ${table} on team_id = id where ${column} = named.id limit 1) as team
    from ${of} as named where id = any(${ids})`.execute(transaction);
  if (rows.length !== new Set(ids).size)
    throw invalidField(list.field, `names an unknown ${list.of === 'people' ? 'person' : 'agent'}`);
  const taken = list.isExclusive && rows.find(({ team }) => team !== null);
  if (taken) throw invalidField(list.field, `names ${taken.name}, who is already in ${taken.team}`);
  await sql`insert into ${table} (team_id, ${column})
    select ${teamId}, id from ${of} where id = any(${ids})`.execute(transaction);
}

const selectTeams = (db: Db) =>
  db
    .selectFrom('teams')
    .select(['id', 'name', 'addressId', 'createdAt'])
    .select(
      LISTS.map(({ field, table, column }) =>
        sql<
          string[]
        >`array(select ${sql.id(column)} from ${sql.id(table)} where team_id = teams.id order by 1)`.as(
          field,
        ),
      ),
    )
    .where('archivedAt', 'is', null);

function toTeam(row: Omit<Team, 'createdAt'> & { createdAt: Date }): Team {
  return { ...row, createdAt: row.createdAt.toISOString() };
}
