import { sql } from 'kysely';
import type { Store } from '../store/connect';
import type { ImportedVariant } from './read-catalog';

/** Adds or updates every variant in one transaction, creating the merchant if it is new. */
export function saveCatalog(
  store: Store,
  merchant: { id: string; name?: string },
  variants: ImportedVariant[],
): Promise<void> {
  const rows = sql`jsonb_to_recordset(${JSON.stringify(variants)})
    as given (sku text, title text, brand text, category text, "priceMinor" bigint, stock integer, attributes jsonb)`;
  return store.transaction().execute(async (transaction) => {
    await sql`
      insert into merchants (id, name) values (${merchant.id}, ${merchant.name ?? merchant.id})
      on conflict (id) do update set name = coalesce(${merchant.name ?? null}, merchants.name)`.execute(
      transaction,
    );
    await sql`
      insert into products (merchant_id, handle, title, description, brand, category, image_urls)
      select ${merchant.id}, sku, title, '', brand, category, '{}' from ${rows}
      on conflict (merchant_id, handle) do update
        set title = excluded.title, brand = excluded.brand, category = excluded.category`.execute(
      transaction,
    );
    await sql`
      insert into variants (merchant_id, sku, product_handle, title, price_paise, on_hand, on_sale, attributes, search_vector)
      select ${merchant.id}, sku, sku, title, "priceMinor", stock, true, attributes,
        setweight(to_tsvector('english', title), 'A') || setweight(to_tsvector('english', concat_ws(' ', brand, category)), 'B')
          || jsonb_to_tsvector('english', attributes, '"string"')
      from ${rows} order by sku
      on conflict (merchant_id, sku) do update
        set title = excluded.title, price_paise = excluded.price_paise, on_hand = excluded.on_hand, on_sale = true,
          attributes = excluded.attributes, search_vector = excluded.search_vector`.execute(transaction);
  });
}
