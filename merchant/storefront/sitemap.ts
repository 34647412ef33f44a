import { html } from '../../domain/basics/html';
import type { Store } from '../store/connect';
import { skusOnSale } from '../store/goods';
import { listShops } from '../store/shops';
import { shopPath, withParameters } from '../web/paths';

/** The protocol allows 50,000 URLs a file. */
const PRODUCTS_PER_FILE = 10_000;

export async function sitemapIndex(store: Store, publicUrl: string): Promise<string> {
  const paths = (await listShops(store)).flatMap(({ id, onSale }) =>
    Array.from({ length: Math.max(1, Math.ceil(onSale / PRODUCTS_PER_FILE)) }, (_, index) =>
      withParameters(shopPath(id, 'sitemap.xml'), { page: index + 1 }),
    ),
  );
  return toXml('sitemapindex', 'sitemap', publicUrl, paths);
}

export async function shopSitemap(
  store: Store,
  publicUrl: string,
  merchantId: string,
  page: number,
): Promise<string> {
  const skus = await skusOnSale(store, merchantId, (page - 1) * PRODUCTS_PER_FILE, PRODUCTS_PER_FILE);
  return toXml('urlset', 'url', publicUrl, [
    ...(page === 1 ? [shopPath(merchantId), shopPath(merchantId, 'agents')] : []),
    ...skus.map((sku) => shopPath(merchantId, 'products', sku)),
  ]);
}

function toXml(root: string, entry: string, publicUrl: string, paths: string[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`,
    ...paths.map((path) => `<${entry}><loc>${html`${publicUrl + path}`.text}</loc></${entry}>`),
    `</${root}>\n`,
  ].join('\n');
}
