import { sql } from 'kysely';
import type { BlockBooks } from '../../../domain/payments/blocks/block';
import type { Db } from '../../basics/connect';

export interface FundedBlock {
  id: string;
  customerId: string;
  tokenId: string;
  amountPaise: number;
}

/** Blocks with a token that Razorpay can still show: those in use, and those released since the given time. */
export function blocksToCompare(db: Db, since: Date): Promise<FundedBlock[]> {
  return db
    .selectFrom('blocks')
    .select(['id', 'customerId', 'tokenId', 'amountPaise'])
    .where('tokenId', 'is not', null)
    .where('expiresAt', '>', sql<Date>`now()`)
    .where((eb) =>
      eb.or([
        eb('status', 'in', ['active', 'releasing']),
        eb.and([eb('status', '=', 'released'), eb('statusSince', '>=', since)]),
      ]),
    )
    .$narrowType<{ customerId: string; tokenId: string }>()
    .execute();
}

export async function readBlockBooks(db: Db, { id, tokenId }: FundedBlock): Promise<BlockBooks> {
  return db
    .selectNoFrom([
      sql<number>`(select coalesce(sum(amount_paise), 0)::bigint from payments
        where token_id = ${tokenId} and status in ('captured', 'refunded'))`.as('debitedPaise'),
      sql<number>`(select coalesce(sum(refunds.amount_paise), 0)::bigint from refunds join payments on payments.id = payment_id
        where token_id = ${tokenId} and refunds.status in ('requested', 'pending', 'processed'))`.as(
        'refundedPaise',
      ),
      sql<number>`(select coalesce(sum(holds.amount_paise), 0)::bigint from purchases join holds on purchase_id = purchases.id
        where block_id = ${id} and debit_attempts > 0 and holds.status = 'held')`.as('inFlightPaise'),
    ])
    .executeTakeFirstOrThrow();
}

export async function failedBlockRefunds(
  db: Db,
): Promise<{ blockId: string; paymentId: string; failure: string | null }[]> {
  const latest = await db
    .selectFrom('blockRefunds')
    .distinctOn('paymentId')
    .select(['blockId', 'paymentId', 'failure', 'status'])
    .orderBy('paymentId')
    .orderBy('id', 'desc')
    .execute();
  return latest.filter(({ status }) => status === 'failed');
}
