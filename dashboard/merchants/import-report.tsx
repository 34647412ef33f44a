import type { ReactNode } from 'react';
import { formatRupees } from '../../domain/basics/money';
import {
  columnsByField,
  type ImportReport,
  importSummary,
  skippedLines,
} from '../../domain/merchants/catalog-import';
import { gstText } from '../../domain/merchants/gst';
import { Facts, Notice, Table } from '../basics/components';

const MOST_REASONS = 100;

export function ImportReportView({ report }: { report: ImportReport }): ReactNode {
  const reasons = skippedLines(report);
  return (
    <>
      <Notice tone="success">{importSummary(report)}</Notice>
      {report.warnings.map((warning, at) => (
        <Notice key={at} tone="warning">
          {warning}
        </Notice>
      ))}
      {reasons.length > 0 && (
        <Notice tone="warning">
          <strong>
            {report.skipped.length === 1 ? '1 row was' : `${report.skipped.length} rows were`} skipped
          </strong>
          {reasons.slice(0, MOST_REASONS).map((line) => (
            <p key={line}>{line}</p>
          ))}
          {reasons.length > MOST_REASONS && <p>Mend these and upload it again to see the rest.</p>}
        </Notice>
      )}
      <Table
        label="Sample prices"
        rows={report.samples}
        rowKey={({ row, title }) => `${row} ${title}`}
        columns={[
          { header: 'Check these prices', cell: ({ title }) => title },
          { header: 'In the file', numeric: true, cell: ({ written }) => written },
          {
            header: 'Read as',
            numeric: true,
            cell: ({ priceMinor, gst }) => formatRupees(priceMinor) + gstText(gst),
          },
        ]}
      />
      <details>
        <summary>Columns used</summary>
        <Facts facts={Object.fromEntries(columnsByField(report))} />
      </details>
    </>
  );
}
