import { newBuyer, newPerson, until } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack();

const change = (id, body) => stack.owner.send('PATCH', `/v1/people/${id}`, body);
const invite = (body) => stack.owner.send('POST', '/v1/invitations', { roles: ['auditor'], ...body });
const accept = ({ url }) =>
  stack.anonymous.send(
    'POST',
    '/v1/session/invitation',
    { invitation: new URL(url).hash.slice(1), password: 'a long enough password' },
    { origin: new URL(url).origin },
  );

test('disabling an agent cancels the purchases that wait for a person', async () => {
  const buyer = await newBuyer(stack, { envelope: null });
  const waiting = [
    await buyer.reach('awaiting_approval'),
    await buyer.reach('awaiting_fit', { PEN: 1 }, { confirmFit: true }),
  ];
  await stack.owner.send('PATCH', `/v1/agents/${buyer.agentId}`, { enabled: false });
  for (const purchase of waiting)
    expect((await until(stack, purchase, 'cancelled')).reason.code).toBe('agent_disabled');
});

test('disabling a person ends their stream, and their session stays ended', async () => {
  const { id } = await (await newBuyer(stack, { envelope: null })).reach('awaiting_approval');
  const { body: invitation } = await invite({ name: 'Leela', email: 'leela@example.com' });
  const [cookie] = (await accept(invitation)).headers.get('set-cookie').split(';');
  const follow = () => fetch(new URL(`/v1/purchases/${id}/events`, invitation.url), { headers: { cookie } });
  const stream = await follow();
  expect(stream.status).toBe(200);

  await change(invitation.personId, { enabled: false });
  await stack.owner.post(`/v1/purchases/${id}/cancel`);
  expect(await stream.text()).not.toContain('purchase.cancelled');
  await change(invitation.personId, { enabled: true });
  expect((await follow()).status).toBe(401);
});

test('a refused invitation adds nobody, and one that is cancelled cannot be accepted', async () => {
  const { body: invitation } = await invite({ name: 'Tara', email: 'tara@example.com' });
  expect((await invite({ name: 'Twin', email: 'tara@example.com' })).status).toBe(400);
  expect(await stack.sql("select from people where name = 'Twin'")).toEqual([]);
  await stack.owner.delete(`/v1/people/${invitation.personId}/invitation`);
  expect((await accept(invitation)).body.code).toBe('invitation_invalid');
});

test('an owner who has yet to accept does not let the only other one step down', async () => {
  await invite({ name: 'Heir', email: 'heir@example.com', roles: ['owner'] });
  const { id } = await stack.owner.get('/v1/me');
  for (const body of [{ enabled: false }, { role: 'auditor' }])
    expect((await change(id, body)).body.code).toBe('last_owner');
});

test("the audit log finds a person's events by the name on screen, and by the one before", async () => {
  const { id } = await newPerson(stack, 'approver', { name: 'Zubin Wadia' });
  await change(id, { name: 'Zubin Mistry' });
  const found = async (q) => (await stack.owner.get(`/v1/audit?q=${q}`)).items.map(({ type }) => type);
  expect(await found('zubin+mistry')).toEqual(['person.changed', 'token.issued', 'person.created']);
  expect(await found('wadia')).toEqual(['person.changed']);
});

test('the command line invites a person, and takes it back', async () => {
  const { stdout } = await stack.cli([
    'people',
    'invite',
    'Noor',
    '--role',
    'auditor',
    '--email',
    'noor@example.com',
    '--json',
  ]);
  const invitation = JSON.parse(stdout);
  expect((await stack.cli(['people', 'uninvite', invitation.personId])).stdout).toContain(
    'of Noor is cancelled',
  );
  expect((await accept(invitation)).body.code).toBe('invitation_invalid');
});

test('a name that two agents share disables neither, and the command gives their ids', async () => {
  const { id } = await stack.owner.post('/v1/agents', { name: 'Pantry' });
  const twin = await stack.owner.post('/v1/agents', { name: 'pantry' });
  const { code, stderr } = await stack.tryCli(['agents', 'disable', 'Pantry']);
  expect([code, stderr]).toEqual([
    1,
    expect.stringContaining(`2 are named "Pantry", so give the id of one: ${id}, ${twin.id}`),
  ]);
});

test("the command line's events have names and local time, and its hints the data folder", async () => {
  const { agentId } = await newBuyer(stack);
  const { stdout: feed } = await stack.cli(['notices', 'feed', '--limit', '1000']);
  expect(feed).toMatch(/\d\s[ap]m +envelope\./u);
  expect(feed).not.toMatch(/\b(per|agt|env)_|\dT\d/);
  const { stdout } = await stack.cli([
    '--data-dir',
    '/srv/books',
    'freeze',
    '--agent',
    agentId,
    '--reason',
    'Audit',
  ]);
  expect(stdout).toContain('"countersign --data-dir /srv/books policy unfreeze ');
});
