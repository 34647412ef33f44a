import { type RawBuilder, sql } from 'kysely';
import type { ImportOptions, ImportReport } from '../../domain/merchants/catalog-import';
import type { Store } from '../store/connect';
import { carryOver } from './carry-over';
import type { ImportedVariant, Silences } from './reading/listing';
import type { StoredTitles } from './skus';

const BATCH_ROWS = 2_000;
/** From this size an import can mislead the query planner until the tables are analysed again. */
const ANALYSE_FROM_ROWS = 1_000;

/** What an import writes of a variant, under the same names in `variants` and in the staged rows. */
const TERMS = ['title', 'price_paise', 'cost_paise', 'gst', 'on_hand', 'on_sale', 'attributes', 'image_url'];
const terms = (table?: string): RawBuilder<unknown> =>
  sql.join(TERMS.map((name) => sql.ref(table ? `${table}.${name}` : name)));

type Saved = Pick<ImportReport, 'created' | 'updated' | 'unchanged' | 'retired' | 'warnings'>;

export async function readStoredTitles(store: Store, merchantId: string): Promise<StoredTitles> {
  const rows = await store
    .selectFrom('variants')
    .select(['sku', 'title'])
    .where('merchantId', '=', merchantId)
    .execute();
  return new Map(rows.map(({ sku, title }) => [sku, title]));
}

/** Adds or updates every variant in one transaction, creating the merchant if it is new. */
export function saveCatalog(
  store: Store,
  merchantId: string,
  variants: ImportedVariant[],
  silences: Silences,
  { name, missing, storefront }: ImportOptions,
  onSaved: (fraction: number) => void,
): Promise<Saved> {
  return store.transaction().execute(async (transaction) => {
    await stage(transaction, variants, (fraction) => onSaved(fraction / 2));
    const isPublic = storefront ? storefront === 'public' : null;
    // This row's lock also makes imports for one merchant take turns.
    await sql`
      insert into merchants (id, name, is_public) values (${merchantId}, ${name ?? merchantId}, ${isPublic ?? true})
      on conflict (id) do update
        set name = coalesce(${name ?? null}, merchants.name), is_public = coalesce(${isPublic}, merchants.is_public)`.execute(
      transaction,
    );
    // In SKU order, as buyers lock them, so that neither waits on the other in a circle.
    await sql`
      select count(*) from (
        select from variants
        where merchant_id = ${merchantId} ${missing === 'retire' ? sql`` : sql`and sku in (select sku from given)`}
        order by sku for no key update
      ) locked`.execute(transaction);

    const warnings = await carryOver(transaction, merchantId, silences);
    const { created, updated } = await countChanges(transaction, merchantId);
    await writeProducts(transaction, merchantId);
    onSaved(0.7);
    await writeVariants(transaction, merchantId);
    const retired = missing === 'retire' ? await retireMissing(transaction, merchantId) : 0;
    if (variants.length >= ANALYSE_FROM_ROWS)
      await sql`analyze (skip_locked) products, variants`.execute(transaction);
    return { created, updated, unchanged: variants.length - created - updated, retired, warnings };
  });
}

/** The file goes into a table of its own first, so that no lock is held while it travels. */
async function stage(
  transaction: Store,
  variants: ImportedVariant[],
  onStaged: (fraction: number) => void,
): Promise<void> {
  await sql`
    create temporary table given (
      sku text, handle text, title text, product_title text, description text, brand text, category text,
      image_urls text[], price_paise bigint, on_hand integer, on_sale boolean, attributes jsonb,
      image_url text, cost_paise bigint, gst jsonb
    ) on commit drop`.execute(transaction);
  for (let start = 0; start < variants.length; start += BATCH_ROWS) {
    await sql`
      insert into given select * from jsonb_to_recordset(${JSON.stringify(variants.slice(start, start + BATCH_ROWS))}) as batch (
        sku text, handle text, title text, "productTitle" text, description text, brand text, category text,
        "imageUrls" text[], "priceMinor" bigint, stock integer, "onSale" boolean, attributes jsonb,
        "imageUrl" text, "costMinor" bigint, gst jsonb
      )`.execute(transaction);
    onStaged(Math.min(1, (start + BATCH_ROWS) / variants.length));
  }
  await sql`analyze given (sku, handle)`.execute(transaction);
}

async function countChanges(
  transaction: Store,
  merchantId: string,
): Promise<{ created: number; updated: number }> {
  const { rows } = await sql<{ created: number; updated: number }>`
    select count(*) filter (where v.sku is null) as created, count(v.sku) filter (
      where (${terms('v')}, p.description, p.brand, p.category, p.image_urls)
        is distinct from (${terms('g')}, g.description, g.brand, g.category, g.image_urls)
    ) as updated
    from given g
    left join variants v on v.merchant_id = ${merchantId} and v.sku = g.sku
    left join products p on p.merchant_id = ${merchantId} and p.handle = v.product_handle`.execute(
    transaction,
  );
  return rows[0] ?? { created: 0, updated: 0 };
}

async function writeProducts(transaction: Store, merchantId: string): Promise<void> {
  await sql`
    insert into products as old (merchant_id, handle, title, description, brand, category, image_urls)
    select distinct on (handle) ${merchantId}, handle, product_title, description, brand, category, image_urls
    from given order by handle, sku
    on conflict (merchant_id, handle) do update
      set title = excluded.title, description = excluded.description, brand = excluded.brand,
        category = excluded.category, image_urls = excluded.image_urls
      where (old.title, old.description, old.brand, old.category, old.image_urls)
        is distinct from (excluded.title, excluded.description, excluded.brand, excluded.category, excluded.image_urls)
  `.execute(transaction);
}

/** Both parts of the statement see the stock as it was before, which is what a movement is measured from. */
async function writeVariants(transaction: Store, merchantId: string): Promise<void> {
  await sql`
    with moved as (
      insert into stock_movements (merchant_id, sku, change, reason)
      select ${merchantId}, given.sku, coalesce(given.on_hand, 0) - coalesce(old.on_hand, 0), 'import'
      from given left join variants old on old.merchant_id = ${merchantId} and old.sku = given.sku
      where coalesce(given.on_hand, 0) <> coalesce(old.on_hand, 0)
    )
    insert into variants as old (merchant_id, sku, product_handle, ${terms()})
    select ${merchantId}, sku, handle, ${terms()} from given order by sku
    on conflict (merchant_id, sku) do update
      set (product_handle, is_retired, ${terms()}) = (excluded.product_handle, false, ${terms('excluded')})
      where (old.product_handle, old.is_retired, ${terms('old')})
        is distinct from (excluded.product_handle, false, ${terms('excluded')})
  `.execute(transaction);
}

async function retireMissing(transaction: Store, merchantId: string): Promise<number> {
  const { numAffectedRows } = await sql`
    update variants set on_sale = false, is_retired = true
    where merchant_id = ${merchantId} and on_sale and not exists (select from given where given.sku = variants.sku)
  `.execute(transaction);
  return Number(numAffectedRows);
}
