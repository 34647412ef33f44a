// How many of a product a line needs, and which of the line's conditions that would break.
import { MAXIMUM_QUANTITY } from '../../../domain/basics/fields';
import { formatRupees } from '../../../domain/basics/money';
import { wordsOf } from '../../../domain/merchants/words';
import type { Measure, WantedLine } from '../../../domain/shopping/request';
import { CONTAINERS, isIn, termOf, UNITS } from '../language';
import { labelOf, type Listing, type Stated } from './listing';
import { lacks } from './names';

const SHEETS_IN_REAM = 500;
/** Whole packs may come to this much more than the amount that was asked for. */
const MOST_SURPLUS = 1.25;
const TOLERANCE = 0.02;
/** Nobody wants 3 paper clips: so small a count, of so large a pack, counts packs. */
const [FEW, LARGE_PACK] = [5, 25];
const OTHER_LABELS: Record<string, string> = { storage: 'ssd', ssd: 'storage', star: 'rating' };
const RELATIONS = { exactly: '', min: 'at least ', max: 'at most ', above: 'over ', below: 'under ' };

const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= b * TOLERANCE;

/** In the product's own packs. Null if no number of them makes what was asked for. */
export function packsFor(
  { count, unit: said, packOf, amount, what, text }: WantedLine,
  { pack, contents, terms, heads, product }: Listing,
): number | null {
  // "6 tissue boxes" count boxes, as "6 boxes of tissues" do. A first aid box is one thing.
  const last = what.at(-1)?.split(' ').slice(1).at(-1) ?? '';
  const unit = said
    ? (CONTAINERS.get(said) ?? said)
    : isIn('packaging', last) && !isIn('names', what.at(-1))
      ? CONTAINERS.get(last)
      : undefined;
  if (amount) {
    const wanted = amount.value * (UNITS.get(amount.unit)?.factor ?? NaN);
    if (!contents) return null;
    if (!isNear(contents.each, wanted)) {
      const packs = Math.ceil(wanted / (contents.all ?? NaN) - TOLERANCE);
      return count === null && packs * (contents.all ?? NaN) <= wanted * MOST_SURPLUS ? packs : null;
    }
  }
  const asked = count ?? 1;
  if (packOf) return pack && (asked * packOf) % pack.size === 0 ? (asked * packOf) / pack.size : null;
  if (count === null) return 1;
  if (!pack) {
    // A box of pens is not one pen, and 500 sheets are not 500 of anything else.
    const isLoose = unit === 'box' && !contents && !terms.has('box');
    // Nor is it known how many pens a "Pack" holds.
    const isUnsized =
      (!unit || unit === 'piece') &&
      count > 1 &&
      (/^(?:pack|set)$/i.test(String(product.attributes.pack_size)) ||
        (!contents && /\bpack\b/i.test(product.title)));
    return isLoose || isUnsized || unit === 'sheet' ? null : count;
  }
  if (unit === 'ream' && pack.of !== unit) return Math.ceil((count * SHEETS_IN_REAM) / pack.size);
  const words = what.flatMap(wordsOf).map(termOf);
  // "Tissues x6" is how an order form counts packs.
  const few = /\b(?:x ?\d+|\d+ ?x)\b|×/i.test(text) ? pack.size / FEW : Math.max(FEW, pack.size / 100);
  const isOnePiece = unit === 'bottle' ? !!contents : unit === 'roll' && isIn('rolls', heads[0]);
  const isSheets = pack.of === 'sheet' && count >= pack.size && heads.some((head) => isIn('sheets', head));
  const isPieces = unit
    ? unit === pack.of ||
      (pack.of === null &&
        (/^(?:piece|sheet|sachet)$/.test(unit) || heads.includes(termOf(unit)) || isOnePiece))
    : (pack.of === null || words.includes(termOf(pack.of)) || isSheets) &&
      !(count <= few && pack.size >= LARGE_PACK) &&
      !(terms.has('ream') && !words.includes('sheet') && count < 100);
  return isPieces ? Math.ceil(count / pack.size) : count;
}

/** The statements that a measure is about: by its label, attributes first, and else by its unit. */
export function statementsOf({ unit, of, value }: Omit<Measure, 'relation'>, all: Stated[]): Stated[] {
  const dimension = UNITS.get(unit ?? '')?.dimension;
  const alike = all.filter((one) => !dimension || (one.unit?.dimension ?? dimension) === dimension);
  for (const label of of ? [labelOf(of), OTHER_LABELS[labelOf(of)]] : []) {
    const labelled = alike.filter(({ labels }) => labels.includes(label ?? ''));
    const attributes = labelled.filter(({ source }) => source !== null);
    if (labelled.length > 0) return attributes.length > 0 ? attributes : labelled;
  }
  const measured = alike.filter(
    (one) => one.unit && (dimension ?? of === 'size') && (!of || one.source === null),
  );
  const titled = measured.filter(({ source }) => source === null);
  if (dimension !== 'data')
    return (titled.length > 0 ? titled : measured).slice(0, of === 'size' ? 1 : undefined);
  // Of "8 GB/512 GB", a request for 16 GB means the first.
  const gap = (one: Stated): number => Math.abs(Math.log(inUnit(one, unit) / value));
  return measured.sort((a, b) => gap(a) - gap(b)).slice(0, 1);
}

/** Data with no unit is in gigabytes. */
export function inUnit({ value, unit: own }: Stated, unit: string | null): number {
  const wanted = UNITS.get(unit ?? '');
  if (!wanted) return own?.dimension === 'data' ? value * own.factor : value;
  return own || wanted.dimension === 'data' ? (value * (own?.factor ?? 1)) / wanted.factor : value;
}

export function valuesOf(measure: Omit<Measure, 'relation'>, { stated }: Listing): number[] {
  return statementsOf(measure, stated).map((one) => inUnit(one, measure.unit));
}

/** A 15.6 inch screen is a 15 inch one, and 1,000 GB is 1 TB. */
export function isExactly({ value, unit }: Measure, stated: number): boolean {
  return (
    Math.abs(stated - value) <= value * 0.025 || (/^in|"/.test(unit ?? '') && Math.floor(stated) === value)
  );
}

function meets(measure: Measure, listing: Listing): boolean {
  const { relation, value, of } = measure;
  const moreWillDo = /^(?:ram|ssd|storage|battery)$/.test(of ?? '');
  return valuesOf(measure, listing).some((stated) => {
    if (relation === 'exactly') return isExactly(measure, stated) || (moreWillDo && stated > value);
    return { min: stated >= value, max: stated <= value, above: stated > value, below: stated < value }[
      relation
    ];
  });
}

export function describeMeasure({ relation, value, unit, of }: Measure): string {
  return `${RELATIONS[relation]}${[value, unit, of].filter((part) => part !== null).join(' ')}`;
}

export function describeCeiling({ maxPaise, priceFor }: WantedLine): string {
  return `at most ${formatRupees(maxPaise ?? 0)}${priceFor === 'each' ? ' each' : priceFor ? ' in all' : ''}`;
}

export function describeAmount({ count, unit, packOf, amount }: WantedLine): string {
  const size = [amount && `${amount.value} ${amount.unit}`, packOf && `pack of ${packOf}`];
  return [(count !== null || !amount) && `${count ?? 1}${unit ? ` ${unit}` : ''} ×`, ...size]
    .filter(Boolean)
    .join(' ');
}

/** The conditions that buying this many would break, in the order in which a person would want to hear of them. */
export function brokenBy(line: WantedLine, listing: Listing, quantity: number | null): string[] {
  const { pricePaise, available } = listing.product;
  const packs = quantity ?? 1;
  // "10 pens under ₹15 each" is about a pen, even where they come in boxes.
  const eachPaise = line.count && packs < line.count ? pricePaise / (listing.pack?.size ?? 1) : pricePaise;
  const costPaise = line.priceFor === 'line' ? pricePaise * packs : eachPaise;
  const conditions: [boolean, string][] = [
    ...line.without.map((name): [boolean, string] => [
      lacks(listing, wordsOf(name)).length > 0,
      `not ${name}`,
    ]),
    ...line.measures.map((measure): [boolean, string] => [meets(measure, listing), describeMeasure(measure)]),
    [quantity !== null, `packs that make ${describeAmount(line).replace(/ ×$/, '')}`],
    [
      Number.isInteger(packs) && packs >= 1 && packs <= MAXIMUM_QUANTITY,
      `a whole quantity from 1 to ${MAXIMUM_QUANTITY}`,
    ],
    [pricePaise >= (line.minPaise ?? 0), `at least ${formatRupees(line.minPaise ?? 0)}`],
    [costPaise <= (line.maxPaise ?? Infinity), describeCeiling(line)],
    [(available ?? Infinity) >= packs, `${packs} in stock`],
  ];
  return conditions.filter(([isMet]) => !isMet).map(([, condition]) => condition);
}
