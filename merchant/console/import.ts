// The page's script sends the file as it is, so the file stays chosen while the merchant settles an ambiguity.
import { html, type Html } from '../../domain/basics/html';
import { formatRupees } from '../../domain/basics/money';
import { parseInput, Refusal } from '../../domain/basics/refusal';
import {
  columnsByField,
  IMPORT_CHOICES,
  importOptionsSchema,
  type ImportProgress,
  type ImportReport,
  importSummary,
  skippedLines,
} from '../../domain/merchants/catalog-import';
import { gstText } from '../../domain/merchants/gst';
import { importCatalog } from '../import/import-catalog';
import { count, field, notice, select, table } from '../web/parts';
import type { ConsoleRoute, Visit } from './visit';

/** The reply to an upload is a stream of these, one JSON line each. */
type UploadEvent = { progress: ImportProgress } | { markup: string; needsOptions: boolean };

export const importRoutes: ConsoleRoute[] = [
  { method: 'get', path: '/import', handle: showImport },
  { method: 'post', path: '/import', handle: upload },
];

function showImport(visit: Visit): void {
  const choice = (name: keyof typeof IMPORT_CHOICES, label: string): Html =>
    select(name, label, Object.entries(IMPORT_CHOICES[name]));
  visit.show({
    title: 'Import a catalog',
    head: html`<script type="module" src="/assets/import.js"></script>`,
    content: html`<h1>Import a catalog</h1>
      <p class="muted">
        A price list as CSV, TSV or xlsx, an export from Shopify, WooCommerce, Wix, Magento, Tally or Zoho, a
        Google Merchant feed or JSON-LD, up to 100 MB. An import is all or nothing, and leaves alone whatever
        the file has no column for.
      </p>
      <noscript
        >${notice('Uploading needs JavaScript. Without it, use "countersign catalog import".', 'warning')}</noscript
      >
      <form id="upload" class="card" method="post" action="${visit.path('import')}">
        <div class="field">
          <label for="file">Catalog file</label><input id="file" type="file" required />
        </div>
        ${choice('gst', 'GST (--gst)')} ${choice('missing', 'Products that the file lacks')}
        <details>
          <summary>Options for a file that can be read in two ways</summary>
          <div class="columns">
            ${field({ name: 'map', label: 'Columns (--map)', hint: 'Such as price=Rate,stock=Qty' })}
            ${field({ name: 'gstRate', label: 'GST rate (--gst-rate)', hint: 'In percent, for rows that give none.' })}
            ${choice('priceUnit', 'Price unit (--price-unit)')}
            ${choice('decimal', 'Decimal mark (--decimal)')}
            ${field({ name: 'sheet', label: 'Sheet (--sheet)', hint: 'For a workbook with several.' })}
            ${field({ name: 'encoding', label: 'Encoding (--encoding)', hint: 'Such as windows-1252' })}
          </div>
        </details>
        <button class="primary">Import</button>
        <p id="progress" hidden>
          <label><span></span><progress max="100"></progress></label>
        </p>
      </form>
      <div id="report" tabindex="-1"></div>`,
  });
}

async function upload({ store, shop, request, response }: Visit): Promise<void> {
  const send = (event: UploadEvent): void => void response.write(`${JSON.stringify(event)}\n`);
  // A file that is refused halfway must leave the connection open, or the refusal would never arrive.
  const file = request.iterator({ destroyOnReturn: false }) as AsyncIterable<Uint8Array>;
  response.type('application/x-ndjson');
  try {
    const options = parseInput(importOptionsSchema, request.query);
    const report = await importCatalog(store, shop.id, file, options, (progress) => send({ progress }));
    send({ markup: describe(report).text, needsOptions: false });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const markup = notice(html`<strong>Nothing was imported.</strong> ${error.message}`, 'bad').text;
    send({ markup, needsOptions: /--(?!gst )/.test(error.message) || error.code === 'invalid_request' });
  } finally {
    request.resume();
  }
  response.end();
}

function describe(report: ImportReport): Html {
  const { skipped } = report;
  return html`${notice(importSummary(report), 'good')}
    ${report.warnings.map((warning) => notice(warning, 'warning'))}
    <div class="columns">
      <section>
        <h2>Sample prices</h2>
        ${table(report.samples, [
          { heading: 'Product', cell: ({ title, row }) => html`${title}<small>Row ${row}</small>` },
          { heading: 'In the file', numeric: true, cell: ({ written }) => written },
          {
            heading: 'Read as',
            numeric: true,
            cell: ({ priceMinor, gst }) => formatRupees(priceMinor) + gstText(gst),
          },
        ])}
      </section>
      <section>
        <h2>Columns used</h2>
        ${table(columnsByField(report), [
          { heading: 'Column', cell: ([, columns]) => columns },
          { heading: 'Read as', numeric: true, cell: ([name]) => html`<code>${name}</code>` },
        ])}
      </section>
    </div>
    ${
      skipped.length > 0 &&
      html`<section class="card">
        <h2>${count(skipped.length, 'row')} skipped</h2>
        <pre class="scrolling" tabindex="0">${skippedLines(report).join('\n')}</pre>
      </section>`
    }`;
}
