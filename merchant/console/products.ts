import { z } from 'zod';
import { html, type Html } from '../../domain/basics/html';
import { formatRupees } from '../../domain/basics/money';
import { Refusal } from '../../domain/basics/refusal';
import { floorOf } from '../negotiation/bargain';
import { changeVariants, listVariants, readVariant, type StockedVariant } from '../store/inventory';
import type { Shop } from '../store/shops';
import { badge, facts, field, notice } from '../web/parts';
import { optionalBox, shopPath, withParameters } from '../web/paths';
import {
  asTyped,
  countBox,
  marginBox,
  marginText,
  type Mistakes,
  readForm,
  rupeesBox,
  rupeesText,
} from './forms';
import { showList } from './list-page';
import type { ConsoleRoute, Visit } from './visit';

const termsForm = z.object({
  price: rupeesBox.refine((paise) => paise > 0, 'Give a price above zero.'),
  cost: optionalBox(rupeesBox),
  margin: optionalBox(marginBox),
  onSale: z.string().optional(),
});
const stockForm = z.object({ onHand: optionalBox(countBox), expected: optionalBox(countBox) });

export const productRoutes: ConsoleRoute[] = [
  { method: 'get', path: '/products', handle: showProducts },
  { method: 'get', path: '/products/:id', handle: showProduct },
  { method: 'post', path: '/products/:id', handle: saveTerms },
  { method: 'post', path: '/products/:id/stock', handle: saveStock },
];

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
        cell: ({ sku, title }) =>
          html`<a href="${visit.path('products', sku)}">${title}</a><small>${sku}</small>`,
      },
      { heading: 'Price', numeric: true, cell: ({ pricePaise }) => amount(pricePaise) },
      { heading: 'Cost', numeric: true, cell: ({ costPaise }) => amount(costPaise) },
      { heading: 'Floor', numeric: true, cell: (variant) => amount(floorAt(visit.shop, variant)) },
      { heading: 'On hand', numeric: true, cell: ({ onHand }) => onHand ?? 'Not tracked' },
      { heading: 'Available', numeric: true, cell: ({ available }) => available ?? '–' },
      { heading: 'Status', cell: statusBadge },
    ],
  });
}

async function showProduct(visit: Visit, mistakes?: Mistakes): Promise<void> {
  const variant = await readVariant(visit.store, visit.shop.id, visit.id);
  const { sku, title, onSale } = variant;
  visit.show({
    title,
    content: html`${mistakes && notice('Nothing was saved. See the marked box.', 'bad')}
      <h1>${title}</h1>
      <p class="muted">
        ${statusBadge(variant)} SKU ${sku}
        ${onSale && html`· <a href="${shopPath(visit.shop.id, 'products', sku)}">See it in the storefront</a>`}
      </p>
      <div class="columns">
        ${termsCard(visit, variant, mistakes)}${stockCard(visit, variant, mistakes)}
      </div>`,
  });
}

function termsCard(visit: Visit, variant: StockedVariant, mistakes?: Mistakes): Html {
  const floor = floorAt(visit.shop, variant);
  const isOnSale = mistakes && 'price' in mistakes.typed ? 'onSale' in mistakes.typed : variant.onSale;
  const fields = [
    {
      name: 'price',
      label: 'Price (₹)',
      value: rupeesText(variant.pricePaise),
      hint: 'Stock that is already held keeps its price.',
    },
    {
      name: 'cost',
      label: 'Cost (₹)',
      value: rupeesText(variant.costPaise),
      hint: 'Leave it empty to give no discount.',
    },
    {
      name: 'margin',
      label: 'Least margin (%)',
      value: marginText(variant.marginBasisPoints),
      hint: `Leave it empty for the shop's ${marginText(visit.shop.marginBasisPoints)}%.`,
    },
  ];
  return html`<form class="card" method="post" action="${visit.path('products', variant.sku)}">
    <h2>Price and margin</h2>
    ${fields.map((one) => field(asTyped({ ...one, inputMode: 'decimal' }, mistakes)))}
    ${
      floor !== null &&
      (floor < variant.pricePaise
        ? html`<p>Offers stay above the floor of <strong>${formatRupees(floor)}</strong>.</p>`
        : notice(
            `The floor is ${formatRupees(floor)}, so this price leaves no room for a discount.`,
            'warning',
          ))
    }
    <label class="choice"><input type="checkbox" name="onSale" ${isOnSale && 'checked'} />On sale</label>
    <button class="primary">Save</button>
  </form>`;
}

function stockCard(visit: Visit, { sku, onHand, available }: StockedVariant, mistakes?: Mistakes): Html {
  const related = (section: string): string => withParameters(visit.path(section), { q: `"${sku}"` });
  const box = {
    name: 'onHand',
    label: 'On hand',
    value: String(onHand ?? ''),
    hint: 'Count held units too. Leave it empty to stop tracking.',
  };
  return html`<form class="card" method="post" action="${visit.path('products', sku, 'stock')}">
    <h2>Stock</h2>
    ${
      onHand !== null &&
      available !== null &&
      facts([
        ['Available', available],
        ['Held for buyers', onHand - available],
      ])
    }
    <input type="hidden" name="expected" value="${onHand}" />
    ${field(asTyped({ ...box, inputMode: 'numeric' }, mistakes))}
    <p><a href="${related('holds')}">Its holds</a> · <a href="${related('movements')}">Its movements</a></p>
    <button class="primary">Save the count</button>
  </form>`;
}

async function saveTerms(visit: Visit): Promise<void> {
  const form = readForm(visit, termsForm);
  if ('errors' in form) return showProduct(visit, form);
  const { price, cost = null, margin = null, onSale } = form.values;
  await changeVariants(visit.store, visit.shop.id, [
    {
      sku: visit.id,
      pricePaise: price,
      costPaise: cost,
      marginBasisPoints: margin,
      onSale: onSale !== undefined,
    },
  ]);
  visit.finish('saved', 'products', visit.id);
}

/** A count typed over a page that predates a sale would undo that sale, so it is sent back. */
async function saveStock(visit: Visit): Promise<void> {
  const form = readForm(visit, stockForm);
  if ('errors' in form) return showProduct(visit, form);
  const { onHand = null, expected = null } = form.values;
  try {
    await changeVariants(visit.store, visit.shop.id, [{ sku: visit.id, onHand, expectedOnHand: expected }]);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === 'stock_changed')) throw error;
    visit.response.status(error.status);
    const errors = { onHand: `${error.message} Check your count, and save it again.` };
    return showProduct(visit, { typed: { onHand: String(onHand ?? '') }, errors });
  }
  visit.finish('counted', 'products', visit.id);
}

function floorAt(shop: Shop, { costPaise, marginBasisPoints }: StockedVariant): number | null {
  return floorOf(costPaise, marginBasisPoints ?? shop.marginBasisPoints);
}

function statusBadge({ onSale, available }: StockedVariant): Html {
  if (!onSale) return badge('Not on sale', 'plain');
  return available === 0 ? badge('Sold out', 'warning') : badge('On sale', 'good');
}
