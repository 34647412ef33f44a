import { sha256Hex } from '../../../domain/basics/canonical';
import { newSecret } from '../../../domain/basics/secrets';
import { LINK_LIFETIME_MS } from '../../../domain/people/sign-in';
import type { Db } from '../../basics/connect';
import { startSession } from './sessions';

/** A secret that signs the token's holder in, once. */
export async function createSignInLink(db: Db, token: string): Promise<{ secret: string; expiresAt: Date }> {
  const secret = newSecret('cs_link');
  const expiresAt = new Date(Date.now() + LINK_LIFETIME_MS);
  const tokenId = db.selectFrom('tokens').select('id').where('hash', '=', sha256Hex(token));
  await db.deleteFrom('signInLinks').where('expiresAt', '<', new Date()).execute();
  await db
    .insertInto('signInLinks')
    .values({ hash: sha256Hex(secret), tokenId, expiresAt })
    .execute();
  return { secret, expiresAt };
}

/** Resolves to a session's secret, or to nothing if the link is unknown, used or too old. */
export function redeemSignInLink(db: Db, secret: string): Promise<string | undefined> {
  return db.transaction().execute(async (transaction) => {
    const link = await transaction
      .deleteFrom('signInLinks')
      .using(['tokens', 'people'])
      .whereRef('tokens.id', '=', 'signInLinks.tokenId')
      .whereRef('people.id', '=', 'tokens.personId')
      .where('signInLinks.hash', '=', sha256Hex(secret))
      .where('signInLinks.expiresAt', '>', new Date())
      .where('tokens.revokedAt', 'is', null)
      .where('people.enabled', '=', true)
      .returning(['people.id', 'tokenId'])
      .executeTakeFirst();
    return link && startSession(transaction, link.id, 'link', link.tokenId);
  });
}
