import { html, type Html } from '../../domain/basics/html';
import { formatRupees } from '../../domain/basics/money';
import { fullTitle } from '../../domain/merchants/catalog';
import { plusGst } from '../../domain/merchants/gst';
import { floorOf } from '../negotiation/bargain';
import { listVariants, type StockedVariant } from '../store/inventory';
import type { Shop } from '../store/shops';
import { badge } from '../web/parts';
import { showList } from './list-page';
import type { ConsoleRoute, Visit } from './visit';

export const productRoutes: ConsoleRoute[] = [{ method: 'get', path: '/products', handle: showProducts }];

function showProducts(visit: Visit): Promise<void> {
  const amount = (paise: number | null): string => (paise === null ? '–' : formatRupees(paise));
  return showList(visit, {
    section: 'products',
    title: 'Products',
    about: 'Buyers never see a cost or a floor. A product with no cost is never discounted.',
    searches: 'Title or SKU',
    filters: { on_sale: 'On sale', off_sale: 'Not on sale', sold_out: 'Sold out', no_cost: 'Without a cost' },
    empty: 'There are no products yet. Import a catalog to add some.',
    read: listVariants,
    columns: [
      {
        heading: 'Product',
        cell: ({ sku, ...variant }) =>
          html`<a href="${visit.path('products', sku)}">${fullTitle(variant)}</a><small>${sku}</small>`,
      },
      { heading: 'Price', numeric: true, cell: ({ pricePaise, gst }) => amount(pricePaise) + plusGst(gst) },
      { heading: 'Cost', numeric: true, cell: ({ costPaise }) => amount(costPaise) },
      { heading: 'Floor', numeric: true, cell: (variant) => amount(floorAt(visit.shop, variant)) },
      { heading: 'On hand', numeric: true, cell: ({ onHand }) => onHand ?? 'Not tracked' },
      { heading: 'Available', numeric: true, cell: ({ available }) => available ?? '–' },
      { heading: 'Status', cell: statusBadge },
    ],
  });
}

export function floorAt(shop: Shop, { costPaise, marginBasisPoints }: StockedVariant): number | null {
  return floorOf(costPaise, marginBasisPoints ?? shop.marginBasisPoints);
}

export function statusBadge({ onSale, available }: StockedVariant): Html {
  if (!onSale) return badge('Not on sale', 'plain');
  return available === 0 ? badge('Sold out', 'warning') : badge('On sale', 'good');
}
