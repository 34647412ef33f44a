import { verifyReceipt } from '../../domain/audit/receipt/verify';
import { approve, newBuyer, newPerson, until } from '../support/buyer';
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
