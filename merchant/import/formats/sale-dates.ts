import { nameRows } from '../../../domain/merchants/catalog-import';
import type { Row, Table } from '../reading/table';

/** A catalog has one price a variant and no calendar, so a sale that is not on today is pointed out. */
export function saleDatesWarning(
  table: Table,
  datesOf: (row: Row) => string[],
  regularColumn: string,
): string[] {
  const outside = table.rows.filter((row) => {
    const [starts = '', ends = ''] = datesOf(row);
    return Date.parse(starts) > Date.now() || Date.parse(ends) < Date.now();
  });
  if (outside.length === 0 || table.isMapped('price')) return [];
  return [
    `The sale price was used in ${nameRows(outside.map(({ number }) => number))}, though the sale's dates do not include today. For regular prices, use --map "price=${regularColumn}".`,
  ];
}
