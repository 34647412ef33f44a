import type { Command } from 'commander';
import { readFile } from 'node:fs/promises';
import type { ImportReport, Product } from '../../domain/catalog';
import type { Page } from '../../domain/fields';
import { formatRupees } from '../../domain/money';
import { invalidField } from '../../domain/refusal';
import { type ApiClient, clientOf, path, withQuery } from '../client';
import { show, showList } from '../output';
import { shorten } from '../purchase-text';

export function catalogCommands(program: Command): void {
  const catalog = program.command('catalog').description('import and search catalogs');

  catalog
    .command('import <file>')
    .description('import a CSV of sku,title,brand,category,price,stock')
    .option('--merchant <id>', 'the merchant, created if it is new')
    .option('--name <name>', "the merchant's display name")
    .option('--dry-run', 'only read the file; needs no server')
    .action(
      async (
        file: string,
        options: { merchant?: string; name?: string; dryRun?: boolean },
        command: Command,
      ) => {
        if (options.dryRun) {
          const { readCatalog } = await import('../../merchant/import/read-catalog.js');
          show(command, readCatalog(await readFile(file)), ({ variants, skipped }) => [
            `Read ${variants.length} products.`,
            ...skippedText(skipped),
          ]);
          return;
        }
        if (!options.merchant) throw invalidField('--merchant', 'is required, unless this is a --dry-run');
        const report = await importCatalog(clientOf(command), file, options.merchant, options.name);
        show(command, report, ({ imported, merchantId, skipped }) => [
          `Imported ${imported} products into ${merchantId}.`,
          ...skippedText(skipped),
        ]);
      },
    );

  catalog
    .command('search [words]')
    .description('search the catalogs')
    .option('--merchant <id>', 'only this merchant')
    .action(async (q: string | undefined, { merchant }: { merchant?: string }, command: Command) => {
      const { items } = await clientOf(command).get<Page<Product>>(
        withQuery('/v1/products', { q, merchantId: merchant, limit: 20 }),
      );
      showList(command, items, {
        MERCHANT: ({ merchantId }) => merchantId,
        SKU: ({ sku }) => sku,
        TITLE: ({ title }) => shorten(title, 70),
        PRICE: ({ pricePaise }) => formatRupees(pricePaise),
        AVAILABLE: ({ available }) => available ?? 'untracked',
      });
    });
}

export async function importCatalog(
  client: ApiClient,
  file: string,
  merchantId: string,
  name?: string,
): Promise<ImportReport> {
  const response = await client.send(withQuery(path`/v1/merchants/${merchantId}/imports`, { name }), {
    method: 'POST',
    body: await readFile(file),
  });
  return (await response.json()) as ImportReport;
}

function skippedText(skipped: ImportReport['skipped']): string[] {
  return skipped.map(({ row, reason }) => `Skipped row ${row}: ${reason}`);
}
