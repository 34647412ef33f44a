// Holds a product that was picked in chat, by a person or a model, to the line of the request that is most like it.
import type { Product } from '../../domain/merchants/catalog';
import { wordsOf } from '../../domain/merchants/words';
import type { WantedLine } from '../../domain/shopping/request';
import { brokenBy, packsFor } from './find/limits';
import { type Listing, readListing } from './find/listing';
import { lacks } from './find/names';
import { readRequest } from './read';

function lineFor(request: string, listing: Listing): WantedLine | undefined {
  const shared = ({ what }: WantedLine): number =>
    what.flatMap(wordsOf).length - lacks(listing, what.flatMap(wordsOf)).length;
  return readRequest(request).lines.toSorted((a, b) => shared(b) - shared(a))[0];
}

/** How many of this product make what the request asks for. Null if no number does. */
export function packsOf(request: string, product: Product): number | null {
  const listing = readListing(product);
  const line = lineFor(request, listing);
  return line ? packsFor(line, listing) : 1;
}

/**
 * The stated prices, measures, exclusions and quantity that buying this would break.
 * Plain words are not held against it, since a model may know that a sofa is a couch. A card has no quantity.
 */
export function brokenConstraints(request: string, product: Product, quantity: number | null): string[] {
  const listing = readListing(product);
  const line = lineFor(request, listing);
  if (!line) return [];
  const isMiscounted =
    quantity !== null && line.count !== null && ![line.count, packsFor(line, listing)].includes(quantity);
  return [
    ...brokenBy(line, listing, quantity ?? 1),
    ...(isMiscounted ? [`a quantity of ${line.count}`] : []),
  ];
}
