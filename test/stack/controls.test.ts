import { decodeJwt } from 'jose';
import {
  approve,
  atRazorpay,
  eventTypes,
  newBuyer,
  newPerson,
  NO_LIMITS,
  pay,
  until,
  writesFor,
} from '../support/buyer';
import { eventually } from '../support/eventually';
import { useStack } from '../support/stack';

const stack = useStack();

const judged = ({ id }) => stack.owner.get(`/v1/purchases/${id}?until=awaiting_payment,awaiting_approval`);
const race = (buyers) => Promise.all(buyers.map(async (buyer) => judged(await buyer.start())));
const outcomes = (purchases) => purchases.map(({ state, reason }) => reason?.code ?? state).sort();
const answer = (person, { id, cart }, approve = true) =>
  person.send('POST', `/v1/purchases/${id}/approval`, { approve, cartHash: cart.hash });
const setPolicy = ({ agentId }, policy) =>
  stack.owner.send('PUT', `/v1/agents/${agentId}/policy`, { ...NO_LIMITS, ...policy });
const backdate = ({ id }, age) =>
  stack.sql('update holds set placed_at = now() - $2::interval where purchase_id = $1', [id, age]);

describe('caps', () => {
  test('a race for a daily cap fills it exactly, and a cancellation makes room', async () => {
    const buyer = await newBuyer(stack, { policy: { dailySpendPaise: 20_000 } });
    const purchases = await race(Array(5).fill(buyer));
    expect(outcomes(purchases)).toEqual([
      ...Array(2).fill('awaiting_payment'),
      ...Array(3).fill('daily_cap_exceeded'),
    ]);
    await buyer.agent.post(`/v1/purchases/${purchases.find(({ hold }) => hold).id}/cancel`);
    await buyer.reach('awaiting_payment');
  });

  test('captured money leaves a window as it rolls, a live hold never does, and a refund is credited', async () => {
    const buyer = await newBuyer(stack, { policy: { dailySpendPaise: 10_000, weeklySpendPaise: 15_000 } });
    const old = await buyer.reach('awaiting_payment');
    await backdate(old, '25 hours');
    expect((await buyer.reach('denied', { PEN: 1 })).reason.code).toBe('daily_cap_exceeded');

    await pay(stack, old);
    await until(stack, old, 'confirmed');
    expect((await buyer.reach('denied')).reason.code).toBe('weekly_cap_exceeded');

    await stack.owner.post(`/v1/purchases/${old.id}/refunds`, { amountPaise: 5_000 });
    await eventually(async () => expect((await buyer.envelope()).spentPaise).toBe(5_000));
    await buyer.reach('awaiting_payment');
  });

  test('agents that race for the cap across all of them fill it exactly', async () => {
    const buyers = await Promise.all([1, 2, 3, 4].map(() => newBuyer(stack)));
    const { spentPaise } = await stack.owner.get('/v1/organization/policy');
    try {
      const { stdout } = await stack.cli([
        'organization',
        'set',
        `monthlySpendPaise=${spentPaise.monthly + 20_000}`,
      ]);
      expect(stdout).toMatch(/monthlySpendRupees +₹/);
      expect(outcomes(await race(buyers))).toEqual([
        ...Array(2).fill('awaiting_payment'),
        ...Array(2).fill('organization_cap_exceeded'),
      ]);
      expect((await buyers[0].agent.send('PUT', '/v1/organization/policy', {})).status).toBe(403);
    } finally {
      await stack.owner.put('/v1/organization/policy', {});
    }
  });
});

describe('gates', () => {
  test('a merchant off the allowlist is denied', async () => {
    const buyer = await newBuyer(stack, { policy: { allowedMerchants: ['elsewhere'] } });
    expect((await buyer.reach('denied')).reason.code).toBe('merchant_not_allowed');
  });

  test('the parts of a split order add up, even when sent at once, until the window has passed', async () => {
    const buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 20_000, splitWindowMinutes: 10 } });
    const parts = await race(Array(3).fill(buyer));
    expect(parts.map(({ decision }) => decision.code).sort()).toEqual([
      'split_order',
      'within_envelope',
      'within_envelope',
    ]);
    await backdate(
      parts.find(({ hold }) => hold),
      '601 seconds',
    );
    await buyer.reach('awaiting_payment');
  });

  test('a product that a person just rejected is asked about, however the cart is changed', async () => {
    const buyer = await newBuyer(stack, {
      policy: { approvalAbovePaise: 20_000, rejectedCartWindowMinutes: 60 },
    });
    await answer(stack.owner, await buyer.reach('awaiting_approval', { NOTE: 3 }), false);
    expect((await buyer.reach('awaiting_approval', { NOTE: 1, PEN: 1 })).decision.code).toBe(
      'recently_rejected',
    );
    await buyer.reach('awaiting_payment', { PEN: 1 });
  });

  test('a quorum needs two different people, and the mandate names it', async () => {
    const buyer = await newBuyer(stack, { policy: { secondApprovalAbovePaise: 5_000 } });
    const [first, second] = [await newPerson(stack, 'approver'), await newPerson(stack, 'approver')];
    const asked = await buyer.reach('awaiting_approval');
    expect(asked.decision).toMatchObject({ code: 'second_approval_required', quorum: 2 });

    expect(await approve(first, asked)).toMatchObject({
      state: 'awaiting_approval',
      hold: null,
      expiresAt: asked.expiresAt,
    });
    expect(await answer(first, asked)).toMatchObject({ status: 409, body: { code: 'already_approved' } });
    await approve(second, asked);
    const { mandate } = await until(stack, asked, 'awaiting_payment');
    expect(decodeJwt(mandate).authority).toMatchObject({
      quorum: 2,
      approvals: [{ personId: first.id }, { personId: second.id }],
    });
  });

  test('nobody approves what they asked for, and the terminal leaves it waiting', async () => {
    const buyer = await newBuyer(stack, { policy: { forbidSelfApproval: true }, envelope: null });
    const { stdout } = await stack.cli([
      'buy',
      'gel pen',
      '--yes',
      '--agent',
      buyer.agentId,
      '--merchant',
      buyer.merchantId,
    ]);
    expect(stdout).toContain('someone else must approve it');
    const [asked] = (await buyer.agent.get('/v1/purchases')).items;
    expect(await answer(stack.owner, asked)).toMatchObject({ status: 403, body: { code: 'self_approval' } });
    await approve(await newPerson(stack, 'approver'), asked);
    await until(stack, asked, 'awaiting_payment');
  });
});

test('a trial lists the verdicts that a draft would change, and saves nothing', async () => {
  const policy = { ...NO_LIMITS, dailySpendPaise: 30_000 };
  const buyer = await newBuyer(stack, { policy });
  const large = await buyer.reach('awaiting_payment', { NOTE: 2 });
  await buyer.reach('awaiting_payment');
  const crowdedOut = await buyer.reach('denied');
  const url = `/v1/agents/${buyer.agentId}/policy`;
  expect(await stack.owner.post(`${url}/trial`, { policy })).toEqual({
    replayed: 3,
    truncated: false,
    changes: [],
  });

  const { stdout } = await stack.cli(['policy', 'try', buyer.agentId, 'maxBasketPaise=15000', '--json']);
  expect(JSON.parse(stdout).changes).toMatchObject([
    { purchaseId: crowdedOut.id, before: { code: 'daily_cap_exceeded' }, after: { verdict: 'allow' } },
    { purchaseId: large.id, before: { verdict: 'allow' }, after: { code: 'basket_too_large' } },
  ]);
  expect((await stack.owner.get(url)).policy).toEqual(policy);
  expect((await buyer.agent.send('POST', `${url}/trial`, { policy })).status).toBe(403);
});

describe('an approval that nobody gives', () => {
  test('is reminded of, escalated and expired, each once and none early', async () => {
    const buyer = await newBuyer(stack, { envelope: null });
    const standIn = await newPerson(stack, 'approver');
    await setPolicy(buyer, { remindAfterMinutes: 0.01, escalateAfterMinutes: 0.02, standInId: standIn.id });
    const asked = await buyer.reach('awaiting_approval');
    const workflow = stack.temporal.workflow.getHandle(asked.workflowId);
    await workflow.signal('approval');
    await eventually(async () => expect(await eventTypes(stack, asked)).toContain('approval.escalated'));
    await stack.sql('update purchases set deadline_at = now() where id = $1', [asked.id]);
    await workflow.signal('approval');
    await until(stack, asked, 'expired');

    const [reminded, escalated, ...rest] = (
      await stack.owner.get(`/v1/purchases/${asked.id}/timeline`)
    ).items.slice(3);
    expect([reminded, escalated, ...rest]).toMatchObject([
      { type: 'approval.reminded' },
      { type: 'approval.escalated', data: { standInId: standIn.id } },
      { type: 'purchase.expired' },
    ]);
    expect(reminded.at >= asked.followUp.reminder.dueAt).toBe(true);
    expect(escalated.at >= asked.followUp.escalation.dueAt).toBe(true);
  });

  test('needs a stand-in who may approve', async () => {
    const buyer = await newBuyer(stack);
    for (const standInId of [undefined, (await newPerson(stack, 'auditor')).id]) {
      const refused = await setPolicy(buyer, { escalateAfterMinutes: 60, standInId });
      expect(refused).toMatchObject({ status: 400, body: { errors: [{ field: 'standInId' }] } });
    }
  });
});

describe('a freeze', () => {
  test('cancels what is in flight, denies what is new, spares others, and is lifted only by an owner', async () => {
    const [buyer, other] = [
      await newBuyer(stack, { policy: { approvalAbovePaise: 10_000 } }),
      await newBuyer(stack),
    ];
    const approver = await newPerson(stack, 'approver');
    const inFlight = await Promise.all([
      buyer.reach('awaiting_fit', 'coffee'),
      buyer.reach('awaiting_approval', { CHAIR: 1 }),
      buyer.reach('awaiting_payment'),
    ]);
    const freeze = await approver.post('/v1/freezes', { agentId: buyer.agentId, reason: 'Audit' });
    expect(freeze.cancelledPurchaseIds.sort()).toEqual(inFlight.map(({ id }) => id).sort());
    for (const purchase of inFlight)
      expect((await until(stack, purchase, 'cancelled')).reason.code).toBe('frozen');
    expect((await buyer.envelope()).heldPaise).toBe(0);

    for (const what of ['coffee', { PEN: 1 }]) {
      const denied = await buyer.reach('denied', what);
      expect(denied.decision).toMatchObject({
        code: 'frozen',
        detail: 'Buying by this agent is frozen: Audit',
      });
      expect(await writesFor(stack, denied)).toBe(0);
    }
    await other.reach('awaiting_payment');
    expect((await other.agent.get('/v1/freezes')).items).toEqual([]);

    expect((await approver.send('DELETE', `/v1/freezes/${freeze.id}`)).status).toBe(403);
    expect((await buyer.agent.send('POST', '/v1/freezes', { reason: 'No' })).status).toBe(403);
    expect((await stack.cli(['unfreeze', freeze.id])).code).toBe(0);
    await buyer.reach('awaiting_payment');
  });

  test('whose cancellations were lost still stops the capture and the approval', async () => {
    const buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 10_000 } });
    const [payable, asked] = [
      await buyer.reach('awaiting_payment'),
      await buyer.reach('awaiting_approval', { CHAIR: 1 }),
    ];
    await stack.sql(
      `insert into freezes (id, merchant_id, reason, created_by) select 'frz_lost', $1, 'Fraud', min(id) from people`,
      [buyer.merchantId],
    );
    await pay(stack, payable);
    await approve(stack.owner, asked);
    for (const purchase of [payable, asked])
      expect((await until(stack, purchase, 'cancelled')).reason.code).toBe('frozen');
    expect((await atRazorpay(stack, payable)).payments).toMatchObject([{ status: 'authorized' }]);
    await stack.owner.delete('/v1/freezes/frz_lost');
  });

  test('of everything, amid a burst, leaves no hold and lets none be placed after it', async () => {
    const buyer = await newBuyer(stack);
    const burst = await Promise.all(Array.from({ length: 8 }, () => buyer.start()));
    await judged(burst[0]);
    const late = Promise.all(Array.from({ length: 4 }, () => buyer.start()));
    const freeze = await stack.owner.post('/v1/freezes', { reason: 'Stop' });
    try {
      for (const { id } of [...burst, ...(await late)])
        expect((await stack.owner.get(`/v1/purchases/${id}?until=confirmed`)).reason.code).toBe('frozen');
      const holds = `select from holds, freezes where freezes.id = $1 and (status = 'held' or placed_at > created_at)`;
      expect(await stack.sql(holds, [freeze.id])).toEqual([]);
      expect((await stack.cli(['freezes'])).stdout).toMatch(/Everything .* Stop/);
    } finally {
      await stack.owner.delete(`/v1/freezes/${freeze.id}`);
    }
  });

  test('of something unknown is refused', async () => {
    for (const field of ['agentId', 'merchantId']) {
      const refused = await stack.owner.send('POST', '/v1/freezes', { [field]: 'nobody', reason: 'Typo' });
      expect(refused).toMatchObject({ status: 400, body: { errors: [{ field }] } });
    }
  });
});
