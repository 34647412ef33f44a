// Chat: a person drives an agent, which can look things up and fill a cart. Only the person checks out.
import { replyTo } from '../../../agent/chat/reply';
import { findAgent } from '../../../db/people/agents';
import { teamFor } from '../../../db/people/teams';
import { changePurchase } from '../../../db/purchases/change';
import { lastOrder } from '../../../db/requisitions/earlier';
import { appendMessage, readMessages } from '../../../db/shopping/chats';
import { wordsIn } from '../../../db/shopping/words';
import { conflict, forbidden } from '../../../domain/basics/refusal';
import { agentCaller, type Caller } from '../../../domain/people/access';
import type { Purchase } from '../../../domain/purchases/purchase';
import type { Bought } from '../../../domain/requisitions/search';
import type { Chat, ChatEvent, ChatMessage } from '../../../domain/shopping/chat';
import type { ApiContext } from '../../basics/context';
import { viewPurchase } from '../../purchases/purchasing';
import { Firewall } from '../mcp/firewall';
import { TOOLS } from '../mcp/tools';

const MOST_MESSAGES = 200;

/** None starts, cancels or asks for anything, so the worst that a misled model can do is fill a cart. */
const CHAT_TOOLS = [
  'search_catalog',
  'get_product',
  'compare_products',
  'related_products',
  'describe_catalog',
  'view_cart',
  'update_cart',
  'list_addresses',
  'choose_address',
  'quote_cart',
  'get_budget',
  'get_purchase',
  'list_purchases',
];

export async function usableAgent({ db }: ApiContext, person: Caller, agentId: string): Promise<Caller> {
  const agent = await findAgent(db, person, agentId);
  if (!agent) throw forbidden('agent_not_assigned', 'agentId: you may not buy through that agent');
  if (!agent.enabled) throw conflict('agent_disabled', `${agent.name} is disabled.`);
  return agentCaller(agent);
}

/** The person's message is saved first, so it outlives a reply that fails. */
export async function sendMessage(
  context: ApiContext,
  person: Caller,
  chat: Chat,
  text: string,
  onEvent: (event: ChatEvent) => void,
): Promise<ChatMessage> {
  const { db, gemini, catalog } = context;
  const agent = await usableAgent(context, person, chat.agentId);
  const history = await readMessages(db, chat.id);
  if (history.length >= MOST_MESSAGES)
    throw conflict('chat_full', `A chat holds ${MOST_MESSAGES} messages. Start a new one.`);
  const blank = { answeredBy: null, notices: [], cards: [], suggestions: [], trace: [] };
  await appendMessage(db, chat.id, 'person', { ...blank, text });

  const visitor = { agent, caller: person, tokenId: null, taskId: null, cartId: chat.id };
  const offered = TOOLS.filter(({ name }) => CHAT_TOOLS.includes(name));
  const toolbox = new Firewall(context, { ...visitor, door: 'chat' }, offered);
  const said = [...history.filter(({ role }) => role === 'person').slice(-5), { text }];
  const knowledge = { words: await wordsIn(db, said.map((message) => message.text).join(' ')) };
  const earlier = async (): Promise<Bought[]> =>
    lastOrder(db, { requestedBy: person.id, teamId: (await teamFor(db, person.id, agent.id))?.id ?? null });
  const reply = await replyTo(
    { text, history },
    { gemini, toolbox, catalog, knowledge, lastOrder: earlier, onEvent },
  );
  return appendMessage(db, chat.id, 'agent', reply);
}

/** Records that a person chose to pay. It grants nothing: the purchase must already be authorized. */
export async function pressPay(context: ApiContext, person: Caller, id: string): Promise<Purchase> {
  await viewPurchase(context, person, id);
  await changePurchase(context.db, id, person.id, (change) => {
    const { state, orderId } = change.purchase;
    if (state !== 'awaiting_payment')
      throw conflict('wrong_state', `The purchase is ${state}, so it cannot be paid. Paying never approves.`);
    change.record('payment.opened', `${person.name} pressed Pay.`, { orderId });
  });
  return viewPurchase(context, person, id);
}
