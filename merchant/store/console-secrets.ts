import { sql } from 'kysely';
import { sha256Hex } from '../../domain/basics/canonical';
import { HOUR_MS, MINUTE_MS } from '../../domain/basics/duration';
import { newSecret } from '../../domain/basics/secrets';
import type { Store } from './connect';
import type { DB } from './tables';

type Kind = DB['consoleSecrets']['kind'];

export interface IssuedSecret {
  secret: string;
  expiresAt: Date;
}

const LIFETIME_MS: Record<Kind, number> = { link: 15 * MINUTE_MS, session: 12 * HOUR_MS };
const NOW = sql<Date>`now()`;

export async function issueSecret(store: Store, kind: Kind, merchantId: string): Promise<IssuedSecret> {
  const secret = newSecret(`shop_${kind}`);
  const { expiresAt } = await store
    .with('lapsed', (db) => db.deleteFrom('consoleSecrets').where('expiresAt', '<=', NOW))
    .insertInto('consoleSecrets')
    .values({
      hash: sha256Hex(secret),
      kind,
      merchantId,
      expiresAt: sql<Date>`now() + ${LIFETIME_MS[kind]} * interval '1 millisecond'`,
    })
    .returning('expiresAt')
    .executeTakeFirstOrThrow();
  return { secret, expiresAt };
}

/** Spends a sign-in link on a session. Null if the link is used, expired or another shop's. */
export function exchangeLink(store: Store, merchantId: string, link: string): Promise<IssuedSecret | null> {
  return store.transaction().execute(async (transaction) => {
    const spent = await transaction
      .deleteFrom('consoleSecrets')
      .where((eb) => eb.and({ hash: sha256Hex(link), kind: 'link', merchantId }))
      .where('expiresAt', '>', NOW)
      .returning('hash')
      .executeTakeFirst();
    return spent ? issueSecret(transaction, 'session', merchantId) : null;
  });
}

export async function isLiveSession(store: Store, merchantId: string, secret: string): Promise<boolean> {
  const session = await store
    .selectFrom('consoleSecrets')
    .select('hash')
    .where((eb) => eb.and({ hash: sha256Hex(secret), kind: 'session', merchantId }))
    .where('expiresAt', '>', NOW)
    .executeTakeFirst();
  return session !== undefined;
}

export async function endSession(store: Store, secret: string): Promise<void> {
  await store.deleteFrom('consoleSecrets').where('hash', '=', sha256Hex(secret)).execute();
}
