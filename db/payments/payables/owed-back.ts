// What a merchant owes us for goods that are missing or went back.
import { type RawBuilder, sql } from 'kysely';
import type { Db } from '../../basics/connect';
import type { PayableChange } from './change';
import { lowerPayable } from './owing';

/** All that has come back to the budget, or is on its way as a refund. For a query of `orders`. */
export const CAME_BACK: RawBuilder<number> = sql`(
  (select coalesce(sum(amount_paise), 0) from credits where purchase_id = orders.purchase_id) +
  (select coalesce(sum(amount_paise), 0) from refunds
    where purchase_id = orders.purchase_id and kind <> 'stray' and status in ('requested', 'pending')))::bigint`;

export async function readClaim(
  db: Db,
  purchaseId: string,
): Promise<{ cameBackPaise: number; owedBackPaise: number }> {
  const { cameBackPaise = 0, dueBackPaise = 0 } =
    (await db
      .selectFrom('orders')
      .select(['dueBackPaise', CAME_BACK.as('cameBackPaise')])
      .where('purchaseId', '=', purchaseId)
      .executeTakeFirst()) ?? {};
  return { cameBackPaise, owedBackPaise: Math.max(0, dueBackPaise - cameBackPaise) };
}

/** Takes it off what we have not paid yet. That includes a payout that has just failed. */
export async function setOffOwedBack(owed: PayableChange): Promise<void> {
  if (!owed.isIdle) return;
  const { purchaseId, amountPaise } = owed.payable;
  const { owedBackPaise } = await readClaim(owed.transaction, purchaseId);
  await lowerPayable(
    owed,
    Math.max(0, amountPaise - owedBackPaise),
    'The order came to less than was authorized.',
  );
}
