import {
  answerBlock,
  blockAtRazorpay,
  blockReaches,
  fundByBlock,
  PAYER,
  requestBlock,
} from '../support/blocks';
import {
  approve,
  atRazorpay,
  eventTypes,
  newBuyer,
  newPerson,
  pay,
  until,
  writesFor,
} from '../support/buyer';
import { eventually } from '../support/eventually';
import { useStack } from '../support/stack';

const stack = useStack({ sweeps: true });

async function funded(options = {}, terms = {}) {
  const buyer = await newBuyer(stack, options);
  return { buyer, block: await fundByBlock(stack, buyer, terms) };
}

const fault = (operation, script) => stack.simulator.post('/faults', { operation, ...script });
const behave = (behaviour) => stack.simulator.put('/behaviour', behaviour);
const readBlock = ({ id }) => stack.owner.get(`/v1/blocks/${id}`);

/** Resolves once the debit has been sent, and has been looked for without a verdict at least `attempts` times. */
const undecided = ({ id }, attempts = 1) =>
  eventually(async () => {
    const purchase = await stack.owner.get(`/v1/purchases/${id}`);
    expect(purchase).toMatchObject({ state: 'finalizing', trouble: { step: 'debitBlock' } });
    expect(purchase.trouble.attempts).toBeGreaterThanOrEqual(attempts);
    return purchase;
  });

/** Stands in for the passing of time. */
const backdate = ({ id }, column) =>
  stack.sql(`update purchases set ${column} = now() - interval '1 minute' where id = $1`, [id]);

const refundedAtRazorpay = (subject, amount) =>
  eventually(async () =>
    expect((await atRazorpay(stack, subject)).refunds).toMatchObject([{ amount, status: 'processed' }]),
  );

describe('a debit', () => {
  test('confirms a purchase with no click, behind the policy, the hold and the mandate', async () => {
    const { buyer, block } = await funded({
      policy: { maxBasketPaise: 200_000, approvalAbovePaise: 100_000 },
    });
    const purchase = await buyer.reach('confirmed', { NOTE: 2 });
    expect(purchase.payment).toMatchObject({ method: 'debit', blockId: block.id });
    expect((await eventTypes(stack, purchase)).slice(2)).toEqual([
      'policy.evaluated',
      'hold.placed',
      'mandate.signed',
      'mandate.consumed',
      'order.created',
      'debit.started',
      'payment.captured',
      'payment.accepted',
      'hold.captured',
      'purchase.confirmed',
    ]);

    const [denied, gated] = await Promise.all([
      buyer.reach('denied', { CHAIR: 2 }),
      buyer.reach('awaiting_approval', { CHAIR: 1 }),
    ]);
    expect([await writesFor(stack, denied), await writesFor(stack, gated)]).toEqual([0, 0]);
    await approve(stack.owner, gated);
    await until(stack, gated, 'confirmed');
    expect(await blockAtRazorpay(stack, block)).toMatchObject({
      amount_blocked: 1_000_000,
      amount_debited: 170_000,
    });
    expect(await readBlock(block)).toMatchObject({
      debitedPaise: 170_000,
      reservedPaise: 0,
      remainingPaise: 830_000,
    });
  });

  test('is tried only for what the block covers, however purchases race', async () => {
    const { buyer, block } = await funded({}, { amountPaise: 25_000 });
    const started = await Promise.all([1, 2, 3, 4].map(() => buyer.start()));
    const ends = await Promise.all(
      started.map(({ id }) => buyer.agent.get(`/v1/purchases/${id}?until=awaiting_payment`)),
    );

    expect(ends.map(({ payment }) => payment.method).sort()).toEqual([
      'checkout',
      'checkout',
      'debit',
      'debit',
    ]);
    for (const waiting of ends.filter(({ payment }) => payment.method === 'checkout'))
      expect(await eventTypes(stack, waiting)).toContain('debit.skipped');
    expect(await blockAtRazorpay(stack, block)).toMatchObject({ amount_debited: 20_000 });
  });

  test('whose reply is lost is found, and not sent again', async () => {
    const { buyer } = await funded();
    await fault('debits.create', { kind: 'reset', afterCommit: true });
    const purchase = await buyer.reach('confirmed');
    expect((await atRazorpay(stack, purchase)).payments).toMatchObject([{ status: 'captured' }]);
    expect(await writesFor(stack, purchase)).toBe(2);
  });

  test('that left no trace is sent again only once it cannot still be on its way, and never after a freeze', async () => {
    const [{ buyer }, { buyer: frozen }] = await Promise.all([funded(), funded()]);
    await fault('debits.create', { kind: 'status', times: 2 });
    const [first, second] = await Promise.all(
      [buyer, frozen].map(async (one) => undecided(await one.start(), 2)),
    );
    expect(await writesFor(stack, first)).toBe(2);
    expect(
      (await buyer.agent.send('POST', `/v1/purchases/${first.id}/cancel`)).status,
    ).toBeGreaterThanOrEqual(400);

    await stack.owner.post('/v1/freezes', { agentId: frozen.agentId, reason: 'Audit' });
    for (const purchase of [first, second]) await backdate(purchase, 'debit_sent_at');
    await until(stack, first, 'confirmed');
    expect((await atRazorpay(stack, first)).payments).toHaveLength(1);
    expect((await until(stack, second, 'cancelled')).reason.code).toBe('frozen');
    expect(await writesFor(stack, second)).toBe(2);
  });

  test('that is definitely refused hands its order to a person', async () => {
    const { buyer, block } = await funded();
    await behave({ debits: 'declined' });
    const purchase = await buyer.reach('awaiting_payment');
    expect(purchase.payment).toMatchObject({ method: 'checkout', blockId: null });

    await pay(stack, purchase);
    await until(stack, purchase, 'confirmed');
    expect((await atRazorpay(stack, purchase)).orders).toHaveLength(1);
    expect(await readBlock(block)).toMatchObject({ debitedPaise: 0, remainingPaise: 1_000_000 });
  });

  test('that is pending is waited for, and confirms even if the envelope is revoked meanwhile', async () => {
    const { buyer } = await funded();
    await behave({ debits: 'pending' });
    const purchase = await undecided(await buyer.start());
    await stack.owner.post(`/v1/envelopes/${buyer.envelopeId}/revoke`);

    const [payment] = (await atRazorpay(stack, purchase)).payments;
    await stack.simulator.post(`/payments/${payment.id}/authorize`);
    expect((await until(stack, purchase, 'confirmed')).payment.paymentId).toBe(payment.id);
  });

  test('that the bank is silent on is neither repeated nor replaced, and is refunded if it lands late', async () => {
    const { buyer, block } = await funded();
    await behave({ debits: 'timed_out' });
    const purchase = await buyer.start();
    await undecided(purchase);
    await backdate(purchase, 'debit_sent_at');
    await undecided(purchase, 2);
    await backdate(purchase, 'deadline_at');
    expect((await until(stack, purchase, 'expired')).reason.code).toBe('debit_unconfirmed');

    const { payments } = await atRazorpay(stack, purchase);
    expect(payments).toHaveLength(1);
    await stack.simulator.post(`/payments/${payments[0].id}/authorize`);
    await refundedAtRazorpay(purchase, 10_000);
    expect(await buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 0 });
    expect(await readBlock(block)).toMatchObject({ debitedPaise: 10_000, remainingPaise: 990_000 });
  });
});

describe('a block', () => {
  test('is asked for by an owner alone, within the limits of Reserve Pay and of its envelope', async () => {
    const buyer = await newBuyer(stack, { envelope: { limitPaise: 50_000 } });
    const body = { envelopeId: buyer.envelopeId, payer: PAYER };
    const approver = await newPerson(stack, 'approver');
    for (const caller of [buyer.agent, approver])
      expect((await caller.send('POST', '/v1/blocks', body)).status).toBe(403);
    for (const [field, wrong] of [
      ['amountPaise', { amountPaise: 1_000_001 }],
      ['amountPaise', { amountPaise: 50_001 }],
      ['expiresAt', { expiresAt: new Date(Date.now() + 91 * 86_400_000).toISOString() }],
      ['payer.contact', { payer: { ...PAYER, contact: 'none' } }],
    ]) {
      expect((await stack.owner.send('POST', '/v1/blocks', { ...body, ...wrong })).body.errors).toMatchObject(
        [{ field }],
      );
    }

    const block = await requestBlock(stack, buyer);
    expect(block).toMatchObject({
      amountPaise: 50_000,
      authorization: { intentUrl: expect.stringMatching(/^upi:/) },
    });
    expect((await approver.get(`/v1/blocks/${block.id}`)).authorization).toBeNull();
    expect((await stack.owner.send('POST', '/v1/blocks', body)).body.code).toBe('block_exists');
    expect((await buyer.reach('awaiting_payment')).payment.method).toBe('checkout');

    await answerBlock(stack, block, 'failure');
    expect((await blockReaches(stack, block, 'failed')).reason.code).toBe('block_declined');
  });

  test("fails in Razorpay's words on an account without Reserve Pay", async () => {
    const { envelopeId } = await newBuyer(stack);
    await behave({ reservePay: false });
    const payer = ['--name', PAYER.name, '--email', PAYER.email, '--contact', PAYER.contact];
    expect(await stack.tryCli(['blocks', 'create', envelopeId, ...payer])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('not enabled'),
    });
  });

  test('is registered despite lost replies, and what its orphans take goes back', async () => {
    await behave({ receiptLagMs: 1_500 });
    await fault('orders.create', { kind: 'reset', afterCommit: true });
    await fault('blocks.register', { kind: 'garbled', afterCommit: true });
    const buyer = await newBuyer(stack);
    const block = await requestBlock(stack, buyer, { amountPaise: 30_000 });

    const { orders, payments } = await atRazorpay(stack, block);
    const unseen = payments.find(({ id }) => id !== block.authorization.paymentId);
    await stack.simulator.post(`/blocks/${unseen.id}/answer`, { outcome: 'success' });
    await stack.simulator.post(`/orders/${orders[0].id}/pay`, { outcome: 'success' });
    await answerBlock(stack, block);

    expect((await blockReaches(stack, block, 'active')).tokenId).not.toBe(unseen.token_id);
    await refundedAtRazorpay(block, 30_000);
    await eventually(async () =>
      expect((await blockAtRazorpay(stack, { tokenId: unseen.token_id })).status).toBe('cancelled'),
    );
  });

  test('is cancelled when its envelope is revoked, even if the payer authorizes it afterwards', async () => {
    const [{ buyer, block }, slowBuyer] = await Promise.all([funded(), newBuyer(stack)]);
    const unanswered = await requestBlock(stack, slowBuyer);
    await fault('blocks.cancel', { kind: 'reset' });
    for (const { envelopeId } of [buyer, slowBuyer])
      await stack.owner.post(`/v1/envelopes/${envelopeId}/revoke`);

    expect((await blockReaches(stack, block, 'released')).reason.code).toBe('envelope_revoked');
    expect((await blockAtRazorpay(stack, block)).status).toBe('cancelled');
    await blockReaches(stack, unanswered, 'released');
    const { id: tokenId } = await answerBlock(stack, unanswered);
    await eventually(async () =>
      expect((await blockAtRazorpay(stack, { tokenId })).status).toBe('cancelled'),
    );
  });

  test('is found cancelled by its payer with no webhook and no workflow', async () => {
    const { block } = await funded();
    await behave({ webhookCopies: 0 });
    await stack.temporal.workflow.getHandle(`block-${block.id}`).terminate();
    await stack.simulator.post(`/tokens/${block.tokenId}/cancel`);
    await stack.sql("update blocks set next_check_at = now() - interval '1 minute' where id = $1", [
      block.id,
    ]);
    expect((await blockReaches(stack, block, 'released')).reason.code).toBe('ended_at_razorpay');
  });

  test('ends when nobody authorizes it, and is not debited in its last minutes', async () => {
    const [{ buyer, block }, unanswered] = await Promise.all([
      funded(),
      newBuyer(stack).then((slow) => requestBlock(stack, slow)),
    ]);
    await stack.sql("update blocks set expires_at = now() + interval '9 minutes' where id = $1", [block.id]);
    await stack.sql('update blocks set authorize_by = now() where id = $1', [unanswered.id]);
    expect((await buyer.reach('awaiting_payment')).payment.method).toBe('checkout');

    for (const { id } of [block, unanswered])
      await stack.temporal.workflow.getHandle(`block-${id}`).signal('blockChanged');
    await blockReaches(stack, block, 'expired');
    expect((await blockReaches(stack, unanswered, 'failed')).reason.code).toBe('block_unanswered');
  });

  test('reconciles whether or not a refund restores it, and shows a debit that is not ours', async () => {
    const { buyer, block } = await funded();
    const purchase = await buyer.reach('confirmed');
    await stack.owner.post(`/v1/purchases/${purchase.id}/refunds`);
    await until(stack, purchase, 'refunded');
    const differences = async () => {
      const { id } = await stack.owner.post('/v1/reconciliations');
      return (await stack.owner.get(`/v1/reconciliations/${id}`)).differences.filter(({ detail }) =>
        detail.includes(block.id),
      );
    };
    expect(await differences()).toEqual([]);
    await behave({ refundsRestoreBlocks: true });
    expect(await differences()).toEqual([]);

    await behave({});
    await stack.sql('update payments set token_id = null where purchase_id = $1', [purchase.id]);
    expect(await differences()).toMatchObject([{ kind: 'block_balance', mended: false }]);
  });
});
