// The planner's two steps, for a requisition: read the request once, then look at each merchant apart.
import pMap from 'p-map';
import { MAXIMUM_LINES } from '../../domain/basics/fields';
import { formatRupees } from '../../domain/basics/money';
import { Outage } from '../../domain/basics/outage';
import { type Catalog, fullTitle, type Product } from '../../domain/merchants/catalog';
import type { Option, Shelf } from '../../domain/requisitions/needs';
import {
  type Bought,
  MOST_MERCHANTS,
  type Reading,
  type SearchBrief,
  type Sought,
} from '../../domain/requisitions/search';
import type { Knowledge, Match, Reader, WantedLine } from '../../domain/shopping/request';
import { describeLine } from '.';
import { applyChanges } from './changes';
import { applyRejection, type Revised } from './feedback';
import { findLines } from './find';
import { valuesOf } from './find/limits';
import { readListing } from './find/listing';

const OPTIONS_KEPT = 3;
/** Enough to pass over what was turned down. */
const MATCHES_READ = 30;

const cut = (text: string, length: number): string => text.slice(0, length).toWellFormed();

/** Alone, "no coffee" asks for nothing. Against an earlier order it takes a line out. */
const asChanges = (said: string): string => `same as last time, ${said}`;

export async function readNeeds(reader: Reader, brief: SearchBrief, catalog: Catalog): Promise<Reading> {
  const all = await catalog.listMerchants();
  const read =
    brief.request === null
      ? null
      : await reader.read(brief.isAgain ? asChanges(brief.request) : brief.request, all);
  const isAgain = brief.isAgain || (read?.again ?? false);
  const merchants = all.filter(
    ({ id }) => id === (read?.merchantId ?? id) && (brief.allowedMerchantIds?.includes(id) ?? true),
  );
  const refusal =
    read?.refusal ??
    (isAgain && brief.earlier.length === 0 ? 'There is no earlier order to repeat.' : null) ??
    (merchants.length === 0 ? 'There is no such merchant that this agent may buy from.' : null);

  let { held, added, doubts } = applyChanges(
    isAgain ? brief.earlier : [],
    isAgain ? (read?.lines ?? []) : [],
    brief,
  );
  let revised: Revised[] = (isAgain ? added : (read?.lines ?? [])).map((line) => ({
    line,
    rejectedSkus: [],
  }));
  const lookUp = async (sku: string): Promise<Product | undefined> =>
    (await catalog.search({ query: sku, limit: 20 })).items.find((one) => one.sku === sku);
  for (const rejection of brief.rejections) {
    if (isAgain && rejection.feedback) {
      // Of an order that is bought again, a remark is one more change.
      ({ held, added, doubts } = applyChanges(
        held,
        (await reader.read(asChanges(rejection.feedback), all)).lines,
        brief,
      ));
      revised.push(...added.map((line) => ({ line, rejectedSkus: [] })));
    } else revised = await applyRejection(revised, rejection, lookUp);
  }

  const sought: Sought[] = [
    ...held.filter(({ quantity }) => quantity > 0).map((bought) => ({ bought })),
    ...revised.filter(({ isRemoved }) => !isRemoved),
  ];
  const totalPaise = read?.totalPaise ?? null;
  const sentences = [
    ...sought.map((one) =>
      'line' in one ? describeLine(one.line) : `${one.bought.quantity} × ${one.bought.title}`,
    ),
    ...(totalPaise === null ? [] : [`At most ${formatRupees(totalPaise)} for the whole list.`]),
    ...(merchants.length > MOST_MERCHANTS ? [`Only the first ${MOST_MERCHANTS} merchants were asked.`] : []),
    ...doubts,
    ...(read?.notices ?? []),
  ];
  const tooMany = sought.length > MAXIMUM_LINES ? `A list may have at most ${MAXIMUM_LINES} lines.` : null;
  const isRefused = (refusal ?? tooMany) !== null;
  return {
    sought: isRefused ? [] : sought,
    merchants: isRefused ? [] : merchants.slice(0, MOST_MERCHANTS).map(({ id, name }) => ({ id, name })),
    address: read?.address ?? null,
    totalPaise,
    refusal: refusal ?? tooMany,
    planner: read?.reader ?? 'rule-based',
    sentences: sentences.slice(0, 1_000).map((sentence) => cut(sentence, 4_000)),
  };
}

export async function findNeeds(
  sought: Sought[],
  merchantId: string,
  catalog: Catalog,
  knowledge: Knowledge,
): Promise<Shelf> {
  const lines = sought.flatMap((one) => ('line' in one ? one.line : []));
  const { findings, unreachable } = await findLines(lines, [merchantId], catalog, {
    ...knowledge,
    keep: MATCHES_READ,
  });
  if (unreachable.length > 0) throw new Outage('merchant', 'The merchant did not answer.');
  const shelve = async (one: Sought): Promise<Shelf[number]> => {
    if ('bought' in one) return findBought(one.bought, merchantId, catalog);
    const { matches = [], nearest = [], reason = null } = findings[lines.indexOf(one.line)]?.[0] ?? {};
    const left = matches.filter(({ product }) => !one.rejectedSkus.includes(product.sku));
    const kept = left
      .filter(({ product }) => product.sku === one.keptSku)
      .map((match) => ({ ...match, isKnown: true }));
    return {
      options: (kept.length > 0 ? kept : left)
        .slice(0, OPTIONS_KEPT)
        .map((match) => optionOf(match, one.line)),
      nearest: nearest.slice(0, OPTIONS_KEPT).map((match) => optionOf(match)),
      reason: cut(reason ?? 'No merchant has anything else that fits.', 2_000),
    };
  };
  return pMap(sought, shelve, { concurrency: 4 });
}

/** The same SKU where it was bought, and the same title anywhere else. */
async function findBought(bought: Bought, merchantId: string, catalog: Catalog): Promise<Shelf[number]> {
  const isHome = merchantId === bought.merchantId;
  const search = async (query: string): Promise<Product[]> =>
    (await catalog.search({ merchantId, query, match: 'all', limit: 20 })).items;
  const bySku = isHome ? (await search(bought.sku)).filter(({ sku }) => sku === bought.sku) : [];
  const products = bySku.length > 0 ? bySku : await search(bought.title.replace(/ \(.*\)$/, ''));
  const isSame = (product: Product): boolean =>
    bySku.includes(product) || fullTitle(product).toLowerCase() === bought.title.toLowerCase();
  const optionsOf = (some: Product[]): Option[] =>
    some
      .slice(0, OPTIONS_KEPT)
      .map((product) => optionOf({ product, quantity: bought.quantity, isKnown: false }));
  return {
    options: optionsOf(products.filter(isSame)),
    nearest: optionsOf(products.filter((product) => !isSame(product))),
    reason: 'It is no longer sold.',
  };
}

function optionOf({ product, quantity, isKnown }: Match, line?: WantedLine): Option {
  const listing = readListing(product);
  const { pack, contents, stated } = listing;
  const order = line?.order;
  const measured =
    order && order.of !== 'price' ? valuesOf({ of: order.of, unit: null, value: 1 }, listing)[0] : undefined;
  const bulk = stated.some(({ unit }) => unit?.dimension === 'volume') ? 'litre' : 'kg';
  const pieces = pack?.size
    ? { amount: pack.size, unit: pack.of?.startsWith('sheet') ? 'sheet' : 'piece' }
    : null;
  return {
    merchantId: product.merchantId,
    sku: product.sku,
    title: cut(fullTitle(product), 500),
    category: cut(product.category, 500),
    quantity,
    unitPricePaise: product.pricePaise,
    contents: contents?.all ? { amount: contents.all / 1_000, unit: bulk } : pieces,
    // Asking for the cheapest, or the best, outweighs habit.
    isKnown: isKnown && !order,
    merit: measured === undefined ? null : measured * (order?.first === 'most' ? 1 : -1),
  };
}
