// The books are worked out from the ledger's own tables each time, so they cannot drift from them.
import { sql } from 'kysely';
import type { ExportFilter } from '../../domain/audit/exports';
import { dayInIndia, daysOfMonth, startOfDayInIndia } from '../../domain/basics/days';
import { addToMonth, emptyMonth, type Month } from '../../domain/orders/books/month';
import { type Dossier, type Voucher, vouchersOf } from '../../domain/orders/books/vouchers';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';
import { batchesOf, inSnapshot } from '../basics/snapshot';
import { CAME_BACK } from '../payments/payables/owed-back';

/** Those dated in the period, in the order of their purchases. Pass a snapshot. */
export async function* exportVouchers(snapshot: Db, filter: ExportFilter): AsyncGenerator<Voucher[]> {
  const { first, last } = daysOf(filter);
  for await (const dossiers of readDossiers(snapshot, filter))
    yield dossiers.flatMap(vouchersOf).filter(({ date }) => date >= first && date <= last);
}

export function readMonth(db: Db, month: string): Promise<Month> {
  const { from, to } = daysOfMonth(month);
  const period = { from: startOfDayInIndia(from), to: startOfDayInIndia(to, 1) };
  return inSnapshot(db, async (snapshot) => {
    const view = emptyMonth(month);
    for await (const dossiers of readDossiers(snapshot, period))
      for (const dossier of dossiers) addToMonth(view, dossier);
    return view;
  });
}

function daysOf({ from, to }: ExportFilter): { first: string; last: string } {
  const isBounded = to !== undefined && to.getUTCFullYear() < 9_999;
  return {
    first: from ? dayInIndia(from) : '0000',
    last: isBounded ? dayInIndia(new Date(to.getTime() - 1)) : '9999',
  };
}

const OF_IT = sql`purchase_id = purchases.id`;

/** Every purchase that may have a voucher in the period. */
function readDossiers(snapshot: Db, filter: ExportFilter): AsyncGenerator<Dossier[]> {
  const { agentId = null, merchantId = null } = filter;
  const { first, last } = daysOf(filter);
  return batchesOf(
    snapshot,
    sql<Dossier>`
    select purchases.id as purchase_id, purchases.state = 'confirmed' as is_standing, purchases.rail,
      orders.number as order_number, orders.status,
      greatest(0, orders.due_back_paise - ${CAME_BACK}) as owed_back_paise,
      merchants.name as merchant_name, coalesce(first_match.gstin, merchants.gstin) as merchant_gstin,
      first_match.number as first_match_number, addresses.delivery, carts.cart,
      holds.amount_paise as paid_paise, to_json(holds.settled_at) as ordered_at,
      (select name from teams where id = purchases.team_id) as team,
      coalesce((select name from people where id = purchases.requested_by),
        (select name from agents where id = purchases.agent_id)) as requester,
      array(select name from approvals join people on people.id = person_id
        where approvals.id in (select jsonb_array_elements(holds.authority -> 'approvals') ->> 'id')
        order by approvals.id) as approvers,
      case purchases.rail when 'checkout' then purchases.payment_id when 'shop' then purchases.merchant_order_id
        else payables.reference end as payment_reference,
      case when payables.id is not null then json_build_object('state', payables.state,
        'amountPaise', payables.amount_paise, 'isOnMatch', exists (select from audit_events
          where ${OF_IT} and type = 'payable.created' and data @> '{"awaitsMatch": true}')) end as payable,
      (select coalesce(json_agg(json_build_object('lines', lines)), '[]') from deliveries where ${OF_IT}) as deliveries,
      (select coalesce(json_agg(json_build_object('id', id, 'lines', lines, 'billedLines', billed_lines,
        'billedPaise', billed_paise, 'at', created_at) order by created_at), '[]') from returns where ${OF_IT}) as returns,
      (select coalesce(json_agg(json_build_object('id', id, 'status', status, 'stated', stated, 'covers', covers,
        'bookedPaise', booked_paise) order by matched_at, created_at), '[]') from invoices where ${OF_IT}) as invoices,
      (select coalesce(json_agg(json_build_object('number', number, 'type', type, 'at', at,
        'amountPaise', coalesce(data -> 'amountPaise', data -> 'lessPaise'),
        'reference', coalesce(data -> 'refundId', data -> 'reference'), 'expected', data -> 'expected') order by number), '[]')
        from audit_events where ${OF_IT}
          and type in ('order.reduced', 'hold.credited', 'payable.paid', 'payable.failed')) as movements
    from purchases
      join holds on holds.purchase_id = purchases.id and holds.status = 'captured'
      join carts on carts.purchase_id = purchases.id and carts.revision = holds.revision
      join merchants on merchants.id = holds.merchant_id
      join addresses on addresses.id = purchases.address_id
      left join orders on orders.purchase_id = purchases.id
      left join payables on payables.purchase_id = purchases.id
      left join lateral (select number, data ->> 'sellerGstin' as gstin from audit_events
        where ${OF_IT} and type = 'invoice.matched' order by number limit 1) as first_match on true
    where ${ofListedAgent('purchases.agentId')}
      and (${agentId}::text is null or purchases.agent_id = ${agentId})
      and (${merchantId}::text is null or holds.merchant_id = ${merchantId})
      and (to_char(purchases.updated_at + interval '1 day', 'YYYY-MM-DD') >= ${first}
          and to_char(holds.settled_at - interval '1 day', 'YYYY-MM-DD') <= ${last}
        or purchases.id in (select purchase_id from invoices where stated ->> 'date' between ${first} and ${last}))
    order by purchases.id`,
  );
}
