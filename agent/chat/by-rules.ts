// Chat without a model: a few plain commands, and the rule-based planner for everything else.
import { z } from 'zod';
import { limitSchema, limitText } from '../../domain/authority/budget';
import { headroomSchema } from '../../domain/authority/headroom';
import { formatRupees } from '../../domain/basics/money';
import type { Product } from '../../domain/merchants/catalog';
import type { ChatMessage } from '../../domain/shopping/chat';
import { heldAs, packsOf, readRemarks, readRequest } from '../planner';
import { repeatLastOrder } from './again';
import { type Answer, type Question, Refused, use } from './answer';
import { add, change, clear, describeCart, linesOf, lookInCart, readCart } from './cart';
import { fillCart, read, search } from './find';

const MOST_REFINEMENTS = 5;
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth'];
const ADD_SHOWN = new RegExp(
  `^(?:add|take|buy|order) (?:(.{1,20}) of )?(?:it|that|this|them|those|(?:the )?(${ORDINALS.join('|')}|last))(?: ones?)?(?: to (?:my |the )?cart)?$`,
);
const CHEAPER = /^(?:(?:show )?(?:something|anything) )?cheaper(?: ones?| options?)?$/;
const ASKS_TO_ADD =
  /^(?:(?:can|could|will) you |please |also |and )*(?:add|buy|order|put)\b|\b(?:to|in) (?:my |the )?cart\b/;
const ABOUT_CART =
  /^(?:is|are|do (?:i|we)|did (?:i|we|you)|have (?:i|we|you)|how (?:many|much)|what|which|any|kya)\b(?: already| have| got| add| added| put)*(.*?)(?: do (?:i|we) have| are| is)?(?: there| already)* (?:(?:in|to) (?:my |the |our )?(?:cart|basket)|cart me(?:in)?)\b.*$/;
const IS_QUESTION = /^(?:what|when|where|which|who|why|how|is|was|has|did|show|track)\b/;
const REMOVES =
  /^(?:(?:can|could) you )?(?:remove|drop|delete|cancel|take (?:out|off)|get rid of)\b|\b(?:hatao|hata do|nikal do)$/;
const RECOUNTS =
  /^(?:(?:can|could) you |actually,? |no,? )*(?:make|change|set|update|reduce|increase|only)\b(?: it| that| them)?(?: to)?(.+)$/;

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
  [
    /^(?:(?:clear|empty) (?:my |the )?cart|(?:remove|delete) (?:everything|all)(?: from (?:my |the )?cart)?)$/,
    clear,
  ],
  [ABOUT_CART, (question, [, what = '']) => lookInCart(question, readRequest(what).lines)],
  [REMOVES, remove],
  [
    /^(?:i |we )?(?:don'?t|do not|no longer) (?:want|need) (.+)$/,
    (question, [, what]) => remove({ ...question, text: `remove ${what}` }),
  ],
  [/^(?:don'?t|do not|never) (?:add|buy|order|put)\b/, () => ({ text: 'I have left the cart as it is.' })],
  [
    /^(?:reduce|decrease|cut) (.+) by (.+)$/,
    (question, [, what, count]) => remove({ ...question, text: `remove ${count} ${what}` }),
  ],
  [/^increase (.+) by (.+)$/, (question, [, what, count]) => addMore(question, `${count} ${what}`)],
  [
    /^(?:add )?(?:(\w+) more|another)\b(.*)$/,
    (question, [, count = '1', what]) => addMore(question, `${count}${what}`),
  ],
  [
    RECOUNTS,
    (question, [, what = '']) =>
      change(question, readRemarks(what.replace(/ (?:quantity )?(?:from \d+ )?to /g, ' x '))),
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
    if (asksAgain(question.text)) return await repeatLastOrder(question, await read(question, question.text));
    if (ASKS_TO_ADD.test(normalize(question.text)))
      return await fillCart(question, await read(question, question.text));
    const said = latestRequest([...requestsIn(question.history), question.text]);
    return await search(question, await read(question, said), said);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { text: `I could not do that. ${error.message}` };
  }
}

const isCommand = (text: string): boolean => COMMANDS.some(([pattern]) => pattern.test(normalize(text)));

/** A question about the last order, such as "what was the last order?", does not ask for it. */
export function asksAgain(text: string): boolean {
  return !isCommand(text) && !IS_QUESTION.test(normalize(text)) && readRequest(text).again;
}

const normalize = (text: string): string =>
  text
    .toLowerCase()
    .replace(/’/g, "'")
    .replace(/[\s?.!]{1,9}$/, '')
    .replace(/^please |,? please$/g, '');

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
  const budget = z.object({ headroom: headroomSchema, limits: z.array(limitSchema) });
  const { headroom, limits } = await use(tools, 'get_budget', {}, budget);
  const lines = [
    ...limits.map(limitText),
    !limits.some(({ envelopeId }) => envelopeId) &&
      'The agent has no envelope, so every purchase needs approval.',
    headroom.basketPaise !== null &&
      `One purchase may come to ${formatRupees(headroom.basketPaise)} at most.`,
  ];
  return { text: lines.filter(Boolean).join('\n') };
}

function requestsIn(history: ChatMessage[]): string[] {
  return history
    .filter(({ role, text }) => role === 'person' && !isCommand(text) && !asksAgain(text))
    .slice(-MOST_REFINEMENTS)
    .map(({ text }) => text);
}

const lastShown = (history: ChatMessage[]): Product[] =>
  history.findLast(({ cards }) => cards.length > 0)?.cards ?? [];

/** A message that names no thing, like "under 50k", narrows the last one that did. */
function latestRequest(messages: string[]): string {
  const named = messages.findLastIndex((text) => readRemarks(text).some(({ what }) => what.length > 0));
  return messages.slice(named).join(', ');
}

/** In "remove the pens and the tea", the verb covers both. */
function remove(question: Question): Promise<Answer> {
  const lines = readRemarks(question.text).filter(({ what }, at) => what.length > 0 || at === 0);
  return change(
    question,
    lines.map((line) => ({ ...line, change: line.change ?? 'remove' })),
  );
}

/** More of what the cart holds is the same product, whatever a search would find. */
async function addMore(question: Question, what: string): Promise<Answer> {
  const lines = readRemarks(what).map((line) => ({ ...line, change: 'add' as const }));
  const held = linesOf(await readCart(question.tools));
  const isHeld = lines.every(
    (line) => line.what.length === 0 || heldAs(line, held, question.knowledge).length > 0,
  );
  return isHeld ? change(question, lines) : fillCart(question, await read(question, what));
}

/** Without a count of its own, it adds as many as the search asked for. */
function addShown(
  { tools, history }: Question,
  [, count, ordinal = 'first']: string[],
): Answer | Promise<Answer> {
  const shown = lastShown(history);
  const product = shown.at(ORDINALS.indexOf(ordinal));
  if (!product) return { text: 'I have not shown you that one. Describe what you need.' };
  const searched = history.slice(
    0,
    history.findLastIndex(({ cards }) => cards.length > 0),
  );
  const quantity = count
    ? readRemarks(count)[0]?.count
    : packsOf(latestRequest(requestsIn(searched)), product);
  if (!quantity) return { text: `How many? Say "add 2 of the ${ordinal} one".` };
  return add(tools, [{ ...product, quantity }]);
}

/** Asks the last real request again, below the price of its best answer. */
async function findCheaper(question: Question): Promise<Answer> {
  const [said, [shown]] = [latestRequest(requestsIn(question.history)), lastShown(question.history)];
  if (!said || !shown) return { text: 'Cheaper than what? Describe what you need first.' };
  const request = await read(question, said);
  const cheaper = { maxPaise: Math.max(shown.pricePaise - 1, 0), priceFor: 'each' as const };
  return search(
    question,
    { ...request, lines: request.lines.slice(0, 1).map((line) => ({ ...line, ...cheaper })) },
    said,
  );
}
