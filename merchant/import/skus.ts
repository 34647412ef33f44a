// Gives each listing a SKU that is its own, and that it still has after the next import.
import { createHash } from 'node:crypto';
import { nameRows } from '../../domain/merchants/catalog-import';
import { oneLine, unguard } from './reading/cells';
import { type Listing, MAXIMUM_TITLE } from './reading/listing';

/** The titles that the merchant's SKUs have now. */
export type StoredTitles = ReadonlyMap<string, string>;

const SUFFIX = /-[\da-f]{8}$/;

/** A made-up SKU depends on what the product is, so it survives a new price, new stock and a new row order. */
export function assignSkus(listings: Listing[], stored: StoredTitles, warnings: string[]): string[] {
  const given = listings.map(({ sku }) => oneLine(unguard(sku)));
  const keepers = findKeepers(listings, given, stored);
  const taken = new Set(given);
  const copies = new Map<string, number>();
  const missing: number[] = [];
  const repeated: number[] = [];
  const skus = listings.map((listing, at) => {
    let sku = given[at] ?? '';
    if (keepers.has(listing)) return sku;
    (sku ? repeated : missing).push(listing.row);
    const base = madeUp(listing, sku);
    do {
      const copy = (copies.get(base) ?? 0) + 1;
      copies.set(base, copy);
      sku = copyOf(base, copy);
    } while (taken.has(sku));
    taken.add(sku);
    return sku;
  });
  if (missing.length > 0) warnings.push(`SKUs were made for ${nameRows(missing)}, which had none.`);
  if (repeated.length > 0)
    warnings.push(`A repeated SKU was kept as a separate product, with a suffix, in ${nameRows(repeated)}.`);
  if (copies.size < missing.length + repeated.length)
    warnings.push('Listings that repeat another were kept, not merged. Their SKUs end in -2, -3 and so on.');
  return skus;
}

/**
 * The listings that keep their SKU as it is written. One that several products share, now or in an earlier import,
 * stays with the product that has it: otherwise that product's cost and offers would pass to another.
 */
function findKeepers(listings: Listing[], given: string[], stored: StoredTitles): Set<Listing> {
  const sharers = new Map<string, Listing[]>();
  listings.forEach((listing, at) => {
    const sku = given[at];
    if (sku && !sharers.get(sku)?.push(listing)) sharers.set(sku, [listing]);
  });
  const sharedBefore = new Set(
    [...stored.keys()].filter((sku) => SUFFIX.test(sku)).map((sku) => sku.replace(SUFFIX, '')),
  );

  const keeperOf = ([sku, group]: [string, Listing[]]): Listing | undefined => {
    if (group.length === 1 && !sharedBefore.has(sku)) return group[0];
    const twins = new Map<string, number>();
    const bases = group.map((listing) => madeUp(listing, sku));
    for (const base of bases) twins.set(base, (twins.get(base) ?? 0) + 1);
    return group.find(({ title }, at) => {
      const base = bases[at] ?? '';
      const hasSuffix = stored.has(copyOf(base, twins.get(base) ?? 1));
      return !hasSuffix && (!stored.has(sku) || stored.get(sku) === oneLine(title.slice(0, MAXIMUM_TITLE)));
    });
  };
  return new Set([...sharers].flatMap((entry) => keeperOf(entry) ?? []));
}

function madeUp({ title, identity }: Listing, sku: string): string {
  const name = oneLine(`${title}|${identity}`).toLowerCase();
  return `${sku || slugOf(title)}-${createHash('sha256').update(name).digest('hex').slice(0, 8)}`;
}

function copyOf(base: string, copy: number): string {
  return copy === 1 ? base : `${base}-${copy}`;
}

function slugOf(title: string): string {
  return (
    title
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .replace(/[^a-z\d]+/g, '-')
      .slice(0, 32)
      .replace(/^-|-$/g, '') || 'item'
  );
}
