// What the model proposes, and the code that holds it to the catalog and to the request.
import { z } from 'zod';
import { MAXIMUM_LINES, merchantId, quantity, sku, text } from '../../domain/basics/fields';
import type { Catalog, Product } from '../../domain/merchants/catalog';
import type { Brief } from '../../domain/shopping/plan';
import { brokenConstraints } from '../rule-planner';

const wanted = text(2_000).describe(
  'The part of the request that this answers, with its constraints, copied exactly.',
);

/** It has no place for a price. */
export const proposalSchema = z.strictObject({
  merchantId: merchantId.optional().describe('Required unless there are no items.'),
  items: z.array(z.strictObject({ sku, quantity, wanted })).max(MAXIMUM_LINES),
  unfilled: z
    .array(z.strictObject({ wanted, reason: text(500) }))
    .max(MAXIMUM_LINES)
    .default([]),
});
export type Proposal = z.infer<typeof proposalSchema>;

/** Why the proposal cannot stand, as sentences for the model. `seen` is what the tools really returned. */
export async function objectionsTo(
  proposal: Proposal,
  brief: Brief,
  seen: Product[],
  catalog: Catalog,
): Promise<string[]> {
  const { items, unfilled } = proposal;
  if (items.length === 0)
    return unfilled.length > 0 ? [] : ['Every part of the request must be in items or in unfilled.'];
  if (proposal.merchantId !== (brief.merchantId ?? proposal.merchantId))
    return [`The merchant must be ${brief.merchantId}.`];
  if (new Set(items.map((item) => item.sku)).size < items.length) return ['Name each SKU once.'];
  if (isTurnedDown(proposal, brief)) return ['The person has already turned down this cart.'];

  const objections: string[] = [];
  const grounded = items.flatMap((item) => {
    const product = seen.find((found) => found.merchantId === proposal.merchantId && found.sku === item.sku);
    if (!product) objections.push(`No tool returned the SKU ${item.sku} at that merchant.`);
    return product ? { ...item, product } : [];
  });
  for (const item of quoting(brief, items).strays)
    objections.push(
      `${item.sku} answers nothing that was asked for: \`wanted\` must quote its own part of the request.`,
    );

  // With one line, feedback can only be about that line, so its constraints hold too.
  const feedback = items.length === 1 ? brief.rejections.at(-1)?.feedback : null;
  for (const stated of feedback ? [brief.request, feedback] : [brief.request]) {
    const broken = await brokenConstraints(stated, grounded, catalog);
    for (const [index, item] of grounded.entries())
      if (broken[index]?.length) objections.push(`${item.sku} does not meet: ${broken[index].join('; ')}.`);
  }
  return objections;
}

/** The parts of the request that the proposal does not mention, so that none is dropped in silence. */
export function unansweredParts({ items, unfilled }: Proposal, { request }: Brief): string[] {
  const parts = quoting({ request, rejections: [] }, [...items, ...unfilled]).rest.split(/[\n;]|,\s|\band\b/);
  return parts.filter((part) => !part.includes(QUOTED) && /\p{L}{3}/u.test(part)).map((part) => part.trim());
}

const QUOTED = '\0';

/** Each line uses up the words that it quotes, so a second line cannot ride on the same ones. */
function quoting<Line extends { wanted: string }>(
  { request, rejections }: Pick<Brief, 'request' | 'rejections'>,
  lines: Line[],
): { strays: Line[]; rest: string } {
  const fold = (words: string): string => words.toLowerCase().replace(/[^\S\n]+/g, ' ');
  let rest = fold([request, ...rejections.map(({ feedback }) => feedback ?? '')].join('\n'));
  const strays: Line[] = [];
  for (const line of lines.toSorted((a, b) => b.wanted.length - a.wanted.length)) {
    if (rest.includes(fold(line.wanted))) rest = rest.replace(fold(line.wanted), QUOTED);
    else strays.push(line);
  }
  return { strays, rest };
}

/** Feedback with a number in it may ask for the same products in another quantity. */
function isTurnedDown({ items }: Proposal, { rejections }: Brief): boolean {
  const skusOf = (lines: { sku: string }[]): string => JSON.stringify(lines.map((line) => line.sku).sort());
  return rejections.some(
    ({ lines, feedback }) => skusOf(lines) === skusOf(items) && !/\d/.test(feedback ?? ''),
  );
}
