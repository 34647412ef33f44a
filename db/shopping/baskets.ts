import { sql } from 'kysely';
import { sha256Hex } from '../../domain/basics/canonical';
import { HOUR_MS } from '../../domain/basics/duration';
import { conflict, notFound } from '../../domain/basics/refusal';
import type { Basket, BasketContents, BasketKind, Terms } from '../../domain/shopping/ucp/basket';
import type { Db } from '../basics/connect';
import { claimKey } from './tool-keys';

const LIFETIME_MS = 6 * HOUR_MS;

const EXPIRY = sql<Date>`now() + ${LIFETIME_MS} * interval '1 millisecond'`;
const IS_EDITABLE = sql<boolean>`status = 'open' and submitted_at is null and expires_at > now()`;

/** One call, which is safe to repeat under its key. */
export interface BasketWrite {
  ownerId: string;
  key: string;
  request: object;
  contents: BasketContents;
}

/** Resolves to its id. A cart has one open checkout, which is brought up to date. */
export function createBasket(db: Db, kind: BasketKind, write: BasketWrite, cartId?: string): Promise<string> {
  const { ownerId, key, request } = write;
  const id = `${kind}_${sha256Hex(`${ownerId} ${key}`).slice(0, 32)}`;
  const contents = JSON.stringify(write.contents);
  return db.transaction().execute(async (transaction) => {
    await claimKey(transaction, `${ownerId} ${kind}`, key, request);
    await transaction
      .deleteFrom('baskets')
      .where('ownerId', '=', ownerId)
      .where('submittedAt', 'is', null)
      .where('expiresAt', '<', sql<Date>`now() - interval '1 day'`)
      .execute();
    if (await transaction.selectFrom('baskets').select('id').where('id', '=', id).executeTakeFirst())
      return id;
    const open =
      cartId && (await rewrite(transaction, write).where('cartId', '=', cartId).executeTakeFirst());
    if (open) return open.id;
    await transaction
      .insertInto('baskets')
      .values({ id, ownerId, cartId, contents, expiresAt: EXPIRY })
      .execute();
    return id;
  });
}

export function replaceBasket(db: Db, id: string, write: BasketWrite): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    if (!(await claimKey(transaction, id, write.key, write.request))) return;
    await rewrite(transaction, write)
      .where('id', '=', id)
      .executeTakeFirstOrThrow(() =>
        conflict('not_editable', 'It was completed or cancelled, or has run out. Create another.'),
      );
  });
}

const rewrite = (transaction: Db, { ownerId, contents }: BasketWrite) =>
  transaction
    .updateTable('baskets')
    .set({ contents: JSON.stringify(contents), shown: '[]', revision: sql`revision + 1`, expiresAt: EXPIRY })
    .where('ownerId', '=', ownerId)
    .where(IS_EDITABLE)
    .returning('id');

/** Someone else's gets the same answer as one that does not exist. */
export async function readBasket(db: Db, kind: BasketKind, ownerId: string, id: string): Promise<Basket> {
  const row = await db
    .selectFrom('baskets')
    .select(['id', 'contents', 'revision', 'shown', 'expiresAt'])
    .select(sql<boolean>`submitted_at is not null`.as('isSubmitted'))
    .select(sql<boolean>`status = 'canceled' or expires_at <= now()`.as('isClosed'))
    .where('id', '=', id)
    .where('ownerId', '=', ownerId)
    .executeTakeFirst();
  if (!row?.id.startsWith(kind)) throw notFound(kind);
  return { ...row, expiresAt: row.expiresAt.toISOString() };
}

/** Both this and `submitBasket` do nothing to a basket that has changed since it was read. */
export async function recordShown(db: Db, basket: Basket, terms: Terms[]): Promise<void> {
  await setTerms(db, basket, terms).execute();
}

export async function submitBasket(db: Db, basket: Basket, terms: Terms[]): Promise<void> {
  await setTerms(db, basket, terms)
    .set({ submittedAt: sql`now()`, expiresAt: EXPIRY })
    .execute();
}

const setTerms = (db: Db, { id, revision }: Basket, terms: Terms[]) =>
  db
    .updateTable('baskets')
    .set({ shown: JSON.stringify(terms) })
    .where('id', '=', id)
    .where('revision', '=', revision)
    .where(IS_EDITABLE);

export async function cancelBasket(db: Db, id: string): Promise<void> {
  await db.updateTable('baskets').set({ status: 'canceled' }).where('id', '=', id).execute();
}
