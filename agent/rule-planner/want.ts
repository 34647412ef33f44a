import { formatRupees } from '../../domain/basics/money';
import type { Unit } from './language/units';

/** "Around" allows this much either way. */
export const AROUND_PERCENT = 10;

export type Relation = 'min' | 'max' | 'equal' | 'around' | 'other';

export interface PriceLimit {
  relation: 'min' | 'max';
  paise: number;
  /** Unset when the request does not say whether it is for each or for all. */
  scope?: 'each' | 'total';
  /** Whether it was called a budget, which is for all unless it says otherwise. */
  isBudget?: boolean;
  /** The amount to come close to, as in "a ₹2,000 gift card" or "around 50k". */
  targetPaise?: number;
  /** Whether the amount itself is already too much, or too little. */
  isExclusive?: boolean;
}

export interface Measure {
  relation: Relation;
  value: number;
  /** Another value that would do as well. */
  orValue?: number;
  /** As written: "GB", or "" for a bare number. */
  unitName: string;
  unit?: Unit;
  /** Stems of the words that say what is measured. */
  labels: string[];
  /** "More than 8 GB" is not met by 8. A ceiling that the request states is inclusive. */
  isExclusive?: boolean;
  /** "1.5L" may be litres or lakh, and "battery under 15000" a charge or rupees. This is the second reading, for the catalog to decide. */
  orPrice?: PriceLimit;
}

export interface Goal {
  direction: 'most' | 'least';
  /** "price", or the labels of a measure. */
  of: 'price' | string[];
  /** "Cheaper" asks for less than the last proposal, where "cheapest" only orders. */
  isRelative?: boolean;
}

/** One line of a request, as the rules read it. */
export interface Want {
  text: string;
  /** Unset when the request gives none, which means one. */
  quantity?: number;
  /** Whether the quantity counts packs, as in "2 boxes of pencils". */
  countsPacks?: boolean;
  /** A product needs one phrase of each group. */
  required: string[][];
  /** The phrase that names the kind of thing, among `required`. */
  noun?: string[];
  excluded: string[];
  /** These only order the products that fit. */
  preferred: string[];
  prices: PriceLimit[];
  measures: Measure[];
  goals: Goal[];
}

export function emptyWant(text: string): Want {
  return { text, required: [], excluded: [], preferred: [], prices: [], measures: [], goals: [] };
}

/** Adds what `more` asks for to `want`. */
export function combine(want: Want, more: Want): Want {
  return {
    text: want.text,
    quantity: (want.quantity ?? 1) > 1 ? want.quantity : (more.quantity ?? want.quantity),
    countsPacks: want.countsPacks || more.countsPacks,
    noun: want.noun ?? more.noun,
    required: [...want.required, ...more.required],
    excluded: [...want.excluded, ...more.excluded],
    preferred: [...want.preferred, ...more.preferred],
    prices: [...want.prices, ...more.prices],
    measures: [...want.measures, ...more.measures],
    goals: [...want.goals, ...more.goals],
  };
}

const RELATION_WORDS = { min: 'at least ', max: 'at most ', equal: '', around: 'about ', other: 'not ' };

function boundOf(relation: Relation, isExclusive = false): string {
  if (!isExclusive) return RELATION_WORDS[relation];
  return relation === 'max' ? 'less than ' : 'more than ';
}

export function describeMeasure(
  { relation, value, orValue, unitName, isExclusive }: Measure,
  subject: string,
): string {
  const values = orValue === undefined ? value : `${value} or ${orValue}`;
  return `${subject} ${boundOf(relation, isExclusive)}${values} ${unitName}`.trim();
}

export function describePrice({ relation, paise, scope, isExclusive }: PriceLimit, quantity: number): string {
  const per = quantity > 1 ? (scope === 'each' ? ' each' : ' in total') : '';
  return `${boundOf(relation, isExclusive)}${formatRupees(paise)}${per}`;
}

export function describeThing({ required }: Want): string {
  return required.map((group) => group.join(' or ')).join(' ') || 'anything';
}
