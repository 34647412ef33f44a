// Invitations and password resets by mail. The outbox holds no link: each is made as its mail leaves.
import { sql } from 'kysely';
import { SYSTEM } from '../../../domain/audit/event';
import { sha256Hex } from '../../../domain/basics/canonical';
import { newSecret } from '../../../domain/basics/secrets';
import { storedContent, type Words } from '../../../domain/notices/notice';
import { RESET_LIFETIME_MS } from '../../../domain/people/sign-in';
import { appendAudit } from '../../audit/events';
import type { Db } from '../../basics/connect';

/** So that a stranger cannot fill someone's inbox. */
const RESETS_PER_LIFETIME = 3;

const INVITATION: Words = {
  title: 'Set your Countersign password',
  lines: ['You have been invited to Countersign. The link works once, for seven days.'],
};
const RESET: Words = {
  title: 'Reset your Countersign password',
  lines: [
    'Someone asked to reset your password. If it was not you, ignore this mail: nothing has changed.',
    'The link works once, for an hour.',
  ],
};

interface LinkTerms {
  personId: string;
  email: string;
  expiresAt: Date;
}

export async function mailInvitation(transaction: Db, terms: LinkTerms): Promise<void> {
  await revokePasswordLinks(transaction, terms.personId);
  await queueMail(transaction, INVITATION, terms);
}

/** Says nothing of whether the address has an account. */
export function requestReset(db: Db, email: string): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    const account = await transaction
      .selectFrom('passwords')
      .select('personId')
      .where('email', '=', email)
      .where(sql<boolean>`person_id in (select id from people where enabled)`)
      .forUpdate()
      .executeTakeFirst();
    if (!account) return;
    const { personId } = account;
    const recent = await transaction
      .selectFrom('notices')
      .select('id')
      .where('lane', '=', `email-${personId}`)
      .where(sql<boolean>`content ->> 'title' = ${RESET.title} and expires_at > now()`)
      .execute();
    if (recent.length >= RESETS_PER_LIFETIME) return;
    await queueMail(transaction, RESET, {
      personId,
      email,
      expiresAt: new Date(Date.now() + RESET_LIFETIME_MS),
    });
    const summary = `A password reset was asked for ${personId}.`;
    await appendAudit(transaction, {
      type: 'person.reset_requested',
      actor: SYSTEM,
      summary,
      data: { personId },
    });
  });
}

/** Resolves to the secret, or to nothing if the mail was called off meanwhile. */
export async function issuePasswordLink(db: Db, noticeId: string): Promise<string | undefined> {
  const secret = newSecret('cs_invitation');
  const { numAffectedRows } = await sql`
    insert into password_links (hash, person_id, email, expires_at)
    select ${sha256Hex(secret)}, person_id, content ->> 'passwordLinkFor', expires_at from notices
    where id = ${noticeId} and expires_at > now() and person_id in (select id from people where enabled)
    for share`.execute(db);
  return numAffectedRows ? secret : undefined;
}

/** Ends the links that were mailed to a person, and those still to be. */
export async function revokePasswordLinks(transaction: Db, personId: string): Promise<void> {
  await transaction
    .updateTable('notices')
    .set({ expiresAt: sql`created_at` })
    .where('lane', '=', `email-${personId}`)
    .where(sql<boolean>`content ? 'passwordLinkFor' and expires_at > now()`)
    .execute();
  await transaction.deleteFrom('passwordLinks').where('personId', '=', personId).execute();
}

async function queueMail(
  transaction: Db,
  words: Words,
  { personId, email, expiresAt }: LinkTerms,
): Promise<void> {
  const content = storedContent({ ...words, passwordLinkFor: email });
  await transaction
    .insertInto('notices')
    .values({ channel: 'email', personId, content, expiresAt })
    .execute();
}
