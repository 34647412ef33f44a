import { sql } from 'kysely';
import type { Page, PageQuery } from '../../../domain/basics/fields';
import { notFound } from '../../../domain/basics/refusal';
import { type Block, isLive } from '../../../domain/payments/blocks/block';
import { type Caller, may } from '../../../domain/people/access';
import type { Db } from '../../basics/connect';
import { readPage } from '../../basics/paging';
import { agentIsVisible } from '../../people/agents';
import type { Links } from '../../purchases/views';

/** Nothing is stored twice: a block's balance is read from the payments and holds that the ledger already has. */
const BALANCE = [
  sql<number>`(select coalesce(sum(amount_paise), 0)::bigint from payments
    where token_id = blocks.token_id and status in ('captured', 'refunded'))`.as('debitedPaise'),
  sql<number>`(select coalesce(sum(holds.amount_paise), 0)::bigint from purchases join holds on purchase_id = purchases.id
    where block_id = blocks.id and pay_method = 'debit' and holds.status = 'held')`.as('reservedPaise'),
] as const;

export interface BlockBalance {
  debitedPaise: number;
  reservedPaise: number;
}

export function blockBalance(db: Db, id: string): Promise<BlockBalance> {
  return db.selectFrom('blocks').select(BALANCE).where('id', '=', id).executeTakeFirstOrThrow();
}

export async function readBlock(db: Db, links: Links, caller: Caller, id: string): Promise<Block> {
  const row = await selectViews(db, caller)
    .where('blocks.id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('block'));
  return toBlock(row, links, caller);
}

/** Newest first. */
export function listBlocks(
  db: Db,
  links: Links,
  caller: Caller,
  filter: PageQuery & { envelopeId?: string },
): Promise<Page<Block>> {
  let query = selectViews(db, caller);
  if (filter.envelopeId) query = query.where('envelopeId', '=', filter.envelopeId);
  return readPage(query, filter, (row) => toBlock(row, links, caller), { by: 'blocks.id' });
}

const selectViews = (db: Db, caller: Caller) =>
  db
    .selectFrom('blocks')
    .innerJoin('envelopes', 'envelopes.id', 'blocks.envelopeId')
    .where(agentIsVisible(caller, 'agentId'))
    .selectAll('blocks')
    .select(['agentId', 'merchantId', ...BALANCE])
    .$narrowType<{ agentId: string; merchantId: string }>();

type ViewRow = Awaited<ReturnType<ReturnType<typeof selectViews>['execute']>>[number];

function toBlock(row: ViewRow, { simulatorUrl }: Links, caller: Caller): Block {
  const { id, envelopeId, agentId, merchantId, status, reason, tokenId, intentUrl, paymentId } = row;
  const { amountPaise, debitedPaise, reservedPaise } = row;
  return {
    id,
    envelopeId,
    agentId,
    merchantId,
    status,
    reason,
    payerName: row.payer.name,
    amountPaise,
    debitedPaise,
    reservedPaise,
    remainingPaise: isLive(status) ? Math.max(0, amountPaise - debitedPaise - reservedPaise) : 0,
    tokenId,
    authorization:
      status === 'awaiting_authorization' && intentUrl && paymentId && may(caller, 'manage')
        ? {
            intentUrl,
            paymentId,
            simulatorUrl: simulatorUrl && `${simulatorUrl}/pay?block=${paymentId}`,
            expiresAt: row.authorizeBy.toISOString(),
          }
        : null,
    expiresAt: row.expiresAt.toISOString(),
    createdAt: row.createdAt.toISOString(),
  };
}
