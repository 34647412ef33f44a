import { type Selectable, sql } from 'kysely';
import { asRows, defer, prepare } from '../../db/basics/prepared';
import { canonicalJson } from '../../domain/basics/canonical';
import { conflict } from '../../domain/basics/refusal';
import { type CartLine, totalOf } from '../../domain/merchants/cart';
import type { StockHold, StockHoldRequest, StockRelease } from '../../domain/merchants/merchant-orders';
import type { Store } from './connect';
import { lockVariants, quote, refuse } from './quotes';
import type { DB } from './tables';

type HoldRow = Selectable<DB['stockHolds']>;

/** Holds every line at the expected price, or nothing. A later revision replaces an earlier one. */
export function holdStock(store: Store, request: StockHoldRequest): Promise<StockHold> {
  const { merchantId, purchaseId, revision, lines, destination, totalPaise = totalOf(lines) } = request;
  return store.transaction().execute(async (transaction) => {
    const hold = await lockHold(transaction, merchantId, purchaseId);
    if (hold.revision === revision && hold.status !== 'released') return { outcome: 'held' };
    if (hold.revision >= revision || hold.status === 'ordered') {
      return refuse('hold_released', 'This stock hold was already released.');
    }

    await lockVariants(transaction, merchantId, lines);
    const current = await quote(transaction, { merchantId, items: lines, destination }, purchaseId);
    if (current.outcome === 'refused') return current;
    // Version 1 never compared titles, so a caller that names no total may send any.
    const termsOf = ({ title, category, unitPricePaise }: CartLine): unknown => [
      request.totalPaise ? title : '',
      category,
      unitPricePaise,
    ];
    const isSame = canonicalJson(current.lines.map(termsOf)) === canonicalJson(lines.map(termsOf));
    if (!isSame || current.totalPaise !== totalPaise) return { ...current, outcome: 'changed' };

    const held = { revision, lines: current.lines, charges: current.charges, tax: current.tax };
    if (hold.status === 'held') await settleHold(transaction, purchaseId, hold.revision, 'released');
    await placeHold(transaction, purchaseId, asRows([held]), request.lifetimeMs);
    return { outcome: 'held' };
  });
}

/** Frees this revision and every earlier one, and leaves a tombstone even if the hold has not arrived yet. */
export function releaseStock(
  store: Store,
  { merchantId, purchaseId, revision }: StockRelease,
): Promise<void> {
  return store.transaction().execute(async (transaction) => {
    const hold = await lockHold(transaction, merchantId, purchaseId);
    if (hold.status === 'ordered' || hold.revision > revision) return;
    await settleHold(transaction, purchaseId, revision, 'released');
  });
}

/** The first lock of every change to a purchase's stock. Revision 0 stands for "nothing yet". */
export async function lockHold(transaction: Store, merchantId: string, purchaseId: string): Promise<HoldRow> {
  const [hold] = await upsertHold(transaction, purchaseId, merchantId);
  if (hold?.merchantId !== merchantId)
    throw conflict('wrong_merchant', 'That purchase is with another merchant.');
  return hold;
}

const upsertHold = prepare<[string, string], HoldRow>(
  (purchaseId, merchantId) => sql`
    insert into stock_holds (purchase_id, merchant_id, revision, status, lines)
    values (${purchaseId}, ${merchantId}, 0, 'released', '[]')
    on conflict (purchase_id) do update set revision = stock_holds.revision returning *`,
);

const placeHold = defer<[string, string, number]>(
  (purchaseId, hold, lifetimeMs) => sql`
    with held as (
      update stock_holds set (status, revision, lines, charges, tax) = (
        select 'held', revision, lines, charges, tax from json_populate_recordset(null::stock_holds, ${hold}))
      where purchase_id = ${purchaseId} returning purchase_id, merchant_id, lines)
    insert into held_stock (purchase_id, merchant_id, sku, quantity, expires_at)
    select purchase_id, merchant_id, sku, quantity, now() + ${lifetimeMs} * interval '1 millisecond'
    from held, jsonb_to_recordset(lines::jsonb) as line (sku text, quantity integer)`,
);

/** Writes the hold's new status and frees whatever it held. */
export const settleHold = defer<[purchaseId: string, revision: number, status: 'released' | 'ordered']>(
  (purchaseId, revision, status) => sql`
    with freed as (delete from held_stock where purchase_id = ${purchaseId})
    update stock_holds set revision = ${revision}, status = ${status} where purchase_id = ${purchaseId}`,
);
