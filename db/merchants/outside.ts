import type { Buyer, Outside } from '../../domain/merchants/outside';
import type { Db } from '../basics/connect';
import { readOrganization } from '../people/organization';

export async function readBuyer(db: Db): Promise<Buyer> {
  const { email, ucpProfileUrl } = await readOrganization(db);
  return { email, profileUrl: ucpProfileUrl };
}

export async function readOutside(db: Db): Promise<Outside> {
  const shops = await db
    .selectFrom('merchants')
    .select(['id', 'name', 'category', 'url'])
    .where('kind', '=', 'ucp')
    .$narrowType<{ url: string }>()
    .orderBy('position')
    .execute();
  return { shops, profileUrl: shops.length > 0 ? (await readBuyer(db)).profileUrl : null };
}
