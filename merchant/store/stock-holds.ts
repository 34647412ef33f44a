import { type Selectable, sql } from 'kysely';
import { canonicalJson } from '../../domain/basics/canonical';
import { conflict } from '../../domain/basics/refusal';
import { type CartLine, type Pricing, totalOf } from '../../domain/merchants/cart';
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

    await settleHold(transaction, purchaseId, {
      revision,
      status: 'held',
      ...asColumns(current),
    });
    const expiresAt = sql<Date>`now() + ${request.lifetimeMs} * interval '1 millisecond'`;
    await transaction
      .insertInto('heldStock')
      .values(lines.map(({ sku, quantity }) => ({ purchaseId, merchantId, sku, quantity, expiresAt })))
      .execute();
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
    await settleHold(transaction, purchaseId, { revision, status: 'released' });
  });
}

/** The first lock of every change to a purchase's stock. Revision 0 stands for "nothing yet". */
export async function lockHold(transaction: Store, merchantId: string, purchaseId: string): Promise<HoldRow> {
  const hold = await transaction
    .insertInto('stockHolds')
    .values({ purchaseId, merchantId, revision: 0, status: 'released', lines: '[]' })
    .onConflict((clash) =>
      clash.column('purchaseId').doUpdateSet((eb) => ({ revision: eb.ref('stockHolds.revision') })),
    )
    .returningAll()
    .executeTakeFirstOrThrow();
  if (hold.merchantId !== merchantId)
    throw conflict('wrong_merchant', 'That purchase is with another merchant.');
  return hold;
}

/** Writes the hold's new status and frees whatever it held before. */
export async function settleHold(
  transaction: Store,
  purchaseId: string,
  update: Pick<HoldRow, 'revision' | 'status'> & Partial<ReturnType<typeof asColumns>>,
): Promise<void> {
  await transaction
    .with('freed', (db) => db.deleteFrom('heldStock').where('purchaseId', '=', purchaseId))
    .updateTable('stockHolds')
    .set(update)
    .where('purchaseId', '=', purchaseId)
    .execute();
}

export function asColumns({ lines, charges, tax }: Omit<Pricing, 'totalPaise'>): {
  lines: string;
  charges: string;
  tax: string | null;
} {
  return { lines: JSON.stringify(lines), charges: JSON.stringify(charges), tax: tax && JSON.stringify(tax) };
}
