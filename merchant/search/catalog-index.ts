// Postgres holds the catalog. This is a copy for searching, brought up to date before every use.
import { sql } from 'kysely';
import type { Attributes } from '../../domain/merchants/catalog';
import type { Store } from '../store/connect';
import { withMeasures } from './measures';
import { TextIndex } from './text-index';

const BATCH_ROWS = 2_000;
/** Past its opening, a description is mostly about delivery and care. */
const DESCRIPTION_CHARACTERS = 500;

export interface Entry {
  merchantId: string;
  sku: string;
  handle: string;
  brand: string | null;
  category: string;
  pricePaise: number;
  onHand: number | null;
  onSale: boolean;
  attributes: Attributes;
  /** The attributes as numeric filters and facets see them. */
  measures: Attributes;
  /** Changes whenever the searchable text does. */
  textHash: number;
}

type Row = Omit<Entry, 'measures'> & { title: string; description: string };

export class CatalogIndex {
  text = new TextIndex();
  /** By slot. A variant whose text changes moves to a new slot, and its old entry goes off sale. */
  entries: Entry[] = [];
  private slots = new Map<string, number>();
  /** What Postgres had committed when the copy was last brought up to date. */
  private snapshot: string | null = null;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(readonly merchantId: string) {}

  slotOf(sku: string): number | undefined {
    return this.slots.get(sku);
  }

  /** Calls `read` when the copy has every change committed so far, and no later one half applied. */
  use<T>(store: Store, read: (index: this) => T): Promise<T> {
    const result = this.turn.then(() => this.catchUp(store)).then(() => read(this));
    this.turn = result.catch(() => undefined);
    return result;
  }

  private async catchUp(store: Store): Promise<void> {
    if (this.entries.length > 2 * this.slots.size) this.forget();
    const { rows } = await sql<{ snapshot: string; isBehind: boolean }>`
      select pg_current_snapshot()::text as snapshot,
        ${this.snapshot ? sql`(select count(*) > 0 from (${this.changedSkus()}) changed)` : sql`true`} as is_behind
    `.execute(store);
    if (rows[0]?.isBehind) await this.load(store);
    // Taken before the load, so a change that commits in between is read twice and never missed.
    this.snapshot = rows[0]?.snapshot ?? null;
  }

  private changedSkus(): ReturnType<typeof sql> {
    const unseen = (table: string): ReturnType<typeof sql> => sql`
      ${sql.table(table)}.changed_in >= pg_snapshot_xmin(${this.snapshot}::pg_snapshot)
      and not pg_visible_in_snapshot(${sql.table(table)}.changed_in, ${this.snapshot}::pg_snapshot)`;
    // "offset 0" keeps the planner on the index of changes, even before a new catalog has statistics.
    return sql`
      select sku from (select merchant_id, sku from variants where ${unseen('variants')} offset 0) changed
      where merchant_id = ${this.merchantId}
      union all
      select unnest(array(
        select sku from variants where variants.merchant_id = changed.merchant_id and product_handle = handle
      ))
      from (select merchant_id, handle from products where ${unseen('products')} offset 0) changed
      where merchant_id = ${this.merchantId}`;
  }

  private load(store: Store): Promise<void> {
    return store.transaction().execute(async (transaction) => {
      await sql`
        declare changes cursor for
        select variants.merchant_id, sku, handle, variants.title, brand, category, price_paise, on_hand, on_sale, attributes,
          left(description, ${sql.lit(DESCRIPTION_CHARACTERS)}) as description,
          hashtextextended(concat_ws('|', handle, variants.title, brand, category, attributes, description), 0) / 4096 as text_hash
        from variants join products on products.merchant_id = variants.merchant_id and handle = product_handle
        where variants.merchant_id = ${this.merchantId} ${this.snapshot ? sql`and sku in (${this.changedSkus()})` : sql``}
      `.execute(transaction);
      for (let count = BATCH_ROWS; count === BATCH_ROWS;) {
        const { rows } = await sql<Row>`fetch ${sql.lit(BATCH_ROWS)} from changes`.execute(transaction);
        for (const row of rows) this.put(row);
        count = rows.length;
      }
    });
  }

  private put(row: Row): void {
    const { sku, title, description, brand, category, pricePaise, onHand, onSale, attributes, textHash } =
      row;
    const known = this.entries[this.slots.get(sku) ?? -1];
    if (known?.textHash === textHash) {
      Object.assign(known, { pricePaise, onHand, onSale });
      return;
    }
    if (known) known.onSale = false;
    const { merchantId } = this;
    this.slots.set(sku, this.entries.length);
    const measures = withMeasures(attributes);
    this.entries.push({
      merchantId,
      sku,
      handle: row.handle,
      brand,
      category,
      pricePaise,
      onHand,
      onSale,
      attributes,
      measures,
      textHash,
    });
    const details = Object.entries(attributes).flatMap(([name, value]) =>
      value === true ? name : typeof value === 'string' ? value : [],
    );
    this.text.add([
      { text: title, weight: 1 },
      { text: `${brand ?? ''} ${category}`, weight: 0.5 },
      { text: details.join(' '), weight: 0.3 },
      { text: description, weight: 0.1 },
    ]);
  }

  private forget(): void {
    this.text = new TextIndex();
    this.entries = [];
    this.slots = new Map();
    this.snapshot = null;
  }
}

const indexesByStore = new WeakMap<Store, Map<string, CatalogIndex>>();

/** The index of one merchant, or of each. An id that names no merchant has none. */
export async function indexesOf(store: Store, merchantId?: string): Promise<CatalogIndex[]> {
  const indexes = indexesByStore.get(store) ?? new Map<string, CatalogIndex>();
  indexesByStore.set(store, indexes);
  const known = merchantId && indexes.get(merchantId);
  if (known) return [known];
  const merchants = await store
    .selectFrom('merchants')
    .select('id')
    .where('listed', '=', true)
    .$if(merchantId !== undefined, (query) => query.where('id', '=', merchantId ?? ''))
    .execute();
  return merchants.map(({ id }) => {
    const index = indexes.get(id) ?? new CatalogIndex(id);
    indexes.set(id, index);
    return index;
  });
}
