// What waits for a person on purchases, and on what follows from them.
import { type RawBuilder, sql } from 'kysely';
import { MOST_WAITING, type Waiting, type WaitingKind } from '../../domain/notices/waiting';
import { type Caller, may } from '../../domain/people/access';
import { waitingFor } from '../authority/approvals/asked';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';
import { CAME_BACK } from '../payments/payables/owed-back';

interface Search {
  kind: WaitingKind;
  isFor: boolean;
  join?: RawBuilder<unknown>;
  where: RawBuilder<unknown>;
  /** In place of the merchant's name, and of the cart's total. */
  detail?: RawBuilder<unknown>;
  amount?: RawBuilder<unknown>;
}

const ORDERS = sql`join orders on orders.purchase_id = purchases.id`;
const PAYABLES = sql`join payables on payables.purchase_id = purchases.id`;
const SHOP_FORGOT = sql`coalesce(at_shop ->> 'status' = 'unknown', false)`;
/** An older order is left to the books. */
const IS_EXPECTED = sql`purchases.state = 'confirmed' and orders.status not in ('received', 'declined')
  and orders.expected_at > now() - interval '90 days'`;
const IS_DUE = sql`(orders.status in ('shipped', 'partly_received') or orders.asked_at is not null
  or orders.expected_at <= now())`;

const isIn = (state: string): RawBuilder<unknown> =>
  sql`purchases.closed_at is null and purchases.state = ${state}`;

export async function waitingOnPurchases(db: Db, person: Caller): Promise<Waiting[]> {
  const askedIds = may(person, 'answerApproval') ? await waitingFor(db, person.id) : [];
  const found: Waiting[] = [];
  for (const search of searchesFor(person, askedIds))
    if (search.isFor) found.push(...(await find(db, search)));
  return found;
}

function searchesFor(person: Caller, askedIds: string[]): Search[] {
  // As with notices, what an agent asked for by itself falls to the owners, and its goods to finance too.
  const theirs = (withAgents: boolean): RawBuilder<unknown> =>
    sql`(purchases.requested_by = ${person.id} or ${withAgents} and purchases.requested_by = purchases.agent_id)`;
  const [mayPay, mayReceive] = [may(person, 'pay'), may(person, 'receive')];
  const [buys, receives] = [theirs(may(person, 'manage')), theirs(mayPay)];
  const owedBack = sql`orders.due_back_paise - ${CAME_BACK}`;
  return [
    { kind: 'approval', isFor: askedIds.length > 0, where: sql`purchases.id = any(${askedIds})` },
    {
      kind: 'question',
      isFor: may(person, 'buy'),
      join: sql`cross join lateral (select type, data from audit_events where purchase_id = purchases.id
        and type in ('approval.questioned', 'approval.explained') order by number desc limit 1) as message`,
      where: sql`${isIn('awaiting_approval')} and ${theirs(false)} and message.type = 'approval.questioned'`,
      detail: sql`message.data ->> 'text'`,
    },
    { kind: 'fit', isFor: may(person, 'answerFit'), where: sql`${isIn('awaiting_fit')} and ${buys}` },
    {
      kind: 'payment',
      isFor: may(person, 'buy'),
      where: sql`${isIn('awaiting_payment')} and ${buys} and not ${SHOP_FORGOT}`,
    },
    {
      kind: 'outcome',
      isFor: may(person, 'recordOutcome'),
      where: sql`${isIn('awaiting_payment')} and ${receives} and ${SHOP_FORGOT}`,
    },
    {
      kind: 'payable',
      isFor: mayPay || may(person, 'approve'),
      join: PAYABLES,
      where: sql`payables.state in ('waiting', 'due', 'sending') and case payables.state
        when 'due' then ${mayPay}
        when 'sending' then ${mayPay} and purchases.trouble is not null
        else ${may(person, 'approve')} and payables.proposed_account is not null and payables.cancelled_by is null end`,
      detail: sql`merchants.name || case payables.state when 'due' then ''
        when 'sending' then '. Its payout is held up.' else '. Its new account needs approval.' end`,
      amount: sql`payables.amount_paise`,
    },
    {
      kind: 'invoice',
      isFor: mayPay,
      join: sql`join invoices on invoices.purchase_id = purchases.id`,
      where: sql`purchases.state = 'confirmed' and invoices.status = 'disputed'`,
      detail: sql`concat(merchants.name, ', invoice ', stated ->> 'number', '. ', invoices.differences #>> '{0,detail}')`,
      amount: sql`stated ->> 'totalPaise'`,
    },
    {
      kind: 'delivery',
      isFor: mayReceive,
      join: ORDERS,
      where: sql`${IS_EXPECTED} and ${receives} and ${IS_DUE}`,
    },
    {
      kind: 'coming',
      isFor: mayReceive,
      join: ORDERS,
      where: sql`${IS_EXPECTED} and ${receives} and not ${IS_DUE}`,
    },
    {
      kind: 'owed_back',
      isFor: mayPay,
      join: ORDERS,
      where: sql`orders.due_back_paise > 0 and ${owedBack} > 0`,
      amount: owedBack,
    },
  ];
}

async function find(db: Db, { kind, join, where, detail, amount }: Search): Promise<Waiting[]> {
  const { rows } = await sql<Pick<Waiting, 'id' | 'title' | 'detail' | 'amountPaise'>>`
    select purchases.id,
      left(coalesce('Bill ' || (purchases.bill ->> 'number'),
        concat(cart #>> '{lines,0,quantity}', ' × ', cart #>> '{lines,0,title}',
          ' and ' || nullif(jsonb_array_length(cart -> 'lines') - 1, 0) || ' more')), 120) as title,
      ${detail ?? sql`merchants.name`} as detail, (${amount ?? sql`cart ->> 'totalPaise'`})::bigint as amount_paise
    from purchases
      join carts on carts.purchase_id = purchases.id and carts.revision = purchases.revision
      left join merchants on merchants.id = purchases.merchant_id
      ${join ?? sql``}
    where ${ofListedAgent('purchases.agentId')} and ${where}
    order by purchases.id limit ${MOST_WAITING}`.execute(db);
  return rows.map((row) => ({ kind, ...row, path: `/purchases/${row.id}` }));
}
