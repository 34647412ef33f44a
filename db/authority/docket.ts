// What a judgement needs that no other agent's purchase can change, read in one statement before the agent is locked.
import { type RawBuilder, sql } from 'kysely';
import {
  chooseRoute,
  type FixedRoute,
  type RouteBook,
  subjectOf,
} from '../../domain/authority/approvals/route';
import type { Question } from '../../domain/authority/approvals/turn';
import type { Authority } from '../../domain/authority/mandate';
import { quorumFor } from '../../domain/authority/policy/quorum';
import type { PolicyVersion } from '../../domain/authority/policy/schema';
import { approvalCovers, type Cart, cartHash } from '../../domain/merchants/cart';
import type { Db } from '../basics/connect';
import { prepare, type Value } from '../basics/prepared';
import type { Row } from '../basics/schema';
import { stillCounts } from './approvals/roster';
import { ROUTE_BOOK } from './approvals/routes';

export type StoredPolicy = Pick<PolicyVersion, 'version' | 'policy'>;
type Approval = Authority['approvals'][number];

export interface Docket extends Pick<Row<'carts'>, 'cart' | 'hash' | 'wanted'> {
  /** The approvals that stand for this cart: given for it, for it at a higher price, or for a sum that holds it. */
  approvals: Approval[];
  /** What approvers are asked, or would be. */
  question: Question;
  /** The cart that the question is about: this one, or the same goods at a higher price. */
  askedRevision: number;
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
    return toDocket(row);
  };
}

function toDocket(row: DocketRow): Docket {
  const { cart, hash, wanted, policy, requestedBy, agentId, asked, share } = row;
  // A question keeps its route, or its lack of one, for as long as a yes to it would cover the cart.
  const own =
    asked && approvalCovers(asked.cart, cart)
      ? asked
      : { route: chooseRoute(row.book, subjectOf([cart], row)), revision: row.revision };
  const [route, askedRevision] = [share ? share.route : own.route, own.revision];
  const given = share
    ? (row.givenToSum ?? []).filter(() => approvalCovers(share.cart, cart))
    : (row.given ?? [])
        .filter(
          (approval) => cartHash(approval.cart) === approval.cartHash && approvalCovers(approval.cart, cart),
        )
        .filter(({ seat, revision }) => (route ? seat && revision >= askedRevision : !seat));
  const approvals = given.map(({ id, personId, cartHash, seat }) => ({
    id,
    personId,
    cartHash,
    ...(seat && { seat }),
  }));
  const question = {
    route,
    requestedBy,
    agentId,
    quorum: quorumFor(policy.policy, cart),
    forbidSelfApproval: policy.policy.forbidSelfApproval ?? false,
    given: approvals,
  };
  return { cart, hash, wanted, policy, approvals, question, askedRevision };
}

type DocketRow = Pick<Docket, 'cart' | 'hash' | 'wanted' | 'policy'> &
  Pick<Row<'purchases'>, 'id' | 'revision' | 'requestedBy' | 'agentId' | 'teamId' | 'share'> & {
    book: RouteBook;
    asked: { revision: number; cart: Cart; route: FixedRoute | null } | null;
    given: (Approval & { revision: number; cart: Cart })[] | null;
    givenToSum: Approval[] | null;
  };

const selectDockets = prepare<[string[]], DocketRow>(
  (ids) => sql`
    select id, purchases.revision, requested_by, agent_id, team_id, share, cart, hash, wanted, ${ROUTE_BOOK} as book,
      ${policyOf(sql.ref('purchases.agentId'))} as policy, (
        select json_build_object('revision', revision, 'cart', cart, 'route', route)
        from carts where purchase_id = purchases.id and revision = asked_revision
      ) as asked, (
        select json_agg(json_build_object('id', id, 'personId', person_id, 'cartHash', cart_hash, 'seat', seat,
          'revision', revision, 'cart', cart) order by id)
        from approvals join carts using (purchase_id, revision)
        where purchase_id = purchases.id and approve and ${stillCounts('approvals.personId', 'approvals.createdAt')}
      ) as given, (
        select json_agg(json_build_object('id', id, 'personId', person_id, 'cartHash', cart_hash, 'seat', seat) order by id)
        from approvals where requisition_id = purchases.requisition_id and cart_hash = share ->> 'hash' and approve
          and ${stillCounts('approvals.personId', 'approvals.createdAt')}
      ) as given_to_sum
    from purchases join carts on purchase_id = id and carts.revision = purchases.revision
    where id = any(array(select unnest(${ids}::text[])))`,
);
