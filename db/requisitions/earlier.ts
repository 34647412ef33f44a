// What was bought before: for buying it again, and for putting known products first.
import { sql } from 'kysely';
import { MAXIMUM_LINES } from '../../domain/basics/fields';
import { invalidField } from '../../domain/basics/refusal';
import type { Cart } from '../../domain/merchants/cart';
import type { Caller } from '../../domain/people/access';
import type { ProductRef } from '../../domain/requisitions/needs';
import type { Bought } from '../../domain/requisitions/search';
import { isRequisitionId } from '../../domain/requisitions/states';
import type { Db } from '../basics/connect';
import { isVisible } from '../purchases/views';
import type { RequisitionRow } from './change';

const MOST_RECENT_PURCHASES = 100;
const MOST_KNOWN_PRODUCTS = 500;

/** Refuses what the caller cannot see, or what has no goods. The address is null once it is archived. */
export async function admitEarlier(
  db: Db,
  caller: Caller,
  id: string,
): Promise<{ agentId: string; addressId: string | null }> {
  const table = isRequisitionId(id) ? 'requisitions' : 'purchases';
  const { rows } = await sql<{ agentId: string; addressId: string | null }>`
    select agent_id, (select id from addresses where id = address_id and archived_at is null) as address_id
    from ${sql.table(table)} where id = ${id} and ${isVisible(caller, table)}`.execute(db);
  if (!rows[0]) throw invalidField('againOf', 'is not a purchase or a requisition of yours');
  if ((await goodsOf(db, id)).length === 0) throw invalidField('againOf', 'has no goods to buy again');
  return rows[0];
}

export async function goodsOf(db: Db, id: string): Promise<Bought[]> {
  const { rows } = await sql<{ cart: Cart }>`
    select cart from purchases join carts on purchase_id = id and carts.revision = purchases.revision
    where id = ${id} and bill is null
    union all
    select jsonb_array_elements(proposal -> 'parts') -> 'cart' from requisitions
    join proposals on requisition_id = id and proposals.revision = requisitions.revision where id = ${id}`.execute(
    db,
  );
  return linesOf(rows);
}

/** The asker's own last confirmed order, or else their team's. One requisition's purchases are one order. */
export async function lastOrder(
  db: Db,
  { requestedBy, teamId }: Pick<RequisitionRow, 'requestedBy' | 'teamId'>,
): Promise<Bought[]> {
  const latest = (whose: ReturnType<typeof sql>): ReturnType<typeof sql> => sql`(
    select coalesce(requisition_id, id) from purchases
    where ${whose} and state = 'confirmed' and bill is null order by id desc limit 1)`;
  const { rows } = await sql<{ cart: Cart }>`
    with last as (
      select coalesce(${latest(sql`requested_by = ${requestedBy}`)}, ${latest(sql`team_id = ${teamId}`)}) as id)
    select cart from purchases join carts on purchase_id = id and carts.revision = purchases.revision
    where state = 'confirmed' and (id = (select id from last) or requisition_id = (select id from last))
    order by id`.execute(db);
  return linesOf(rows);
}

/** In the team's latest confirmed purchases; without a team, in the agent's. */
export async function confirmedProducts(db: Db, { agentId, teamId }: RequisitionRow): Promise<ProductRef[]> {
  const { rows } = await sql<ProductRef>`
    select merchant_id, line ->> 'sku' as sku
    from (
      select id as purchase_id, revision, merchant_id from purchases
      where ${teamId ? sql`team_id = ${teamId}` : sql`agent_id = ${agentId}`} and state = 'confirmed' and bill is null
      order by id desc limit ${MOST_RECENT_PURCHASES}
    ) as recent join carts using (purchase_id, revision), jsonb_array_elements(cart -> 'lines') as line
    group by 1, 2 order by max(purchase_id) desc limit ${MOST_KNOWN_PRODUCTS}`.execute(db);
  return rows;
}

function linesOf(rows: { cart: Cart }[]): Bought[] {
  return rows
    .flatMap(({ cart: { merchantId, lines } }) =>
      lines.map(({ sku, title, quantity }) => ({
        merchantId,
        sku,
        title: title.slice(0, 2_000).toWellFormed(),
        quantity,
      })),
    )
    .slice(0, MAXIMUM_LINES);
}
