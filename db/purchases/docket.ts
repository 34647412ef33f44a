// What a judgement needs that no other agent's purchase can change, read in one statement before the agent is locked.
import { type RawBuilder, sql } from 'kysely';
import { approvalCovers, type Cart, cartHash } from '../../domain/cart';
import type { Authority } from '../../domain/mandate';
import type { PolicyVersion } from '../../domain/policy/schema';
import type { Db } from '../connect';
import type { StoredCart } from './carts';

export type StoredPolicy = Pick<PolicyVersion, 'version' | 'policy'>;
type Approval = Authority['approvals'][number];

export interface Docket extends Pick<StoredCart, 'cart' | 'hash' | 'wanted'> {
  /** The approvals that stand for this cart: given for it, or for the same cart at a higher price. */
  approvals: Approval[];
  /** As it was before the lock, so it says only which facts to ask for. */
  policy: StoredPolicy;
}

export function policyOf(agentId: string): RawBuilder<StoredPolicy> {
  return sql`(select json_build_object('version', version, 'policy', policy) from policies
    where agent_id = ${agentId} order by version desc limit 1)`;
}

export async function readDocket(
  db: Db,
  { id, revision, agentId }: { id: string; revision: number; agentId: string },
): Promise<Docket> {
  const { rows } = await sql<Omit<Docket, 'approvals'> & { given: (Approval & { cart: Cart })[] | null }>`
    select cart, hash, wanted, ${policyOf(agentId)} as policy, (
      select json_agg(
        json_build_object('id', id, 'personId', person_id, 'cartHash', cart_hash, 'cart', cart) order by id)
      from approvals join carts using (purchase_id, revision) where purchase_id = ${id} and approve
    ) as given
    from carts where purchase_id = ${id} and revision = ${revision}`.execute(db);
  if (!rows[0]) throw new Error(`The purchase ${id} has no cart.`);
  const { given, ...docket } = rows[0];
  const approvals = (given ?? [])
    .filter((row) => cartHash(row.cart) === row.cartHash && approvalCovers(row.cart, docket.cart))
    .map(({ cart, ...approval }) => approval);
  return { ...docket, approvals };
}
