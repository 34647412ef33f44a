// Changes to goods that are already chosen: a chat's cart, or the last order bought again.
import { MAXIMUM_QUANTITY } from '../../domain/basics/fields';
import type { Knowledge, WantedLine } from '../../domain/shopping/request';
import { packsFor } from './find/limits';
import { type Listing, readListing } from './find/listing';
import { dictionaryOf, likenessOf, meaningsOf, respell } from './find/names';

export interface Held {
  sku: string;
  title: string;
  quantity: number;
}

export interface Changed<Line> {
  /** In their order. One that was taken out has a quantity of 0. */
  held: Line[];
  /** Lines that name nothing held, and are yet to be found. */
  added: WantedLine[];
  /** Why a change was not made. */
  doubts: string[];
}

const listingOf = ({ sku, title }: Held): Listing =>
  readListing({
    merchantId: '',
    sku,
    title,
    description: '',
    brand: null,
    category: '',
    pricePaise: 0,
    available: null,
    attributes: {},
    imageUrls: [],
  });

/** The held lines that are the thing itself: "pens" are not pencils, nor a pen drive. */
export function heldAs<Line extends Held>(line: WantedLine, held: Line[], { words }: Knowledge = {}): Line[] {
  const bySku = held.filter(({ sku }) => sku.toLowerCase() === line.sku?.toLowerCase());
  if (bySku.length > 0) return bySku;
  const listings = held.map(listingOf);
  const names = line.what
    .flatMap((name) => meaningsOf(name, dictionaryOf(words)))
    .map((name) => respell(name, listings));
  const ofKind = (kind: string): Line[] =>
    held.filter((_, at) => names.some((name) => likenessOf(listings[at] as Listing, name).kind === kind));
  return ofKind('thing').length > 0 ? ofKind('thing') : ofKind('named');
}

export function applyChanges<Line extends Held>(
  before: Line[],
  changes: WantedLine[],
  knowledge: Knowledge = {},
): Changed<Line> {
  const changed: Changed<Line> = { held: before.map((line) => ({ ...line })), added: [], doubts: [] };
  for (const change of changes) {
    const named = heldAs(change, changed.held, knowledge);
    const [line] = named;
    const isCounted = change.count !== null || change.amount !== null;
    if (!line) {
      if (change.change === 'remove')
        changed.doubts.push(`There is no "${change.what[0] ?? change.text}" to take out.`);
      else changed.added.push(change);
    } else if (change.change === 'remove' && !isCounted) for (const one of named) one.quantity = 0;
    else if (named.length > 1)
      changed.doubts.push(`"${change.text}" could mean ${named.map(({ title }) => title).join(' or ')}.`);
    else {
      const packs = line.sku === change.sku ? (change.count ?? 1) : packsFor(change, listingOf(line));
      const step = change.change === 'remove' ? -1 : 1;
      const quantity = change.change
        ? line.quantity + step * (packs ?? NaN)
        : isCounted
          ? (packs ?? NaN)
          : line.quantity;
      if (Number.isInteger(quantity) && quantity <= MAXIMUM_QUANTITY) line.quantity = Math.max(quantity, 0);
      else changed.doubts.push(`"${change.text}" is no whole number of ${line.title}.`);
    }
  }
  return changed;
}
