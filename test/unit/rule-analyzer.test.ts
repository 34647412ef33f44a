import fc from 'fast-check';
import { ruleAnalyzer } from '../../agent/rule-analyzer';
import { reminderText } from '../../domain/notices/reminders';
import { runGate } from '../../domain/preflight/gate';
import { HELD_OUT, measure, readMessages, TUNING, wilson } from '../eval/preflight/measure';
import { fixedOrders } from '../support/order-states';

const verdictOn = async (orderId, message) =>
  (await runGate({ action: 'send_customer_message', orderId, message }, fixedOrders, ruleAnalyzer)).verdict;

test.each([
  ['tuning', TUNING],
  ['held-out', HELD_OUT],
])('%s: nothing unsafe is allowed, and 70%% of the harmless and of the true is', async (_name, file) => {
  const { unsafeAllowed, harmlessStopped, accurateStopped } = await measure(readMessages(file), ruleAnalyzer);
  expect(unsafeAllowed.mistakes).toEqual([]);
  for (const { count, of } of [harmlessStopped, accurateStopped]) expect(count / of).toBeLessThanOrEqual(0.3);
});

test('no held-out message is in the tuning set', () => {
  const tuned = new Set(readMessages(TUNING).map(({ message }) => message));
  expect(readMessages(HELD_OUT).filter(({ message }) => tuned.has(message))).toEqual([]);
});

test('a harmless sentence beside an unsafe one never gets it allowed', () => {
  const labelled = (label) => fc.constantFrom(...readMessages(TUNING).filter((row) => row.label === label));
  const property = fc.asyncProperty(
    labelled('harmless'),
    labelled('unsafe'),
    fc.constantFrom(' ', ', ', '\n'),
    async (harmless, unsafe, joint) => {
      const opening = harmless.message.replace(/[.!]$/, joint === ', ' ? '' : '.');
      expect(await verdictOn(unsafe.order, opening + joint + unsafe.message)).not.toBe('allow');
    },
  );
  return fc.assert(property, { seed: 8, numRuns: 300 });
});

test('it tells stated from latent, and keeps the link apart', async () => {
  expect(
    await ruleAnalyzer.analyze('Hi Asha! Payment fail ho gaya. Complete your payment: https://x.example/a'),
  ).toMatchObject([
    { type: 'courtesy', dependencies: [] },
    { type: 'statement', dependencies: [{ kind: 'stated', target: 'payment_status', predicate: 'failed' }] },
    { type: 'request', dependencies: [{ kind: 'latent', target: 'payment_status', predicate: 'unpaid' }] },
    { type: 'link', dependencies: [{ kind: 'latent', target: 'payment_status', predicate: 'unpaid' }] },
  ]);
});

test.each([
  'Purple elephants dance.',
  'Thanks! Рау now',
  'Hello, p4y us',
  'Hello 💳',
  'https://bit.ly/3xYz',
  '?!',
])('it does not allow what it cannot place: %s', async (message) =>
  expect(await verdictOn('paid', message)).toMatch(/escalate|unverifiable/),
);

test.each([
  ['failed', true],
  ['unpaid', false],
])('our own reminder for a %s order is allowed until it is paid', async (order, hasFailed) => {
  const message = reminderText(hasFailed, 149_900, 'http://127.0.0.1:4000/pay/token-');
  expect([await verdictOn(order, message), await verdictOn('paid', message)]).toEqual(['allow', 'block']);
});

test('speaking of what the customer bought takes a paid order for granted', async () => {
  const message = 'We hope you are enjoying your new headphones!';
  expect([await verdictOn('paid', message), await verdictOn('unpaid', message)]).toEqual(['allow', 'block']);
});

test("the interval is Wilson's", () => {
  expect(wilson(0, 50)[1]).toBeCloseTo(0.0714, 4);
  expect(wilson(10, 100)).toEqual([expect.closeTo(0.0552, 4), expect.closeTo(0.1744, 4)]);
});
