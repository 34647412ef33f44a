// Random sequences of holds, payments, cancellations and refunds, on real Postgres, against a model of plain sums.
import fc from 'fast-check';
import { sql } from 'kysely';
import { confirmPurchase } from '../../db/orders/fulfilment';
import { recordOrders } from '../../db/payments/orders';
import { recordPayments } from '../../db/payments/payments';
import { requestRefund } from '../../db/payments/refund-requests';
import { recordRefundOutcome } from '../../db/payments/refunds';
import { authorize } from '../../db/purchases/authorize';
import { changePurchase } from '../../db/purchases/change';
import { cancelIfUnpaid } from '../../db/purchases/end';
import { NO_LIMITS } from '../support/buyer';
import { openLedger } from '../support/ledger';

const CAP_PAISE = 1_000;

let ledger;
beforeAll(async () => (ledger = await openLedger()));
afterAll(() => ledger.db.destroy());

const amount = fc.integer({ min: 1, max: 6 }).map((rupees) => rupees * 100);
const operation = fc.record({
  kind: fc.constantFrom('buy', 'buy', 'pay', 'pay', 'cancel', 'refund', 'failed refund'),
  which: fc.nat(),
  amount,
});

test('balances, caps and refunds agree with the model after every step', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(operation, { minLength: 12, maxLength: 24 }), async (operations) => {
      const { db, keyring } = ledger;
      const agentId = await ledger.newAgent({ ...NO_LIMITS, hourlySpendPaise: CAP_PAISE });
      const model = [];
      const total = (status, of = (entry) => entry.amount - entry.refunded) =>
        model.filter((entry) => entry.status === status).reduce((sum, entry) => sum + of(entry), 0);

      for (const [step, { kind, which, amount: amountPaise }] of operations.entries()) {
        const entry = model[which % model.length];
        const change = (decide) => changePurchase(db, entry.id, 'system', decide);

        if (kind === 'buy' || !entry) {
          const [id] = await ledger.newPurchases(agentId, 1, amountPaise);
          const fits = total('held') + total('paid') + amountPaise <= CAP_PAISE;
          expect((await authorize(db, keyring, id)).state).toBe(fits ? 'ordering' : 'denied');
          if (!fits) continue;
          await changePurchase(db, id, 'system', (locked) =>
            recordOrders(locked, [{ id: `order_${id}`, amountPaise }]),
          );
          model.push({ id, amount: amountPaise, status: 'held', refunded: 0, stray: 0 });
        } else if (kind === 'cancel') {
          await change((locked) => cancelIfUnpaid(locked, { code: 'test', detail: 'Cancelled.' }));
          if (entry.status === 'held') entry.status = 'released';
        } else if (kind === 'pay') {
          const payment = {
            id: `pay_${entry.id}_${step}`,
            orderId: `order_${entry.id}`,
            amountPaise: entry.amount,
            refundedPaise: 0,
            currency: 'INR',
            status: 'captured',
            captured: true,
            failure: null,
          };
          for (let delivery = 0; delivery < 2; delivery++)
            await change((locked) => recordPayments(locked, payment.orderId, [payment]));
          await change((locked) => locked.purchase.state === 'finalizing' && confirmPurchase(locked, 'ord'));
          if (entry.status === 'held') entry.status = 'paid';
          else entry.stray += entry.amount;
        } else {
          const refund = await change((locked) =>
            requestRefund(locked, `${entry.id}/${step}`, amountPaise),
          ).catch((error) => error);
          const isAllowed = entry.status === 'paid' && entry.refunded + amountPaise <= entry.amount;
          expect(refund.status).toBe(isAllowed ? 'requested' : 409);
          if (!isAllowed) continue;
          const statuses = kind === 'refund' ? ['processed', 'processed', 'failed'] : ['failed', 'processed'];
          for (const status of statuses)
            await change((locked) => recordRefundOutcome(locked, refund.id, { status }));
          if (kind === 'refund') entry.refunded += amountPaise;
        }

        const { rows } = await sql`
          select held_paise as held, spent_paise as spent, (
            select coalesce(sum(amount_paise), 0)::int from refunds join purchases on purchases.id = purchase_id
            where kind = 'stray' and agent_id = ${agentId}) as stray
          from envelopes where agent_id = ${agentId}`.execute(db);
        expect(rows).toEqual([
          {
            held: total('held'),
            spent: total('paid'),
            stray: model.reduce((sum, { stray }) => sum + stray, 0),
          },
        ]);
      }
    }),
    { seed: 20_261_225, numRuns: 15 },
  );
});
