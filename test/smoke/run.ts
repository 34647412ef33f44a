// npm run smoke [-- --pay]: tries the real Gemini and Razorpay's test mode, whichever have keys, on a throwaway stack.
import assert from 'node:assert/strict';
import { readRazorpaySettings } from '../../domain/basics/settings';
import { newBuyer, until } from '../support/buyer';
import { Stack } from '../support/stack';
import startServers from '../support/start-servers';

const given = (pattern) =>
  Object.fromEntries(Object.entries(process.env).filter(([name, value]) => value && pattern.test(name)));

async function planWithGemini(stack, buyer) {
  const started = await buyer.start('2 notebooks under ₹120 each, and something to write with');
  const { planning, cart, state } = await leave(stack, started, 'searching', 'awaiting_fit');
  assert.notEqual(planning?.planner, 'rule-based', planning?.reading.at(-1));
  assert.equal(state, 'awaiting_fit', `The purchase is ${state}.`);
  return `${planning.planner} proposed ${cart.lines.map(({ quantity, title }) => `${quantity} × ${title}`).join(', ')}`;
}

async function chatWithGemini({ owner }, { agentId }) {
  const { id } = await owner.post('/v1/chats', { agentId });
  const reply = await owner.post(`/v1/chats/${id}/messages`, { text: 'Which notebooks do you have?' });
  assert.notEqual(reply.answeredBy, 'rule-based', reply.notices[0]);
  assert.ok(reply.cards.length > 0, 'The model found no products.');
  return `${reply.trace.length} tool calls, ${reply.cards.length} cards, and ${JSON.stringify(reply.text)}`;
}

async function orderAtRazorpay(stack, buyer) {
  const { id, payment } = await buyer.reach('awaiting_payment');
  if (!process.argv.includes('--pay')) {
    await stack.owner.post(`/v1/purchases/${id}/cancel`);
    return `created ${payment.orderId}; add "-- --pay" to pay and refund one too`;
  }
  console.log(`     Pay ₹100 with a test card or UPI id at ${payment.url}`);
  await leave(stack, { id }, 'awaiting_payment', 'confirmed');
  const paid = await until(stack, { id }, 'confirmed');
  await stack.owner.post(`/v1/purchases/${id}/refunds`);
  await until(stack, { id }, 'refunded');
  return `${paid.payment.paymentId} was captured and refunded`;
}

/** Waits for as long as the purchase stays in `state`: a model or a payer can take minutes. */
async function leave(stack, { id }, state, hopedFor) {
  for (;;) {
    const purchase = await stack.owner.get(`/v1/purchases/${id}?until=${hopedFor}`);
    if (purchase.state !== state) return purchase;
  }
}

function razorpayEnvironment() {
  // No webhook can reach this stack, so any secret will do: Checkout's callback and the sweeper see the payment.
  const environment = { RAZORPAY_WEBHOOK_SECRET: 'unused', RAZORPAY_KEY_SECRET: '', ...given(/^RAZORPAY_/) };
  return {
    ...environment,
    RAZORPAY_BASE_URL: readRazorpaySettings(environment).baseUrl,
    COUNTERSIGN_SWEEP_INTERVAL: '3s',
  };
}

async function main() {
  const { GEMINI_API_KEY: hasGemini, RAZORPAY_KEY_ID: hasRazorpay } = process.env;
  const checks = Object.entries({
    ...(hasGemini && { 'Gemini plans': planWithGemini, 'Gemini chats': chatWithGemini }),
    ...(hasRazorpay && { Razorpay: orderAtRazorpay }),
  });
  assert.ok(
    checks.length > 0,
    'Set GEMINI_API_KEY, or RAZORPAY_KEY_ID and RAZORPAY_KEY_SECRET (test keys), or both.',
  );
  const environment = { ...given(/^(GOOGLE_)?GEMINI_/), ...(hasRazorpay && razorpayEnvironment()) };

  await startServers();
  const stack = new Stack();
  try {
    await stack.start({ environment, parts: ['merchant', 'api', 'worker'] });
    const buyer = await newBuyer(stack);
    let allPassed = true;
    for (const [name, check] of checks) {
      try {
        console.log(`ok   ${name}: ${await check(stack, buyer)}`);
      } catch (error) {
        console.log(`FAIL ${name}: ${error.message}`);
        allPassed = false;
      }
    }
    return allPassed;
  } finally {
    await stack.stop();
  }
}

main()
  .catch((error) => console.error(error.message))
  .finally(() => globalThis.stopServers?.())
  .then((passed) => process.exit(passed ? 0 : 1));
