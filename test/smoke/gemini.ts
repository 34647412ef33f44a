import assert from 'node:assert/strict';
import { leave } from './waiting';

async function plan(stack, buyer) {
  const started = await buyer.start('2 notebooks under ₹120 each, and something to write with');
  const { planning, cart, state } = await leave(stack, started, 'searching', 'awaiting_fit');
  assert.notEqual(planning?.planner, 'rule-based', planning?.reading.at(-1));
  assert.equal(state, 'awaiting_fit', `The purchase is ${state}.`);
  return `${planning.planner} proposed ${cart.lines.map(({ quantity, title }) => `${quantity} × ${title}`).join(', ')}`;
}

async function chat({ owner }, { agentId }) {
  const { id } = await owner.post('/v1/chats', { agentId });
  const reply = await owner.post(`/v1/chats/${id}/messages`, { text: 'Which notebooks do you have?' });
  assert.notEqual(reply.answeredBy, 'rule-based', reply.notices[0]);
  assert.ok(reply.cards.length > 0, 'The model found no products.');
  return `${reply.trace.length} tool calls, ${reply.cards.length} cards, and ${JSON.stringify(reply.text)}`;
}

export const geminiFlows = [
  { name: 'Gemini plans', needs: ['GEMINI_API_KEY'], run: plan },
  { name: 'Gemini chats', needs: ['GEMINI_API_KEY'], run: chat },
];
