import { html, type Html } from '../../domain/basics/html';
import { formatRupees } from '../../domain/basics/money';
import type { Product } from '../../domain/merchants/catalog';
import { plusGst } from '../../domain/merchants/gst';
import type { Shop } from '../store/shops';
import type { Frame } from '../web/layout';
import { badge } from '../web/parts';
import { shopPath } from '../web/paths';

const FEW_LEFT = 5;

export function shopFrame({ id, name }: Shop): Frame {
  return {
    brand: { name, href: shopPath(id) },
    navigation: html`<a href="/">All shops</a><a href="${shopPath(id, 'agents')}">For agents</a>`,
  };
}

export function picture(url: string | undefined, alt: string): Html {
  return url
    ? html`<img class="picture" src="${url}" alt="${alt}" loading="lazy" referrerpolicy="no-referrer" />`
    : html`<div class="picture">
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="m12 3 8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9" />
        </svg>
      </div>`;
}

export function priceAndStock({ pricePaise, gst, available }: Product): Html {
  return html`<p class="offer">
    <strong>${formatRupees(pricePaise)}</strong>${plusGst(gst)} ${stockBadge(available)}
  </p>`;
}

function stockBadge(available: number | null): Html {
  if (available === 0) return badge('Sold out', 'plain');
  return available !== null && available <= FEW_LEFT
    ? badge(`${available} left`, 'warning')
    : badge('In stock', 'good');
}
