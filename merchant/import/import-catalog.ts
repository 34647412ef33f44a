import { CURRENCY } from '../../domain/basics/money';
import { Refusal } from '../../domain/basics/refusal';
import {
  type FileReport,
  type ImportOptions,
  type ImportProgress,
  type ImportReport,
  skippedLines,
} from '../../domain/merchants/catalog-import';
import { indexesOf } from '../search/catalog-index';
import type { Store } from '../store/connect';
import { readCatalog } from './read-catalog';
import { readStoredTitles, saveCatalog } from './save-catalog';

/** Imports a file of any known format, all or nothing. A file that cannot be imported throws a Refusal that says why. */
export async function importCatalog(
  store: Store,
  merchantId: string,
  file: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: ImportOptions = {},
  onProgress: (progress: ImportProgress) => void = () => undefined,
): Promise<ImportReport> {
  const reporter = (stage: ImportProgress['stage']) => (fraction: number) =>
    onProgress({ stage, percent: Math.floor(fraction * 100) });

  const { variants, silences, ...report } = await readCatalog(file, options, reporter('reading'), () =>
    readStoredTitles(store, merchantId),
  );
  if (report.currency !== CURRENCY) {
    throw new Refusal(
      422,
      'foreign_currency',
      `The file was read (${report.format}, ${variants.length} priced), but its prices are in ${report.currency}. Only ${CURRENCY} is imported. A --dry-run shows what was read.`,
    );
  }
  if (variants.length === 0) throw nothingPriced(report);
  const imported = variants.length;
  const saved = await saveCatalog(
    store,
    merchantId,
    variants.splice(0),
    silences,
    options,
    reporter('saving'),
  );
  await warmSearch(store, merchantId);
  reporter('saving')(1);
  return { merchantId, imported, ...saved, ...report, warnings: [...report.warnings, ...saved.warnings] };
}

function nothingPriced(report: FileReport): Refusal {
  const reasons = skippedLines(report)
    .slice(-5)
    .map((line) => ` ${line}.`);
  const column = report.columns.find(({ field }) => field === 'price')?.column;
  const wayOut =
    column && !report.format.endsWith('jsonld')
      ? ` Prices were read from "${column}". If another column holds them, name it with --map price=COLUMN.`
      : '';
  return new Refusal(
    422,
    'empty_catalog',
    `The file has no product with a price.${reasons.join('')}${wayOut}`,
  );
}

/** Spares the first shopper the wait. The import has committed, so a failure here is left for that search to meet. */
async function warmSearch(store: Store, merchantId: string): Promise<void> {
  await indexesOf(store, merchantId)
    .then(([index]) => index?.use(store, () => undefined))
    .catch(() => undefined);
}
