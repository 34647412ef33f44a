// Finds the row, or the stack of rows, that names a table's columns.
import { OPENING_ROWS } from './delimited';
import { headerLikeness, HEADERS, priceKind } from './formats/price-list-headers';
import { type ColumnMap, compact, type Row } from './reading/table';

const TITLES = new Set(HEADERS.title.map(compact));
const TALLEST_STACK = 4;

export interface Header {
  /** The index of its last row. */
  at: number;
  likeness: number;
  names?: string[];
}

/** The opening row that names the most columns. Whatever stands above it is a title. */
export function findHeader(rows: Row[], map: ColumnMap): Header {
  const opening = rows.slice(0, OPENING_ROWS).map(({ cells }) => cells);
  const rate = (cells: string[]): number => headerLikeness(cells, Object.values(map));
  const ratings = opening.map(rate);
  const likeness = Math.max(0, ...ratings);
  const stack = findStack(opening);
  if (stack && rate(stack.names) > likeness - 1) return { ...stack, likeness: rate(stack.names) };
  const at =
    likeness > 1 ? ratings.indexOf(likeness) : opening.findIndex((cells) => cells.filter(Boolean).length > 1);
  return { at, likeness, names: opening[at] };
}

/** Tally puts "Particulars" on one row, and "Quantity" and "Rate" further down, under "Closing Balance". */
function findStack(opening: string[][]): { at: number; names: string[] } | undefined {
  const isTitle = (cell: string): boolean => TITLES.has(compact(cell));
  const isPrice = (cell: string): boolean => cell.length <= 60 && priceKind(cell) !== undefined;
  const top = opening.findIndex((cells) => cells.some(isTitle));
  const column = opening[top]?.findIndex(isTitle) ?? 0;
  const stack = opening.slice(top, top + TALLEST_STACK);
  const height = stack.findIndex((cells) => cells.some(isPrice));
  const [groups = [], last = []] = stack.slice(height - 1);
  if (
    top < 0 ||
    height < 1 ||
    last.some(isTitle) ||
    stack.slice(1, height + 1).some((cells) => cells[column])
  )
    return undefined;

  const hasOnePrice = last.filter(isPrice).length === 1;
  const width = Math.max(...stack.slice(0, height + 1).map(({ length }) => length));
  const names = Array.from({ length: width }, (_, at) => {
    const own = last[at];
    if (!own) return stack.slice(0, height).findLast((cells) => cells[at])?.[at] ?? '';
    // A merged cell keeps its words in its first column.
    const group = groups.findLast((cell, index) => cell && index <= at && last[index]);
    return group && !(hasOnePrice && isPrice(own)) ? `${group} ${own}` : own;
  });
  return { at: top + height, names };
}
