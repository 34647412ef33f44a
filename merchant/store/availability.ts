import { type RawBuilder, sql } from 'kysely';
import type { Value } from '../../db/basics/prepared';

/** On hand minus live holds, for the `variants` row in scope; null when stock is not tracked. */
export function available(exceptPurchaseId: Value<string> = ''): RawBuilder<number | null> {
  return sql`case when variants.on_hand is not null then greatest(0, variants.on_hand - (
    select coalesce(sum(held.quantity), 0) from held_stock held
    where held.merchant_id = variants.merchant_id and held.sku = variants.sku
      and held.expires_at > statement_timestamp() and held.purchase_id <> ${exceptPurchaseId}
  ))::integer end`;
}
