import { sql } from 'kysely';
import type { Page, PageQuery } from '../../../domain/basics/fields';
import { notFound } from '../../../domain/basics/refusal';
import {
  type Payable,
  payableHash,
  type PayableState,
  waitOf,
} from '../../../domain/payments/payables/payable';
import type { Caller } from '../../../domain/people/access';
import type { Db } from '../../basics/connect';
import { readPage } from '../../basics/paging';
import { purchaseIsVisible } from '../../purchases/views';

export interface PayableFilter extends PageQuery {
  state?: PayableState[];
  purchaseId?: string;
  merchantId?: string;
  order?: 'due' | 'newest';
}

export async function readPayable(db: Db, caller: Caller, id: string): Promise<Payable> {
  const query = selectPayables(db, caller).where('id', '=', id);
  return toPayable(await query.executeTakeFirstOrThrow(() => notFound('payable')));
}

export function listPayables(db: Db, caller: Caller, filter: PayableFilter): Promise<Page<Payable>> {
  let query = selectPayables(db, caller);
  if (filter.state) query = query.where('state', 'in', filter.state);
  if (filter.purchaseId) query = query.where('purchaseId', '=', filter.purchaseId);
  if (filter.merchantId) query = query.where('merchantId', '=', filter.merchantId);
  return readPage(
    query,
    filter,
    toPayable,
    filter.order === 'newest' ? {} : { by: 'place', direction: 'asc' },
  );
}

const selectPayables = (db: Db, caller: Caller) =>
  db
    .selectFrom(
      db
        .selectFrom('payables')
        .innerJoin('purchases', 'purchases.id', 'payables.purchaseId')
        .innerJoin('merchants', 'merchants.id', 'payables.merchantId')
        .leftJoin('payouts', 'payouts.id', 'payables.payoutId')
        .where(purchaseIsVisible(caller))
        .selectAll('payables')
        .select(['merchants.name as merchantName', 'payouts.status as payoutStatus', 'trouble', 'bill'])
        .select([
          sql<Date>`clock_timestamp()`.as('now'),
          sql<string>`to_char(due_at at time zone 'UTC', 'YYYYMMDDHH24MISS') || payables.id`.as('place'),
          sql<string>`(select cart #>> '{lines,0,title}' from carts
            where purchase_id = purchases.id and revision = purchases.revision)`.as('firstLine'),
        ])
        .as('payables'),
    )
    .selectAll();

function toPayable(row: Awaited<ReturnType<ReturnType<typeof selectPayables>['execute']>>[number]): Payable {
  const { id, purchaseId, merchantId, merchantName, state, amountPaise, returnedPaise, bill, firstLine } =
    row;
  const { account, proposedAccount, payoutStatus, failure, reference } = row;
  return {
    id,
    purchaseId,
    merchantId,
    merchantName,
    title: bill ? `Bill ${bill.number}: ${firstLine}` : firstLine,
    state,
    waitsFor: state === 'waiting' ? (waitOf(row, row.now) ?? 'date') : null,
    amountPaise,
    returnedPaise,
    account,
    proposedAccount,
    hash: payableHash(row),
    dueAt: row.dueAt.toISOString(),
    payoutStatus,
    failure,
    trouble: row.trouble?.detail ?? null,
    reference,
    paidAt: row.paidAt?.toISOString() ?? null,
    createdAt: row.createdAt.toISOString(),
  };
}
