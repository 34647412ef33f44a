import { fundByBlock } from '../support/blocks';
import { atRazorpay, eventTypes, newBuyer, pay, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { useStack } from '../support/stack';

const stack = useStack({ sweeps: true });
beforeAll(() => stack.owner.put('/v1/payment-settings', { paymentLinks: true }));

const linksOf = async ({ id }) =>
  (await stack.simulator.get('/state')).links.filter((link) => link.reference_id === id);
const linkIsCancelled = (purchase) =>
  eventually(async () => expect(await linksOf(purchase)).toMatchObject([{ status: 'cancelled' }]));

test.each([1, 0])(
  'a link replaces our order, and pays with %i copies of each webhook',
  async (webhookCopies) => {
    await stack.simulator.put('/behaviour', { webhookCopies });
    const purchase = await (await newBuyer(stack)).reach('awaiting_payment');
    const [link] = await linksOf(purchase);
    expect(purchase.payment).toMatchObject({
      method: 'link',
      linkId: link.id,
      url: link.short_url,
      orderId: null,
    });
    expect((await atRazorpay(stack, purchase)).orders).toEqual([]);

    await pay(stack, purchase, { outcome: 'failure' });
    await pay(stack, purchase);
    const { payment } = await until(stack, purchase, 'confirmed');
    expect(await atRazorpay(stack, purchase)).toMatchObject({
      orders: [{ id: payment.orderId, status: 'paid' }],
      refunds: [],
    });
  },
);

test('a link is cancelled when its purchase ends unpaid, and a payment still in flight goes back', async () => {
  const buyer = await newBuyer(stack);
  const purchase = await buyer.reach('awaiting_payment');
  await buyer.agent.post(`/v1/purchases/${purchase.id}/cancel`);
  await linkIsCancelled(purchase);

  await pay(stack, purchase, { force: true });
  await eventually(async () =>
    expect((await atRazorpay(stack, purchase)).refunds).toMatchObject([{ amount: 10_000 }]),
  );
  expect(await buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 0 });
});

test('an unpaid link expires with its purchase', async () => {
  const purchase = await (await newBuyer(stack)).reach('awaiting_payment');
  await stack.sql('update purchases set deadline_at = now() where id = $1', [purchase.id]);
  await stack.temporal.workflow.getHandle(purchase.workflowId).signal('payment');
  await until(stack, purchase, 'expired');
  await linkIsCancelled(purchase);
});

test('a link whose reply is lost is found by its reference', async () => {
  await stack.simulator.post('/faults', { operation: 'links.create', kind: 'reset', afterCommit: true });
  const purchase = await (await newBuyer(stack)).reach('awaiting_payment');
  expect(await linksOf(purchase)).toMatchObject([{ id: purchase.payment.linkId }]);
});

test('throttling is waited out, and only a spent quota falls back to our checkout', async () => {
  const buyer = await newBuyer(stack);
  await stack.simulator.post('/faults', { operation: 'links.create', kind: 'status', status: 429 });
  expect((await buyer.reach('awaiting_payment')).payment.method).toBe('link');

  await stack.simulator.put('/behaviour', { linkQuota: 0 });
  const purchase = await buyer.confirmed();
  expect(purchase.payment).toMatchObject({ method: 'checkout', linkId: null });
  expect(await linksOf(purchase)).toEqual([]);
  expect(await eventTypes(stack, purchase)).toContain('link.refused');
  expect((await stack.owner.get('/v1/payment-settings')).linkRefusal.detail).toContain('links');
});

test('a block comes before a link, and only an owner changes the setting', async () => {
  const buyer = await newBuyer(stack);
  await fundByBlock(stack, buyer, { amountPaise: 10_000 });
  expect(await linksOf(await buyer.reach('confirmed'))).toEqual([]);

  expect((await buyer.agent.send('PUT', '/v1/payment-settings', { paymentLinks: false })).status).toBe(403);
  expect((await stack.cli(['payment-links', 'off'])).stdout).toContain('the checkout page');
  expect((await buyer.reach('awaiting_payment')).payment.method).toBe('checkout');
});
