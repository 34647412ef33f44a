// Restores made with Postgres's own tools, under processes that keep running.
import { join } from 'node:path';
import { run } from '../../cli/operations/local/executables';
import { findPostgresTool } from '../../cli/operations/local/programs';
import { approve, atRazorpay, newBuyer, newPerson, pay, until } from '../support/buyer';
import { runCli } from '../support/cli';
import { eventually } from '../support/eventually';
import { approvedBill, decide, newPayee, payoutsFor, untilPayable } from '../support/payables';
import { useStack } from '../support/stack';
import { sweepNow } from '../support/temporal';

const stack = useStack({ environment: {} });
const read = ({ id }) => stack.owner.get(`/v1/purchases/${id}`);
const paused = async () => (await stack.owner.get('/v1/restore')).restore;

async function postgres(tool, ...args) {
  const [{ major }] = await stack.sql("select current_setting('server_version_num')::int / 10000 as major");
  await run(await findPostgresTool(tool, major), [`--dbname=${stack.environment.DATABASE_URL}`, ...args]);
}
const dump = () => join(stack.dataDir, 'ledger.dump');
const backUp = () => postgres('pg_dump', '--format=custom', `--file=${dump()}`);
const restore = () => eventually(() => postgres('pg_restore', '--clean', '--single-transaction', dump()));
const compared = () =>
  eventually(async () => {
    await sweepNow(stack);
    expect((await paused()).reconciliationId).toBeTruthy();
    return paused();
  });

async function refunded(purchase, amountPaise) {
  await stack.owner.post(`/v1/purchases/${purchase.id}/refunds`, { amountPaise });
  await eventually(async () =>
    expect((await read(purchase)).refunds).toMatchObject([{ status: 'processed' }]),
  );
}

test('nothing is paid or refunded twice, what can be is adopted, and the rest waits for a person', async () => {
  const [buyer, asker] = [await newBuyer(stack), await newBuyer(stack, { envelope: null })];
  const old = await buyer.confirmed();
  await stack.sql("update purchases set updated_at = now() - interval '60 days' where id = $1", [old.id]);
  const unapproved = await asker.reach('awaiting_approval');
  const [unpaid, paidInThePause] = [
    await buyer.reach('awaiting_payment'),
    await buyer.reach('awaiting_payment'),
  ];
  const payable = await untilPayable(stack, await approvedBill(stack, await newPayee(stack)), {
    state: 'due',
  });
  const byHand = await approvedBill(stack, await newPayee(stack, { payment: { rail: 'manual' } }));
  await backUp();

  await approve(stack.owner, unapproved);
  for (const purchase of [unapproved, unpaid]) {
    await pay(stack, await until(stack, purchase, 'awaiting_payment'));
    await until(stack, purchase, 'confirmed');
  }
  await refunded(unpaid, 3_000);
  await refunded(old, 1_000);
  await decide(stack.owner, payable, 'release');
  await untilPayable(stack, payable, { state: 'paid' });
  const unknown = await buyer.confirmed();

  await restore();
  await eventually(() => approve(stack.owner, unapproved));
  await decide(stack.owner, payable, 'release');
  const { reconciliationId } = await compared();
  await pay(stack, paidInThePause);
  await eventually(async () =>
    expect((await read(paidInThePause)).trouble).toMatchObject({ code: 'payments_unavailable' }),
  );
  expect((await atRazorpay(stack, paidInThePause)).payments).toMatchObject([{ status: 'authorized' }]);

  const { items } = await stack.owner.get('/v1/differences');
  expect(items).toMatchObject([
    { kind: 'unbooked_order', purchaseId: null, detail: expect.stringContaining(unknown.id) },
    { kind: 'unbooked_order', purchaseId: unapproved.id },
    { kind: 'maybe_paid', purchaseId: byHand.purchaseId },
  ]);
  expect(await read(unapproved)).toMatchObject({
    state: 'cancelled',
    reason: { code: 'paid_before_restore' },
  });
  expect(await read(unpaid)).toMatchObject({ state: 'confirmed', refunds: [{ amountPaise: 3_000 }] });
  expect((await read(old)).refunds).toMatchObject([{ amountPaise: 1_000 }]);
  await untilPayable(stack, payable, { state: 'paid' });

  const resume = (who, id) => who.send('POST', '/v1/restore/resume', { reconciliationId: id });
  for (const who of [buyer.agent, await newPerson(stack, 'approver')])
    expect((await resume(who, reconciliationId)).status).toBe(403);
  const again = await stack.tryCli(['reconcile']);
  expect(again.code).toBe(1);
  expect((await resume(stack.owner, reconciliationId)).body.code).toBe('comparison_changed');
  await stack.cli(['reconcile', '--resume', /--resume (\w+)/.exec(again.stderr)[1]]);

  await until(stack, paidInThePause, 'confirmed');
  await sweepNow(stack);
  expect(await atRazorpay(stack, unapproved)).toMatchObject({ orders: [{ status: 'paid' }], refunds: [] });
  expect((await atRazorpay(stack, unpaid)).refunds).toMatchObject([{ amount: 3_000 }]);
  expect(await payoutsFor(stack, payable)).toHaveLength(1);
  expect(await buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 26_000 });
  await decide(stack.owner, await untilPayable(stack, byHand, { state: 'due' }), 'void');
  await untilPayable(stack, byHand, { state: 'void' });
  await stack.cli(['reconcile']);
});

test('a declared restore stays paused while Razorpay is silent, and resumes by itself when nothing differs', async () => {
  await stack.simulator.post('/faults', { operation: 'orders.list', kind: 'status', times: 1_000 });
  await runCli(['migrate', '--restored'], stack.environment);
  const { reconciliationId, uncompared } = await compared();
  expect(uncompared).toBe(1);
  expect((await stack.owner.send('POST', '/v1/restore/resume', { reconciliationId })).body.code).toBe(
    'not_compared',
  );

  await stack.simulator.delete('/faults');
  await stack.cli(['reconcile']);
  await eventually(async () => expect(await paused()).toBeNull());
  await (await newBuyer(stack)).confirmed();
});
