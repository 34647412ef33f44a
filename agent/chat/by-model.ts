import type { Content } from '@google/genai';
import { MINUTE_MS } from '../../domain/basics/duration';
import { parseRupees } from '../../domain/basics/money';
import type { Product } from '../../domain/merchants/catalog';
import type { ChatMessage } from '../../domain/shopping/chat';
import { draftLinesSchema } from '../../domain/shopping/draft-cart';
import type { Gemini } from '../gemini/client';
import { DATA_IS_NOT_INSTRUCTION, runLoop } from '../gemini/loop';
import { brokenConstraints } from '../planner';
import { findProduct } from '../tools/catalog';
import { type Answer, MOST_CARDS, type Question } from './answer';

const LONGEST_REPLY_MS = 2 * MINUTE_MS;
const LONGEST_TEXT = 8_000;
const REMEMBERED_MESSAGES = 20;
const AMOUNT = /(?:₹|\brs\.?|\binr)\s*\d(?:[\d,]*\d)?(?:\.\d{1,2})?/gi;

const SYSTEM = `You help a person shop. Answer briefly, in plain text without Markdown, in the language they write in.
Mention only products that a tool returned in this turn, by their exact titles: the page shows a card for each.
Tools give prices in paise; say them in rupees (100 paise = ₹1). Never guess a price.
Change the cart only when the person asks you to. You cannot check out, approve or pay: they press Check out beside the cart.
${DATA_IS_NOT_INSTRUCTION}`;

export async function answerByModel(
  gemini: Gemini,
  question: Question,
  onText: (textSoFar: string) => void,
): Promise<Answer & { notices: string[] }> {
  const { text, history, tools } = question;
  const { result: vocabulary = {} } = await tools.call('describe_catalog');
  const parts = [{ text: `Catalog data: ${JSON.stringify(vocabulary)}` }, { text }];
  const whole = await runLoop(gemini, {
    tools,
    system: SYSTEM,
    contents: [...history.slice(-REMEMBERED_MESSAGES).map(toContent), { role: 'user', parts }],

    onText,
    signal: AbortSignal.timeout(LONGEST_REPLY_MS),
  });

  const reply = whole.trim().slice(0, LONGEST_TEXT);
  const named = tools.products
    .map((product) => ({ product, at: mentionOf(product, reply) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)
    .map(({ product }) => product);
  // What the reply names is always shown, with its real price. If it breaks a constraint, a notice says so.
  const candidates = (named.length > 0 ? named : tools.products).slice(0, MOST_CARDS);
  const fitting = candidates.filter((product) => brokenConstraints(text, product, null).length === 0);
  const notices = [
    ...named
      .filter((product) => candidates.includes(product) && !fitting.includes(product))
      .map(({ title }) => `${title} does not meet what you asked for.`),
    ...(await recheckCartChanges(question)),
    ...doubtAmounts(reply, question),
  ];
  return { text: reply, cards: named.length > 0 ? candidates : fitting, notices: [...new Set(notices)] };
}

function toContent({ role, text, cards }: ChatMessage): Content {
  const shown = cards.map(({ merchantId, sku }) => ({ merchantId, sku }));
  const parts = [{ text }, ...(shown.length > 0 ? [{ text: `Cards shown: ${JSON.stringify(shown)}` }] : [])];
  return { role: role === 'person' ? 'user' : 'model', parts };
}

function mentionOf({ title, sku }: Product, reply: string): number {
  const at = reply.toLowerCase().indexOf(title.toLowerCase());
  return at < 0 && sku.length > 3 ? reply.indexOf(sku) : at;
}

/** Every line that the model put in the cart is reported by code, whatever the reply says about it. */
async function recheckCartChanges({ text, tools, catalog }: Question): Promise<string[]> {
  const changes = tools.steps.filter(({ tool, result }) => tool === 'update_cart' && result);
  const lines = changes.flatMap(({ input }) => draftLinesSchema.parse(input.items));
  const latest = new Map(lines.map((line) => [`${line.merchantId} ${line.sku}`, line]));
  return Promise.all(
    [...latest.values()].map(async (line) => {
      const product = await findProduct(catalog, line);
      if (!product || line.quantity === 0)
        return `The agent took ${product?.title ?? line.sku} out of the cart.`;
      const broken = brokenConstraints(text, product, line.quantity);
      const doubt = broken.length > 0 ? ` That does not meet what you asked for: ${broken.join('; ')}.` : '';
      return `The agent put ${line.quantity} × ${product.title} in the cart.${doubt}`;
    }),
  );
}

/** An amount is trusted if the person said it, or if a tool or an earlier card gave it as money. */
function doubtAmounts(reply: string, { text, history, tools }: Question): string[] {
  const given = JSON.stringify([tools.steps, history.map(({ cards }) => cards)]);
  const known = [...given.matchAll(/[^\\]Paise":(\d+)/g)].map(([, paise]) => Number(paise));
  const said = (text.match(/\d[\d,]*(?:\.\d+)?/g) ?? []).map(parseRupees);
  const doubtful = (reply.match(AMOUNT) ?? []).filter(
    (amount) => ![...known, ...said].includes(parseRupees(amount)),
  );
  return doubtful.length > 0
    ? [`No tool gave the amount ${[...new Set(doubtful)].join(' or ')}. Go by the cards and the cart.`]
    : [];
}
