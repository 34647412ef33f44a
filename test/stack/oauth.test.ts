import { createHash, randomBytes } from 'node:crypto';
import { approve, newBuyer, newPerson, until } from '../support/buyer';
import { connectMcp } from '../support/mcp';
import { useStack } from '../support/stack';

const stack = useStack();
const CALLBACK = 'https://assistant.example/callback';

const register = (metadata = {}) =>
  stack.anonymous.send('POST', '/oauth/register', { redirect_uris: [CALLBACK], ...metadata });

async function submit(endpoint, form) {
  const response = await fetch(`${stack.url}/oauth/${endpoint}`, {
    method: 'POST',
    body: new URLSearchParams(form),
  });
  return response.json();
}

const ping = async ({ access_token }) =>
  (await stack.as(access_token).send('POST', '/mcp', { jsonrpc: '2.0', id: 1, method: 'ping' })).status;

/** A client that a person has allowed, with its code not yet exchanged. */
async function allowed(person, agentId) {
  const { client_id } = (await register()).body;
  const verifier = randomBytes(32).toString('base64url');
  const codeChallenge = createHash('sha256').update(verifier).digest('base64url');
  const request = { clientId: client_id, redirectUri: CALLBACK, codeChallenge, agentId };
  const code = new URL((await person.post('/v1/connections', request)).url).searchParams.get('code');
  return {
    request,
    exchange: (change = {}) =>
      submit('token', {
        grant_type: 'authorization_code',
        client_id,
        code,
        code_verifier: verifier,
        ...change,
      }),
    refresh: ({ refresh_token }) =>
      submit('token', { grant_type: 'refresh_token', client_id, refresh_token }),
    revoke: (token) => submit('revoke', { client_id, token }),
  };
}

async function connected(person, agentId) {
  const client = await allowed(person, agentId);
  return { ...client, tokens: await client.exchange() };
}

let buyer;
beforeAll(async () => {
  buyer = await newBuyer(stack, { envelope: null, policy: { forbidSelfApproval: true } });
});
const newRequester = () => newPerson(stack, 'requester', { agentIds: [buyer.agentId] });

test.each([
  'http://assistant.example/back',
  'https://a.example/#x',
  'https://a:b@c.example/',
  'file:///tmp/x',
])('a client cannot register %s', async (uri) => {
  expect((await register({ redirect_uris: [uri] })).body.error).toBe('invalid_client_metadata');
});

test('authorization needs S256, a registered address and this resource', async () => {
  const { client_id } = (await register()).body;
  const authorize = async (change) => {
    const query = {
      client_id,
      response_type: 'code',
      code_challenge: 'a'.repeat(43),
      code_challenge_method: 'S256',
    };
    const url = `${stack.url}/oauth/authorize?${new URLSearchParams({ ...query, ...change })}`;
    return (await fetch(url, { redirect: 'manual' })).headers.get('location');
  };
  expect(await authorize({ resource: `${stack.url}/mcp?tools=shopping` })).toContain(`${stack.url}/connect?`);
  expect(await authorize({ resource: 'https://other.example/mcp' })).toContain('error=invalid_target');
  expect(await authorize({ code_challenge_method: 'plain' })).toContain('error=invalid_request');
  expect(await authorize({ redirect_uri: 'https://other.example/' })).toBeNull();
});

test('a person lends only their own agents, and only to a registered address', async () => {
  const { request } = await allowed(stack.owner, buyer.agentId);
  const status = async (who, change = {}) =>
    (await who.send('POST', '/v1/connections', { ...request, ...change })).status;
  expect(await status(await newPerson(stack, 'requester'))).toBe(403);
  expect(await status(await newPerson(stack, 'approver'))).toBe(403);
  expect(await status(buyer.agent)).toBe(403);
  expect(await status(stack.owner, { redirectUri: 'https://other.example/' })).toBe(400);
});

test('a code works once, for its own client, verifier, address and resource', async () => {
  const { exchange } = await allowed(stack.owner, buyer.agentId);
  for (const wrong of [
    { code_verifier: 'b'.repeat(43) },
    { client_id: (await register()).body.client_id },
    { redirect_uri: 'https://other.example/' },
  ])
    expect((await exchange(wrong)).error).toBe('invalid_grant');
  expect((await exchange({ resource: 'https://other.example/mcp' })).error).toBe('invalid_target');
  const replies = await Promise.all([exchange(), exchange(), exchange()]);
  expect(replies.filter(({ access_token }) => access_token)).toHaveLength(1);
});

test('refresh tokens rotate, and the late replay of one ends the connection', async () => {
  const { tokens, refresh } = await connected(stack.owner, buyer.agentId);
  const renewed = await refresh(tokens);
  expect((await refresh(tokens)).error).toBe('invalid_grant');
  expect(await ping(renewed)).toBe(200);

  await stack.sql("update oauth_grants set used_at = used_at - interval '2 minutes'");
  expect((await refresh(tokens)).error).toBe('invalid_grant');
  expect(await ping(renewed)).toBe(401);
  expect((await refresh(renewed)).error).toBe('invalid_grant');
});

test("an owner's connection has none of their powers, and they cannot approve what it asks for", async () => {
  const { tokens } = await connected(stack.owner, buyer.agentId);
  const assistant = stack.as(tokens.access_token);
  const mcp = await connectMcp(assistant);
  const body = { ...buyer.body(), idempotencyKey: 'shared' };
  const purchase = await mcp.call('start_purchase', body);
  expect((await mcp.call('start_purchase', body)).id).toBe(purchase.id);
  const own = { ...buyer.body(), agentId: buyer.agentId };
  expect((await stack.owner.post('/v1/purchases', own, { 'idempotency-key': 'shared' })).id).not.toBe(
    purchase.id,
  );

  await expect(approve(assistant, purchase)).rejects.toThrow('401');
  await expect(approve(stack.owner, purchase)).rejects.toThrow('self_approval');
  await approve(await newPerson(stack, 'approver'), purchase);
  await until(stack, purchase, 'awaiting_payment');

  const other = await connectMcp(
    stack.as((await connected(await newRequester(), buyer.agentId)).tokens.access_token),
  );
  expect((await other.refusal('cancel_purchase', { purchaseId: purchase.id })).code).toBe('not_found');
  await Promise.all([mcp.close(), other.close()]);
});

test.each([
  ['the client signs out', ({ revoke, tokens }) => revoke(tokens.refresh_token)],
  ['its agent is taken from its person', ({ id }) => stack.owner.patch(`/v1/people/${id}`, { agentIds: [] })],
  [
    'its person is disabled, even for a moment',
    async ({ id }) => {
      for (const enabled of [false, true]) await stack.owner.patch(`/v1/people/${id}`, { enabled });
    },
  ],
  ['an owner revokes it', ({ connectionId }) => stack.cli(['agents', 'disconnect', connectionId])],
])('a connection ends when %s', async (_how, end) => {
  const person = await newRequester();
  const client = await connected(person, buyer.agentId);
  const [{ id: connectionId }, ...others] = (await person.get('/v1/connections')).items;
  expect(others).toEqual([]);
  expect((await (await newRequester()).send('DELETE', `/v1/connections/${connectionId}`)).status).toBe(404);
  expect(await ping(client.tokens)).toBe(200);

  await end({ ...client, id: person.id, connectionId });
  expect((await client.refresh(client.tokens)).error).toBe('invalid_grant');
  expect(await ping(client.tokens)).toBe(401);
  expect((await person.get('/v1/connections')).items).toEqual([]);
});
