import { expressionBuilder, type RawBuilder, sql } from 'kysely';
import type { Page, PageQuery } from '../../domain/basics/fields';
import { notFound } from '../../domain/basics/refusal';
import { pricingOf } from '../../domain/merchants/cart';
import { orderNumber, type OrderStatus } from '../../domain/orders/order';
import { type Caller, may } from '../../domain/people/access';
import { atShopSchema } from '../../domain/purchases/at-shop';
import { purchaseWorkflowId } from '../../domain/purchases/orchestration';
import type { Purchase } from '../../domain/purchases/purchase';
import type { PurchaseState } from '../../domain/purchases/states';
import { waitingFor } from '../authority/approvals/asked';
import { stillCounts } from '../authority/approvals/roster';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';
import { readPage } from '../basics/paging';
import { prepare } from '../basics/prepared';
import type { Tables } from '../basics/schema';
import type { StoredCart } from '../merchants/carts';

/** What a view needs that the database does not know. */
export interface Links {
  payUrl(payToken: string): string;
  workflowUrl(workflowId: string): string | null;
  /** Null when payments go to Razorpay. */
  simulatorUrl: string | null;
}

export interface PurchaseFilter extends PageQuery {
  state?: PurchaseState[];
  agentId?: string;
  teamId?: string;
  waitingFor?: 'me';
  merchantId?: string;
  requestedBy?: string;
  from?: Date;
  to?: Date;
}

/**
 * The agent and the requester whose purchases the caller sees; null is any. An agent sees its own, a requester the
 * ones they asked for, and a lent agent those that are both.
 */
function scopeOf(caller: Caller): [agentId: string | null, requestedBy: string | null] {
  if (may(caller, 'readAll')) return [null, null];
  if (caller.lentBy) return [caller.id, caller.lentBy.id];
  return caller.role === 'agent' ? [caller.id, null] : [null, caller.id];
}

export function isVisible(caller: Caller, table: 'purchases' | 'requisitions'): RawBuilder<boolean> {
  const [agentId, requestedBy] = scopeOf(caller);
  const is = (column: string, id: string | null): RawBuilder<boolean> =>
    id === null ? sql`true` : sql`${sql.ref(`${table}.${column}`)} = ${id}`;
  return sql`(${is('agentId', agentId)} and ${is('requestedBy', requestedBy)})`;
}

export const purchaseIsVisible = (caller: Caller): RawBuilder<boolean> => isVisible(caller, 'purchases');

/** Someone else's purchase gets the same answer as one that does not exist. */
export async function requireVisiblePurchase(db: Db, caller: Caller, id: string): Promise<PurchaseState> {
  const visible = db
    .selectFrom('purchases')
    .select('state')
    .where('id', '=', id)
    .where(purchaseIsVisible(caller));
  return (await visible.executeTakeFirstOrThrow(() => notFound('purchase'))).state;
}

export async function readPurchase(db: Db, links: Links, caller: Caller, id: string): Promise<Purchase> {
  const [row] = await selectView(db, id, ...scopeOf(caller));
  if (!row) throw notFound('purchase');
  return toPurchase(row, links);
}

const selectView = prepare<[string, string | null, string | null], ViewRow>(
  (id, agentId, requestedBy) => sql`
    select * from ${selectViews(expressionBuilder<Tables>())} as view
    where id = ${id} and agent_id = coalesce(${agentId}, agent_id) and requested_by = coalesce(${requestedBy}, requested_by)`,
);

/** Newest first. */
export async function listPurchases(
  db: Db,
  links: Links,
  caller: Caller,
  filter: PurchaseFilter,
): Promise<Page<Purchase>> {
  let query = selectViews(db).where(purchaseIsVisible(caller)).where(ofListedAgent('agentId'));
  if (filter.state) query = query.where('state', 'in', filter.state);
  if (filter.agentId) query = query.where('agentId', '=', filter.agentId);
  if (filter.waitingFor) query = query.where(sql<boolean>`id = any(${await waitingFor(db, caller.id)})`);
  if (filter.teamId) query = query.where('teamId', '=', filter.teamId);
  if (filter.merchantId) query = query.where('merchantId', '=', filter.merchantId);
  if (filter.requestedBy) query = query.where('requestedBy', '=', filter.requestedBy);
  if (filter.from) query = query.where('createdAt', '>=', filter.from);
  if (filter.to) query = query.where('createdAt', '<', filter.to);
  return readPage(query, filter, (row) => toPurchase(row, links));
}

const OF_THIS_REVISION = sql`purchase_id = purchases.id and revision = purchases.revision`;

/** One statement, so that every part of the view is from the same moment. */
const selectViews = (db: Pick<Db, 'selectFrom'>) =>
  db
    .selectFrom('purchases')
    .selectAll()
    .select([
      sql<string>`(select name from agents where id = purchases.agent_id)`.as('agentName'),
      sql<string | null>`(select name from people where id = purchases.requested_by)`.as('requesterName'),
      sql<
        Purchase['team']
      >`(select json_build_object('id', id, 'name', name) from teams where id = team_id)`.as('team'),
      sql<string | null>`(select jws from mandates where ${OF_THIS_REVISION})`.as('mandate'),
      sql<Pick<StoredCart, 'hash' | 'revision' | 'cart'> | null>`(
        select json_build_object('hash', hash, 'revision', revision, 'cart', cart)
        from carts where ${OF_THIS_REVISION})`.as('cart'),
      sql<{ id: string; url: string } | null>`(
        select json_build_object('id', id, 'url', url) from payment_links
        where purchase_id = purchases.id and purchases.pay_method = 'link' and id is not null)`.as('link'),
      sql<{ number: number; status: OrderStatus } | null>`(
        select json_build_object('number', number, 'status', status) from orders where purchase_id = purchases.id)`.as(
        'order',
      ),
      sql<Purchase['hold']>`(
        select json_build_object('status', status, 'amountPaise', amount_paise, 'envelopeId', envelope_id)
        from holds where ${OF_THIS_REVISION})`.as('hold'),
      sql<Purchase['approvals'] | null>`(
        select json_agg(json_build_object('id', approvals.id, 'personId', person_id, 'personName', people.name,
          'approve', approve, 'cartHash', cart_hash, 'comment', comment, 'seat', seat,
          'lapsed', approve and not ${stillCounts('approvals.personId', 'approvals.createdAt')} and not exists (
            select from holds where ${OF_THIS_REVISION}
              and authority -> 'approvals' @> jsonb_build_array(jsonb_build_object('id', approvals.id)))
        ) order by approvals.id)
        from approvals join people on people.id = person_id where purchase_id = purchases.id
          or requisition_id = purchases.requisition_id and cart_hash = purchases.share ->> 'hash')`.as(
        'approvals',
      ),
      sql<Purchase['refunds'] | null>`(
        select json_agg(json_build_object('id', id, 'purchaseId', purchase_id, 'paymentId', payment_id,
          'amountPaise', amount_paise, 'kind', kind, 'status', status, 'providerRefundId', provider_refund_id,
          'failure', failure, 'createdAt', created_at) order by id)
        from refunds where purchase_id = purchases.id)`.as('refunds'),
    ]);

type ViewRow = Awaited<ReturnType<ReturnType<typeof selectViews>['execute']>>[number];

function toPurchase(row: ViewRow, links: Links): Purchase {
  const { id, state, reason, trouble, agentId, agentName, merchantId, request, budgetPaise, addressId } = row;
  const { planning, cart, unfilled, decision, hold, mandate, orderId, paymentId, merchantOrderId } = row;
  const refunds = (row.refunds ?? []).map((refund) => ({
    ...refund,
    createdAt: new Date(refund.createdAt).toISOString(),
  }));
  const refundedPaise = refunds
    .filter((refund) => refund.status === 'processed' && refund.paymentId === paymentId)
    .reduce((sum, refund) => sum + refund.amountPaise, 0);
  const shop = row.atShop && atShopSchema.parse(row.atShop);
  const workflowId = purchaseWorkflowId(id);
  const { simulatorUrl } = links;
  return {
    id,
    state,
    reason,
    trouble,
    agentId,
    agentName,
    merchantId,
    requestedBy: { id: row.requestedBy, name: row.requesterName ?? agentName },
    team: row.team,
    request,
    requisitionId: row.requisitionId,
    bill: row.bill,
    note: row.note,
    metadata: row.metadata,
    budgetPaise,
    addressId,
    planning,
    cart: cart && {
      hash: cart.hash,
      revision: cart.revision,
      ...pricingOf(cart.cart),
      account: cart.cart.account ?? null,
    },
    unfilled,
    decision,
    approvals: row.approvals ?? [],
    followUp: row.followUp,
    hold,
    mandate,
    payment:
      (orderId ?? row.link)
        ? {
            method: row.payMethod,
            orderId,
            linkId: row.link?.id ?? null,
            blockId: row.payMethod === 'debit' ? row.blockId : null,
            url: row.link?.url ?? links.payUrl(row.payToken),
            paymentId,
            refundedPaise,
            simulated: simulatorUrl !== null,
            simulatorUrl,
          }
        : shop && paymentAtShop(shop.url),
    order: row.order && { ...row.order, number: orderNumber(row.order.number) },
    shop,
    refunds,
    merchantOrderId,
    workflowId,
    workflowUrl: links.workflowUrl(workflowId),
    expiresAt:
      state.startsWith('awaiting_') && shop?.status !== 'unknown' ? row.deadlineAt.toISOString() : null,
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
  };
}

export async function existingPurchaseIds(db: Db, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  return (await db.selectFrom('purchases').select('id').where('id', 'in', ids).execute()).map(({ id }) => id);
}

function paymentAtShop(url: string): Purchase['payment'] {
  const nothing = { orderId: null, linkId: null, blockId: null, paymentId: null, simulatorUrl: null };
  return { method: 'shop', url, ...nothing, refundedPaise: 0, simulated: false };
}
