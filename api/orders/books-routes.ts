import { stringify } from 'csv-stringify/sync';
import { z } from 'zod';
import type { Db } from '../../db/basics/connect';
import { exportVouchers, readMonth } from '../../db/orders/books';
import { changeBooksSettings, readBooksSettings } from '../../db/orders/parties';
import { type ExportFilter, exportQuerySchema, IN_ORDER, isInOrder } from '../../domain/audit/exports';
import { dayInIndia } from '../../domain/basics/days';
import {
  BOOKS_FORMATS,
  CSV_COLUMNS,
  csvRows,
  Rupees,
  ZOHO_COLUMNS,
  zohoRows,
} from '../../domain/orders/books/formats';
import { month, monthSchema } from '../../domain/orders/books/month';
import { booksSettingsSchema } from '../../domain/orders/books/settings';
import { TALLY_END, TALLY_START, tallyVoucher } from '../../domain/orders/books/tally';
import { CSV_OPTIONS, download } from '../basics/download';
import { route } from '../basics/route';

type Format = keyof typeof BOOKS_FORMATS;

const FILES = {
  csv: { name: 'countersign-books.csv', type: 'text/csv; charset=utf-8' },
  tally: { name: 'countersign-tally.xml', type: 'application/xml; charset=utf-8' },
  zoho: { name: 'countersign-zoho-bills.csv', type: 'text/csv; charset=utf-8' },
};

const cast = {
  object: (cell: object) => ({
    value: cell instanceof Rupees ? cell.toString() : '',
    escape_formulas: false,
  }),
};

async function* write(snapshot: Db, format: Format, filter: ExportFilter): AsyncGenerator<string> {
  const settings = await readBooksSettings(snapshot);
  const columns = format === 'zoho' ? ZOHO_COLUMNS : CSV_COLUMNS;
  yield format === 'tally' ? TALLY_START : stringify([columns], { ...CSV_OPTIONS, bom: format === 'csv' });
  for await (const vouchers of exportVouchers(snapshot, filter)) {
    if (format === 'tally') yield vouchers.map((voucher) => tallyVoucher(voucher, settings)).join('');
    else {
      const rows = vouchers.flatMap((voucher) =>
        format === 'zoho' ? zohoRows(voucher, settings) : csvRows(voucher),
      );
      yield stringify(rows, { ...CSV_OPTIONS, columns, cast });
    }
  }
  if (format === 'tally') yield TALLY_END;
}

export const booksRoutes = [
  route({
    method: 'get',
    path: '/v1/exports/books',
    summary: 'Export the books as CSV, Tally XML vouchers or Zoho Books bills',
    permission: 'readAll',
    query: z
      .strictObject({
        ...exportQuerySchema.shape,
        format: z.enum(Object.keys(BOOKS_FORMATS) as [Format]).default('csv'),
      })
      .refine(isInOrder, IN_ORDER),
    handle: ({ db }, { query: { format, ...filter }, response }) =>
      download(db, response, FILES[format], (snapshot) => write(snapshot, format, filter)),
  }),
  route({
    method: 'get',
    path: '/v1/books',
    summary: 'Read what is open in a month, and its input credit',
    permission: 'readAll',
    query: z.strictObject({ month: month.optional().describe('This one in India, if absent.') }),
    reply: monthSchema,
    handle: ({ db }, { query }) => readMonth(db, query.month ?? dayInIndia(new Date()).slice(0, 7)),
  }),
  route({
    method: 'get',
    path: '/v1/books/settings',
    summary: "Read the match's tolerance, and the ledgers' names",
    permission: 'readAll',
    reply: booksSettingsSchema,
    handle: ({ db }) => readBooksSettings(db),
  }),
  route({
    method: 'patch',
    path: '/v1/books/settings',
    summary: "Change the match's tolerance, or the ledgers' names",
    permission: 'manage',
    body: booksSettingsSchema.partial(),
    reply: booksSettingsSchema,
    current: ({ db }) => readBooksSettings(db),
    handle: ({ db }, { caller, body }) => changeBooksSettings(db, caller.id, body),
  }),
];
