// Where a notice goes is read as it leaves, so a corrected address is used and a disabled person gets nothing.
import { sql } from 'kysely';
import type { Destination } from '../../domain/notices/channel';
import type { Db } from '../basics/connect';
import type { StoredNotice } from './outbox';

export async function findDestination(db: Db, notice: StoredNotice): Promise<Destination | undefined> {
  const { channel, personId, merchantId, endpointId, content } = notice;
  if (content?.passwordLinkFor) return { address: content.passwordLinkFor };
  let query = sql<Destination>`select url as address, secret from reminder_webhook`;
  if (personId)
    query = sql`select address from person_channels where person_id = ${personId} and channel = ${channel}`;
  if (merchantId)
    query = sql`select email as address from merchants where id = ${merchantId} and email is not null`;
  if (endpointId)
    query = sql`select url as address, secret from webhook_endpoints where id = ${endpointId} and removed_at is null`;
  return (await query.execute(db)).rows[0];
}
