// Plans without a model: read the request in the catalog's own words, then keep only what meets every demand.
import { MAXIMUM_LINES } from '../../domain/basics/fields';
import { formatRupees } from '../../domain/basics/money';
import type { Catalog } from '../../domain/merchants/catalog';
import type { Brief, Plan, Planner } from '../../domain/shopping/plan';
import { type Choice, chooseBest, economize, totalOf } from './budget';
import { applyRejections, type Line } from './feedback';
import { readRequest } from './reading/request';
import { compareRanks, NAMES_NOTHING, type Shop, type Shortlist, shortlist } from './shortlist';
import { learnLexicon } from './study';

export { brokenConstraints, type Proposal } from './recheck';
export { NAMES_NOTHING };

const PLANNER = 'rule-based';
const MAXIMUM_TEXT = 2_000;

interface Candidate {
  plan: Plan;
  /** Weightiest first. Lower is better. */
  ranks: number[];
}

type PlannedLine = Shortlist & Choice & { wanted: string };

/** Where no merchant is named, it takes the one that fills the most lines, most surely, and with the best products. */
export const rulePlanner: Planner = {
  async plan(brief, catalog) {
    const merchantIds = brief.merchantId
      ? [brief.merchantId]
      : (await catalog.listMerchants()).map(({ id }) => id);
    const candidates: Candidate[] = [];
    for (const merchantId of merchantIds) candidates.push(await planAt(merchantId, brief, catalog));
    const [best] = candidates.sort((a, b) => compareRanks(a.ranks, b.ranks));
    return best?.plan ?? nothing(brief, null, 'There is no merchant to buy from.');
  },
};

function nothing({ request }: Brief, merchantId: string | null, reason: string): Plan {
  return {
    merchantId,
    items: [],
    unfilled: [{ wanted: clip(request), reason }],
    planner: PLANNER,
    reading: [],
  };
}

async function planAt(merchantId: string, brief: Brief, catalog: Catalog): Promise<Candidate> {
  const said = [brief.request, ...brief.rejections.map(({ feedback }) => feedback ?? '')].join('\n');
  const shop = { catalog, merchantId, lexicon: await learnLexicon(catalog, merchantId, said) };
  const { lines: wants, totalPaise } = readRequest(brief.request, shop.lexicon);
  if (wants.length === 0) return { plan: nothing(brief, merchantId, NAMES_NOTHING), ranks: [0, 0] };

  const lines: PlannedLine[] = [];
  const revised = await applyRejections(wants, brief.rejections, shop);
  for (const line of revised)
    lines.push({ wanted: clip(line.want.text), ...(await planLine(line, shop, lines.length)) });
  chooseBest(lines);
  economize(lines, Math.min(totalPaise ?? Infinity, brief.budgetPaise ?? Infinity));
  if (totalPaise !== undefined) trimTo(totalPaise, lines);
  if (!revised.some(({ isRecounted }) => isRecounted)) refuseRepeat(lines, brief);

  const plan: Plan = {
    merchantId,
    items: lines.flatMap(({ chosen, wanted }) =>
      chosen ? { sku: chosen.product.sku, quantity: chosen.quantity, wanted } : [],
    ),
    unfilled: lines.flatMap(({ chosen, wanted, reason }) =>
      chosen
        ? []
        : {
            wanted,
            reason: clip(reason || 'The only product that fits is already in the cart for another line.'),
          },
    ),
    planner: PLANNER,
    reading: [
      ...lines.map(({ reading }) => clip(reading)),
      ...(totalPaise === undefined ? [] : [`At most ${formatRupees(totalPaise)} for the whole list.`]),
      ...[...shop.lexicon.corrections].map(([typed, read]) => `Read "${typed}" as "${read}".`),
    ],
  };
  // Among merchants that fill nothing, the one that knows the most words gives the most useful reasons.
  const known = wants
    .flatMap(({ required }) => required.flat())
    .filter((phrase) => shop.lexicon.knows(phrase));
  const sure = lines.filter(({ chosen, isSure }) => chosen && isSure);
  const filled = (plan.items.length + sure.length / 2) / lines.length;
  // One product can be weighed against another shop's. A list is weighed by its total.
  const worth = (lines.length === 1 && lines[0]?.chosen?.ranks) || [totalOf(lines)];
  return { plan, ranks: [-filled, -known.length, ...worth] };
}

async function planLine(
  { want, rejectedSkus, keptSku, fallback, isRemoved }: Line,
  shop: Shop,
  position: number,
): Promise<Shortlist> {
  const without = (reason: string): Shortlist => ({
    offers: [],
    reading: `Left out: ${want.text}`,
    reason,
    isSure: false,
  });
  if (isRemoved) return without('It was taken out at your request.');
  if (position >= MAXIMUM_LINES) return without(`A cart holds at most ${MAXIMUM_LINES} lines.`);
  const list = await shortlist(want, shop, rejectedSkus);
  if (list.offers.length === 0 && fallback) return planLine(fallback, shop, position);
  const kept = list.offers.filter(({ product }) => product.sku === keptSku);
  return kept.length > 0 ? { ...list, offers: kept } : list;
}

/** A total that the request itself states is a constraint, so lines that would break it are left out. */
function trimTo(limitPaise: number, lines: PlannedLine[]): void {
  lines.forEach((line, at) => {
    if (totalOf(lines.slice(0, at + 1)) <= limitPaise) return;
    line.chosen = undefined;
    line.reason = `It would take the list past ${formatRupees(limitPaise)}.`;
  });
}

/** The cart that was just turned down is never proposed again. */
function refuseRepeat(lines: PlannedLine[], { rejections }: Brief): void {
  const last = rejections.at(-1);
  const skus = lines.flatMap(({ chosen }) => chosen?.product.sku ?? []);
  if (skus.join() !== last?.lines.map(({ sku }) => sku).join()) return;
  for (const line of lines.filter(({ chosen }) => chosen))
    Object.assign(line, { chosen: undefined, reason: 'The shop has nothing that fits the feedback better.' });
}

function clip(text: string): string {
  return text.slice(0, MAXIMUM_TEXT).trim().toWellFormed();
}
