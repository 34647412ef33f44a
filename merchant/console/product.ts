// One product's page. Its cards are one form, so saving one never drops what was typed in another.
import { z } from 'zod';
import { html, type Html } from '../../domain/basics/html';
import { formatRupees } from '../../domain/basics/money';
import { fullTitle } from '../../domain/merchants/catalog';
import { hsnCode } from '../../domain/merchants/merchant-admin';
import { applyChanges, readVariant, type StockedVariant } from '../store/inventory';
import { lockVariants } from '../store/quotes';
import { facts, type Field, field, notice, select } from '../web/parts';
import { optionalBox, shopPath, withParameters } from '../web/paths';
import { type Boxes, readEdit, shownInputs } from './edits';
import { countBox, marginBox, marginText, type Mistakes, rupeesBox, rupeesText } from './forms';
import { floorAt, statusBadge } from './products';
import type { ConsoleRoute, Visit } from './visit';

const productForm = z
  .object({
    price: rupeesBox.refine((paise) => paise > 0, 'Give a price above zero.'),
    cost: optionalBox(rupeesBox),
    margin: optionalBox(marginBox),
    onSale: z.string(),
    gstRate: optionalBox(marginBox),
    gst: z.enum(['included', 'excluded']),
    hsn: optionalBox(
      z
        .string()
        .trim()
        .refine((code) => hsnCode.safeParse(code).success, 'Give 4 to 8 digits.'),
    ),
    onHand: optionalBox(countBox),
  })
  .refine(({ hsn, gstRate }) => !hsn || gstRate !== undefined, {
    path: ['gstRate'],
    error: 'Give the rate, or empty the HSN code too.',
  });

export const productPageRoutes: ConsoleRoute[] = [
  { method: 'get', path: '/products/:id', handle: showProduct },
  { method: 'post', path: '/products/:id', handle: save },
  { method: 'post', path: '/products/:id/stock', handle: save },
];

type Box = (name: string, label: string, hint: string, inputMode?: Field['inputMode']) => Html;

function boxesOf({ pricePaise, costPaise, marginBasisPoints, onSale, gst, onHand }: StockedVariant): Boxes {
  return {
    price: rupeesText(pricePaise),
    cost: rupeesText(costPaise),
    margin: marginText(marginBasisPoints),
    onSale: onSale ? 'on' : '',
    gstRate: marginText(gst?.basisPoints ?? null),
    gst: gst?.included === false ? 'excluded' : 'included',
    hsn: gst?.hsn ?? '',
    onHand: String(onHand ?? ''),
  };
}

async function showProduct(visit: Visit, refused?: Mistakes & { variant: StockedVariant }): Promise<void> {
  const variant = refused?.variant ?? (await readVariant(visit.store, visit.shop.id, visit.id));
  const { sku, onSale } = variant;
  const shown = boxesOf(variant);
  const typed = { ...shown, ...refused?.typed };
  const box: Box = (name, label, hint, inputMode = 'decimal') =>
    field({ name, label, hint, inputMode, value: String(typed[name]), error: refused?.errors[name] });
  visit.show({
    title: fullTitle(variant),
    content: html`${refused && notice('Nothing was saved. See the marked box.', 'bad')}
      <h1>${fullTitle(variant)}</h1>
      <p class="muted">
        ${statusBadge(variant)} SKU ${sku}
        ${onSale && visit.shop.isPublic && html`· <a href="${shopPath(visit.shop.id, 'products', sku)}">See it in the storefront</a>`}
      </p>
      <form class="columns" method="post" action="${visit.path('products', sku)}">
        ${shownInputs(shown)}${termsCard(visit, variant, box, typed.onSale !== '')}
        <div>${stockCard(visit, variant, box)}${taxCard(box, String(typed.gst))}</div>
      </form>`,
  });
}

function termsCard({ shop }: Visit, variant: StockedVariant, box: Box, isOnSale: boolean): Html {
  const floor = floorAt(shop, variant);
  return html`<section class="card">
    <h2>Price and margin</h2>
    ${box('price', 'Price (₹)', 'Stock that is already held keeps its price.')}
    ${box('cost', 'Cost (₹)', 'With GST if the price is. Leave it empty to give no discount.')}
    ${box('margin', 'Least margin (%)', `Leave it empty for the shop's ${marginText(shop.marginBasisPoints)}%.`)}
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
  </section>`;
}

function stockCard(visit: Visit, { sku, onHand, available }: StockedVariant, box: Box): Html {
  const related = (section: string): string => withParameters(visit.path(section), { q: `"${sku}"` });
  return html`<section class="card">
    <h2>Stock</h2>
    ${
      onHand !== null &&
      available !== null &&
      facts([
        ['Available', available],
        ['Held for buyers', onHand - available],
      ])
    }
    ${box('onHand', 'On hand', 'Count held units too. Leave it empty to stop tracking.', 'numeric')}
    <p><a href="${related('holds')}">Its holds</a> · <a href="${related('movements')}">Its movements</a></p>
    <button class="primary">Save the count</button>
  </section>`;
}

function taxCard(box: Box, basis: string): Html {
  return html`<section class="card">
    <h2>GST</h2>
    ${box('gstRate', 'Rate (%)', 'Leave it empty if it is unknown.')}
    ${select(
      'gst',
      'It is',
      [
        ['included', 'Included in the price'],
        ['excluded', 'Added to the price'],
      ],
      basis,
    )}
    ${box('hsn', 'HSN code', 'For invoices.', 'numeric')}
    <button class="primary">Save the tax</button>
  </section>`;
}

async function save(visit: Visit): Promise<void> {
  const [merchantId, sku] = [visit.shop.id, visit.id];
  const refused = await visit.store.transaction().execute(async (transaction) => {
    await lockVariants(transaction, merchantId, [{ sku }]);
    const variant = await readVariant(transaction, merchantId, sku);
    const form = readEdit(visit, productForm, boxesOf(variant));
    if ('errors' in form) return { ...form, variant };
    const {
      price,
      cost = null,
      margin = null,
      onSale,
      gstRate,
      gst,
      hsn = null,
      onHand = null,
    } = form.values;
    await applyChanges(transaction, merchantId, [
      {
        sku,
        pricePaise: price,
        costPaise: cost,
        marginBasisPoints: margin,
        onSale: form.edited.includes('onSale') ? onSale !== '' : undefined,
        gst: gstRate === undefined ? null : { hsn, basisPoints: gstRate, included: gst === 'included' },
        onHand,
      },
    ]);
    return undefined;
  });
  return refused ? showProduct(visit, refused) : visit.finish('saved', 'products', sku);
}
