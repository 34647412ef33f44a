// Plans one cart at one merchant, on top of the two steps: read the request, then find its lines.
import { MAXIMUM_LINES, MAXIMUM_QUANTITY } from '../../domain/basics/fields';
import { formatRupees } from '../../domain/basics/money';
import { Outage } from '../../domain/basics/outage';
import type { Catalog, Product } from '../../domain/merchants/catalog';
import type { Brief, Plan, Planner } from '../../domain/shopping/plan';
import type { Finding, Match, Reader, ReadRequest, WantedLine } from '../../domain/shopping/request';
import { applyRejection, type Revised } from './feedback';
import { findLines } from './find';
import { describeAmount, describeCeiling, describeMeasure } from './find/limits';
import { compareRanks } from './find/rank';
import { ruleReader } from './read';

export { applyChanges, heldAs } from './changes';
export { findLines } from './find';
export { NAMES_NOTHING, readRemarks, readRequest, ruleReader } from './read';
export { brokenConstraints, packsOf } from './recheck';

/** Enough to pass over what was turned down, and to find something cheaper for a budget. */
const MATCHES_KEPT = 30;
const NO_LAST_ORDER = 'A purchase at one merchant does not know the last order. Ask for it as a requisition.';

interface Choice {
  wanted: string;
  matches: Match[];
  chosen?: Match;
  reason: string;
}

export function plannerWith(reader: Reader): Planner {
  return { plan: (brief, catalog) => plan(reader, brief, catalog) };
}

export const rulePlanner = plannerWith(ruleReader);

/** How a line was read, for a person: "2 × laptop, at least 16 gb ram, at most ₹50,000 each". */
export function describeLine(line: WantedLine): string {
  const { what, measures, without, minPaise, maxPaise, order } = line;
  return [
    `${describeAmount(line)} ${what.join(' or ') || 'anything'}`,
    ...measures.map(describeMeasure),
    ...without.map((name) => `not ${name}`),
    ...(minPaise === null ? [] : [`at least ${formatRupees(minPaise)}`]),
    ...(maxPaise === null ? [] : [describeCeiling(line)]),
    ...(order ? [`${order.first} ${order.of} first`] : []),
  ]
    .join(', ')
    .slice(0, 2_000)
    .toWellFormed();
}

async function plan(reader: Reader, brief: Brief, catalog: Catalog): Promise<Plan> {
  const merchants = await catalog.listMerchants();
  const read = await reader.read(brief.request, merchants);
  const named = brief.merchantId ?? read.merchantId;
  const merchantIds = named ? [named] : merchants.map(({ id }) => id);
  const refusal =
    read.refusal ??
    (read.again ? NO_LAST_ORDER : merchantIds.length === 0 ? 'There is no merchant to buy from.' : null);
  if (refusal) {
    const unfilled = [{ wanted: brief.request.slice(0, 2_000).toWellFormed(), reason: refusal }];
    return { merchantId: named, items: [], unfilled, planner: read.reader, reading: read.notices };
  }

  const lookUp = async (sku: string): Promise<Product | undefined> =>
    (await catalog.search({ merchantId: named ?? undefined, query: sku, limit: 20 })).items.find(
      (one) => one.sku === sku,
    );
  let revised: Revised[] = read.lines.map((line) => ({ line, rejectedSkus: [] }));
  for (const rejection of brief.rejections) revised = await applyRejection(revised, rejection, lookUp);
  revised = revised.slice(0, MAXIMUM_LINES);

  const lines = revised.map(({ line }) => line);
  const { findings, unreachable } = await findLines(lines, merchantIds, catalog, {
    words: brief.words,
    keep: MATCHES_KEPT,
  });
  const carts = merchantIds
    .filter((id) => !unreachable.includes(id))
    .map((merchantId, at) => {
      const own = findings.map((atEach) => atEach[at] as Finding);
      const choices = choose(revised, own, read, brief);
      const chosen = choices.flatMap((choice) => choice.chosen ?? []);
      // One product can be weighed against another shop's. A list is weighed by its total.
      const rating =
        lines.length === 1 && lines[0]?.order?.of === 'rating'
          ? Number(chosen[0]?.product.attributes.rating ?? 0)
          : 0;
      const near = own.filter(({ nearest }) => nearest.length > 0).length;
      return {
        merchantId,
        choices,
        ranks: [
          -chosen.length,
          -chosen.filter(({ isKnown }) => isKnown).length,
          -rating || 0,
          totalOf(choices),
          -near,
        ],
      };
    });
  const [best] = carts.sort((a, b) => compareRanks(a.ranks, b.ranks));
  // An outage must not be passed off as "no match". An outside shop's may last, so it is only told of.
  const isOursDown = merchants.some(({ id, isOutside }) => !isOutside && unreachable.includes(id));
  if (!best || (isOursDown && !best.choices.some(({ chosen }) => chosen)))
    throw new Outage('merchant', 'A merchant did not answer.');

  return {
    merchantId: best.merchantId,
    items: itemsOf(best.choices),
    unfilled: best.choices.flatMap(({ chosen, wanted, reason }) =>
      chosen ? [] : { wanted, reason: reason.slice(0, 2_000).toWellFormed() },
    ),
    planner: read.reader,
    reading: [
      ...lines.map(describeLine),
      ...(read.totalPaise === null ? [] : [`At most ${formatRupees(read.totalPaise)} for the whole list.`]),
      ...(read.address ? [`Check the address: the request says "${read.address}".`] : []),
      ...unreachable.map((id) => `${id} did not answer, and was left out.`),
      ...read.notices,
    ].slice(-1_000),
  };
}

const costOf = (match?: Match): number => (match ? match.product.pricePaise * match.quantity : 0);
const totalOf = (choices: Choice[]): number => choices.reduce((sum, { chosen }) => sum + costOf(chosen), 0);

function choose(
  revised: Revised[],
  findings: Finding[],
  { totalPaise }: ReadRequest,
  { budgetPaise, rejections }: Brief,
): Choice[] {
  const choices = revised.map(({ line, rejectedSkus, keptSku, isRemoved }, at): Choice => {
    const { matches: all, reason } = findings[at] as Finding;
    const left = all.filter(({ product }) => !isRemoved && !rejectedSkus.includes(product.sku));
    const kept = left.filter(({ product }) => product.sku === keptSku);
    const matches = kept.length > 0 ? kept : left;
    const why = isRemoved
      ? 'It was taken out at your request.'
      : (reason ?? 'The shop has nothing else that fits.');
    return { wanted: line.text, matches, chosen: matches[0], reason: why };
  });
  // Over a budget, each line in turn takes its best match that brings the list under, or else its cheapest.
  const limitPaise = Math.min(totalPaise ?? Infinity, budgetPaise ?? Infinity);
  for (const choice of choices.toSorted((a, b) => costOf(b.chosen) - costOf(a.chosen))) {
    const roomPaise = limitPaise - totalOf(choices) + costOf(choice.chosen);
    choice.chosen =
      choice.matches.find((match) => costOf(match) <= roomPaise) ??
      choice.matches.toSorted((a, b) => costOf(a) - costOf(b))[0];
  }
  // A total that the request itself states is a condition, so lines that would break it are left out.
  choices.forEach((choice, at) => {
    if (totalPaise !== null && totalOf(choices.slice(0, at + 1)) > totalPaise)
      Object.assign(choice, {
        chosen: undefined,
        reason: `It would take the list past ${formatRupees(totalPaise)}.`,
      });
  });
  const cartOf = (lines: { sku: string }[]): string => lines.map(({ sku }) => sku).join();
  const isRepeat =
    cartOf(itemsOf(choices)) === cartOf(rejections.at(-1)?.lines ?? []) &&
    revised.every(({ keptSku }) => !keptSku);
  // The cart that was just turned down is not proposed again.
  return isRepeat ? choices.map((choice) => ({ ...choice, chosen: undefined })) : choices;
}

/** A cart names each SKU once, so two lines for one product add up. */
function itemsOf(choices: Choice[]): Plan['items'] {
  const items = new Map<string, Plan['items'][number]>();
  for (const { chosen, wanted } of choices) {
    if (!chosen) continue;
    const { sku } = chosen.product;
    const quantity = Math.min(chosen.quantity + (items.get(sku)?.quantity ?? 0), MAXIMUM_QUANTITY);
    items.set(sku, { sku, quantity, wanted: items.get(sku)?.wanted ?? wanted });
  }
  return [...items.values()];
}
