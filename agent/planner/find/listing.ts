// What a product's listing says: the thing it is, its words, its measures and what one pack holds.
import type { Product } from '../../../domain/merchants/catalog';
import { fold, partsOf, wordsOf } from '../../../domain/merchants/words';
import { CONTAINERS, isIn, LABELS, spellOut, termOf, type Unit, UNITS } from '../language';
import { FIGURE, readTitle, type Title } from './title';

export interface Stated {
  /** The attribute's name, or null for the title. */
  source: string | null;
  labels: string[];
  unit?: Unit;
  value: number;
}

export interface Listing extends Title {
  product: Product;
  words: string[];
  /** Its words, their parts and their neighbours joined, so that "Wi-Fi" has "wifi". */
  terms: Set<string>;
  /** The last word of a category that names one kind of thing. */
  category: string | null;
  stated: Stated[];
  /** How many pieces a pack holds, and of what if it says: "4 rolls". */
  pack: { size: number; of: string | null } | null;
  /** In grams or millilitres: of one piece, and of the pack if that is known. */
  contents: { each: number; all: number | null } | null;
}

const LONGEST_TITLE = 300;
/** A pack size with no unit is in kilograms or litres up to here, and in grams or millilitres above. */
const LARGEST_BULK_PACK = 10;
/** "1000 Pins" is a pack, and the "45 Pens" of a model number is not. */
const LEAST_NAMED_PIECES = 100;
const YES = /^(?:y|yes|true|1)$/i;

export const labelOf = (word: string): string => LABELS.get(word) ?? termOf(word);

export function readListing(product: Product): Listing {
  const written = fold(
    product.title
      .slice(0, LONGEST_TITLE)
      .replace(/(?<=\d),(?=\d{3})/g, '')
      .replace(/\b([2-5])G\b/g, '$1gen $1g_'),
  );
  const title = spellOut(written);
  const details = Object.entries(product.attributes).map(([name, value]) =>
    YES.test(String(value)) ? name : typeof value === 'string' ? value.slice(0, 100) : '',
  );
  const words = wordsOf(
    [title, product.brand, product.category, ...details, title === written ? '' : written]
      .join(' ')
      .replace(/(\w+)[ -](free)\b|\b(\w)&(\w)\b/gi, '$1$2$3$4'),
  );
  const joined = words.slice(1).map((word, at) => `${words[at]}${word}`.replace(/(?<!s)s$/, ''));
  const parts = words.flatMap((word) => (/\d/.test(word) ? partsOf(word) : []));
  const terms = new Set([...[...words, ...parts].map(termOf), ...joined]);
  const stated = [
    ...Object.entries(product.attributes).flatMap(statedInAttribute),
    ...statedIn(title.replace(/\dg_/g, ''), null),
  ];
  const pack = packIn(`${title} ${fold(String(product.attributes.pack_size ?? ''))}`);
  const category = wordsOf(product.category.split(/[/>]/).at(-1) ?? '');
  return {
    product,
    words,
    terms,
    ...readTitle(title, wordsOf(product.brand ?? '')),
    category: /[&,]| and /.test(product.category) ? null : termOf(category.at(-1) ?? ''),
    stated,
    pack,
    contents: contentsOf(stated, pack, title),
  };
}

export function statedInAttribute([name, value]: [string, unknown]): Stated[] {
  const words = wordsOf(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '));
  const labels = words.filter((word) => !UNITS.has(word)).map(labelOf);
  if (typeof value === 'number')
    return [{ source: name, labels, value, unit: words.map((word) => UNITS.get(word)).findLast(Boolean) }];
  return typeof value === 'string' && /^\d/.test(value)
    ? statedIn(fold(value.slice(0, 100)), name).map((one) => ({ ...one, labels }))
    : [];
}

function statedIn(text: string, source: string | null): Stated[] {
  return [...text.matchAll(FIGURE)].map(([, number, word = '', next = '']) => ({
    source,
    labels: [labelOf(UNITS.has(word) ? next : word)],
    unit: UNITS.get(word),
    value: Number(number),
  }));
}

/** "Card of 4", "10/pkt", "box/100", "12 x 200 ml", "100's", "5 gm x 200" and "toilet roll 6 in 1". */
const PACK_SIZES = [
  /(?:\b(?:pack|box|ream|packet|bundle)|\b\p{L}+(?![ -]of[ -]?\d+ ?sheets))[ -]of[ -]?(\d+)\b(?![.\d]* ?(?:gm?s?|grams?|kgs?|ml|l|ltrs?|lit(?:re|er)s?|[cm]?m|mtrs?|inch|pages|leaves)\b)/u,
  /\b(\d+) ?(?:\/ ?|per |in a )(?:pack|pkt|packet|box|set|case|bundle)\b/,
  /\b(?:pack|pkt|box) ?\/ ?(\d+)\b/,
  /\b(\d+)(?: ?[x*] ?\d+ ?(?:gm?s?|kg|ml|l|ltr)|['’]s|s pack| n|(?<=0|25)s(?=\)?\s*$))\b/,
  /\d ?(?:gm?s?|kg|ml|l|ltr) ?[x*] ?(\d+)\b/,
  /\broll.*\b(\d+)[ -]in[ -]1\b/,
];

function packIn(title: string): Listing['pack'] {
  const dozens = /(?:\b(\d|10) ?|\b(half|1\/2) |\b)dozen\b/.exec(title);
  if (dozens) return { size: dozens[2] ? 6 : 12 * (Number(dozens[1]) || 1), of: null };
  const [, paid, free] = /\((\d+) ?\+ ?(\d)(?: free)?\)/.exec(title) ?? [];
  const size =
    Number(paid) + Number(free) || Number(PACK_SIZES.map((form) => form.exec(title)?.[1]).find(Boolean));
  if (size > 0) return { size, of: null };
  for (const [, count, word = '', next = ''] of title.matchAll(FIGURE)) {
    const isPieces = word.endsWith('s') && isIn('goods', word) && Number(count) >= LEAST_NAMED_PIECES;
    const of = CONTAINERS.get(word === 'tea' ? next : word) ?? (isPieces ? 'piece' : undefined);
    if (of && Number(count) >= 1)
      return { size: Number(count), of: /^(?:piece|count|pack)$/.test(of) ? null : of };
  }
  return null;
}

function contentsOf(stated: Stated[], pack: Listing['pack'], title: string): Listing['contents'] {
  const measured = stated.filter(({ unit }) => unit?.dimension === 'mass' || unit?.dimension === 'volume');
  const size = measured.find(({ source }) => source === null) ?? measured[0];
  const bare = stated.find(({ source, unit }) => source === 'pack_size' && !unit)?.value;
  const each = size
    ? size.value * (size.unit?.factor ?? 1)
    : bare && bare * (bare <= LARGEST_BULK_PACK ? 1_000 : 1);
  if (!each) return null;
  // "12 bottles of 1 litre" hold 12 litres, and "150 ml cups, pack of 100" hold nothing.
  const isFilled = /\d ?(?:gm?|kg|ml|l|ltr)? ?[x*] ?\d|\b(?:bottle|can|tetra)s?\b/.test(title);
  return { each, all: !pack ? each : isFilled ? each * pack.size : null };
}
