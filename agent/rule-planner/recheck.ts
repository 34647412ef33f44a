// Holds another planner's proposal to what the request states in so many words.
import { formatRupees } from '../../domain/basics/money';
import type { Catalog, Product } from '../../domain/merchants/catalog';
import {
  exclusionDemand,
  measureDemand,
  priceDemand,
  settlePrices,
  stockDemand,
  unitsOf,
  wordDemand,
} from './demands';
import type { Lexicon } from './lexicon';
import { findGauge } from './measures';
import { contains, ProductText, termOf } from './product-text';
import { readRequest } from './reading/request';
import { learnLexicon } from './study';
import type { Want } from './want';

export interface Proposal {
  product: Product;
  quantity: number;
  /** The part of the request that the proposal is meant to fill, if its planner said. */
  wanted?: string;
}

/**
 * For each proposal, the stated constraints that it breaks: price, quantity, measures, exclusions, brands, models
 * and stock. Plain words are not held against it, since a model may know that a sofa is a couch.
 * All the products must be one merchant's.
 */
export async function brokenConstraints(
  request: string,
  proposals: Proposal[],
  catalog: Catalog,
): Promise<string[][]> {
  const merchantId = proposals[0]?.product.merchantId;
  if (merchantId === undefined) return [];
  const lexicon = await learnLexicon(catalog, merchantId, request);
  const { lines, totalPaise = Infinity } = readRequest(request, lexicon);
  const owners = proposals.map((proposal) => lineOf(proposal, lines));
  let spentPaise = 0;
  return proposals.map((proposal, at) => {
    const want = owners[at];
    const shared = proposals.filter((_, other) => other <= at && owners[other] === want);
    const broken = want ? check(proposal, want, shared, lexicon) : [];
    const costPaise = proposal.product.pricePaise * proposal.quantity;
    if (spentPaise + costPaise > totalPaise)
      broken.push(`at most ${formatRupees(totalPaise)} for the whole list`);
    if (broken.length === 0) spentPaise += costPaise;
    return broken;
  });
}

/** The line that shares the most words with the proposal. */
function lineOf({ product, wanted = '' }: Proposal, lines: Want[]): Want | undefined {
  if (lines.length === 1) return lines[0];
  const [text, said] = [new ProductText(product), termOf(wanted)];
  const likeness = ({ required }: Want): number =>
    required
      .flat()
      .map(termOf)
      .reduce((sum, term) => sum + 2 * Number(contains(said, term)) + Number(text.mentions(term)), 0);
  return lines.filter((line) => likeness(line) > 0).sort((a, b) => likeness(b) - likeness(a))[0];
}

/** `shared` holds the proposals so far for the same line, this one included. */
function check({ product, quantity }: Proposal, asked: Want, shared: Proposal[], lexicon: Lexicon): string[] {
  const text = new ProductText(product);
  const want = settlePrices(asked, [product]);
  const gauges = new Map(want.measures.map((measure) => [measure, findGauge(measure, [product])]));
  const isNamed = (phrase: string): boolean =>
    lexicon.isBrand(phrase) || /\d/.test(phrase) || (lexicon.isValue(phrase) && !lexicon.isNoun(phrase));
  const demands = [
    ...want.required.filter((group) => group.every(isNamed)).map((group) => wordDemand(group, [text], true)),
    ...want.excluded.map(exclusionDemand),
    ...[...gauges].map(([measure, gauge]) => measureDemand(measure, gauge, want)),
    ...want.prices.map((limit) =>
      priceDemand(
        { ...limit, scope: limit.scope ?? (limit.isBudget ? 'total' : 'each') },
        want.quantity ?? 1,
      ),
    ),
    stockDemand,
  ];
  const broken = demands
    .filter((demand) => !demand.isMet({ text, product, quantity }))
    .map(({ label }) => label);

  if (want.quantity !== undefined && quantity !== want.quantity && quantity !== unitsOf(text, want, gauges))
    broken.push(`a quantity of ${want.quantity}`);
  const linePaise = shared.reduce((sum, one) => sum + one.product.pricePaise * one.quantity, 0);
  const ceiling = want.prices.find(
    ({ relation, scope, paise }) =>
      relation === 'max' && scope !== 'each' && linePaise > paise && (want.quantity ?? 1) === 1,
  );
  if (ceiling && broken.length === 0) broken.push(`at most ${formatRupees(ceiling.paise)} in total`);
  return broken;
}
