import { sql } from 'kysely';
import { newId } from '../../../domain/basics/ids';
import type { Db } from '../../basics/connect';
import type { Row } from '../../basics/schema';

const MOST_UNUSED_CLIENTS = 10_000;

/** Anyone may register, so only the newest of the clients that nobody has allowed are kept. */
export async function registerClient(db: Db, name: string, redirectUris: string[]): Promise<string> {
  await sql`
    delete from oauth_clients where id in (
      select id from oauth_clients
      where not exists (select from connections where client_id = oauth_clients.id)
      order by id desc offset ${MOST_UNUSED_CLIENTS - 1})`.execute(db);
  const id = newId('cli');
  await db.insertInto('oauthClients').values({ id, name, redirectUris }).execute();
  return id;
}

export function findClient(db: Db, id: string): Promise<Row<'oauthClients'> | undefined> {
  return db.selectFrom('oauthClients').selectAll().where('id', '=', id).executeTakeFirst();
}
