// Finds each line at each merchant. Search only suggests: every word and condition is checked here, on the listing.
import pMap from 'p-map';
import { Outage } from '../../../domain/basics/outage';
import type { Catalog, Product, ProductSearch, Vocabulary } from '../../../domain/merchants/catalog';
import { wordsOf } from '../../../domain/merchants/words';
import {
  type Finding,
  type Found,
  type Knowledge,
  REQUEST_LIMITS,
  type WantedLine,
} from '../../../domain/shopping/request';
import { phraseKey, type Word } from '../../../domain/shopping/words';
import { isIn } from '../language';
import { brokenBy, inUnit, packsFor, statementsOf } from './limits';
import { readListing, statedInAttribute } from './listing';
import { type Dictionary, dictionaryOf, meaningsOf, ownNames } from './names';
import { type Candidate, explain, isMatch, judge, rankMatches, rankNearest, toMatch } from './rank';

const PAGE = 100;
const MOST_SEARCHES_A_LINE = 8;
const AT_ONCE = 4;
const MOST_NEAREST = 3;

export interface FindOptions extends Knowledge {
  /** How many matches to keep for a line at a merchant. */
  keep?: number;
}

interface Shop {
  merchantId: string;
  catalog: Catalog;
  vocabulary?: Promise<Vocabulary>;
  words: Word[];
  dictionary: Dictionary;
  confirmed: Set<string>;
  /** The SKU that a person picked here, by the phrase's key. */
  picks: Map<string, string>;
  keep: number;
}

export async function findLines(
  lines: WantedLine[],
  merchantIds: string[],
  catalog: Catalog,
  { words = [], confirmed = [], keep = 3 }: FindOptions = {},
): Promise<Found> {
  const dictionary = dictionaryOf(words);
  const findAt = async (merchantId: string): Promise<Finding[] | null> => {
    const skus = confirmed.filter((one) => one.merchantId === merchantId).map(({ sku }) => sku);
    const picks = words.flatMap(({ phrase, product }): [string, string][] =>
      product?.merchantId === merchantId ? [[phraseKey(phrase), product.sku]] : [],
    );
    const shop = {
      merchantId,
      catalog,
      words,
      dictionary,
      keep,
      confirmed: new Set(skus),
      picks: new Map(picks),
    };
    let isDown = false;
    const findings = await pMap(
      lines,
      (line) =>
        isDown
          ? []
          : findLine(line, shop).catch((error: unknown) => {
              if (!(error instanceof Outage)) throw error;
              isDown = true;
              return [];
            }),
      { concurrency: AT_ONCE },
    );
    return isDown ? null : findings.flat();
  };
  const answers = await pMap(merchantIds, findAt, { concurrency: AT_ONCE });
  return {
    findings: lines.map((_, at) => answers.flatMap((findings) => findings?.[at] ?? [])),
    unreachable: merchantIds.filter((_, at) => !answers[at]),
  };
}

function excessIn({ what, measures, without }: WantedLine): string | null {
  const { alternatives, wordsInName, conditions } = REQUEST_LIMITS;
  if (what.length > alternatives) return `A line may offer at most ${alternatives} alternatives.`;
  if ([...what, ...without].some((name) => wordsOf(name).length > wordsInName))
    return `A thing may be named in at most ${wordsInName} words. Put commas between things.`;
  return measures.length + without.length > conditions
    ? `A line may have at most ${conditions} conditions.`
    : null;
}

async function findLine(asked: WantedLine, shop: Shop): Promise<Finding> {
  const { merchantId, catalog, dictionary } = shop;
  const finding = (matches: Candidate[], nearest: Candidate[], reason: string | null): Finding => ({
    merchantId,
    matches: distinct(matches).slice(0, shop.keep).map(toMatch),
    nearest: distinct(nearest).slice(0, MOST_NEAREST).map(toMatch),
    reason,
  });
  const excess = excessIn(asked);
  if (excess) return finding([], [], excess);
  const line = {
    ...asked,
    what: ownNames(asked, shop.words),
    without: asked.without.flatMap((name) => meaningsOf(name, dictionary)),
  };
  let searches = 0;
  const search: Search = async (query, more) =>
    ++searches > MOST_SEARCHES_A_LINE
      ? { items: [], total: 0 }
      : catalog.search({
          merchantId,
          query: query.slice(0, 2_000) || undefined,
          match: 'all',
          limit: PAGE,
          ...more,
        });

  const lookUp = async (sku: string | null | undefined, isPicked: boolean): Promise<Candidate[]> =>
    sku ? withSku(line, sku, (await search(sku, { limit: 10 })).items, isPicked) : [];
  const exact = await lookUp(line.sku, false);
  if (exact.length > 0)
    return exact.some(isMatch) ? finding(exact, [], null) : finding([], exact, explain(exact, line.text));
  const picked = await lookUp(line.what.map((name) => shop.picks.get(phraseKey(name))).find(Boolean), true);

  // "1 TB SSD" may be the thing itself, or only a measure of one.
  const labels = line.measures.flatMap(({ of }) => (of && isIn('goods', of) ? of : [])).slice(0, 1);
  const choices =
    line.what.length > 0 ? line.what.map((name) => meaningsOf(name, dictionary)) : [[...labels, '']];
  const seen = [...picked];
  for (const meanings of choices)
    for (const name of meanings) {
      const candidates = await lookFor(line, name, search, shop);
      seen.push(...candidates);
      if (candidates.some(isMatch)) break;
    }
  const matches = [...(line.order ? [] : picked.filter(isMatch)), ...rankMatches(line, seen)];
  if (matches.length > 0) return finding(matches, [], null);

  const name = choices[0]?.[0] ?? '';
  // A plain search may want the very letters of a title, so the last try is for the noun alone, in the singular.
  const words = wordsOf(name.split(' with ')[0] ?? '');
  const noun = (words.findLast((word) => isIn('goods', word)) ?? words.at(-1) ?? '').replace(
    /(?<=\p{L}{3})(?:ies|(?<=x|ch|sh)es|(?<!s)s)$/u,
    '',
  );
  if (noun !== name && (seen.length === 0 || name.includes(' '))) {
    const listings = (await search(noun)).items.slice(0, PAGE).map(readListing);
    for (const meaning of choices[0] ?? []) seen.push(...judge(line, meaning, listings, shop.confirmed));
    if (seen.some(isMatch)) return finding(rankMatches(line, seen), [], null);
  }
  const nearest = rankNearest(seen, name);
  return finding([], nearest, explain(nearest, line.what[0] ?? line.text));
}

type Search = (query: string, more?: ProductSearch) => Promise<{ items: Product[]; total: number }>;

/** One search, and a second by price if the first left out products that a condition or an order may need. */
async function lookFor(line: WantedLine, name: string, search: Search, shop: Shop): Promise<Candidate[]> {
  const query = name.replace(/ with\b/, '');
  const { items, total } = await search(query);
  const exact = isIn('kinds', name) ? [] : withSku(line, name, items, false);
  const first = judge(line, name, items.slice(0, PAGE).map(readListing), shop.confirmed);
  if (exact.length > 0 && !first.some(isMatch)) return exact;
  const isDemanding = line.order !== null || line.measures.length > 0 || !first.some(isMatch);
  if (total <= items.length || !isDemanding) return first;

  const { items: more } = await search(query, {
    sort: 'price',
    limit: 3 * PAGE,
    minPricePaise: line.minPaise ?? undefined,
    attributes:
      line.measures.length > 0
        ? rangesOf(line, await (shop.vocabulary ??= shop.catalog.vocabulary(shop.merchantId)))
        : undefined,
  });
  return judge(
    line,
    name,
    [...items.slice(0, PAGE), ...more.slice(0, 3 * PAGE)].map(readListing),
    shop.confirmed,
  );
}

/** A line's measures as filters, where one attribute alone can be meant. */
function rangesOf({ measures }: WantedLine, { attributes }: Vocabulary): ProductSearch['attributes'] {
  const columns = attributes.flatMap(({ name, type }) =>
    type === 'number' ? statedInAttribute([name, 1]) : [],
  );
  return measures.flatMap((measure) => {
    const [column, other] = statementsOf(measure, columns);
    if (!column?.source || other || (!measure.of && column.unit?.dimension === 'data')) return [];
    const bound = measure.value / inUnit(column, measure.unit);
    const isCeiling = measure.relation === 'max' || measure.relation === 'below';
    return { name: column.source, ...(isCeiling ? { max: bound } : { min: bound * 0.97 }) };
  });
}

/** A count beside a SKU counts that SKU. Beside a person's own word for it, it may count pieces. */
function withSku(line: WantedLine, sku: string, products: Product[], isPicked: boolean): Candidate[] {
  const product =
    products.find((one) => one.sku === sku) ??
    products.find((one) => one.sku.toLowerCase() === sku.toLowerCase());
  if (!product) return [];
  const listing = readListing(product);
  const quantity =
    (isPicked || line.amount ? packsFor(line, listing) : null) ?? (line.amount ? null : (line.count ?? 1));
  const broken = brokenBy(line, listing, quantity);
  return [{ kind: 'thing', missing: [], isPlain: true, isKnown: true, listing, quantity, broken }];
}

function distinct(candidates: Candidate[]): Candidate[] {
  const skus = new Set<string>();
  return candidates.filter(({ listing: { product } }) => !skus.has(product.sku) && skus.add(product.sku));
}
