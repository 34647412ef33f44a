import { randomUUID } from 'node:crypto';
import { freePort } from '../../cli/operations/local/ports';
import { newBuyer, newPerson, pay } from '../support/buyer';
import { eventually } from '../support/eventually';
import { useStack } from '../support/stack';

// Its own processes, because it uses up their rate limits.
const stack = useStack({ environment: {} });
const PASSWORD = 'a long enough password';

const cookieOf = (reply) => reply.headers.get('set-cookie')?.split(';')[0];
const open = (url, method = 'GET') => fetch(url, { method, redirect: 'manual' });
const fromBrowser = (method, path, body?, headers = {}) =>
  stack.anonymous.send(method, path, body, { origin: stack.url, ...headers });
const statusWith = async (cookie) => (await fromBrowser('GET', '/v1/me', undefined, { cookie })).status;
const signIn = (email, password = PASSWORD) => fromBrowser('POST', '/v1/session', { email, password });

async function sessionOf(person) {
  return cookieOf(await open((await person.post('/v1/sign-in-links')).url));
}

async function invitationFor({ id }, email) {
  return new URL((await stack.owner.post(`/v1/people/${id}/invitation`, { email })).url).hash.slice(1);
}

const accept = (invitation, password = PASSWORD) =>
  fromBrowser('POST', '/v1/session/invitation', { invitation, password });

async function withPassword() {
  const [person, email] = [await newPerson(stack, 'approver'), `${randomUUID()}@example.com`];
  return { person, email, cookie: cookieOf(await accept(await invitationFor(person, email))) };
}

describe('sign-in links', () => {
  test('of many who open one link at once, one gets an HttpOnly, SameSite cookie', async () => {
    const { url } = await stack.owner.post('/v1/sign-in-links');
    expect(cookieOf(await open(url, 'HEAD'))).toBeUndefined();
    const replies = await Promise.all(Array.from({ length: 6 }, () => open(url)));
    const cookies = replies.map((reply) => reply.headers.get('set-cookie')).filter(Boolean);
    expect(cookies).toEqual([expect.stringMatching(/HttpOnly; SameSite=Strict/)]);
  });

  test('an old link and an old session are refused', async () => {
    const { url } = await stack.owner.post('/v1/sign-in-links');
    const cookie = await sessionOf(stack.owner);
    await stack.sql('update sign_in_links set expires_at = now() - $1::interval', ['1 s']);
    await stack.sql('update sessions set expires_at = now()');
    expect(cookieOf(await open(url))).toBeUndefined();
    expect(await statusWith(cookie)).toBe(401);
  });

  test('neither an agent nor a session can make one', async () => {
    const { agent } = await newBuyer(stack);
    const cookie = await sessionOf(stack.owner);
    expect((await agent.send('POST', '/v1/sign-in-links')).status).toBe(403);
    expect((await fromBrowser('POST', '/v1/sign-in-links', {}, { cookie })).body.code).toBe('token_required');
  });
});

describe('sessions', () => {
  test('a write needs our own origin', async () => {
    const cookie = await sessionOf(stack.owner);
    const write = (headers) =>
      stack.anonymous.send('POST', '/v1/agents', { name: 'New' }, { cookie, ...headers });
    for (const headers of [{}, { origin: 'null' }, { origin: stack.environment.MERCHANT_URL }])
      expect((await write(headers)).body.code).toBe('wrong_origin');
    expect((await write({ origin: stack.url })).status).toBe(201);
  });

  test.each([
    ['signing out', (_, cookie) => fromBrowser('DELETE', '/v1/session', undefined, { cookie })],
    ['disabling the person', ({ id }) => stack.owner.patch(`/v1/people/${id}`, { enabled: false })],
    [
      'revoking the token behind it',
      async ({ id }) =>
        stack.owner.delete(`/v1/tokens/${(await stack.owner.get(`/v1/tokens?holderId=${id}`)).items[0].id}`),
    ],
  ])('%s ends one at once', async (_, end) => {
    const person = await newPerson(stack, 'auditor');
    const cookie = await sessionOf(person);
    expect(await statusWith(cookie)).toBe(200);
    await end(person, cookie);
    expect(await statusWith(cookie)).toBe(401);
  });

  test('pages come with a policy that allows nothing inline or foreign, and the API keeps its 404', async () => {
    const { status, headers } = await stack.anonymous.send('GET', '/approvals');
    expect(status).toBe(200);
    expect(headers.get('content-security-policy')).toContain(
      "default-src 'none';script-src 'self';style-src 'self'",
    );
    expect((await stack.owner.send('GET', '/v1/nothing')).body.code).toBe('not_found');
  });
});

describe('passwords', () => {
  test('an invitation survives a short password, works once, and stores no secret', async () => {
    const invitation = await invitationFor(await newPerson(stack, 'auditor'), 'once@example.com');
    expect((await accept(invitation, 'short')).body.errors).toMatchObject([{ field: 'password' }]);
    const accepted = await accept(invitation);
    expect(accepted.body.person.role).toBe('auditor');
    expect((await accept(invitation)).body.code).toBe('invitation_invalid');

    const tables = await Promise.all(
      ['passwords', 'sessions', 'audit_events'].map((table) => stack.sql(`select * from ${table}`)),
    );
    for (const secret of [PASSWORD, invitation, cookieOf(accepted).split('=')[1]])
      expect(JSON.stringify(tables) + stack.logs.api).not.toContain(secret);
  });

  test('a second invitation resets the password and ends the old sessions', async () => {
    const { person, email, cookie } = await withPassword();
    await accept(await invitationFor(person, email), 'another long password');
    expect(await statusWith(cookie)).toBe(401);
    expect((await signIn(email)).status).toBe(401);
    expect((await signIn(email, 'another long password')).status).toBe(200);

    const taken = await stack.owner.send(
      'POST',
      `/v1/people/${(await newPerson(stack, 'auditor')).id}/invitation`,
      { email },
    );
    expect(taken.body.errors).toMatchObject([{ field: 'email' }]);
  });

  test('a burst of wrong passwords gets five answers, and shuts only that account', async () => {
    const [{ email }, other] = [await withPassword(), await withPassword()];
    const replies = await Promise.all(Array.from({ length: 7 }, () => signIn(email, 'wrong')));
    expect(replies.map(({ status }) => status).sort()).toEqual([401, 401, 401, 401, 401, 429, 429]);
    expect((await signIn(email)).status).toBe(429);
    expect((await signIn(other.email)).status).toBe(200);
  });
});

describe('live events', () => {
  /** Reads a stream's events up to one of this type, then drops the connection. */
  async function readUntil(type, url, headers = {}, onOpen = () => undefined) {
    const reply = await fetch(url, { headers: { authorization: `Bearer ${stack.owner.token}`, ...headers } });
    await onOpen();
    let text = '';
    for await (const chunk of reply.body.pipeThrough(new TextDecoderStream())) {
      text += chunk;
      const events = [...text.matchAll(/^id: (\d+)\ndata: (.*)\n\n/gm)].map(([, id, data]) => ({
        id,
        event: JSON.parse(data),
      }));
      const last = events.findIndex(({ event }) => event.type === type);
      if (last >= 0) return events.slice(0, last + 1);
    }
    throw new Error(`The stream ended before ${type}.`);
  }

  test('a dropped stream resumes on another API process, with nothing lost or repeated', async () => {
    const port = await freePort();
    await stack.startPart('api', { name: 'second', environment: { COUNTERSIGN_PORT: String(port) } });
    const purchase = await (await newBuyer(stack)).reach('awaiting_payment');
    const path = `/v1/purchases/${purchase.id}/events`;

    const before = await readUntil('hold.placed', stack.url + path);
    const resume = { 'last-event-id': before.at(-1).id };
    const after = await readUntil('purchase.confirmed', `http://127.0.0.1:${port}${path}`, resume, () =>
      pay(stack, purchase),
    );
    const { items } = await stack.owner.get(`/v1/purchases/${purchase.id}/timeline`);
    expect([...before, ...after].map(({ event }) => event)).toEqual(items);
    await stack.stopPart('second');
  });

  test("someone else's purchase has no events, mandate or payments", async () => {
    const { id } = await (await newBuyer(stack)).reach('awaiting_payment');
    const requester = await newPerson(stack, 'requester');
    for (const part of ['events', 'mandate', 'payments'])
      expect((await requester.send('GET', `/v1/purchases/${id}/${part}`)).status).toBe(404);
    for (const path of ['/v1/overview', '/v1/audit', '/v1/accounts'])
      expect((await requester.send('GET', path)).status).toBe(403);
  });
});

test('the overview counts captured money less refunds, and held money apart', async () => {
  const before = await stack.owner.get('/v1/overview?days=7');
  const buyer = await newBuyer(stack, { policy: { maxBasketPaise: 100_000 } });
  const { id } = await buyer.confirmed({ NOTE: 3 });
  await buyer.reach('awaiting_payment', { COFFEE: 1 });
  await buyer.reach('denied', { CHAIR: 1 });
  await stack.owner.post(`/v1/purchases/${id}/refunds`, { amountPaise: 5_000 });
  await eventually(async () => expect((await buyer.envelope()).spentPaise).toBe(25_000));

  const after = await stack.owner.get('/v1/overview?days=7');
  expect(after).toMatchObject({
    spentPaise: before.spentPaise + 25_000,
    refundedPaise: before.refundedPaise + 5_000,
    heldPaise: before.heldPaise + 24_000,
    stoppedPurchases: before.stoppedPurchases + 1,
  });
  expect(after.byAgent).toContainEqual({ id: buyer.agentId, spentPaise: 25_000 });
  expect(after.byMerchant).toContainEqual({ id: buyer.merchantId, spentPaise: 25_000 });
  expect(after.byDay).toHaveLength(7);
  expect(after.byDay.reduce((sum, day) => sum + day.spentPaise, 0)).toBe(after.spentPaise);
});

test('the audit log is searched by words, filtered and paged', async () => {
  const buyer = await newBuyer(stack, { policy: { maxBasketPaise: 100 } });
  const { id } = await buyer.reach('denied');
  const search = (filters) =>
    stack.owner.get(`/v1/audit?${new URLSearchParams({ agentId: buyer.agentId, ...filters })}`);
  const types = async (filters) => (await search(filters)).items.map(({ type }) => type);

  expect(await types({ type: 'purchase' })).toEqual(['purchase.denied', 'purchase.requested']);
  expect(await types({ type: 'purchase', q: `BASKET ${id}` })).toEqual(['purchase.denied']);
  expect(await types({ actor: buyer.agentId })).toEqual(['purchase.requested']);
  expect(await types({ q: '%' })).toEqual([]);
  expect(await types({ to: '2020-01-01T00:00:00Z' })).toEqual([]);
  const first = await search({ limit: 2 });
  expect([...first.items, ...(await search({ cursor: first.nextCursor })).items]).toEqual(
    (await search({})).items,
  );
});

// Last, because it uses up this API process's allowance.
test('failed sign-ins are slowed down without locking out good tokens', async () => {
  const replies = await Promise.all(
    Array.from({ length: 130 }, (_, n) => stack.as(`guess-${n}`).send('GET', '/v1/me')),
  );
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([401, 429]));
  expect((await stack.owner.get('/v1/me')).role).toBe('owner');
});
