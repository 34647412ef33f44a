// What people call the columns of a price list. Earlier names win over later ones.
import { headerKey } from '../reading/cells';
import { currencyWord } from '../reading/currencies';
import { compact } from '../reading/table';

const names = (list: string): string[] => list.split(', ');

export const HEADERS = {
  sku: names(
    'sku, sku code, sku id, sku no, seller sku, product sku, item sku, variant sku, stock keeping unit, item code, product code, stock code, article no, article number, part no, part number, item no, item number, code, product id, item id, asin, pid, id, uniq id, barcode, ean, upc',
  ),
  title: names(
    'title, product title, product name, item name, name, item title, product, item, items, products, particulars, stock item, name of item, name of product, name of the item, description of goods, item description, product description, article, नाम, वस्तु, उत्पाद',
  ),
  brand: names('brand, brand name, product brand, manufacturer, make, company, vendor'),
  category: names(
    'category, product category, main category, category name, item category, categories, department, item group, product group, group',
  ),
  description: names(
    'description, product description, item description, long description, short description, about product, details, about',
  ),
  image: names(
    'image, image url, image link, images, image urls, img link, img, img url, photo, picture, thumbnail',
  ),
  link: names('product url, product link, url, link'),
  stock: names(
    'stock, stock qty, stock quantity, available quantity, available qty, qty available, quantity available, available stock, stock available, current stock, closing stock, stock on hand, on hand, qty on hand, quantity on hand, qty in stock, quantity in stock, units in stock, in stock qty, stock count, stock level, inventory, inventory quantity, inventory qty, closing qty, balance qty, closing balance quantity, opening stock',
  ),
  inStock: names('in stock, is in stock, availability, available, stock status, is available'),
  onSale: names('status, active, is active, published, enabled, visible, is visible, for sale, sellable'),
  offSale: names('hidden, is hidden, disabled, inactive, discontinued, archived, draft'),
  variantTitle: names('item name, variant name, variant title'),
  cost: names('cost per item, cost price, purchase price, purchase rate, buying price, unit cost, cost'),
  outOfStock: names('out of stock, sold out, is out of stock'),
  quantity: names('quantity, qty, qnty, units, count, quantity pcs, qty pcs, quantity nos, qty nos'),
  pack: names('pack size, pack, packing, net quantity, net qty, pack qty'),
};

const SELLING =
  /^(?:(?:discount(?:ed)?|final|net|our|current|unit|item|product)?(?:selling|sales?|sell|offer)|discounted|final|our|special|deal|net|new|current|offered)(?:price|rate)$|^(?:sp|discountprice|priceafterdiscount)$/;
const PLAIN = /^(?:unit|item|product)?(?:price|rate)(?:per(?:unit|piece|pc)|each)?$|^(?:कीमत|मूल्य|दर|भाव)$/;
const REGULAR =
  /^(?:mrp(?:price)?|msrp|rrp|(?:list|actual|original|regular|market|marked|old|retail|maximumretail|compareat)price)$/;
const PRIVATE = /\b(?:cost|purchase|buying|margin|profit|supplier|landing)\b|^cp$/;
const NOT_A_PRICE =
  /%|\b(?:percent|percentage|pct|[csi]?gst|cess|tax|vat|refresh|frame|flow|heart|data|date|range|currency|shipping|delivery)\b/;

/** `other` is a price whose name does not say who pays it, such as "Dealer price". */
export type PriceKind = 'selling' | 'plain' | 'regular' | 'other' | 'private';

/** Without the unit, as in "Price (₹)" or "price_in_paise", or a note on tax. */
function bareName(header: string): string {
  return headerKey(header)
    .replace(
      /\b(?:inc|ex|exc|(?:in|ex)cl[a-z]*|with|without|w o|before|pre|after|plus)(?: of)?(?: all)?(?: \d+ ?%)? (?:gst|tax|taxes|vat)\b(?: \d+ ?%)?|\b(?:\d+ ?% )?(?:gst|tax|taxes)(?: \d+ ?%)? (?:extra|(?:in|ex)cl[a-z]*)\b/,
      '',
    )
    .split(' ')
    .filter((word) => !/^(?:in|paise|paisa|minor|cents)$/.test(word) && !currencyWord(word))
    .join(' ')
    .trim();
}

export function priceKind(header: string): PriceKind | undefined {
  const name = bareName(header);
  const key = name.replaceAll(' ', '');
  if (PRIVATE.test(name) || /^(?:cost|purchase)(?:price|rate)$/.test(key)) return 'private';
  if (SELLING.test(key)) return 'selling';
  if (PLAIN.test(key)) return 'plain';
  if (REGULAR.test(key)) return 'regular';
  return /price|\b(?:rate|mrp|amount|wholesale|retail)\b|^(?:offer|sale|selling)$/.test(name) &&
    !NOT_A_PRICE.test(name)
    ? 'other'
    : undefined;
}

export function headerCurrency(header: string): string | undefined {
  const marks = [...(header.match(/\p{Sc}/gu) ?? []), ...headerKey(header).split(' ')];
  return marks.map(currencyWord).findLast(Boolean);
}

/** A count of stock under a name that `HEADERS` lacks, such as "Stock in hand (Nos)". */
export function namesStock(header: string): boolean {
  const key = headerKey(header);
  return (
    /\b(?:stock|inventory|(?:on|in) hand|(?:available|closing|remaining) (?:units|quantity|balance))\b/.test(
      key,
    ) &&
    !/\b(?:min|minimum|max|maximum|low|reorder|safety|alert|value|price|cost|rate|date|id|no|code|number|keeping|out|manage|track|notify|below|threshold)\b/.test(
      key,
    )
  );
}

const KNOWN = new Set([...Object.values(HEADERS).flat(), 'handle'].map(compact));

/** How many cells of a row are names of columns. */
export function headerLikeness(cells: string[], mapped: string[]): number {
  const given = new Set(mapped.filter(Boolean).map(compact));
  return cells.filter(
    (cell) =>
      cell.length <= 60 &&
      (KNOWN.has(compact(cell)) || given.has(compact(cell)) || (!/[,;\t|]/.test(cell) && priceKind(cell))),
  ).length;
}
