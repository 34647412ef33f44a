import { loadDemoTeams } from '../../cli/operations/local/demo/teams';
import { ApiClient } from '../../client/api-client';
import { checkRoute } from '../../domain/audit/receipt/route-check';
import { verifyReceipt } from '../../domain/audit/receipt/verify';
import { approve, newBuyer, newPerson, pay, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { useStack } from '../support/stack';

const stack = useStack();
const [MANAGER, FINANCE] = [{ by: 'manager' }, { by: 'finance' }];

const person = (...roles) => newPerson(stack, undefined, { name: roles.join(' '), roles });
const setRoutes = (...routes) => stack.owner.put('/v1/approval-routes', { routes });
const refusal = async (who, { id, cart }, extra = {}) => {
  const answer = { approve: true, cartHash: cart.hash, ...extra };
  const { status, body } = await who.send('POST', `/v1/purchases/${id}/approval`, answer);
  return `${status} ${body.code}`;
};

async function newTeam(extra = {}) {
  const [buyer, manager, member] = await Promise.all([
    newBuyer(stack),
    person('approver', 'requester'),
    person('requester'),
  ]);
  const { id: teamId } = await stack.owner.post('/v1/teams', {
    name: 'Engineering',
    managerIds: [manager.id],
    memberIds: [member.id],
    agentIds: [buyer.agentId],
    ...extra,
  });
  const ask = async (who, items) => {
    const purchase = await who.post('/v1/purchases', buyer.body(items, { agentId: buyer.agentId }));
    return until(stack, purchase, 'awaiting_approval');
  };
  return { teamId, buyer, manager, member, ask };
}

async function routeCheck({ id }) {
  const receipt = await stack.owner.get(`/v1/purchases/${id}/receipt`);
  const { keys } = await stack.owner.get('/.well-known/jwks.json');
  const { failed, checks } = verifyReceipt(JSON.stringify(receipt), keys);
  expect(failed).toBeNull();
  return checks.find(({ name }) => name === 'route').detail;
}

test("the demo's routes and budgets bind only its own teams, however often it is loaded", async () => {
  const { id: holderId } = await stack.owner.get('/v1/me');
  const { token } = await stack.owner.post('/v1/tokens', { holderId });
  for (let loads = 0; loads < 2; loads++) await loadDemoTeams(new ApiClient(stack.url, { token }));
  const { routes } = await stack.owner.get('/v1/approval-routes');
  const { items: envelopes } = await stack.owner.get('/v1/envelopes');
  expect([...routes, ...envelopes].map(({ teamId }) => Boolean(teamId))).toEqual(Array(6).fill(true));
});

test('a route asks even under an envelope, in order, and outlasts an edit and a drop in price', async () => {
  const { teamId, buyer, manager, member, ask } = await newTeam();
  const [finance, stranger] = [await person('finance'), await person('approver')];
  await setRoutes(
    { abovePaise: 10_000, steps: [MANAGER] },
    { abovePaise: 140_000, steps: [MANAGER, FINANCE] },
  );
  await buyer.reach('awaiting_payment', { NOTE: 1 });

  const purchase = await ask(member, { CHAIR: 1 });
  expect(purchase.team).toEqual({ id: teamId, name: 'Engineering' });
  await setRoutes();
  for (const early of [finance, stranger, stack.owner])
    expect(await refusal(early, purchase)).toBe('403 not_your_turn');
  expect((await approve(manager, purchase)).state).toBe('awaiting_approval');
  expect(await refusal(manager, purchase)).toBe('403 already_approved');
  await buyer.setPrice('CHAIR', 100_000);
  await approve(finance, purchase);

  const { mandate, cart } = await until(stack, purchase, 'awaiting_payment');
  const { authority } = JSON.parse(Buffer.from(mandate.split('.')[1], 'base64url').toString());
  expect([cart.totalPaise, authority.route.steps]).toEqual([100_000, [MANAGER, FINANCE]]);
  expect(await routeCheck(purchase)).toBe("It went to the team's manager, then finance.");

  const honest = JSON.stringify(await stack.owner.get(`/v1/purchases/${purchase.id}/receipt`));
  const dataOf = (events, wanted) => events.findLast(({ type }) => type === wanted).data;
  const told = (from, to) => () => JSON.parse(honest.replaceAll(from, to));
  const edited = (edit) => () => {
    const receipt = JSON.parse(honest);
    edit(receipt.events);
    return receipt;
  };
  for (const [forge, complaint] of [
    [told(finance.id, member.id), /their own request/],
    [told(finance.id, manager.id), /two steps/],
    [told('"named"', '"override"'), /without a reason/],
    [told('{"by":"finance"}', '{"by":"people","personIds":["x"]}'), /does not name/],
    [edited((events) => delete dataOf(events, 'hold.placed').authority.route), /route that was asked/],
    [edited((events) => (dataOf(events, 'approval.granted').seat.step = 1)), /No event shows/],
  ])
    expect(() => checkRoute({ receipt: forge() })).toThrow(complaint);
});

test("a manager's own request goes up to an owner; a delegate, or an owner with a reason, fills in", async () => {
  const { teamId, manager, member, ask } = await newTeam();
  const delegate = await person('approver');
  await setRoutes({ abovePaise: 0, teamId, steps: [MANAGER] });
  const [own, delegated, urgent] = await Promise.all(
    [manager, member, member].map((who) => ask(who, { NOTE: 1 })),
  );
  expect(await refusal(delegate, delegated)).toBe('403 not_your_turn');
  const away = { from: '2020-01-01', until: '2999-01-01', delegateId: delegate.id };
  expect((await member.send('PUT', `/v1/people/${manager.id}/away`, away)).status).toBe(403);
  expect((await manager.put(`/v1/people/${manager.id}/away`, away)).away).toEqual(away);

  expect(await refusal(manager, own)).toBe('403 self_approval');
  expect(await refusal(delegate, own)).toBe('403 not_your_turn');
  await approve(stack.owner, own);
  await approve(delegate, delegated);
  await approve(stack.owner, urgent, { overrideReason: 'The demo is today' });
  const details = [];
  for (const purchase of [own, delegated, urgent])
    details.push(await routeCheck(await until(stack, purchase, 'awaiting_payment')));
  expect(details.map((detail) => detail.replace("It went to the team's manager. ", ''))).toEqual([
    'Step 1 went up to an owner.',
    'A delegate filled step 1.',
    'An owner stepped in at step 1: "The demo is today".',
  ]);
});

test('an owner cannot step in and so leave a later step to nobody', async () => {
  const { teamId, manager, member, ask } = await newTeam();
  const { id: ownerId } = await stack.owner.get('/v1/me');
  await setRoutes({ abovePaise: 0, teamId, steps: [MANAGER, { by: 'people', personIds: [ownerId] }] });
  const purchase = await ask(member, { NOTE: 1 });
  expect(await refusal(stack.owner, purchase, { overrideReason: 'Urgent' })).toBe('403 not_your_turn');
  await approve(manager, purchase);
  await approve(stack.owner, purchase);
  await until(stack, purchase, 'awaiting_payment');
});

test('a route that nobody could satisfy is refused', async () => {
  const { teamId, manager, member } = await newTeam();
  const named = ({ id }) => ({ by: 'people', personIds: [id] });
  for (const steps of [
    [],
    [MANAGER, MANAGER],
    [MANAGER, named(manager)],
    [named(member)],
    [named({ id: 'x' })],
  ]) {
    const routes = [{ abovePaise: 0, teamId, steps }];
    const { body } = await stack.owner.send('PUT', '/v1/approval-routes', { routes });
    expect(body.errors).toMatchObject([{ field: 'routes[0].steps' }]);
  }
});

test("a purchase goes to its team's address, and never elsewhere in silence", async () => {
  const [{ id, isDefault, ...address }] = (await stack.owner.get('/v1/addresses')).items;
  const { id: addressId } = await stack.owner.post('/v1/addresses', { ...address, label: 'Pune' });
  const { buyer } = await newTeam({ addressId });
  expect((await buyer.start()).addressId).toBe(addressId);
  await stack.owner.send('DELETE', `/v1/addresses/${addressId}`);
  expect((await buyer.agent.send('POST', '/v1/purchases', buyer.body())).body.detail).toMatch(/archived/);
});

test("a disabled person's approval stops counting toward a quorum, for good", async () => {
  await setRoutes();
  const buyer = await newBuyer(stack, { policy: { secondApprovalAbovePaise: 0 } });
  const [first, second] = [await person('approver'), await person('approver')];
  const purchase = await buyer.reach('awaiting_approval');
  await approve(first, purchase);
  for (const enabled of [false, true]) await stack.owner.patch(`/v1/people/${first.id}`, { enabled });
  expect(await approve(second, purchase)).toMatchObject({
    state: 'awaiting_approval',
    approvals: [{ lapsed: true }, { lapsed: false }],
  });
  await approve(stack.as((await stack.owner.post('/v1/tokens', { holderId: first.id })).token), purchase);
  await until(stack, purchase, 'awaiting_payment');
});

test('outside routes, an approver with agents approves only for those, and finance for none', async () => {
  await setRoutes();
  const [own, other] = await Promise.all([0, 1].map(() => newBuyer(stack, { envelope: null })));
  const scoped = await newPerson(stack, 'approver', { agentIds: [own.agentId] });
  const elsewhere = await other.reach('awaiting_approval');
  expect(await refusal(scoped, elsewhere)).toBe('403 agent_not_assigned');
  expect(await refusal(await person('finance'), elsewhere)).toBe('403 forbidden');
  await approve(scoped, await own.reach('awaiting_approval'));
});

test('an approver sees the budget and last price, asks a question, and lowers a quantity', async () => {
  const { teamId, buyer, manager, member, ask } = await newTeam();
  await buyer.confirmed({ NOTE: 1 });
  await buyer.setPrice('NOTE', 12_000);
  const routes = [{ abovePaise: 5_000, teamId, steps: [MANAGER] }];
  expect((await stack.owner.post('/v1/approval-routes/trial', { routes })).changes[0]).toMatchObject({
    before: { verdict: 'allow' },
    after: { verdict: 'needs_approval', route: { steps: [MANAGER] } },
  });
  await setRoutes(...routes);
  const { policy } = await stack.owner.get(`/v1/agents/${buyer.agentId}/policy`);
  expect(
    (await stack.owner.post(`/v1/agents/${buyer.agentId}/policy/trial`, { policy })).changes,
  ).toHaveLength(1);

  const purchase = await ask(member, { NOTE: 5, PEN: 1 });
  const path = `/v1/purchases/${purchase.id}`;
  const waiting = async (who) => (await who.get(`/v1/purchases?waitingFor=me&teamId=${teamId}`)).items.length;
  expect([await waiting(manager), await waiting(stack.owner)]).toEqual([1, 0]);
  await manager.post(`${path}/messages`, { text: 'Why five?' });
  await member.post(`${path}/messages`, { text: 'Two will do' });
  expect(await manager.get(`${path}/approval`)).toMatchObject({
    you: 'asked',
    budgets: [{ remainingPaise: 990_000 }],
    lastPrices: [{ sku: 'NOTE', unitPricePaise: 10_000 }],
    messages: [{ text: 'Why five?' }, { from: 'requester', text: 'Two will do' }],
  });

  const lower = (who, quantity) => {
    const items = [
      { sku: 'NOTE', quantity },
      { sku: 'PEN', quantity: 0 },
    ];
    return who.send('POST', `${path}/quantities`, { cartHash: purchase.cart.hash, items });
  };
  const refused = [
    await lower(await person('approver'), 2),
    await lower(manager, 6),
    await lower(manager, 0),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 400, 400]);
  await lower(manager, 2);
  const smaller = await until(stack, purchase, 'awaiting_approval');
  expect(smaller.cart.totalPaise).toBe(24_000);
  expect(await refusal(manager, purchase)).toBe('409 stale_cart');
  await approve(manager, smaller);
  await until(stack, purchase, 'awaiting_payment');
});

test("a team's budget pays once its agent's is short, verifies, and takes its purchases with it", async () => {
  const { teamId, buyer } = await newTeam();
  await setRoutes();
  const { id } = await stack.owner.post('/v1/envelopes', { teamId, limitPaise: 3_000_000, renews: 'yearly' });
  expect((await buyer.reach('awaiting_payment')).hold.envelopeId).toBe(buyer.envelopeId);
  const [paid, unpaid] = [
    await buyer.reach('awaiting_payment', { CHAIR: 7 }),
    await buyer.reach('awaiting_payment', { CHAIR: 8 }),
  ];
  await pay(stack, paid);
  await routeCheck(await until(stack, paid, 'confirmed'));
  expect((await stack.owner.get(`/v1/budgets?teamId=${teamId}`)).items[1]).toMatchObject({
    name: 'Engineering at any merchant, each financial year',
    spentPaise: 1_050_000,
    heldPaise: 1_200_000,
    remainingPaise: 750_000,
  });
  const { days, lastDay } = await stack.owner.get(`/v1/envelopes/${id}/use`);
  expect([days[0].day.slice(5), days.at(-1).usedPaise, lastDay.slice(5)]).toEqual([
    '04-01',
    2_250_000,
    '03-31',
  ]);
  await stack.owner.post(`/v1/envelopes/${id}/revoke`);
  expect((await until(stack, unpaid, 'cancelled')).reason.code).toBe('envelope_revoked');
});

test('a bill needs a person unless an envelope at its merchant allows bills', async () => {
  const { teamId, buyer } = await newTeam();
  await stack.owner.post('/v1/merchants', { id: 'power', name: 'Power', kind: 'payee' });
  const verdict = async (number, amountPaise) => {
    const body = { merchantId: 'power', bill: { number, amountPaise, description: 'Electricity' } };
    const { id } = await buyer.agent.post('/v1/purchases', body);
    return eventually(async () => (await buyer.agent.get(`/v1/purchases/${id}`)).decision.code);
  };
  await stack.owner.post('/v1/envelopes', { teamId, limitPaise: 100_000 });
  expect(await verdict('1', 10_000)).toBe('bill_unverified');
  await stack.owner.post('/v1/envelopes', { teamId, merchantId: 'power', limitPaise: 100_000, bills: true });
  expect(await verdict('2', 20_000)).toBe('within_envelope');
});
