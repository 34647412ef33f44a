import { newBuyer } from '../support/buyer';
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
