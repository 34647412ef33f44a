// Chooses the columns of a price list that money and stock are read from, or says what is in doubt.
import { nameRows } from '../../../domain/merchants/catalog-import';
import { headerKey, isBlank, yesOrNo } from '../reading/cells';
import { ambiguous } from '../reading/listing';
import { splitPrice } from '../reading/prices';
import { parseStock } from '../reading/stock';
import { type Column, compact, firstOf, type Row, type Table } from '../reading/table';
import { includesTax } from '../reading/tax';
import { HEADERS, namesStock, type PriceKind, priceKind } from './price-list-headers';

/** "500 g" or "Pack of 2", but not "12 pcs". */
const isSize = (cell: string): boolean =>
  /\p{L}/u.test(cell) && (parseStock(cell, 'point') === undefined || /(?:kg|ltr|mtr)s?$/i.test(cell));

export function titleColumn(table: Table): Column {
  if (table.isMapped('title')) return table.column('title');
  if (table.has(...HEADERS.title))
    return withVariant(
      table.column('title', ...HEADERS.title),
      table.column('title', ...HEADERS.variantTitle),
    );
  // "Laptop name" is the title; "Brand name" is not; "Model name" is, if nothing better is there.
  const ending = (word: string): number[] =>
    table.free().filter((index) => compact(table.header[index] ?? '').endsWith(word));
  const named = ending('title').length > 0 ? ending('title') : ending('name');
  const length = (index: number): number => table.values(index).reduce((sum, cell) => sum + cell.length, 0);
  const [longest] = named.sort((a, b) => length(b) - length(a));
  if (longest !== undefined) return table.claim('title', longest);
  const lastResorts = ['description', 'item details', 'product details', 'model'];
  if (table.has(...lastResorts)) return table.column('title', ...lastResorts);
  throw ambiguous(
    `No column holds the products' titles. Name it with --map title=COLUMN, or by its letter as in --map title=A. The columns are ${table.quote(table.header.keys())}.`,
  );
}

/** Zoho names the product in one column, and the item with its size in another. */
function withVariant(product: Column, variant: Column): Column {
  return (row) => {
    const [whole, part] = [product(row), variant(row)];
    if (isBlank(part) || whole.toLowerCase() === part.toLowerCase()) return whole;
    return isBlank(whole) || part.toLowerCase().includes(whole.toLowerCase()) ? part : `${whole} - ${part}`;
  };
}

/** The selling price wins. Where its cell is empty, the plain price or the MRP stands in. */
export function priceColumn(
  table: Table,
  warnings: string[],
): { price: Column; hasTax: (row: Row) => boolean | undefined } {
  const [chosen, standIn] = table.isMapped('price') ? [] : choosePrices(table);
  const [price, mrp] = [table.claim('price', chosen), table.claim('mrp', standIn)];
  const stoodIn = table.rows
    .filter((row) => isBlank(price(row)) && !isBlank(mrp(row)))
    .map(({ number }) => number);
  if (stoodIn.length > 0)
    warnings.push(`The regular price was used in ${nameRows(stoodIn)}, which had no selling price.`);
  const [ofPrice, ofStandIn] = ['price', 'mrp'].map((wanted) => {
    const header = table.used.find(({ field }) => field === wanted)?.column ?? '';
    // By law an MRP includes every tax.
    return includesTax(header) ?? (/^(?:mrp|maximumretailprice)/.test(compact(header)) || undefined);
  });
  return { price: firstOf(price, mrp), hasTax: (row) => (isBlank(price(row)) ? ofStandIn : ofPrice) };
}

function choosePrices(table: Table): [chosen: number, standIn?: number] {
  const ofKind = (kind: PriceKind): number[] =>
    table
      .free()
      .filter(
        (index) => priceKind(table.header[index] ?? '') === kind && table.values(index).some(splitPrice),
      );
  const [selling, plain, regular, other] = [
    ofKind('selling'),
    ofKind('plain'),
    ofKind('regular'),
    ofKind('other'),
  ];
  const candidates = [selling, plain, [...regular, ...other]].find((tier) => tier.length > 0) ?? [];
  const [chosen] = candidates;
  if (chosen === undefined)
    throw ambiguous(
      `No column holds prices. Name it with --map price=COLUMN. The columns are ${table.quote(table.header.keys())}.`,
    );
  if (candidates.length > 1) {
    throw ambiguous(
      `Several columns could be the selling price: ${table.quote(candidates)}. Choose one, as in --map "price=${table.header[chosen]}".`,
    );
  }
  const [standIn] = [plain, regular].find((tier) => tier.length === 1 && !tier.includes(chosen)) ?? [];
  return [chosen, standIn];
}

/** A "Status" or "Published" that never says no may mean something else, and stays an attribute. */
export function stateOf(table: Table): (row: Row) => 'on sale' | 'off sale' | 'sold out' {
  const saying = (names: string[], answer: boolean): Column[] =>
    table
      .free()
      .filter((index) => names.includes(headerKey(table.header[index] ?? '')))
      .filter((index) => table.values(index).some((cell) => yesOrNo(cell) === answer))
      .map((index) => table.claim('on sale', index));
  const [states, hidden] = [saying(HEADERS.onSale, false), saying(HEADERS.offSale, true)];
  return (row) => {
    const noes = states.map((state) => state(row)).filter((cell) => yesOrNo(cell) === false);
    if (hidden.some((column) => yesOrNo(column(row))) || noes.some((cell) => !/stock|sold/i.test(cell)))
      return 'off sale';
    return noes.length > 0 ? 'sold out' : 'on sale';
  };
}

function stockColumn(table: Table): Column {
  if (table.isMapped('stock') || table.has(...HEADERS.stock)) return table.column('stock', ...HEADERS.stock);
  const named = table
    .free()
    .filter(
      (index) =>
        namesStock(table.header[index] ?? '') &&
        table.values(index).some((cell) => parseStock(cell, 'point')),
    );
  const quantities = table
    .free()
    .filter((index) => HEADERS.quantity.includes(headerKey(table.header[index] ?? '')));
  if (named.length > 1)
    throw ambiguous(
      `Several columns could be the stock: ${table.quote([...named, ...quantities])}. Choose one with --map stock=COLUMN.`,
    );
  return table.claim('stock', named[0]);
}

/** "Quantity" is the stock in one shop and the pack size in the next. */
export function stockColumns(table: Table, warnings: string[]): { stock: Column; pack: Column } {
  const stock = stockColumn(table);
  const hasStock = table.isMapped('stock') || table.used.some(({ field }) => field === 'stock');
  const unclear = table
    .free()
    .find((index) => HEADERS.quantity.includes(headerKey(table.header[index] ?? '')));
  const values = unclear === undefined ? [] : table.values(unclear);
  if (unclear === undefined || values.length === 0)
    return { stock, pack: table.column('pack', ...HEADERS.pack) };

  const name = table.header[unclear] ?? '';
  if (!hasStock) {
    const sizes = values.filter(isSize);
    if (sizes.length < values.length / 20 || sizes.length === 0) {
      throw ambiguous(
        `The column "${name}" could be the stock or the pack size. Say which with --map "stock=${name}" or --map "pack=${name}".`,
      );
    }
    warnings.push(
      `"${name}" was read as the pack size, not as stock, since it holds values such as "${sizes[0]}".`,
    );
  }
  return { stock, pack: table.column('pack', ...HEADERS.pack, name) };
}
