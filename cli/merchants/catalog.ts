import type { Command } from 'commander';
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { withQuery } from '../../client/api-client';
import { uploadCatalog } from '../../client/upload-catalog';
import { invalidField, parseInput } from '../../domain/basics/refusal';
import { SetupError } from '../../domain/basics/settings';
import type { SearchResult } from '../../domain/merchants/catalog';
import {
  fileTooLarge,
  IMPORT_FIELDS,
  type ImportOptions,
  importOptionsSchema,
  MAXIMUM_IMPORT_BYTES,
} from '../../domain/merchants/catalog-import';
import { rupees, wholeNumber } from '../basics/arguments';
import { clientOf } from '../basics/client';
import { show, wantsJson } from '../basics/output';
import { wordCommands } from '../shopping/words';
import { fileReportText, progressPrinter, searchText } from './catalog-text';

type ImportFlags = ImportOptions & { merchant?: string; dryRun?: boolean };

interface SearchFlags {
  merchant?: string;
  category?: string;
  brand?: string;
  minPrice?: number;
  maxPrice?: number;
  inStock?: boolean;
  where?: string;
  sort?: string;
  facets?: boolean;
  limit: number;
  cursor?: string;
}

const joined = (value: string, earlier?: string): string => (earlier ? `${earlier},${value}` : value);

export function catalogCommands(program: Command): void {
  const catalog = program.command('catalog').description('import and search catalogs');

  catalog
    .command('import <file>')
    .description(
      'import a price list (CSV, TSV, xlsx), or a Shopify, WooCommerce, Wix, Magento, Google or schema.org file',
    )
    .option('--merchant <id>', 'the merchant, created if it is new')
    .option('--name <name>', "the merchant's display name")
    .option('--map <field=column>', `the column of a field: ${IMPORT_FIELDS.join(', ')} (repeatable)`, joined)
    .option('--price-unit <unit>', 'rupees or paise')
    .option('--decimal <mark>', 'the decimal mark in prices: point or comma')
    .option('--gst <prices>', 'whether the prices have GST in them: included or excluded')
    .option('--gst-rate <percent>', 'the rate for rows that give none')
    .option('--encoding <name>', 'of a text file, such as windows-1251')
    .option('--storefront <access>', 'public (the default for a new merchant) or private')
    .option('--sheet <name>', 'the sheet of a workbook')
    .option('--missing <action>', 'products that the file lacks: keep (the default) or retire')
    .option('--dry-run', 'only read the file; needs no server')
    .action(async (file: string, { merchant, dryRun, ...flags }: ImportFlags, command: Command) => {
      const options = parseInput(importOptionsSchema, flags);
      const stats = await stat(file).catch(() => null);
      if (!stats || stats.isDirectory()) throw new SetupError(`There is no file ${file}.`);
      if (stats.size > MAXIMUM_IMPORT_BYTES) throw fileTooLarge();
      if (dryRun) return showDryRun(command, file, options);
      if (!merchant) throw invalidField('--merchant', 'is required, unless this is a --dry-run');

      const onProgress = wantsJson(command) ? undefined : progressPrinter();
      const report = await uploadCatalog(
        clientOf(command),
        merchant,
        new Blob([await readFile(file)]),
        options,
        onProgress,
      );
      show(command, report, ({ imported, created, updated, unchanged, retired }) => [
        ...fileReportText(report),
        `Imported ${imported} ${imported === 1 ? 'product' : 'products'} into ${merchant}: ${created} new, ${updated} changed, ${unchanged} unchanged.`,
        ...(retired > 0 ? [`Took ${retired} off sale, which the file lacks.`] : []),
      ]);
    });

  catalog
    .command('search [words...]')
    .description('search the catalogs')
    .option('--merchant <id>', 'only this merchant')
    .option('--category <name>', 'only this category')
    .option('--brand <name>', 'only this brand')
    .option('--min-price <rupees>', 'at least this price', rupees)
    .option('--max-price <rupees>', 'at most this price', rupees)
    .option('--in-stock', 'only what can be bought now')
    .option('--where <bound>', 'a numeric attribute, such as "ram_gb>=16" (repeatable)', joined)
    .option('--sort <order>', 'relevance (the default) or price')
    .option('--facets', 'also count the categories and brands')
    .option('--limit <count>', 'how many to show', wholeNumber, 20)
    .option('--cursor <cursor>', 'where the last page ended')
    .action(async (words: string[], flags: SearchFlags, command: Command) => {
      const { merchant, minPrice, maxPrice, inStock, where, facets, ...rest } = flags;
      const result = await clientOf(command).get<SearchResult & { nextCursor: string | null }>(
        withQuery('/v1/products', {
          ...rest,
          q: words.join(' '),
          merchantId: merchant,
          minPricePaise: minPrice,
          maxPricePaise: maxPrice,
          attributes: where,
          inStock: inStock?.toString(),
          facets: facets?.toString(),
        }),
      );
      show(command, result, searchText);
    });

  wordCommands(catalog);
}

async function showDryRun(command: Command, file: string, options: ImportOptions): Promise<void> {
  const { readCatalog } = await import('../../merchant/import/read-catalog.js');
  const { variants: read, silences: _, ...report } = await readCatalog(createReadStream(file), options);
  const variants = read.map(({ sku, title, priceMinor, stock, onSale, gst }) => ({
    sku,
    title,
    priceMinor,
    stock,
    onSale,
    ...(gst && { gst }),
  }));
  show(command, { ...report, variants }, () => [
    ...fileReportText(report),
    `Read ${variants.length} products. This was a dry run, so nothing was imported.`,
  ]);
}
