import { sql } from 'kysely';
import { SYSTEM } from '../../domain/audit/event';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { newId } from '../../domain/basics/ids';
import { conflict, invalidField, notFound } from '../../domain/basics/refusal';
import {
  may,
  type NewPerson,
  type Person,
  type PersonChange,
  type Role,
  roleNames,
  withRole,
} from '../../domain/people/access';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import { OLDEST_FIRST, readPage } from '../basics/paging';
import type { Row } from '../basics/schema';
import { endLapsedConnections } from './connections/connections';
import { shutOut } from './sign-in/shut-out';
import { issueToken } from './tokens';

export function createPerson(db: Db, actor: string, person: NewPerson): Promise<Person & { token: string }> {
  return db.transaction().execute(async (transaction) => {
    const id = await insertPerson(transaction, actor, person);
    const { token } = await issueToken(transaction, actor, { holderId: id });
    return { ...(await readPerson(transaction, id)), token };
  });
}

/** `conclude` runs last in the transaction, for what is kept outside the database. */
export function changePerson(
  db: Db,
  actor: string,
  id: string,
  change: PersonChange,
  conclude?: (transaction: Db, person: Person) => Promise<void>,
): Promise<Person> {
  return db.transaction().execute(async (transaction) => {
    await lockPeople(transaction);
    const before = await readPerson(transaction, id);
    const couldSignIn = await anOwnerCanSignIn(transaction);
    const { name, email, enabled } = { ...before, ...change };
    const { role, roles } = rolesOf(change, before.roles);
    await transaction
      .updateTable('people')
      .set({ name, roles, email, enabled })
      .where('id', '=', id)
      .execute();
    // The agents that someone bought through must not turn into the only ones that they approve for.
    const agentIds = change.agentIds ?? (may(before, 'buy') && !may({ roles }, 'buy') ? [] : undefined);
    if (agentIds) await assignAgents(transaction, id, agentIds);
    if (!(await firstOwnerId(transaction)))
      throw conflict('last_owner', 'At least one enabled owner must remain.');
    if (couldSignIn && !(await anOwnerCanSignIn(transaction)))
      throw conflict('last_owner', 'No other owner can sign in yet. One must accept their invitation first.');
    if (!enabled) await shutOut(transaction, id);
    const data = { personId: id, role, roles, enabled, agentIds };
    const renamed = name === before.name ? '' : `"${before.name}" was renamed "${name}". `;
    const summary = `${renamed}${id} is now ${enabled ? 'an enabled' : 'a disabled'} ${roleNames({ roles })}.`;
    await appendAudit(transaction, { type: 'person.changed', actor, summary, data });
    await endLapsedConnections(transaction, actor, id);
    const person = await readPerson(transaction, id);
    await conclude?.(transaction, person);
    return person;
  });
}

/** A new token for the first owner, who is created if there is none. Only for those who can reach the database. */
export function issueOwnerToken(db: Db): Promise<string> {
  return db.transaction().execute(async (transaction) => {
    await lockPeople(transaction);
    const holderId =
      (await firstOwnerId(transaction)) ??
      (await insertPerson(transaction, SYSTEM, { name: 'Owner', role: 'owner' }));
    return (await issueToken(transaction, SYSTEM, { holderId })).token;
  });
}

export function listPeople(db: Db, page: PageQuery): Promise<Page<Person>> {
  return readPage(selectPeople(db), page, toPerson, OLDEST_FIRST);
}

export async function findPerson(db: Db, id: string): Promise<Person | undefined> {
  const row = await selectPeople(db).where('id', '=', id).executeTakeFirst();
  return row && toPerson(row);
}

export async function readPerson(db: Db, id: string): Promise<Person> {
  const person = await findPerson(db, id);
  if (!person) throw notFound('person');
  return person;
}

export async function insertPerson(transaction: Db, actor: string, person: NewPerson): Promise<string> {
  const { name, email, agentIds = [] } = person;
  const { role, roles } = rolesOf(person);
  const id = newId('per');
  await transaction.insertInto('people').values({ id, name, roles, email }).execute();
  await assignAgents(transaction, id, agentIds);
  const data = { personId: id, role, roles, agentIds };
  await appendAudit(transaction, {
    type: 'person.created',
    actor,
    summary: `${id} was added as ${roleNames({ roles })}.`,
    data,
  });
  return id;
}

function rolesOf({ role, roles }: PersonChange, otherwise: Role[] = []): Pick<Person, 'role' | 'roles'> {
  return withRole({ roles: roles ?? (role ? [role] : otherwise) });
}

async function assignAgents(transaction: Db, personId: string, agentIds: string[]): Promise<void> {
  await transaction.deleteFrom('agentAssignments').where('personId', '=', personId).execute();
  const { numAffectedRows } = await sql`
    insert into agent_assignments select ${personId}, id from agents where id = any(${agentIds})`.execute(
    transaction,
  );
  if (Number(numAffectedRows) !== new Set(agentIds).size)
    throw invalidField('agentIds', 'names an unknown agent');
}

/** Otherwise two owners could demote each other at the same moment. */
async function lockPeople(transaction: Db): Promise<void> {
  await sql`lock table people in share row exclusive mode`.execute(transaction);
}

async function anOwnerCanSignIn(db: Db): Promise<boolean> {
  const { rows } = await sql`
    select from people where enabled and 'owner' = any(roles) and (
      exists (select from passwords where person_id = people.id)
      or exists (select from tokens where person_id = people.id and revoked_at is null and expires_at > now()))
    limit 1`.execute(db);
  return rows.length > 0;
}

async function firstOwnerId(db: Db): Promise<string | undefined> {
  const owner = await db
    .selectFrom('people')
    .select('id')
    .where(sql<boolean>`'owner' = any(roles)`)
    .where('enabled', '=', true)
    .orderBy('id')
    .executeTakeFirst();
  return owner?.id;
}

const selectPeople = (db: Db) =>
  db
    .selectFrom('people')
    .select(['id', 'name', 'roles', 'email', 'enabled', 'createdAt'])
    .select(
      sql<string[]>`array(select agent_id from agent_assignments where person_id = people.id order by 1)`.as(
        'agentIds',
      ),
    )
    .select(
      sql<Person['away']>`(
        select json_build_object('from', first_day, 'until', last_day, 'delegateId', delegate_id)
        from absences where person_id = people.id)`.as('away'),
    );

function toPerson(row: Omit<Row<'people'>, 'approvalsLapsedAt'> & Pick<Person, 'agentIds' | 'away'>): Person {
  return { ...withRole(row), createdAt: row.createdAt.toISOString() };
}
