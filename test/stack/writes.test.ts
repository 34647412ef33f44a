import { versionOf } from '../../domain/basics/version';
import { newBuyer } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack();

test('an edit that names a version is refused once someone else has saved', async () => {
  const { agentId, merchantId } = await newBuyer(stack);
  const { policy } = await stack.owner.get(`/v1/agents/${agentId}/policy`);
  const grants = await stack.owner.get(`/v1/agents/${agentId}/tools`);
  const edits = [
    ['PUT', `/v1/agents/${agentId}/policy`, (n) => ({ ...policy, maxBasketPaise: 1_000 * n })],
    [
      'PUT',
      `/v1/agents/${agentId}/tools`,
      (n) => ({ ...grants, limits: [{ tool: 'start_purchase', parameter: 'budgetPaise', max: n }] }),
    ],
    ['PUT', '/v1/organization/policy', (n) => ({ monthlySpendPaise: 900_000_000 + n })],
    ['PATCH', '/v1/organization', (n) => ({ name: `Firm ${n}` })],
    ['PATCH', `/v1/agents/${agentId}`, (n) => ({ name: `Renamed ${n}` })],
    ['PATCH', `/v1/merchants/${merchantId}`, (n) => ({ name: `Shop ${n}` })],
  ];
  for (const [method, path, bodyOf] of edits) {
    const read = await stack.owner.send('GET', path);
    const headers = { 'if-match': read.headers.get('etag') };
    expect(headers['if-match']).toBe(versionOf(read.body));
    const replies = await Promise.all(
      [1, 2, 3].map((n) => stack.owner.send(method, path, bodyOf(n), headers)),
    );
    expect([path, ...replies.map(({ status, body }) => body.code ?? status).sort()]).toEqual([
      path,
      200,
      'stale_version',
      'stale_version',
    ]);
    expect((await stack.owner.send(method, path, bodyOf(4))).status).toBe(200);
  }
});

test('a repeated create makes one thing, and its secret is not stored in the clear', async () => {
  const create = (name) => stack.owner.send('POST', '/v1/agents', { name }, { 'idempotency-key': 'once' });
  const [first, ...repeats] = await Promise.all([1, 2, 3].map(() => create('Pantry')));
  for (const { status, body } of [...repeats, await create('Pantry')])
    expect({ status, body }).toEqual({ status: 201, body: first.body });
  expect(await stack.sql("select from agents where name = 'Pantry'")).toHaveLength(1);

  const stored = (await stack.sql('select reply from request_claims')).flatMap(({ reply }) =>
    reply.split('.'),
  );
  expect(stored.map((part) => part + Buffer.from(part, 'base64')).join()).not.toContain(first.body.token);
  expect((await create('Garden')).body.name).toBe('Garden');
});

test('a refusal is not remembered', async () => {
  const { agentId, merchantId } = await newBuyer(stack);
  const grant = () =>
    stack.owner.send(
      'POST',
      '/v1/envelopes',
      { agentId, merchantId, limitPaise: 500 },
      { 'idempotency-key': 'grant' },
    );
  expect((await grant()).status).toBe(409);
  const [{ id }] = (await stack.owner.get(`/v1/envelopes?agentId=${agentId}`)).items;
  await stack.owner.post(`/v1/envelopes/${id}/revoke`);
  expect((await grant()).status).toBe(201);
});

test('a date past the year 9999 is refused, and one that is already stored stops nothing', async () => {
  const buyer = await newBuyer(stack);
  const [{ id }] = (await stack.owner.get(`/v1/envelopes?agentId=${buyer.agentId}`)).items;
  const extend = (body) => stack.owner.send('POST', `/v1/envelopes/${id}/extend`, body);
  expect((await extend({ expiresAt: '9999-12-31T23:59:59-05:00' })).body.errors).toEqual([
    { field: 'expiresAt', message: 'must not be beyond the year 9999' },
  ]);

  await stack.sql("update envelopes set expires_at = '9999-12-31T23:59:59-05:00' where id = $1", [id]);
  expect((await extend({ limitPaise: 900_000_000 })).status).toBe(200);
  expect((await buyer.confirmed()).state).toBe('confirmed');
});
