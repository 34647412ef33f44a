// A chat is private to the person who began it, whatever anyone else's role.
import { sql } from 'kysely';
import { MAXIMUM_LINES, type Page, type PageQuery } from '../../domain/basics/fields';
import { newId } from '../../domain/basics/ids';
import { notFound } from '../../domain/basics/refusal';
import type { Chat, ChatMessage, MessageContent } from '../../domain/shopping/chat';
import type { Db } from '../basics/connect';
import { readPage } from '../basics/paging';
import type { Row } from '../basics/schema';

const TITLE_LENGTH = 60;

export async function createChat(db: Db, personId: string, agentId: string): Promise<Chat> {
  const values = { id: newId('cht'), personId, agentId };
  return toChat(await db.insertInto('chats').values(values).returningAll().executeTakeFirstOrThrow());
}

export async function readChat(db: Db, personId: string, id: string): Promise<Chat> {
  const own = db.selectFrom('chats').selectAll().where('id', '=', id).where('personId', '=', personId);
  return toChat(await own.executeTakeFirstOrThrow(() => notFound('chat')));
}

/** Newest first. */
export function listChats(db: Db, personId: string, page: PageQuery): Promise<Page<Chat>> {
  const query = db.selectFrom('chats').selectAll().where('personId', '=', personId);
  return readPage(query, page, toChat);
}

/** Its messages and its cart go. Its purchases stay. */
export function deleteChat(db: Db, id: string): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await transaction.deleteFrom('chats').where('id', '=', id).execute();
    await transaction.deleteFrom('draftCarts').where('id', '=', id).execute();
  });
}

/** The first message gives the chat its title. */
export function appendMessage(
  db: Db,
  chatId: string,
  role: ChatMessage['role'],
  content: MessageContent,
): Promise<ChatMessage> {
  return db.transaction().execute(async (transaction) => {
    await transaction
      .updateTable('chats')
      .set({ title: sql`coalesce(title, left(${content.text}, ${TITLE_LENGTH}))` })
      .where('id', '=', chatId)
      .returning('id')
      .executeTakeFirstOrThrow(() => notFound('chat'));
    const row = await transaction
      .insertInto('chatMessages')
      .values({ id: newId('msg'), chatId, role, content: JSON.stringify(content, storable) })
      .returningAll()
      .executeTakeFirstOrThrow();
    return toMessage(row);
  });
}

export async function readMessages(db: Db, chatId: string): Promise<ChatMessage[]> {
  const rows = await db
    .selectFrom('chatMessages')
    .selectAll()
    .where('chatId', '=', chatId)
    .orderBy('id')
    .execute();
  return rows.map(toMessage);
}

/** Newest first. A checkout's key begins with its cart's id, which is the chat's, so no other link is kept. */
export async function purchasesOfChat(db: Db, personId: string, keyPrefix: string): Promise<string[]> {
  const rows = await db
    .selectFrom('purchases')
    .select('id')
    .where('requestedBy', '=', personId)
    .where('idempotencyKey', '^@', keyPrefix)
    .orderBy('id', 'desc')
    .limit(MAXIMUM_LINES)
    .execute();
  return rows.map(({ id }) => id);
}

/** A model can write what Postgres cannot store. */
function storable(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll('\0', '').toWellFormed() : value;
}

function toChat({ id, agentId, title, createdAt }: Row<'chats'>): Chat {
  return { id, agentId, title, createdAt: createdAt.toISOString() };
}

function toMessage({ id, role, content, createdAt }: Row<'chatMessages'>): ChatMessage {
  return { id, role, ...content, createdAt: createdAt.toISOString() };
}
