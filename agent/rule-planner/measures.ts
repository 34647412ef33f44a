// Finds where a catalog states a measure: in an attribute, or else in its titles.
import type { Product } from '../../domain/merchants/catalog';
import { fold, stem, wordsOf } from '../../domain/merchants/words';
import { type Unit, unitOf } from './language/units';
import { sameLabel } from './lexicon';
import type { Measure } from './want';

const STATED = /(?<![\p{L}\d.])(\d+(?:\.\d+)?)[ -]?(\p{L}+|")(?: (\p{L}+))?/gu;
/** An attribute that nobody named is not the one meant if all its values are further off than this. */
const PLAUSIBLE_FACTOR = 8;
/** Two statements of one measure differ by no more than this, as a logarithm. */
const SAME_MEASURE = 0.05;
const TITLE = 'title';
const PACK_SIZE = 'pack_size';
/** A pack size with no unit is in kilograms or litres up to here, and in grams or millilitres above. */
const LARGEST_BULK_PACK = 25;

/** What else a catalog may call a measure, tried when nothing has the request's own word for it. */
const OTHER_LABELS = new Map(
  Object.entries({
    star: 'rating',
    rating: 'stars review score',
    storage: 'rom',
    size: 'screen display capacity',
    screen: 'display',
  }).map(([word, others]) => [stem(word), wordsOf(others).map(stem)]),
);

interface Stated {
  source: string;
  labels: string[];
  dimension?: string;
  /** In the dimension's base unit, and as written. */
  value: number;
  written: number;
}

/** Reads one measure off any product, in the unit that the request used. */
export interface Gauge {
  /** What it is called in the reading. */
  name: string;
  read(product: Product): number[];
}

const statedByProduct = new WeakMap<Product, Stated[]>();

function statedIn(product: Product): Stated[] {
  const stated = statedByProduct.get(product) ?? [
    ...Object.entries(product.attributes).flatMap(([name, value]) => {
      const words = wordsOf(name);
      const labels = words.filter((word) => !unitOf(word)).map(stem);
      if (typeof value === 'number') return [toStated(name, labels, value, unitOf(words.at(-1)))];
      return typeof value === 'string' && /^\d/.test(value)
        ? statedInText(name, value).map((one) => ({ ...one, labels }))
        : [];
    }),
    ...statedInText(TITLE, product.title),
  ];
  statedByProduct.set(product, stated);
  return stated;
}

function statedInText(source: string, text: string): Stated[] {
  return [...fold(text.replace(/\b[345]G\b/g, '')).matchAll(STATED)].map(([, number, word = '', next = '']) =>
    toStated(source, [stem(unitOf(word) ? next : word)], Number(number), unitOf(word)),
  );
}

function toStated(source: string, labels: string[], written: number, unit?: Unit): Stated {
  return { source, labels, dimension: unit?.dimension, value: written * (unit?.factor ?? 1), written };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** How many times the one is the other, as a logarithm. Infinity if either is missing. */
export function gap(a: number, b: number): number {
  return Math.abs(Math.log(a / b)) || (a === b ? 0 : Infinity);
}

/**
 * An attribute that the request names wins. Then a title's own label, as in "8 GB RAM".
 * Then whichever attribute of that unit has values nearest the one asked for: 24 GB is memory, and 512 GB a disk.
 */
export function findGauge(measure: Pick<Measure, 'labels'> & Partial<Measure>, products: Product[]): Gauge {
  const { value, unit, relation } = measure;
  const all = products.flatMap(statedIn);
  const labels = labelsInUse(measure.labels, all, value);
  const fits = ({ dimension }: Stated): boolean => !unit || dimension === unit.dimension;
  const named = (stated: Stated): number =>
    labels.filter((label) => stated.labels.some((own) => sameLabel(own, label))).length;
  // Data with no unit, on either side, is in gigabytes.
  const inUnit = (stated: Stated): number =>
    (unit && stated.dimension) || (unit ?? stated).dimension === 'data'
      ? stated.value / (unit?.factor ?? 1)
      : stated.written;
  const gauge = (name: string, ...tests: ((stated: Stated) => boolean)[]): Gauge => ({
    name,
    read: (product) =>
      (tests.map((test) => statedIn(product).filter(test)).find((found) => found.length > 0) ?? []).map(
        inUnit,
      ),
  });

  const attributes = all.filter(({ source }) => source !== TITLE);
  const bestOf = (candidates: Stated[]): string | undefined => {
    const rated = [...new Set(candidates.map(({ source }) => source))].map((source) => {
      const own = candidates.filter((stated) => stated.source === source);
      const filled = own.filter((stated) => stated.value > 0);
      const distance = value === undefined ? 0 : Math.min(99, gap(median(filled.map(inUnit)), value));
      return {
        source,
        named: own[0] ? named(own[0]) : 0,
        words: own[0] && named(own[0]) > 0 ? own[0].labels.length : 0,
        distance,
        filled: filled.length,
      };
    });
    return rated.sort(
      (a, b) => b.named - a.named || a.words - b.words || a.distance - b.distance || b.filled - a.filled,
    )[0]?.source;
  };
  const isLabelledTitle = (stated: Stated): boolean =>
    stated.source === TITLE && fits(stated) && named(stated) > 0;
  const isAnyTitle = (stated: Stated): boolean =>
    stated.source === TITLE && unit !== undefined && fits(stated);

  const byName = bestOf(
    attributes.filter((stated) => named(stated) > 0 && (fits(stated) || !stated.dimension)),
  );
  if (byName)
    return gauge(
      byName,
      (stated) => stated.source === byName && (fits(stated) || !stated.dimension),
      isLabelledTitle,
    );
  if (all.some(isLabelledTitle)) return gauge(labels.join(' '), isLabelledTitle);
  const isPlausible = (stated: Stated): boolean =>
    value === undefined || gap(inUnit(stated), value) <= Math.log(PLAUSIBLE_FACTOR);
  const nearestSource =
    unit || labels.length === 0
      ? bestOf(attributes.filter((stated) => fits(stated) && stated.dimension))
      : undefined;
  const isInUnit = (stated: Stated): boolean => stated.source === nearestSource && fits(stated);
  const isMeant =
    attributes.some((stated) => isInUnit(stated) && isPlausible(stated)) &&
    !titlesDiffer(products, isInUnit, (stated) => isAnyTitle(stated) && isPlausible(stated));
  const byUnit = isMeant ? nearestSource : undefined;
  const isContents = unit?.dimension === 'mass' || unit?.dimension === 'volume';
  // A shop's weight column may be the parcel's, so the contents that a title states come first.
  if (byUnit && isContents && labels.length === 0 && relation === 'equal')
    return gauge('', isAnyTitle, isInUnit);
  if (byUnit) return gauge(byUnit, isInUnit, isAnyTitle);

  // A column called only "battery" is the one in mAh if it holds the very number that was asked for.
  const holdsValue = (stated: Stated): boolean => !stated.dimension && inUnit(stated) === value;
  const isTechnical = /^(?:data|charge|frequency|pixels)$/.test(unit?.dimension ?? '');
  const byValue = isTechnical ? attributes.find(holdsValue)?.source : undefined;
  if (byValue && !all.some((stated) => isAnyTitle(stated) && isPlausible(stated)))
    return gauge(byValue, ({ source }) => source === byValue);
  // "Biggest", where nothing is called a size, goes by the first measure in the title.
  if ((value === undefined || measure.isExclusive) && !unit && labels.join() === 'size')
    return gauge('size', ({ source, dimension }) => source === TITLE && dimension !== undefined);
  const fromTitle = gauge(unit ? '' : labels.join(' '), isAnyTitle);
  return {
    name: fromTitle.name,
    read(product) {
      const [titled, pack] = [fromTitle.read(product), product.attributes[PACK_SIZE]];
      if (titled.length > 0 || !isContents || typeof pack !== 'number') return nearest(titled, value, unit);
      return [(pack <= LARGEST_BULK_PACK ? pack * 1_000 : pack) / unit.factor];
    },
  };
}

/** The request's labels, or the catalog's others for them. "4.5 stars" is a rating even where things have energy stars. */
function labelsInUse(labels: string[], all: Stated[], value = 0): string[] {
  const isUsed = (label: string): boolean =>
    all.some((stated) => stated.labels.some((own) => sameLabel(own, label)));
  return labels.map((label) => {
    const choices = [label, ...(OTHER_LABELS.get(label) ?? [])];
    if (label === 'star' && !Number.isInteger(value)) choices.reverse();
    return choices.find(isUsed) ?? label;
  });
}

/** Whether most titles state a measure of this kind that is not the attribute's: "8 inch mattress" is not its width. */
function titlesDiffer(
  products: Product[],
  isAttribute: (stated: Stated) => boolean,
  isTitle: (stated: Stated) => boolean,
): boolean {
  const differing = products.map(statedIn).filter((stated) => {
    const [own, titled] = [stated.find(isAttribute), stated.filter(isTitle)];
    return own && titled.length > 0 && titled.every(({ value }) => gap(value, own.value) > SAME_MEASURE);
  });
  return differing.length > products.length / 2;
}

/** Of "8 GB/512 GB", a request for 16 GB means the first. */
function nearest(values: number[], wanted: number | undefined, unit?: Unit): number[] {
  if (wanted === undefined || unit?.dimension !== 'data') return values;
  return values.toSorted((a, b) => gap(a, wanted) - gap(b, wanted)).slice(0, 1);
}
