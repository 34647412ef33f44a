import { html, type Html } from '../../domain/basics/html';
import { formatRupees } from '../../domain/basics/money';
import { type Attributes, UNCATEGORIZED } from '../../domain/merchants/catalog';
import { plusGst } from '../../domain/merchants/gst';
import type { Store } from '../store/connect';
import { type Good, readGood, readSiblings } from '../store/goods';
import type { Shop } from '../store/shops';
import type { Page } from '../web/layout';
import { facts } from '../web/parts';
import { shopPath, withParameters } from '../web/paths';
import { jsonLdScript, productNode } from './json-ld';
import { picture, priceAndStock } from './parts';

const SUMMARY_LENGTH = 160;

export async function productPage(store: Store, shop: Shop, publicUrl: string, sku: string): Promise<Page> {
  const good = await readGood(store, shop.id, sku);
  const siblings = await readSiblings(store, good);
  const { title, description, brand, category, imageUrls } = good;
  const catalog = shopPath(shop.id);
  const pictures = imageUrls.map((url, index) => picture(url, `${title}, picture ${index + 1}`));
  return {
    title,
    head: html`<link rel="canonical" href="${publicUrl + shopPath(shop.id, 'products', sku)}" />
      <meta name="description" content="${(description || title).slice(0, SUMMARY_LENGTH)}" />
      ${jsonLdScript(productNode(good, shop, publicUrl))}`,
    content: html`<nav aria-label="Breadcrumb">
        <p>
          <a href="${catalog}">Catalog</a>
          ${category !== UNCATEGORIZED && html`/ <a href="${withParameters(catalog, { category })}">${category}</a>`}
        </p>
      </nav>
      <div class="card product ${pictures.length === 0 && 'prose'}">
        ${pictures.length > 0 && html`<div class="gallery">${pictures}</div>`}
        <div>
          <h1>${title}</h1>
          ${brand && html`<p><a href="${withParameters(catalog, { brand })}">${brand}</a></p>`}
          ${priceAndStock(good)} ${description && html`<p class="description">${description}</p>`}
          ${facts([['SKU', sku], ...details(good.attributes)])}
          ${
            siblings.length > 0 &&
            html`<h2>Other variants</h2>
              <ul class="variants">
                ${siblings.map(sibling)}
              </ul>`
          }
          <a class="button" href="${shopPath(shop.id, 'agents')}">How to buy through an agent</a>
        </div>
      </div>`,
  };
}

function details(attributes: Attributes): [string, string | number][] {
  return Object.entries(attributes)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, value]) => [
      name.replaceAll('_', ' '),
      typeof value === 'boolean' ? (value ? 'Yes' : 'No') : value,
    ]);
}

function sibling({ merchantId, sku, title, pricePaise, gst, available }: Good): Html {
  return html`<li>
    <a href="${shopPath(merchantId, 'products', sku)}">${title}</a>
    ${formatRupees(pricePaise)}${plusGst(gst)}${available === 0 && ', sold out'}
  </li>`;
}
