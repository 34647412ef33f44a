import type { Db } from '../../basics/connect';
import { revokePasswordLinks } from './password-links';

/** Ends a person's sessions and unused links for good, so that enabling them again revives none. Pass a transaction. */
export async function shutOut(transaction: Db, personId: string): Promise<void> {
  const tokenIds = transaction.selectFrom('tokens').select('id').where('personId', '=', personId);
  await transaction.deleteFrom('signInLinks').where('tokenId', 'in', tokenIds).execute();
  await withdrawInvitation(transaction, personId);
  await transaction.deleteFrom('sessions').where('personId', '=', personId).execute();
}

/** Returns whether there was one. Pass a transaction. */
export async function withdrawInvitation(transaction: Db, personId: string): Promise<boolean> {
  const { numDeletedRows } = await transaction
    .deleteFrom('invitations')
    .where('personId', '=', personId)
    .executeTakeFirst();
  await revokePasswordLinks(transaction, personId);
  return numDeletedRows > 0;
}
