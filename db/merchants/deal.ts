import { type RawBuilder, sql } from 'kysely';
import { notFound } from '../../domain/basics/refusal';
import type { Cart, PayeeAccount } from '../../domain/merchants/cart';
import type { Delivery } from '../../domain/people/address';
import type { RegisteredMerchant } from '../../domain/merchants/register';
import type { Db } from '../basics/connect';
import { prepare, type Value } from '../basics/prepared';
import type { Row } from '../basics/schema';
import { ifAuthorized, toDestination } from '../people/addresses';
import { type AccountJson, accountJson, toAccount } from './accounts';
import type { StoredCart } from './carts';
import { merchantJson, unregistered } from './register';

export interface StoredDeal extends Pick<StoredCart, 'cart' | 'reference'>, Pick<Row<'purchases'>, 'bill'> {
  merchant: RegisteredMerchant;
  /** Null if the stored address is no longer the one that the cart names. */
  delivery: Delivery | null;
}

/** One revision of a purchase's cart, with who sells it and where it goes. */
export async function readDeal(db: Db, purchaseId: string, revision: number): Promise<StoredDeal> {
  const [row] = await selectDeal(db, purchaseId, revision);
  return toDeal(purchaseId, row?.deal);
}

export type DealJson = Pick<StoredDeal, 'cart' | 'reference' | 'bill'> & {
  merchant: RegisteredMerchant | null;
  address: Pick<Row<'addresses'>, 'delivery' | 'salt'> | null;
};

/** For a statement that reads more than the deal. A column given to it must name its table. */
export function dealJson(purchaseId: Value<string>, revision: Value<number>): RawBuilder<DealJson | null> {
  return sql`(
    select json_build_object('cart', cart, 'reference', reference,
      'bill', (select bill from purchases where id = carts.purchase_id),
      'merchant', ${merchantJson(sql`cart ->> 'merchantId'`)},
      'address', ${addressJson(sql`cart #>> '{address,id}'`)})
    from carts where carts.purchase_id = ${purchaseId} and carts.revision = ${revision})`;
}

export function toDeal(purchaseId: string, deal: DealJson | null | undefined): StoredDeal {
  if (!deal) throw new Error(`The purchase ${purchaseId} has no cart.`);
  const { merchant, address, ...stored } = deal;
  return {
    ...stored,
    merchant: merchant ?? unregistered(stored.cart.merchantId),
    delivery: address && ifAuthorized(address, stored.cart),
  };
}

const selectDeal = prepare<[string, number], { deal: DealJson | null }>(
  (id, revision) => sql`select ${dealJson(id, revision)} as deal`,
);

/** Who would sell a cart, where its money would go and where its goods would. */
interface CartParties {
  merchant: RegisteredMerchant;
  account: PayeeAccount | undefined;
  delivery: Delivery;
  address: Cart['address'];
}

export async function readCartParties(db: Db, merchantId: string, addressId: string): Promise<CartParties> {
  const [row] = await selectParties(db, merchantId, addressId);
  if (!row?.address) throw notFound('address');
  return {
    merchant: row.merchant ?? unregistered(merchantId),
    account: toAccount(row.account),
    ...toDestination(addressId, row.address),
  };
}

const selectParties = prepare<
  [string, string],
  Pick<DealJson, 'merchant' | 'address'> & { account: AccountJson | null }
>(
  (merchantId, addressId) => sql`
    select ${merchantJson(merchantId)} as merchant, ${accountJson(merchantId)} as account,
      ${addressJson(addressId)} as address`,
);

const addressJson = (id: Value<string>): RawBuilder<DealJson['address']> =>
  sql`(select json_build_object('delivery', delivery, 'salt', salt) from addresses where id = ${id})`;
