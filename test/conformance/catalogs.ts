import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCatalog } from '../../merchant/import/read-catalog';

/** Reads each file of expected.json, with only the options that its entry allows. */
export async function checkCatalogs(folder) {
  const entries = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  const misses = [];
  for (const entry of entries) {
    const miss = await checkFile(join(folder, entry.file), entry).catch((error) => error.message);
    if (miss) misses.push(`${entry.file}: ${miss}`);
  }
  const summary = `${entries.length - misses.length} of ${entries.length} files match`;
  return { summary, misses, passed: entries.length > 0 && misses.length === 0 };
}

async function checkFile(file, expected) {
  const read = (options) => readCatalog(createReadStream(file), options);
  if (expected.import.includes('misaligned')) {
    const said = await read({}).then(
      ({ warnings }) => warnings.join(' '),
      (error) => error.message,
    );
    return /rows? \d+.*header/i.test(said) ? null : 'the misaligned rows are not named';
  }

  const { variants } = await read({}).catch((error) => {
    if (!/--map|--price-unit/.test(error.message) || !expected.import.includes('--')) throw error;
    return read({
      map: `price=${expected.priceFrom.split(/,| \(/)[0]}`,
      priceUnit: expected.priceFrom.includes('paise') ? 'paise' : undefined,
    });
  });
  const found = {
    pricedVariants: variants.length,
    availableVariants: variants.filter(({ onSale, stock }) => onSale && stock !== 0).length,
    priceSumMinor: variants.reduce((sum, { priceMinor }) => sum + priceMinor, 0),
  };
  if (new Set(variants.map(({ sku }) => sku)).size < variants.length) return 'a SKU is repeated';
  return Object.keys(found)
    .filter((key) => found[key] !== expected[key])
    .map((key) => `${key} is ${found[key]}, not ${expected[key]}`)
    .join('; ');
}
