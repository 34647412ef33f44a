import { answerFit, approve, newBuyer, NO_LIMITS, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { linesOf, newGstBuyer, reamInvoice } from '../support/orders';
import { BY_PAYOUT } from '../support/payables';
import { useStack } from '../support/stack';

const stack = useStack();

async function withRoles(roles, extra = {}) {
  const { id, token } = await stack.owner.post('/v1/people', { name: roles.join(' '), roles, ...extra });
  return Object.assign(stack.as(token), { id });
}

test('a person holds several roles, and "role" still names one', async () => {
  const person = await withRoles(['requester', 'finance'], { email: ' Meera@Example.com' });
  expect(await person.get('/v1/me')).toMatchObject({ role: 'finance', roles: ['finance', 'requester'] });
  expect(await stack.owner.patch(`/v1/people/${person.id}`, { role: 'auditor' })).toMatchObject({
    roles: ['auditor'],
    email: 'meera@example.com',
  });
  for (const roles of [{}, { roles: [] }, { role: 'auditor', roles: ['owner'] }])
    expect((await stack.owner.send('POST', '/v1/people', { name: 'Nobody', ...roles })).status).toBe(400);
});

test("reading everything does not widen a requester's powers", async () => {
  const [own, other] = [await newBuyer(stack), await newBuyer(stack)];
  const person = await withRoles(['finance', 'requester'], { agentIds: [own.agentId] });
  const refused = await person.send('POST', '/v1/purchases', { request: 'pens', agentId: other.agentId });
  expect(refused.body.code).toBe('agent_not_assigned');

  const { id } = await other.agent.post('/v1/purchases', { request: 'pens' });
  expect((await person.get(`/v1/purchases/${id}`)).id).toBe(id);
  expect((await person.send('POST', `/v1/purchases/${id}/cancel`, {})).status).toBe(404);
});

test("each person's inbox holds what waits for them, and for nobody else", async () => {
  const buyer = await newGstBuyer(stack, { payment: BY_PAYOUT });
  const { agentId } = buyer;
  await stack.owner.put(`/v1/agents/${agentId}/policy`, { ...NO_LIMITS, approvalAbovePaise: 10_000 });
  const people = {
    asker: await withRoles(['requester'], { agentIds: [agentId] }),
    colleague: await withRoles(['requester'], { agentIds: [agentId] }),
    approver: await withRoles(['approver']),
    finance: await withRoles(['finance']),
    auditor: await withRoles(['auditor']),
  };
  const { asker, approver } = people;
  const asked = await asker.post('/v1/purchases', buyer.body('2 A4 paper', { agentId }));
  const path = `/v1/purchases/${asked.id}`;
  const waiting = async () => {
    const lists = Object.entries(people).map(async ([name, person]) =>
      (await person.get('/v1/inbox')).items
        .filter(({ id }) => id === asked.id)
        .map(({ kind }) => `${name}: ${kind}`),
    );
    return (await Promise.all(lists)).flat();
  };

  const proposed = await until(stack, asked, 'awaiting_fit');
  expect((await asker.get('/v1/inbox')).items).toEqual([
    {
      kind: 'fit',
      id: asked.id,
      title: '2 × A4 Paper Ream',
      detail: buyer.merchantId,
      amountPaise: 59_000,
      path: `/purchases/${asked.id}`,
    },
  ]);
  expect(await waiting()).toEqual(['asker: fit']);
  await answerFit(asker, proposed);
  await until(stack, asked, 'awaiting_approval');
  await approver.post(`${path}/messages`, { text: 'Why two?' });
  expect(await waiting()).toEqual(['asker: question', 'approver: approval']);
  await asker.post(`${path}/messages`, { text: 'Two printers.' });
  expect(await waiting()).toEqual(['approver: approval']);
  await approve(approver, proposed);
  await until(stack, asked, 'confirmed');
  await eventually(async () => expect(await waiting()).toEqual(['asker: coming', 'finance: payable']));
  await asker.post(`${path}/deliveries`, { lines: linesOf({ REAM: 1 }) });
  expect(await waiting()).toEqual(['asker: delivery', 'finance: payable']);
  await asker.post(`${path}/deliveries`, { lines: linesOf({ REAM: 1 }) });
  await asker.post(`${path}/invoices`, reamInvoice('A-1', 3));
  expect(await waiting()).toEqual(['finance: payable', 'finance: invoice']);
  const { stdout } = await stack.cli(['purchases', 'inbox'], { token: people.finance.token });
  expect(stdout).toMatch(new RegExp(`payable +${asked.id} +2 × A4 Paper Ream +₹`));
  expect((await buyer.agent.send('GET', '/v1/inbox')).status).toBe(403);
});
