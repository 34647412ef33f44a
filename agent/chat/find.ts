// Searching and filling a cart, at every merchant, without a model.
import { z } from 'zod';
import { formatRupees } from '../../domain/basics/money';
import type { Product } from '../../domain/merchants/catalog';
import type { Finding, Match, ReadRequest, WantedLine } from '../../domain/shopping/request';
import { findLines, readRequest } from '../planner';
import { productsOf, type ToolClient } from '../tools/tool-client';
import { type Answer, MOST_CARDS, type Question, Refused, use } from './answer';
import { add } from './cart';

const ALTERNATIVES = 3;

interface Choice {
  line: WantedLine;
  /** Best first. Empty for a doubt. */
  matches: Match[];
  nearest: Match[];
  reason: string;
}

export async function read({ catalog }: Question, request: string): Promise<ReadRequest> {
  return readRequest(request, await catalog.listMerchants());
}

export async function fillCart(question: Question, request: ReadRequest): Promise<Answer> {
  const choices = await choose(question, request);
  const picks = choices.flatMap(({ matches }) => matches.slice(0, 1));
  const products = await lookUp(question.tools, picks);
  const items = picks.map(({ product, quantity }) => ({ ...product, quantity }));
  const added = picks.length > 0 ? [(await add(question.tools, items)).text] : [];
  const cards = picks.length > 0 ? products : await lookUp(question.tools, choices[0]?.nearest ?? []);
  return { text: [...added, ...choices.flatMap(describeDoubt)].join('\n'), cards };
}

export async function search(question: Question, request: ReadRequest, said: string): Promise<Answer> {
  const choices = await choose(question, request);
  const found = choices.flatMap(({ line, matches: [match] }) =>
    match ? `For "${line.text}": ${match.product.title}, at ${formatRupees(match.product.pricePaise)}.` : [],
  );
  const text = [...found, ...choices.flatMap(describeDoubt)].join('\n');
  const [only] = choices;
  if (only && choices.length === 1) {
    const all = only.matches.length > 0 ? only.matches : only.nearest;
    // The same goods at a dearer merchant are no alternative.
    const shown = all.filter(
      ({ product }, at) => all.findIndex((one) => one.product.title === product.title) === at,
    );
    return { text, cards: await lookUp(question.tools, shown.slice(0, ALTERNATIVES)) };
  }
  const picks = choices.flatMap(({ matches }) => matches.slice(0, 1)).slice(0, MOST_CARDS);
  const suggestions = picks.length > 0 && said.length < 200 ? [`Add ${said}`] : undefined;
  return { text, cards: await lookUp(question.tools, picks), suggestions };
}

function describeDoubt({ line, matches, reason }: Choice): string[] {
  return matches.length > 0 ? [] : [`Nothing for "${line.text}". ${reason}`];
}

const costOf = (match?: Match): number => (match ? match.product.pricePaise * match.quantity : Infinity);

async function choose({ tools, catalog, knowledge }: Question, request: ReadRequest): Promise<Choice[]> {
  const { lines, merchantId, totalPaise, refusal } = request;
  if (refusal) throw new Refused(refusal);
  // An agent that may not search is refused here, before anything is found for it.
  await use(
    tools,
    'search_catalog',
    { query: lines[0]?.text.slice(0, 100).toWellFormed(), limit: 1 },
    z.unknown(),
  );
  const merchantIds = merchantId ? [merchantId] : (await catalog.listMerchants()).map(({ id }) => id);
  const { findings, unreachable } = await findLines(lines, merchantIds, catalog, knowledge);
  const isKnown = ({ matches }: Finding): number => Number(matches[0]?.isKnown ?? false);
  let leftPaise = totalPaise ?? Infinity;
  return lines.map((line, at) => {
    const ranked = (findings[at] ?? []).toSorted(
      (a, b) =>
        isKnown(b) - isKnown(a) ||
        costOf(a.matches[0]) - costOf(b.matches[0]) ||
        b.nearest.length - a.nearest.length,
    );
    const matches = ranked
      .flatMap((finding) => finding.matches)
      .filter((match) => costOf(match) <= leftPaise);
    if (matches[0]) leftPaise -= costOf(matches[0]);
    const reason =
      ranked[0] && (ranked[0].reason ?? `It would take the list past ${formatRupees(totalPaise ?? 0)}.`);
    const silent = unreachable.map((id) => `${id} did not answer.`);
    return {
      line,
      matches,
      nearest: ranked[0]?.nearest ?? [],
      reason: [reason ?? [], silent].flat().join(' '),
    };
  });
}

/** Each product is read through a tool, so that the firewall sees it and the card is real. */
async function lookUp(tools: ToolClient, matches: Match[]): Promise<Product[]> {
  const products: Product[] = [];
  for (const {
    product: { merchantId, sku },
  } of matches) {
    const step = await tools.call('get_product', { merchantId, sku });
    if (step.refusal) throw new Refused(step.refusal.detail);
    products.push(...productsOf(step));
  }
  return products;
}
