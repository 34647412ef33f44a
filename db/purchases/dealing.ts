import { sql } from 'kysely';
import { notFound } from '../../domain/basics/refusal';
import type { Hold } from '../authority/holds';
import type { Db } from '../basics/connect';
import { prepare } from '../basics/prepared';
import { type DealJson, dealJson, type StoredDeal, toDeal } from '../merchants/deal';
import type { PurchaseRow } from './change';

type HoldTerms = Pick<Hold, 'status' | 'amountPaise' | 'authority'>;

/** A purchase's hold that is live or captured, and the deal that it is for. */
export interface HeldDeal extends HoldTerms {
  deal: StoredDeal;
}

/** As `peekPurchase`, with all that a call to the merchant needs. */
export async function peekDeal(
  db: Db,
  purchaseId: string,
): Promise<{ purchase: PurchaseRow; held: HeldDeal | null }> {
  const [row] = await selectHeld(db, purchaseId);
  if (!row) throw notFound('purchase');
  const { held, ...purchase } = row;
  return { purchase, held: held && { ...held, deal: toDeal(purchaseId, held.deal) } };
}

type HeldJson = HoldTerms & { deal: DealJson | null };

const selectHeld = prepare<[string], PurchaseRow & { held: HeldJson | null }>(
  (id) => sql`
    select *, clock_timestamp() as now, (
      select json_build_object('status', status, 'amountPaise', amount_paise, 'authority', authority,
        'deal', ${dealJson(id, sql.ref<number>('purchases.revision'))})
      from holds where purchase_id = ${id} and status <> 'released') as held
    from purchases where id = ${id}`,
);
