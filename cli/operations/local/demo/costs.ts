import { type ApiClient, path, withQuery } from '../../../../client/api-client';
import type { Product } from '../../../../domain/merchants/catalog';

const COST_PERCENT_OF_PRICE = 70;

/** A merchant discounts nothing whose cost it does not know, so the demo's products get made-up ones. */
export async function giveDemoCosts(client: ApiClient, merchantId: string): Promise<void> {
  const products = await client.all<Product>(withQuery('/v1/products', { merchantId }));
  const changes = products.map(({ sku, pricePaise }) => ({
    sku,
    costPaise: Math.floor((pricePaise * COST_PERCENT_OF_PRICE) / 100),
  }));
  await client.post(path`/v1/merchants/${merchantId}/product-changes`, { changes });
}
