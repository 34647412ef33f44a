// Whatever the order of deliveries, returns, invoices and payments, the books, the envelope and the rail agree.
import fc from 'fast-check';
import { atRazorpay } from '../support/buyer';
import { eventually } from '../support/eventually';
import { exportBooks, linesOf, newGstBuyer, readTally, TODAY } from '../support/orders';
import { BY_PAYOUT, decide, payableOf, payoutsFor, untilPayable } from '../support/payables';
import { useStack } from '../support/stack';

const stack = useStack();
const RUNS = Number(process.env.BOOKS_RUNS ?? 3);

const ORDERED = { REAM: 5, PEN: 7, TEA: 3 };
const GROSS = { REAM: 29_500, PEN: 1_999 * 1.18, TEA: 13_333 };
const SKUS = Object.keys(ORDERED);
const SHIPPING = 5_900;

const step = fc.record({
  kind: fc.constantFrom(
    'deliver',
    'deliver',
    'deliver',
    'return',
    'invoice',
    'invoice',
    'overbill',
    'pay',
    'close',
  ),
  amounts: fc.array(fc.nat(3), { minLength: 3, maxLength: 3 }),
  offPaise: fc.integer({ min: -40, max: 40 }),
});
const worthOf = (goods) => Math.round(SKUS.reduce((sum, sku) => sum + goods[sku] * GROSS[sku], 0));
const bySku = (order, count) =>
  Object.fromEntries(order.lines.map((line) => [line.sku, count(line, SKUS.indexOf(line.sku))]));

test.each([
  ['checkout', {}],
  ['a payout on the order', { payment: BY_PAYOUT }],
  ['a payout on the match', { payment: BY_PAYOUT, payOn: 'match' }],
])('paid by %s', async (_, terms) => {
  const buyer = await newGstBuyer(stack, { ...terms, shipping: { flatPaise: SHIPPING } });
  let [invoices, railPaise] = [0, 0];

  async function run(steps) {
    const before = (await buyer.envelope()).spentPaise;
    const purchase = terms.payment ? await buyer.reach('confirmed', ORDERED) : await buyer.confirmed(ORDERED);
    const path = `/v1/purchases/${purchase.id}`;
    const read = () => stack.owner.get(`${path}/order`);

    async function take({ kind, amounts = [9, 9, 9], offPaise = 0 }) {
      const order = await read();
      const some = (most) =>
        linesOf(bySku(order, (line, at) => Math.min(amounts[at], most(line)))).filter(
          ({ quantity }) => quantity,
        );
      const [coming, kept] = [
        some((line) => line.ordered - line.received),
        some((line) => line.received - line.returned),
      ];
      if (!order.isOpen) return;
      if (kind === 'deliver' && order.status !== 'received' && coming.length > 0)
        await stack.owner.post(`${path}/deliveries`, { lines: coming });
      if (kind === 'close' && order.status !== 'received')
        await stack.owner.post(`${path}/deliveries`, { lines: [], final: true });
      // Returning everything would end the purchase while this goes on.
      if (kind === 'return' && kept.length > 1)
        await stack.owner.post(`${path}/returns`, { lines: kept.slice(1), reason: 'Faulty' });
      const unbilled = worthOf(bySku(order, (line) => line.received - line.returned - line.invoiced));
      if ((kind === 'invoice' && unbilled > 0) || kind === 'overbill') {
        const shipping = order.lines.some(({ invoiced }) => invoiced) ? 0 : SHIPPING;
        const totalPaise = unbilled + shipping + offPaise + (kind === 'overbill' ? 999_999 : 0);
        const { match } = await stack.owner.post(`${path}/invoices`, {
          number: `N-${++invoices}`,
          date: TODAY,
          totalPaise,
        });
        expect(match.ok).toBe(kind === 'invoice');
      }
      const payable = kind === 'pay' && (await payableOf(stack, purchase));
      if (payable?.state === 'due') {
        await decide(stack.owner, payable, 'release');
        await untilPayable(stack, payable, { state: 'paid' });
      }
    }
    for (const one of [...steps, { kind: 'close' }, { kind: 'invoice' }, { kind: 'pay' }]) await take(one);

    const order = await read();
    const { owedBackPaise: amountPaise } = order;
    if (amountPaise > 0) await stack.owner.post(`${path}/order/collect`, { amountPaise, reference: 'UTR 1' });
    const goodsPaise = worthOf(bySku(order, (line) => line.received - line.returned));
    const spentPaise = await eventually(async () => {
      const { payments, refunds } = await atRazorpay(stack, purchase);
      const payouts = await payoutsFor(stack, { purchaseId: purchase.id });
      const sum = (moves) => moves.reduce((total, { amount }) => total + amount, 0);
      const netPaise = terms.payment ? sum(payouts) - amountPaise : sum(payments) - sum(refunds);
      expect((await buyer.envelope()).spentPaise - before).toBe(netPaise);
      expect(Math.abs(netPaise - goodsPaise - (goodsPaise && SHIPPING))).toBeLessThan(
        42 * (order.invoices.length + 1),
      );
      return netPaise;
    });
    expect(spentPaise).toBeLessThanOrEqual(purchase.cart.totalPaise);
    railPaise += spentPaise;

    const { ledgers } = readTally(await exportBooks(stack, buyer, 'tally'));
    const { Bank = 0, Purchases = 0, 'Input CGST': cgst = 0, 'Input SGST': sgst = 0, ...party } = ledgers;
    expect([Purchases + cgst + sgst, 0 - Bank]).toEqual([railPaise, railPaise]);
    expect(Object.values(party).filter(Boolean)).toEqual([]);
  }

  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), run), {
    seed: 18,
    numRuns: RUNS,
    endOnFailure: true,
  });
});
