import { sql } from 'kysely';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { conflict, invalidField, notFound } from '../../domain/basics/refusal';
import {
  EVERYDAY_WORDS,
  type ListedWord,
  MAXIMUM_WORDS,
  phrase,
  phraseKey,
} from '../../domain/shopping/words';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';

const MOST_WORDS_IN_A_REQUEST = 200;

const EVERYDAY = new Map<string, ListedWord>(
  EVERYDAY_WORDS.map((word) => [phraseKey(word.phrase), { ...word, source: 'everyday' }]),
);

function toWord({ phrase: said, means, merchantId, sku }: Row<'words'>): ListedWord {
  const product = merchantId !== null && sku !== null ? { merchantId, sku } : null;
  return { phrase: said, means, product, source: product ? 'picked' : 'edited' };
}

/** The organization's own entries come first, and then the everyday words that it has left alone. */
export async function listWords(db: Db, { limit, cursor = '' }: PageQuery): Promise<Page<ListedWord>> {
  const rows = await db.selectFrom('words').selectAll().limit(MAXIMUM_WORDS).execute();
  const own = new Map(rows.map((row) => [row.key, toWord(row)]));
  const rest = [...new Map([...EVERYDAY, ...own])]
    .map(([key, word]) => ({ place: `${own.has(key) ? 'a' : 'b'} ${key}`, word }))
    .filter(({ place }) => place > cursor)
    .sort((a, b) => (a.place < b.place ? -1 : 1));
  return {
    items: rest.slice(0, limit).map(({ word }) => word),
    nextCursor: rest.length > limit ? (rest[limit - 1]?.place ?? null) : null,
  };
}

export async function findWord(db: Db, said: string): Promise<ListedWord | undefined> {
  const row = await db.selectFrom('words').selectAll().where('key', '=', phraseKey(said)).executeTakeFirst();
  return row ? toWord(row) : EVERYDAY.get(phraseKey(said));
}

/** The organization's own entries whose every word is in `request`: what finding needs of them. */
export async function wordsIn(db: Db, request: string): Promise<ListedWord[]> {
  const rows = await db
    .selectFrom('words')
    .selectAll()
    .where(sql<boolean>`string_to_array(key, ' ') <@ ${phraseKey(request).split(' ')}::text[]`)
    .limit(MOST_WORDS_IN_A_REQUEST)
    .execute();
  return rows.map(toWord);
}

export function setWord(db: Db, actor: string, said: string, means: string | null): Promise<ListedWord> {
  if (!phrase.safeParse(said).success) throw invalidField('phrase', 'must have a word in it');
  return db.transaction().execute(async (transaction) => {
    const row = { key: phraseKey(said), phrase: said, means, merchantId: null, sku: null };
    if (!(await save(transaction, row)))
      throw conflict('too_many_words', `The list holds ${MAXIMUM_WORDS} words. Remove one first.`);
    const summary = means === null ? `"${said}" was turned off.` : `"${said}" now means "${means}".`;
    await appendAudit(transaction, { type: 'word.changed', actor, summary, data: { phrase: said, means } });
    return toWord(row);
  });
}

/** Removes the organization's own entry. An everyday word beneath it counts again. */
export function removeWord(db: Db, actor: string, said: string): Promise<ListedWord> {
  return db.transaction().execute(async (transaction) => {
    const row = await transaction
      .deleteFrom('words')
      .where('key', '=', phraseKey(said))
      .returningAll()
      .executeTakeFirst();
    if (!row) throw notFound("entry of the organization's own for that phrase");
    const summary = `The entry for "${row.phrase}" was removed.`;
    await appendAudit(transaction, { type: 'word.removed', actor, summary, data: { phrase: row.phrase } });
    return toWord(row);
  });
}

/**
 * Remembers what a person picked for a line's name. Pass the transaction that records the pick.
 * It never fails the pick: a phrase that is too long, that an owner has defined, or past the list's limit is let go.
 */
export async function rememberPick(
  transaction: Db,
  actor: string,
  said: string,
  { merchantId, sku, title }: { merchantId: string; sku: string; title: string },
): Promise<void> {
  if (!phrase.safeParse(said).success || (await findWord(transaction, said))?.source === 'edited') return;
  if (!(await save(transaction, { key: phraseKey(said), phrase: said, means: title, merchantId, sku })))
    return;
  const summary = `"${said}" now means ${title}.`;
  await appendAudit(transaction, {
    type: 'word.picked',
    actor,
    merchantId,
    summary,
    data: { phrase: said, sku },
  });
}

/** False if the list is full. */
async function save(transaction: Db, row: Row<'words'>): Promise<boolean> {
  const { others } = await transaction
    .selectFrom('words')
    .select(({ fn }) => fn.countAll<number>().as('others'))
    .where('key', '!=', row.key)
    .executeTakeFirstOrThrow();
  if (others >= MAXIMUM_WORDS) return false;
  await transaction
    .insertInto('words')
    .values(row)
    .onConflict((clash) => clash.column('key').doUpdateSet(row))
    .execute();
  return true;
}
