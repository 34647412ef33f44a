import { approve, atRazorpay, newBuyer, pay, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { useStack } from '../support/stack';
import { workflowOf } from '../support/temporal';

const stack = useStack({
  sweeps: true,
  environment: {
    COUNTERSIGN_PAYMENT_WINDOW: '4s',
    COUNTERSIGN_APPROVAL_WINDOW: '3s',
  },
});

const read = ({ id }) => stack.owner.get(`/v1/purchases/${id}`);

test('each wait expires and gives back what it held; money that comes later goes back (scenario 8)', async () => {
  const buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 10_000 } });
  const purchases = await Promise.all([
    buyer.start({ NOTE: 1 }, { confirmFit: true }),
    buyer.start({ NOTE: 2 }),
    buyer.start(),
  ]);
  await Promise.all(purchases.map((purchase) => workflowOf(stack, purchase).result()));
  const ended = await Promise.all(purchases.map(read));
  expect(ended.map(({ state, reason }) => `${state} ${reason.code}`)).toEqual([
    'expired fit_unanswered',
    'expired approval_unanswered',
    'expired payment_window_over',
  ]);
  await expect(approve(stack.owner, ended[1])).rejects.toThrow('409');

  // Only the Schedule's own sweeps can find this.
  await stack.simulator.put('/behaviour', { autoCapture: 'always', webhookCopies: 0 });
  await pay(stack, ended[2]);
  await eventually(async () =>
    expect(await read(ended[2])).toMatchObject({
      state: 'expired',
      refunds: [{ kind: 'stray', status: 'processed' }],
    }),
  );
  expect(await buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 0 });
  expect(await buyer.stock()).toEqual({ onHand: 1000, available: 1000 });
});

test('scenario 6: it does not expire while Razorpay cannot say whether it was paid', async () => {
  await stack.simulator.put('/behaviour', { webhookCopies: 0 });
  await stack.simulator.post('/faults', {
    operation: 'orders.payments',
    kind: 'status',
    status: 429,
    times: 1_000,
  });
  const payable = await (await newBuyer(stack)).reach('awaiting_payment');
  await pay(stack, payable);
  await eventually(async () =>
    expect((await read(payable)).trouble).toMatchObject({
      step: 'checkPayment',
      code: 'razorpay_unavailable',
    }),
  );
  await stack.simulator.delete('/faults');
  await until(stack, payable, 'confirmed');
  expect((await atRazorpay(stack, payable)).payments).toMatchObject([{ status: 'captured' }]);
});

test('scenario 22: an approval after the deadline loses, though no worker has expired the purchase yet', async () => {
  const asked = await (await newBuyer(stack, { envelope: null })).reach('awaiting_approval');
  await stack.without('worker', async () => {
    await eventually(() => expect(Date.now()).toBeGreaterThan(Date.parse(asked.expiresAt)));
    await expect(approve(stack.owner, asked)).rejects.toThrow('409');
  });
  expect((await until(stack, asked, 'expired')).approvals).toEqual([]);
});
