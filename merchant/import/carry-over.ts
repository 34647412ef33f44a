// What a file does not speak of stays as it was. This fills it into the staged rows, before they are compared or written.
import { sql } from 'kysely';
import { UNCATEGORIZED } from '../../domain/merchants/catalog';
import type { Store } from '../store/connect';
import { count } from '../web/parts';
import type { Silences } from './reading/listing';

/** Resolves to notes on what was kept that the merchant might not expect. */
export async function carryOver(
  transaction: Store,
  merchantId: string,
  silences: Silences,
): Promise<string[]> {
  const staysOff = sql`(v.is_withheld or (${silences.onSale} and not v.on_sale and not v.is_retired))`;
  const keepsStock = sql`(g.on_hand is null and ${
    { all: sql`v.on_hand is not null`, counts: sql`v.on_hand > 0`, none: sql`false` }[
      silences.stock ?? 'none'
    ]
  })`;
  const { rows } = await sql<Record<'offSale' | 'counted' | 'taxed', number>>`
    select count(*) filter (where g.on_sale and ${staysOff}) as off_sale,
      count(*) filter (where ${keepsStock}) as counted,
      count(*) filter (where g.gst is null and (v.gst ->> 'basisPoints')::integer > 0) as taxed
    from given g join variants v on v.merchant_id = ${merchantId} and v.sku = g.sku`.execute(transaction);

  await sql`
    with said as (
      select bool_or(description <> '') as description, bool_or(brand is not null) as brand,
        bool_or(category <> ${UNCATEGORIZED}) as category, bool_or(image_urls <> '{}') as images,
        bool_or(attributes <> '{}') as attributes
      from given
    )
    update given g set
      on_sale = g.on_sale and not ${staysOff},
      on_hand = case when ${keepsStock} then v.on_hand else g.on_hand end,
      cost_paise = coalesce(g.cost_paise, v.cost_paise),
      gst = case when g.gst is null
        then v.gst || jsonb_strip_nulls(jsonb_build_object('included', ${silences.gstIncluded}::boolean))
        else g.gst || jsonb_build_object('hsn', coalesce(g.gst ->> 'hsn', v.gst ->> 'hsn')) end,
      description = case when said.description then g.description else p.description end,
      brand = case when said.brand then g.brand else p.brand end,
      category = case when said.category then g.category else p.category end,
      image_urls = case when said.images then g.image_urls else p.image_urls end,
      image_url = case when said.images then g.image_url else v.image_url end,
      attributes = case when said.attributes then g.attributes else v.attributes end
    from said, variants v join products p on p.merchant_id = v.merchant_id and p.handle = v.product_handle
    where v.merchant_id = ${merchantId} and v.sku = g.sku`.execute(transaction);

  const [{ offSale, counted, taxed } = { offSale: 0, counted: 0, taxed: 0 }] = rows;
  const notes: [number, string][] = [
    [offSale, 'stayed off sale, as before. The console puts a product back on sale.'],
    [counted, 'kept the stock count from before, since the file gives none.'],
    [taxed, 'kept the GST from before, since the file gives no rate. --gst-rate 0 removes it.'],
  ];
  return notes
    .filter(([products]) => products > 0)
    .map(([products, note]) => `${count(products, 'product')} ${note}`);
}
