// What a person's "not this one" changes about each line.
import type { Product } from '../../domain/merchants/catalog';
import { wordsOf } from '../../domain/merchants/words';
import type { Rejection } from '../../domain/shopping/plan';
import type { WantedLine } from '../../domain/shopping/request';
import { valuesOf } from './find/limits';
import { readListing } from './find/listing';
import { isIn, termOf } from './language';
import { readRemarks } from './read';

const APPROVES = /\b(?:keep|(?<!not\s|n't\s)(?:fine|ok|okay|good|right|perfect|theek|sahi))\b/i;
const ANY_BRAND = /\b(?:any|koi bhi) (?:brand|company)\b/i;
const OTHER_BRAND = /\b(?:this|that|other|another|different|dusra|doosra|koi aur) (?:brand|company)\b/i;
const ADDS = /\b(?:add|also|as well|forgot|bhi)\b/i;

export interface Revised {
  line: WantedLine;
  rejectedSkus: string[];
  /** The product to stay with, because the person did not object to it. */
  keptSku?: string;
  isRemoved?: boolean;
}

type Remark = ReturnType<typeof readRemarks>[number];

const termsOf = (names: string[]): string[] => names.flatMap(wordsOf).map(termOf);
const nounOf = ({ what }: WantedLine): string | undefined =>
  termsOf(what).findLast((term) => isIn('goods', term)) ?? termsOf(what).at(-1);

export async function applyRejection(
  before: Revised[],
  { lines: proposed, feedback }: Rejection,
  lookUp: (sku: string) => Promise<Product | undefined>,
): Promise<Revised[]> {
  const said = feedback ?? '';
  const remarks = readRemarks(said);
  const mentions = (remark: Remark, { line }: Revised): boolean =>
    termsOf([...remark.what, ...remark.without]).includes(nounOf(line) ?? '');
  const isAbout = (remark: Remark): boolean => before.some((one) => mentions(remark, one));
  const additions = remarks.filter((remark) => ADDS.test(said) && remark.what.length > 0 && !isAbout(remark));
  const approvals = remarks.filter(
    (remark) =>
      before.length > 1 &&
      isAbout(remark) &&
      remark.without.length === 0 &&
      remark.count === null &&
      APPROVES.test(said.split(/[,.;]| but /).find((part) => part.includes(remark.text)) ?? ''),
  );
  const objections = remarks.filter((remark) => !additions.includes(remark) && !approvals.includes(remark));

  const revised: Revised[] = [];
  for (const one of before) {
    const sku = proposed.find(({ wanted }) => before.length === 1 || wanted === one.line.text)?.sku;
    const isSpared = objections.some(isAbout)
      ? !objections.some((remark) => mentions(remark, one))
      : approvals.some((remark) => mentions(remark, one)) ||
        (additions.length > 0 && objections.length === 0);
    if (isSpared || one.isRemoved) {
      revised.push({ ...one, keptSku: sku });
      continue;
    }
    const product = sku === undefined ? undefined : await lookUp(sku);
    const own = objections.filter((remark) => mentions(remark, one) || !isAbout(remark));
    // "Cheaper", said of a whole list, must not lose the lines that are already the cheapest.
    if (
      before.length > 1 &&
      own.length > 0 &&
      own.every((remark) => remark.order?.of === 'price' && !isAbout(remark))
    ) {
      revised.push({ line: { ...one.line, order: own[0]?.order ?? null }, rejectedSkus: one.rejectedSkus });
      continue;
    }
    let line = own.reduce((soFar, remark) => revise(soFar, remark, product), one.line);
    if (product?.brand && OTHER_BRAND.test(said))
      line = { ...line, without: [...line.without, product.brand] };
    if (product?.brand && ANY_BRAND.test(said))
      line = { ...line, what: withoutWords(line.what, [product.brand]) };
    const isRemoved = own.some(
      (remark) =>
        mentions(remark, one) &&
        (remark.change === 'remove'
          ? remark.count === null
          : remark.what.length === 0 &&
            termsOf(remark.without).every((term) => termsOf(one.line.what).includes(term))),
    );
    const isRecounted = line.count !== one.line.count;
    revised.push(
      isRecounted || sku === undefined
        ? { line, isRemoved, rejectedSkus: one.rejectedSkus, keptSku: sku }
        : { line, isRemoved, rejectedSkus: [...one.rejectedSkus, sku] },
    );
  }
  // A product that no line owns came from a request that was read another way. It is still turned down.
  const strays = proposed.filter(
    ({ wanted }) => before.length > 1 && !before.some(({ line }) => line.text === wanted),
  );
  for (const one of revised) one.rejectedSkus = [...one.rejectedSkus, ...strays.map(({ sku }) => sku)];
  return [...revised, ...additions.map((line) => ({ line, rejectedSkus: [] }))];
}

function withoutWords(names: string[], gone: string[]): string[] {
  return names.map((name) =>
    wordsOf(name)
      .filter((word) => !termsOf(gone).includes(termOf(word)))
      .join(' '),
  );
}

/** A new thing, kind, limit or size takes the place of the old. */
function revise(line: WantedLine, remark: Remark, product?: Product): WantedLine {
  const noun = nounOf(line) ?? '';
  const words = remark.isComplaint
    ? []
    : remark.what.flatMap(wordsOf).filter((word) => !termsOf(line.what).includes(termOf(word)));
  const isSwap = words.some((word) => isIn('goods', word)) && !termsOf(remark.what).includes(noun);
  const old = line.what.flatMap(wordsOf);
  const replaced = [
    ...(words.some((word) => isIn('kinds', word)) ? old.filter((word) => isIn('kinds', word)) : []),
    ...withoutWords(remark.without, [noun]),
  ];
  const step = remark.change === 'remove' ? -1 : 1;
  const revised: WantedLine = {
    ...line,
    what: isSwap ? remark.what : withoutWords(line.what, replaced).map((name) => [...words, name].join(' ')),
    sku: words.length > 0 ? remark.sku : line.sku,
    count:
      remark.count === null
        ? line.count
        : remark.change
          ? (line.count ?? 1) + step * remark.count
          : remark.count,
    unit: remark.unit ?? line.unit,
    amount: remark.amount ?? line.amount,
    without: [...line.without, ...withoutWords(remark.without, [noun]).filter((name) => /\p{L}/u.test(name))],
    measures: [
      ...line.measures.filter(
        ({ of, unit }) => !remark.measures.some((one) => one.of === of && one.unit === unit),
      ),
      ...remark.measures,
    ],
    minPaise: remark.minPaise ?? line.minPaise,
    ...(remark.maxPaise !== null && { maxPaise: remark.maxPaise, priceFor: remark.priceFor }),
  };
  if (!remark.order || !product) return revised;

  // "Cheaper" and "more RAM" are measured from the product that was turned down.
  const { of, first } = remark.order;
  if (of === 'price')
    return first === 'most'
      ? revised
      : {
          ...revised,
          maxPaise: Math.min(product.pricePaise - 1, revised.maxPaise ?? Infinity),
          priceFor: 'each',
        };
  const [value] = valuesOf({ of, unit: null, value: 1 }, readListing(product));
  if (value === undefined) return revised;
  const others = revised.measures.filter((one) => one.relation !== 'exactly' || one.value !== value);
  return {
    ...revised,
    measures: [...others, { relation: first === 'most' ? 'above' : 'below', value, unit: null, of }],
  };
}
