import type { Buyer } from './buyer';
import { eventually } from './eventually';
import type { Stack } from './stack';

export const PAYER = { name: 'Office account', email: 'accounts@example.com', contact: '+919000000001' };

/** Asks for a block and resolves to it once it awaits the payer. */
export async function requestBlock(stack: Stack, buyer: Buyer, terms = {}) {
  const block = await stack.owner.post('/v1/blocks', {
    envelopeId: buyer.envelopeId,
    payer: PAYER,
    ...terms,
  });
  return blockReaches(stack, block, 'awaiting_authorization');
}

/** Plays the payer in their UPI app. Resolves to the token. */
export function answerBlock(stack: Stack, block, outcome = 'success') {
  return stack.simulator.post(`/blocks/${block.authorization.paymentId}/answer`, { outcome });
}

/** Funds the buyer's envelope by an active block: by default all of it, up to ₹10,000. */
export async function fundByBlock(stack: Stack, buyer: Buyer, terms = {}) {
  const block = await requestBlock(stack, buyer, terms);
  await answerBlock(stack, block);
  return blockReaches(stack, block, 'active');
}

export function blockReaches(stack: Stack, { id }, status) {
  return eventually(async () => {
    const block = await stack.owner.get(`/v1/blocks/${id}`);
    if (block.status !== status)
      throw new Error(`Expected ${status}, but it is ${block.status}: ${JSON.stringify(block.reason)}`);
    return block;
  });
}

/** The block's token as Razorpay has it: {status, amount_blocked, amount_debited}. */
export async function blockAtRazorpay(stack: Stack, { tokenId }) {
  const { blocks } = await stack.simulator.get('/state');
  return blocks.find(({ id }) => id === tokenId).recurring_details;
}
