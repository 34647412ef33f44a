import { sql } from 'kysely';
import type { Delivery } from '../../domain/people/address';
import type { RegisteredMerchant } from '../../domain/merchants/register';
import type { Db } from '../basics/connect';
import { prepare } from '../basics/prepared';
import type { Row } from '../basics/schema';
import { ifAuthorized } from '../people/addresses';
import type { StoredCart } from './carts';
import { COLUMNS, unregistered } from './register';

export interface StoredDeal extends Pick<StoredCart, 'cart' | 'reference'>, Pick<Row<'purchases'>, 'bill'> {
  merchant: RegisteredMerchant;
  /** Null if the stored address is no longer the one that the cart names. */
  delivery: Delivery | null;
}

/** One revision of a purchase's cart, with who sells it and where it goes. */
export async function readDeal(db: Db, purchaseId: string, revision: number): Promise<StoredDeal> {
  const [row] = await selectDeal(db, purchaseId, revision);
  if (!row) throw new Error(`The purchase ${purchaseId} has no cart.`);
  const { cart, reference, bill, merchant, address } = row;
  return {
    cart,
    reference,
    bill,
    merchant: merchant ?? unregistered(cart.merchantId),
    delivery: address && ifAuthorized(address, cart),
  };
}

type DealRow = Pick<StoredDeal, 'cart' | 'reference' | 'bill'> & {
  merchant: RegisteredMerchant | null;
  address: Pick<Row<'addresses'>, 'delivery' | 'salt'> | null;
};

const selectDeal = prepare<[string, number], DealRow>(
  (id, revision) => sql`
    select cart, reference, (select bill from purchases where id = purchase_id) as bill,
      (select to_json(merchant) from (
        select ${sql.join(COLUMNS.map((column) => sql.ref(column)))} from merchants where id = cart ->> 'merchantId'
      ) as merchant) as merchant,
      (select json_build_object('delivery', delivery, 'salt', salt)
        from addresses where id = cart #>> '{address,id}') as address
    from carts where purchase_id = ${id} and revision = ${revision}`,
);
