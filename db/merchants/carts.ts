import { sql } from 'kysely';
import type { Db } from '../basics/connect';
import { prepare } from '../basics/prepared';
import type { Row } from '../basics/schema';

export type StoredCart = Row<'carts'>;

export function currentCart(db: Db, { id, revision }: { id: string; revision: number }): Promise<StoredCart> {
  return cartAt(db, id, revision);
}

export async function cartAt(db: Db, purchaseId: string, revision: number): Promise<StoredCart> {
  const [cart] = await selectCart(db, purchaseId, revision);
  if (!cart) throw new Error(`The purchase ${purchaseId} has no cart.`);
  return cart;
}

const selectCart = prepare<[string, number], StoredCart>(
  (id, revision) => sql`select * from carts where purchase_id = ${id} and revision = ${revision}`,
);
