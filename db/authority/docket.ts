// What a judgement needs that no other agent's purchase can change, read in one statement before the agent is locked.
import { type RawBuilder, sql } from 'kysely';
import type { Authority } from '../../domain/authority/mandate';
import type { PolicyVersion } from '../../domain/authority/policy/schema';
import { approvalCovers, type Cart, cartHash } from '../../domain/merchants/cart';
import type { Db } from '../basics/connect';
import { prepare, type Value } from '../basics/prepared';
import type { Row } from '../basics/schema';

export type StoredPolicy = Pick<PolicyVersion, 'version' | 'policy'>;
type Approval = Authority['approvals'][number];

export interface Docket extends Pick<Row<'carts'>, 'cart' | 'hash' | 'wanted'> {
  /** The approvals that stand for this cart: given for it, or for the same cart at a higher price. */
  approvals: Approval[];
  /** As it was before the lock, so it says only which facts to ask for. */
  policy: StoredPolicy;
}

export function policyOf(agentId: Value<string>): RawBuilder<StoredPolicy> {
  return sql`(select json_build_object('version', version, 'policy', policy) from policies
    where agent_id = ${agentId} order by version desc limit 1)`;
}

/** The docket of a purchase's current cart. */
export async function readDocket(db: Db, purchaseId: string): Promise<Docket> {
  return (await readDockets(db, [purchaseId]))(purchaseId);
}

/** Resolves to a look-up by purchase. */
export async function readDockets(db: Db, purchaseIds: string[]): Promise<(purchaseId: string) => Docket> {
  const rows = await selectDockets(db, purchaseIds);
  return (purchaseId) => {
    const row = rows.find(({ id }) => id === purchaseId);
    if (!row) throw new Error(`The purchase ${purchaseId} has no cart.`);
    const { id, given, ...docket } = row;
    const approvals = (given ?? [])
      .filter(
        (approval) =>
          cartHash(approval.cart) === approval.cartHash && approvalCovers(approval.cart, docket.cart),
      )
      .map(({ cart, ...approval }) => approval);
    return { ...docket, approvals };
  };
}

type DocketRow = Omit<Docket, 'approvals'> & { id: string; given: (Approval & { cart: Cart })[] | null };

const selectDockets = prepare<[string[]], DocketRow>(
  (ids) => sql`
    select id, cart, hash, wanted, ${policyOf(sql.ref('purchases.agentId'))} as policy, (
      select json_agg(
        json_build_object('id', id, 'personId', person_id, 'cartHash', cart_hash, 'cart', cart) order by id)
      from approvals join carts using (purchase_id, revision) where purchase_id = purchases.id and approve
    ) as given
    from purchases join carts on purchase_id = id and carts.revision = purchases.revision
    where id = any(array(select unnest(${ids}::text[])))`,
);
