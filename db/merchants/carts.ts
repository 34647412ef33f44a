import { sql } from 'kysely';
import type { Db } from '../basics/connect';
import { prepare } from '../basics/prepared';
import type { Row } from '../basics/schema';

export type StoredCart = Row<'carts'>;

export async function currentCart(
  db: Db,
  { id, revision }: { id: string; revision: number },
): Promise<StoredCart> {
  const [cart] = await selectCart(db, id, revision);
  if (!cart) throw new Error(`The purchase ${id} has no cart.`);
  return cart;
}

const selectCart = prepare<[string, number], StoredCart>(
  (id, revision) => sql`select * from carts where purchase_id = ${id} and revision = ${revision}`,
);
