// Which Telegram account is which person.
import { sql } from 'kysely';
import { sha256Hex } from '../../../domain/basics/canonical';
import { notFound } from '../../../domain/basics/refusal';
import { newSecret } from '../../../domain/basics/secrets';
import type { TelegramCode, TelegramLink } from '../../../domain/notices/telegram';
import { type Caller, may, withRole } from '../../../domain/people/access';
import { appendAudit } from '../../audit/events';
import type { Db } from '../../basics/connect';
import { queueUntoldNews } from '../purchase-news';

/** A person as they are now, and their chat. */
export interface Chatter extends Caller {
  chatId: number;
  agentId: string | null;
}

/** Replaces the person's earlier code. Only the hash is stored. */
export async function issueLinkCode(db: Db, personId: string): Promise<Omit<TelegramCode, 'url'>> {
  const code = newSecret('tg');
  const terms = { hash: sha256Hex(code), expiresAt: sql<Date>`now() + interval '10 minutes'` };
  const { expiresAt } = await db
    .insertInto('telegramCodes')
    .values({ personId, ...terms })
    .onConflict((conflict) => conflict.column('personId').doUpdateSet(terms))
    .returning('expiresAt')
    .executeTakeFirstOrThrow();
  return { code, expiresAt: expiresAt.toISOString() };
}

/** Spends the code, and says whether it was good. A person has one chat and a chat one person: older links go. */
export function redeemLinkCode(
  db: Db,
  code: string,
  chatId: number,
  username: string | null,
): Promise<boolean> {
  return db.transaction().execute(async (transaction) => {
    const spent = await transaction
      .deleteFrom('telegramCodes')
      .where('hash', '=', sha256Hex(code))
      .where(sql<boolean>`expires_at > now() and person_id in (select id from people where enabled)`)
      .returning('personId')
      .executeTakeFirst();
    if (!spent) return false;
    const { personId } = spent;
    const replaced = await transaction
      .selectFrom('telegramLinks')
      .select('personId')
      .where((eb) => eb.or([eb('personId', '=', personId), eb('chatId', '=', chatId)]))
      .execute();
    for (const link of replaced) await removeLink(transaction, personId, link.personId);
    await transaction.insertInto('telegramLinks').values({ personId, chatId, username }).execute();
    const summary = `${personId} linked a Telegram account.`;
    await appendAudit(transaction, { type: 'telegram.linked', actor: personId, summary, data: { personId } });
    await queueUntoldNews(transaction);
    return true;
  });
}

/** A person removes their own link, and an owner anyone's. Its buttons go with it. */
export async function unlink(db: Db, caller: Caller, personId: string): Promise<TelegramLink> {
  const link = (await listLinks(db, caller)).find((each) => each.personId === personId);
  if (!link || (personId !== caller.id && !may(caller, 'manage'))) throw notFound('link of yours');
  await db.transaction().execute((transaction) => removeLink(transaction, caller.id, personId));
  return link;
}

export async function listLinks(db: Db, caller: Caller): Promise<TelegramLink[]> {
  const rows = await db
    .selectFrom('telegramLinks')
    .innerJoin('people', 'people.id', 'personId')
    .select(['personId', 'name as personName', 'username', 'linkedAt'])
    .$if(!may(caller, 'readAll'), (query) => query.where('personId', '=', caller.id))
    .orderBy('personId')
    .execute();
  return rows.map((row) => ({ ...row, linkedAt: row.linkedAt.toISOString() }));
}

/** Linked and enabled. */
export async function findChatter(db: Db, chatId: number): Promise<Chatter | undefined> {
  return (await selectChatters(db).where('chatId', '=', chatId).execute()).map(withRole)[0];
}

export async function chooseAgent(db: Db, personId: string, agentId: string): Promise<void> {
  await db.updateTable('telegramLinks').set({ agentId }).where('personId', '=', personId).execute();
}

const selectChatters = (db: Db) =>
  db
    .selectFrom('telegramLinks')
    .innerJoin('people', 'people.id', 'personId')
    .select(['id', 'name', 'roles', 'chatId', 'agentId'])
    .where('enabled', '=', true);

async function removeLink(transaction: Db, actor: string, personId: string): Promise<void> {
  await transaction.deleteFrom('telegramLinks').where('personId', '=', personId).execute();
  // The cards are gone, so a chat that is linked later must be asked afresh.
  await transaction
    .updateTable('notices')
    .set({ key: null, status: sql`case status when 'waiting' then 'dropped' else status end` })
    .where('lane', '=', `telegram-${personId}`)
    .where(sql<boolean>`content ? 'card' and key is not null`)
    .execute();
  const summary = `The Telegram account of ${personId} was unlinked.`;
  await appendAudit(transaction, { type: 'telegram.unlinked', actor, summary, data: { personId } });
}
