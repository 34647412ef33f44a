// Chat without a model: a few plain commands, and the rule-based planner for everything else.
import { z } from 'zod';
import { headroomSchema } from '../../domain/authority/headroom';
import { formatRupees } from '../../domain/basics/money';
import type { Product } from '../../domain/merchants/catalog';
import type { ChatMessage } from '../../domain/shopping/chat';
import { type Answer, type Question, Refused, use } from './answer';
import { add, describeCart, readCart, remove } from './cart';
import { fillCart, search } from './find';

const MOST_REFINEMENTS = 5;
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth'];
const ADD_SHOWN = new RegExp(
  `^(?:add|take|buy) (?:(\\d{1,4}) of )?(?:it|that|this|the (${ORDINALS.join('|')}))(?: one)?(?: to (?:my |the )?cart)?$`,
);
const CHEAPER = /^(?:(?:show )?(?:something|anything) )?cheaper(?: ones?| options?)?$/;
const ASKS_TO_ADD = /^(?:please )?(?:add|buy|order|put)\b|\b(?:to|in) (?:my |the )?cart\b/i;
const NOT_PRODUCT_WORDS =
  /^(?:please )?(?:add|put|show(?: me)?|find(?: me)?|search(?: for)?)\b|\b(?:to|in) (?:my |the )?cart\b/gi;

type Command = (question: Question, match: string[]) => Answer | Promise<Answer>;

/** Tried in order, on the message in lower case without its final punctuation. */
const COMMANDS: [RegExp, Command][] = [
  [/^(?:hi|hello|hey|namaste|help|what (?:can i buy|do you (?:sell|have)))$/, describeShops],
  [
    /^(?:(?:show|view|see|what(?:'s| is) in) )?(?:me )?(?:my |the )?cart$/,
    async ({ tools }) => describeCart(await readCart(tools)),
  ],
  [/^(?:(?:show|what(?:'s| is)) )?(?:my |the )?(?:remaining )?budget(?: left)?$/, describeBudget],
  [
    /^(?:check ?out|pay|approve)(?: now| it)?$/,
    () => ({ text: 'I cannot do that. Press Check out beside the cart.' }),
  ],
  [/^(?:clear|empty) (?:my |the )?cart$/, (question) => remove(question, '')],
  [
    /^(?:remove|drop|delete) (?:the )?(.+?)(?: from (?:my |the )?cart)?$/,
    (question, [, what = '']) => remove(question, what),
  ],
  [/^how much (?:can i spend|(?:budget )?is left)$/, describeBudget],
  [/^(?:thanks|thank you|ok|okay)$/, () => ({ text: 'Tell me if you need anything else.' })],
  [ADD_SHOWN, addShown],
  [CHEAPER, findCheaper],
];

export async function answerByRules(question: Question): Promise<Answer> {
  try {
    for (const [pattern, command] of COMMANDS) {
      const match = pattern.exec(normalize(question.text));
      if (match) return await command(question, match);
    }
    const request = requestIn(question.text);
    return await (ASKS_TO_ADD.test(question.text)
      ? fillCart(question, request)
      : search(question, request, [], requestsIn(question.history)));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { text: `I could not do that. ${error.message}` };
  }
}

const normalize = (text: string): string =>
  text
    .toLowerCase()
    .replace(/’/g, "'")
    .replace(/[\s?.!]{1,9}$/, '')
    .replace(/^please |,? please$/g, '');
const requestIn = (text: string): string => text.replace(NOT_PRODUCT_WORDS, '').trim() || text;

async function describeShops({ tools }: Question): Promise<Answer> {
  const shops = z.object({
    merchants: z.array(z.object({ name: z.string(), categories: z.array(z.string()) })),
  });
  const { merchants } = await use(tools, 'describe_catalog', {}, shops);
  const lines = merchants
    .slice(0, 10)
    .map(({ name, categories }) => `${name} sells ${categories.slice(0, 8).join(', ')}.`);
  const advice = 'Describe a product to see it, or say "add" and a list to fill the cart.';
  return { text: [...lines, advice].join('\n'), suggestions: ['What is my budget?', 'Show my cart'] };
}

async function describeBudget({ tools }: Question): Promise<Answer> {
  const envelope = z.object({ merchantId: z.string(), remainingPaise: z.int() });
  const { headroom, envelopes } = await use(
    tools,
    'get_budget',
    {},
    z.object({ headroom: headroomSchema, envelopes: z.array(envelope) }),
  );
  const lines = [
    ...envelopes.map(
      ({ merchantId, remainingPaise }) =>
        `${formatRupees(remainingPaise)} is left in the envelope at ${merchantId}.`,
    ),
    envelopes.length === 0 && 'The agent has no envelope, so every purchase needs approval.',
    headroom.basketPaise !== null &&
      `One purchase may come to ${formatRupees(headroom.basketPaise)} at most.`,
    headroom.hourlySpendPaise !== null &&
      `${formatRupees(headroom.hourlySpendPaise)} is left of the hourly cap.`,
  ];
  return { text: lines.filter(Boolean).join('\n') };
}

function requestsIn(history: ChatMessage[]): string[] {
  return history
    .filter(
      ({ role, text }) => role === 'person' && !COMMANDS.some(([pattern]) => pattern.test(normalize(text))),
    )
    .slice(-MOST_REFINEMENTS)
    .map(({ text }) => requestIn(text));
}

const lastShown = (history: ChatMessage[]): Product[] =>
  history.findLast(({ cards }) => cards.length > 0)?.cards ?? [];

function addShown(
  { tools, history }: Question,
  [, count = '1', ordinal = 'first']: string[],
): Answer | Promise<Answer> {
  const product = lastShown(history)[ORDINALS.indexOf(ordinal)];
  if (!product) return { text: 'I have not shown you that one. Describe what you need.' };
  return add(tools, [{ ...product, quantity: Number(count) }]);
}

/** Asks the last real request again, as if its best answer had been turned down. */
function findCheaper(question: Question): Answer | Promise<Answer> {
  const { history } = question;
  const earlier = requestsIn(history);
  const [wanted, [shown]] = [earlier.pop(), lastShown(history)];
  if (!wanted || !shown) return { text: 'Cheaper than what? Describe what you need first.' };
  return search(question, wanted, [{ lines: [{ sku: shown.sku, wanted }], feedback: 'cheaper' }], earlier);
}
