// What a linked person can type. Each resolves to the reply, if there is one.
import { newsFor, waitingPurchases } from '../../../db/notices/audience';
import { claimCard } from '../../../db/notices/telegram/cards';
import { type Chatter, chooseAgent, unlink } from '../../../db/notices/telegram/links';
import { listAgents } from '../../../db/people/agents';
import { forbidden, parseInput } from '../../../domain/basics/refusal';
import { actingFor, type Agent, may, roleNames } from '../../../domain/people/access';
import { fitAnswerSchema } from '../../../domain/purchases/purchase';
import { newRequisitionSchema } from '../../../domain/requisitions/requisition';
import { startRequisition } from '../../requisitions/requisitioning';
import { answerCard, cardIn, type Shown } from './buttons';
import type { BotContext } from './context';

export interface Typed {
  messageId: number;
  text: string;
  repliesTo: Shown | undefined;
}

export function helpFor(person: Chatter): string[] {
  const buying = [
    'Say what to buy, such as "2 notebooks and coffee".',
    '/agent shows or changes who buys for you.',
  ];
  return [
    `You are ${person.name} (${roleNames(person)}).`,
    ...(may(person, 'buy') ? buying : []),
    '/pending lists what waits for you.',
    '/unlink disconnects this chat.',
  ];
}

export async function runCommand(
  context: BotContext,
  person: Chatter,
  command: string,
  argument: string,
): Promise<string[]> {
  const { db, publicUrl } = context;
  switch (command) {
    case 'agent':
      return switchAgent(context, person, argument);
    case 'pending': {
      const waits: Record<string, string> = { fit: 'Confirm the products', pay: 'Pay' };
      const lines = (await waitingPurchases(db)).reverse().flatMap((purchase) => {
        const kind = newsFor(person, purchase);
        return kind ? `${waits[kind] ?? 'Approve or reject'}: ${publicUrl}/purchases/${purchase.id}` : [];
      });
      return lines.length > 0 ? lines : ['Nothing waits for you.'];
    }
    case 'unlink':
      await unlink(db, person, person.id);
      return ['This chat is no longer linked.'];
    default:
      return helpFor(person);
  }
}

/** A reply to a fit card says what should be different. Any other message that is not a reply starts a requisition. */
export async function readMessage(context: BotContext, person: Chatter, typed: Typed): Promise<string[]> {
  const { messageId, text, repliesTo } = typed;
  if (repliesTo) {
    const card = await cardIn(context, person, repliesTo);
    if (card?.kind !== 'fit') return ['Only a card that asks "Is this what you want?" takes a reply.'];
    const { feedback } = parseInput(fitAnswerSchema.pick({ feedback: true }), { feedback: text });
    return [await answerCard(context, person, card, false, feedback)];
  }

  const { current } = await agentsOf(context, person);
  const body = parseInput(newRequisitionSchema, { request: text, agentId: current.id });
  // Telegram may deliver a message twice, and the key makes that one requisition.
  const { id } = await startRequisition(
    context,
    actingFor(person, 'buy'),
    `telegram:${person.chatId}:${messageId}`,
    body,
  );
  const started = {
    personId: person.id,
    purchaseId: id,
    revision: 0,
    kind: 'started',
    cartHash: null,
  } as const;
  if (!(await claimCard(context.db, started))) return [];
  return [`${current.name} is looking for it.`, `${context.publicUrl}/requisitions/${id}`];
}

async function switchAgent(context: BotContext, person: Chatter, wanted: string): Promise<string[]> {
  const { agents, current } = await agentsOf(context, person);
  const chosen = agents.find(({ id, name }) => id === wanted || name.toLowerCase() === wanted.toLowerCase());
  if (chosen) {
    await chooseAgent(context.db, person.id, chosen.id);
    return [`You now buy through ${chosen.name}.`];
  }
  return [
    `You buy through ${current.name}. Your choices are:`,
    ...agents.map(({ name }) => `/agent ${name}`),
  ];
}

async function agentsOf({ db }: BotContext, person: Chatter): Promise<{ agents: Agent[]; current: Agent }> {
  if (!may(person, 'buy'))
    throw forbidden('forbidden', `Buying is not open to the ${roleNames(person)} role.`);
  const agents = (await listAgents(db, actingFor(person, 'buy'), { limit: 1_000 })).items.filter(
    ({ enabled }) => enabled,
  );
  const current = agents.find(({ id }) => id === person.agentId) ?? agents[0];
  if (!current) throw forbidden('agent_not_assigned', 'You have no agent to buy through. Ask an owner.');
  return { agents, current };
}
