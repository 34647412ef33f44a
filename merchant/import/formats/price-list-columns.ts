// Chooses the columns of a price list that money and stock are read from, or says what is in doubt.
import { headerKey, isBlank, parseStock } from '../cells';
import { ambiguous } from '../listing';
import { splitPrice } from '../prices';
import { type Column, compact, firstOf, type Table } from '../table';
import { HEADERS, type PriceKind, priceKind } from './price-list-headers';

export function titleColumn(table: Table): Column {
  if (table.isMapped('title') || table.has(...HEADERS.title)) return table.column('title', ...HEADERS.title);
  // "Laptop name" is the title; "Brand name" is not; "Model name" is, if nothing better is there.
  const named = table.free().filter((index) => /(?:name|title)$/.test(compact(table.header[index] ?? '')));
  const length = (index: number): number => table.values(index).reduce((sum, cell) => sum + cell.length, 0);
  const [longest] = named.sort((a, b) => length(b) - length(a));
  if (longest !== undefined) return table.claim('title', longest);
  if (table.has('description', 'model')) return table.column('title', 'description', 'model');
  throw ambiguous(
    `No column holds the products' titles. Name it with --map title=COLUMN. The columns are ${table.quote(table.header.keys())}.`,
  );
}

/** The selling price wins. Where its cell is empty, the plain price or the MRP stands in. */
export function priceColumn(table: Table): Column {
  if (table.isMapped('price')) return firstOf(table.claim('price'), table.claim('mrp'));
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
  return firstOf(table.claim('price', chosen), table.claim('mrp', standIn));
}

/** "Quantity" is the stock in one shop and the pack size in the next. */
export function stockColumns(table: Table, warnings: string[]): { stock: Column; pack: Column } {
  const hasStock = table.isMapped('stock') || table.has(...HEADERS.stock);
  const stock = table.column('stock', ...HEADERS.stock);
  const unclear = table
    .free()
    .find((index) => HEADERS.quantity.includes(headerKey(table.header[index] ?? '')));
  const values = unclear === undefined ? [] : table.values(unclear);
  if (unclear === undefined || values.length === 0)
    return { stock, pack: table.column('pack', ...HEADERS.pack) };

  const name = table.header[unclear] ?? '';
  if (!hasStock) {
    const sizes = values.filter((cell) => !isBlank(cell) && parseStock(cell) === undefined);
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
