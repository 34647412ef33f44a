import { sql } from 'kysely';
import { sha256Hex } from '../../../domain/basics/canonical';
import type { Page, PageQuery } from '../../../domain/basics/fields';
import { conflict, invalidField, notFound, unauthenticated } from '../../../domain/basics/refusal';
import { newSecret } from '../../../domain/basics/secrets';
import type { InvitedPerson, Person } from '../../../domain/people/access';
import { type Account, INVITATION_LIFETIME_MS } from '../../../domain/people/sign-in';
import { appendAudit } from '../../audit/events';
import type { Db } from '../../basics/connect';
import { OLDEST_FIRST, readPage } from '../../basics/paging';
import { insertPerson, readPerson } from '../people';
import { hashPassword, matchesPassword } from './password-hash';
import { mailInvitation, revokePasswordLinks } from './password-links';
import { startSession } from './sessions';
import { withdrawInvitation } from './shut-out';

interface Invitation {
  secret: string;
  expiresAt: Date;
}

/** Replaces the person's earlier invitation. Their password, if any, works until this one is accepted. */
export function invite(db: Db, actor: string, personId: string, email: string): Promise<Invitation> {
  return db.transaction().execute((transaction) => insertInvitation(transaction, actor, personId, email));
}

/** Adds the person only if the invitation stands, and gives them no token. */
export function inviteNewPerson(
  db: Db,
  actor: string,
  person: InvitedPerson,
): Promise<Invitation & { personId: string }> {
  return db.transaction().execute(async (transaction) => {
    const personId = await insertPerson(transaction, actor, person);
    return { personId, ...(await insertInvitation(transaction, actor, personId, person.email)) };
  });
}

export function cancelInvitation(db: Db, actor: string, personId: string): Promise<Person> {
  return db.transaction().execute(async (transaction) => {
    if (!(await withdrawInvitation(transaction, personId))) throw notFound('invitation');
    const summary = `The invitation of ${personId} was cancelled.`;
    await appendAudit(transaction, {
      type: 'person.invitation_cancelled',
      actor,
      summary,
      data: { personId },
    });
    return readPerson(transaction, personId);
  });
}

async function insertInvitation(
  transaction: Db,
  actor: string,
  personId: string,
  email: string,
): Promise<Invitation> {
  // An address is unique across two tables, which no constraint can say.
  await sql`lock table invitations in exclusive mode`.execute(transaction);
  if (!(await readPerson(transaction, personId)).enabled)
    throw conflict('person_disabled', 'Enable this person before inviting them.');
  await transaction
    .deleteFrom('invitations')
    .where((row) => row('personId', '=', personId).or('expiresAt', '<', new Date()))
    .execute();
  const { rows: taken } = await sql`
      select from passwords where email = ${email} and person_id <> ${personId}
      union all select from invitations where email = ${email}`.execute(transaction);
  if (taken.length > 0) throw invalidField('email', 'belongs to someone else');

  const secret = newSecret('cs_invitation');
  const expiresAt = new Date(Date.now() + INVITATION_LIFETIME_MS);
  await transaction
    .insertInto('invitations')
    .values({ personId, email, hash: sha256Hex(secret), expiresAt })
    .execute();
  await transaction
    .updateTable('people')
    .set({ email })
    .where('id', '=', personId)
    .where('email', 'is', null)
    .execute();
  await mailInvitation(transaction, { personId, email, expiresAt });
  const summary = `${personId} was invited to set a password.`;
  await appendAudit(transaction, { type: 'person.invited', actor, summary, data: { personId } });
  return { secret, expiresAt };
}

/** Sets the password and ends the person's other sessions. Resolves to a new session's secret. */
export async function acceptInvitation(db: Db, secret: string, password: string): Promise<string> {
  const hash = await hashPassword(password);
  return db.transaction().execute(async (transaction) => {
    const spend = (table: 'invitations' | 'passwordLinks') =>
      transaction
        .deleteFrom(table)
        .where('hash', '=', sha256Hex(secret))
        .where('expiresAt', '>', new Date())
        .where('personId', 'in', transaction.selectFrom('people').select('id').where('enabled', '=', true))
        .returning(['personId', 'email'])
        .executeTakeFirst();
    // One person's links are spent in turn, so that using one ends the others.
    await sql`lock table invitations in exclusive mode`.execute(transaction);
    const link = (await spend('invitations')) ?? (await spend('passwordLinks'));
    if (!link)
      throw unauthenticated('invitation_invalid', 'This link was used or has run out. Ask for another.');
    const { personId, email } = link;
    await transaction.deleteFrom('invitations').where('personId', '=', personId).execute();
    await revokePasswordLinks(transaction, personId);
    await transaction
      .insertInto('passwords')
      .values({ personId, email, hash })
      .onConflict((clash) => clash.column('personId').doUpdateSet({ email, hash }))
      .execute();
    await transaction.deleteFrom('sessions').where('personId', '=', personId).execute();
    const summary = `${personId} set a password.`;
    await appendAudit(transaction, { type: 'person.password_set', actor: personId, summary, data: {} });
    return startSession(transaction, personId, 'invitation');
  });
}

/** Resolves to a session's secret. */
export async function signInWithPassword(db: Db, email: string, password: string): Promise<string> {
  const account = await db
    .selectFrom('passwords')
    .innerJoin('people', 'people.id', 'passwords.personId')
    .select(['personId', 'hash'])
    .where('passwords.email', '=', email)
    .where('enabled', '=', true)
    .executeTakeFirst();
  if (!(await matchesPassword(password, account?.hash)) || !account)
    throw unauthenticated('wrong_credentials', 'The email address or the password is wrong.');
  return db.transaction().execute((transaction) => startSession(transaction, account.personId, 'password'));
}

export function listAccounts(db: Db, page: PageQuery): Promise<Page<Account>> {
  const accounts = sql<Account>`(
    select person_id, coalesce(pending.email, passwords.email) as email, pending.email is not null as invited
    from passwords
    full join (select person_id, email from invitations where expires_at > now()) pending using (person_id))`;
  const query = db.selectFrom(accounts.as('accounts')).selectAll();
  return readPage(query, page, (account) => account, { ...OLDEST_FIRST, by: 'personId' });
}
