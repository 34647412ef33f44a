import { stringify } from 'csv-stringify/sync';
import { exportEvents, exportLedger } from '../../db/audit/exports';
import type { Db } from '../../db/basics/connect';
import { auditEventSchema } from '../../domain/audit/event';
import { type ExportFilter, exportQuerySchema, LEDGER_COLUMNS } from '../../domain/audit/exports';
import { CSV_OPTIONS, download, JSON_LINES, jsonLines } from '../basics/download';
import { type Route, route } from '../basics/route';

async function* csv(columns: string[], batches: AsyncIterable<object[]>): AsyncGenerator<string> {
  // Without the byte order mark, Excel misreads "₹".
  yield stringify([columns], { ...CSV_OPTIONS, bom: true });
  for await (const batch of batches) yield stringify(batch, { ...CSV_OPTIONS, columns });
}

function exportRoute(
  name: string,
  summary: string,
  columns: string[],
  read: (snapshot: Db, filter: ExportFilter) => AsyncIterable<object[]>,
): Route {
  return route({
    method: 'get',
    path: `/v1/exports/${name}`,
    summary,
    permission: 'readAll',
    query: exportQuerySchema,
    handle({ db }, { query: { format, ...filter }, response }) {
      const type = format === 'csv' ? 'text/csv; charset=utf-8' : JSON_LINES;
      return download(db, response, { name: `countersign-${name}.${format}`, type }, (snapshot) =>
        format === 'csv' ? csv(columns, read(snapshot, filter)) : jsonLines(read(snapshot, filter)),
      );
    },
  });
}

export const exportRoutes = [
  exportRoute('ledger', 'Export payments and refunds as CSV or JSON Lines', LEDGER_COLUMNS, exportLedger),
  exportRoute(
    'events',
    'Export audit events as CSV or JSON Lines',
    Object.keys(auditEventSchema.shape),
    exportEvents,
  ),
];
