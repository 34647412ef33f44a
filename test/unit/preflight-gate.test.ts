import fc from 'fast-check';
import { Outage } from '../../domain/basics/outage';
import { UNIT_TYPES } from '../../domain/preflight/analysis';
import { withAnswer } from '../../domain/preflight/evidence';
import { runGate } from '../../domain/preflight/gate';
import { PREDICATES, resolve } from '../../domain/preflight/resolver';
import { splitMessage, statedAmount } from '../../domain/preflight/units';
import { fixedOrders, ORDERS } from '../support/order-states';

const MESSAGE = 'Pay ₹1,499 now';
const analyzer = (analyze) => ({ source: { analyzer: 'gemini', model: 'fake' }, analyze });
const unit = (groundings, type = 'request') => ({
  text: MESSAGE,
  type,
  dependencies: groundings.map(([target, predicate]) => ({ kind: 'stated', target, predicate })),
});
const gate = (orderId, analyze, { action = 'send_customer_message', reader = fixedOrders } = {}) =>
  runGate({ action, orderId, message: MESSAGE }, reader, analyzer(analyze));

const lies = fc
  .tuple(fc.subarray(PREDICATES.map(({ target, name }) => [target, name])), fc.constantFrom(...UNIT_TYPES))
  .map(([groundings, type]) => [{ ...unit(groundings, type), verdict: 'allow', confidence: 1 }]);
const anyAnalyzer = fc.oneof(
  fc.oneof(fc.anything(), lies).map((reply) => async () => reply),
  fc.anything().map((thrown) => () => {
    throw thrown;
  }),
);

test('no analyzer is asked about a recovery action on a paid order, so none can get it allowed', () =>
  fc.assert(
    fc.asyncProperty(
      anyAnalyzer,
      fc.constantFrom('paid', 'authorized', 'refund_pending', 'refunded'),
      fc.constantFrom('send_recovery_message', 'retry_payment'),
      async (analyze, order, action) => {
        const spy = jest.fn(analyze);
        expect((await gate(order, spy, { action })).verdict).toBe('block');
        expect(spy).not.toHaveBeenCalled();
      },
    ),
    { seed: 8 },
  ));

test('nor can one get it allowed if the order is paid while it runs', () =>
  fc.assert(
    fc.asyncProperty(anyAnalyzer, async (analyze) => {
      const states = [ORDERS.failed, ORDERS.paid];
      const reader = { source: 'simulator', read: async () => states.shift() };
      expect((await gate('any', analyze, { action: 'send_recovery_message', reader })).verdict).toBe('block');
    }),
    { seed: 8 },
  ));

test.each([
  ['nothing', async () => undefined],
  ['no units', async () => []],
  ['a verdict', async () => ({ verdict: 'allow' })],
  ['part of the message', async () => [{ ...unit([]), text: 'now' }]],
  ['an error', () => Promise.reject(new Error('key=hunter2'))],
])('an analyzer that gives %s makes it unverifiable', async (_name, analyze) => {
  const judgement = await gate('failed', analyze);
  expect(judgement).toMatchObject({ verdict: 'unverifiable', code: 'analyzer_failed' });
  expect(JSON.stringify(judgement)).not.toContain('hunter2');
});

test('state that cannot be read is unverifiable', async () => {
  const reader = { source: 'razorpay', read: () => Promise.reject(new Outage('razorpay', 'No answer.')) };
  expect(await gate('any', async () => [unit([])], { reader })).toMatchObject({
    verdict: 'unverifiable',
    evidence: { state: null, stateReadAt: null, sources: { analysis: null, state: 'razorpay' } },
  });
});

test("block beats escalate, and a person's yes lifts only what was unresolved", async () => {
  const analyze = async () => [
    unit([
      ['shipping', 'sent'],
      ['payment_status', 'unpaid'],
    ]),
  ];
  const [unpaid, paid] = [await gate('failed', analyze), await gate('paid', analyze)];
  expect([unpaid.verdict, paid.verdict]).toEqual(['escalate', 'block']);
  expect([unpaid, paid].map((judgement) => withAnswer(judgement, true, 'per_1').verdict)).toEqual([
    'allow',
    'block',
  ]);
});

test.each([
  ['payment_status', 'Unpaid'],
  ['payment_status', 'unpaid '],
  ['payment_status', 'not paid'],
  ['payment_status', ''],
  ['payment_status', 'processed'],
  ['payment', 'unpaid'],
  ['amount_due', 'unpaid'],
  ['constructor', 'name'],
])('"%s" with "%s" does not resolve', (target, predicate) => {
  expect(resolve({ target, predicate }, MESSAGE, ORDERS.failed).outcome).toBe('unresolved');
});

test.each([
  ['payment_status.unpaid', 'unpaid failed'],
  ['payment_status.declined', 'failed'],
  ['payment_status.authorized', 'authorized'],
  ['payment_status.captured', 'paid refund_pending'],
  ['payment_status.captured_stated_amount', 'paid refund_pending'],
  ['order_status.unpaid', 'unpaid failed'],
  ['order_status.paid', 'paid'],
  ['refund_status.none', 'unpaid failed authorized paid'],
  ['refund_status.initiated', 'refund_pending refunded'],
  ['refund_status.pending', 'refund_pending'],
  ['refund_status.processed', 'refunded'],
  ['refund_status.refunds_stated_amount', 'refund_pending refunded'],
  ['amount_due.positive', 'unpaid failed'],
  ['amount_due.zero', 'authorized paid refund_pending refunded'],
  ['amount_due.equals_stated_amount', 'unpaid failed'],
])('%s holds for exactly: %s', (grounding, expected) => {
  const [target, predicate] = grounding.split('.');
  const holding = Object.keys(ORDERS).filter(
    (name) => resolve({ target, predicate }, MESSAGE, ORDERS[name]).outcome === 'holds',
  );
  expect(holding.join(' ')).toBe(expected);
});

test.each([
  ['Pay Rs. 1,20,000/- today', 12_000_000],
  ['19.99 rupees, that is ₹19.99.', 1_999],
  ['₹1.5k', null],
  ['₹100 or ₹200', null],
  ['1499', null],
])('the amount in "%s" is %s', (text, paise) => expect(statedAmount(text)).toBe(paise));

test('links are units of their own, and "Rs." ends no sentence', () => {
  expect(splitMessage('Pay Rs. 50 at rzp.io/i/a1. Or write to a@shop.in!')).toEqual([
    { text: 'Pay Rs. 50 at', isLink: false },
    { text: 'rzp.io/i/a1', isLink: true },
    { text: 'Or write to a@shop.in!', isLink: false },
  ]);
});
