import { Client } from 'pg';
import { Webhook } from 'standardwebhooks';
import { connectDb } from '../../db/basics/connect';
import { tell } from '../../db/basics/tell';
import { approve, eventTypes, newBuyer, newPerson, pay, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { Receiver } from '../support/receiver';
import { useStack } from '../support/stack';
import { sweepUntil } from '../support/temporal';

const stack = useStack();
const receiver = new Receiver();
let db;
beforeAll(async () => {
  await receiver.start();
  db = connectDb(stack.environment.DATABASE_URL);
});
afterAll(async () => {
  receiver.stop();
  await db.destroy();
});
afterEach(async () => {
  receiver.answer = () => 200;
  for (const { id } of (await stack.owner.get('/v1/webhook-endpoints')).items)
    await stack.owner.delete(`/v1/webhook-endpoints/${id}`);
});

const addEndpoint = (path, events?) =>
  stack.owner.post('/v1/webhook-endpoints', { url: receiver.url + path, events });
const deliveries = async ({ id }) => (await stack.owner.get(`/v1/notices?endpointId=${id}`)).items;
const mailOf = async (person) => (await person.get('/v1/mailbox')).items;
const titlesAbout = async (person, { id }) =>
  (await mailOf(person))
    .filter(({ path }) => path === `/purchases/${id}`)
    .map(({ title }) => title.split(' · ')[0]);

test('with nobody to tell, a purchase writes nothing to the outbox', async () => {
  await newPerson(stack, 'auditor', { email: 'auditor@example.com' });
  await (await newBuyer(stack)).confirmed();
  const counted = `select (select count(*) from notices) as notices, is_called as news from purchase_news_id_seq`;
  expect(await stack.sql(counted)).toEqual([{ notices: '0', news: false }]);
});

test('every event reaches its endpoint, signed, while another endpoint hangs', async () => {
  receiver.answer = ({ path }) => (path === '/dead' ? 'hang' : 200);
  const buyer = await newBuyer(stack);
  await addEndpoint('/dead');
  const { secret } = await addEndpoint('/all');
  await addEndpoint('/some', ['purchase.confirmed', 'hold.*']);
  const purchase = await buyer.confirmed();

  const types = await eventTypes(stack, purchase);
  await eventually(() => {
    const events = receiver
      .accepted('/all', purchase.id)
      .map(({ raw, headers }) => new Webhook(secret).verify(raw, headers));
    events.sort((a, b) => a.data.eventNumber - b.data.eventNumber);
    expect(events).toMatchObject(types.map((type) => ({ type, data: { purchaseId: purchase.id } })));
    expect(
      receiver
        .accepted('/some')
        .map(({ body }) => body.type)
        .sort(),
    ).toEqual(types.filter((type) => /^(hold\.|purchase\.confirmed)/.test(type)).sort());
  });
  const records = [
    stack.logs.api,
    stack.logs.worker,
    JSON.stringify(await stack.sql('select * from audit_events')),
  ];
  expect(records.join()).not.toContain(secret);
});

test('a delivery is retried, logged and resent under one id', async () => {
  const statuses = [500, 410];
  receiver.answer = () => statuses.shift() ?? 200;
  const endpoint = await addEndpoint('/flaky', ['agent.created']);
  await stack.owner.post('/v1/agents', { name: 'Clerk' });
  await eventually(async () =>
    expect(await deliveries(endpoint)).toMatchObject([
      { title: 'agent.created', status: 'failed', attempts: 2, detail: 'The receiver answered 410.' },
    ]),
  );

  const [{ id }] = await deliveries(endpoint);
  expect((await (await newPerson(stack, 'finance')).send('POST', `/v1/notices/${id}/resend`)).status).toBe(
    404,
  );
  await stack.cli(['notices', 'resend', id]);
  await eventually(async () => expect(await deliveries(endpoint)).toMatchObject([{ status: 'done' }]));
  const posts = receiver.posts.filter(({ path }) => path === '/flaky');
  expect(posts.map(({ headers }) => headers['webhook-id'])).toEqual([id, id, id]);
});

test('a URL that the guard refuses is a field error, and agents get none of this', async () => {
  const url = receiver.url.replace('127.0.0.1', 'localhost');
  for (const [method, path, body, field] of [
    ['POST', '/v1/webhook-endpoints', { url }, 'url'],
    ['POST', '/v1/webhook-endpoints', { url: receiver.url, events: ['confirmed'] }, 'events[0]'],
    ['PATCH', '/v1/notice-preferences', { slackUrl: url }, 'slackUrl'],
    ['GET', '/v1/events?cursor=999999', undefined, 'cursor'],
  ])
    expect((await stack.owner.send(method, path, body)).body).toMatchObject({
      status: 400,
      errors: [{ field }],
    });
  const { agent } = await newBuyer(stack);
  for (const path of ['/v1/webhook-endpoints', '/v1/events', '/v1/mailbox', '/v1/notices'])
    expect((await agent.send('GET', path)).status).toBe(403);
});

test('the feed does not skip an event that commits after a later one', async () => {
  const { nextCursor: start } = await stack.owner.get('/v1/events?cursor=now');
  const slow = new Client({ connectionString: stack.environment.DATABASE_URL });
  await slow.connect();
  await slow.query(
    `begin; insert into audit_events (type, actor, summary, data) values ('slow.one', 'system', '', '{}')`,
  );
  await stack.owner.post('/v1/agents', { name: 'Quick' });
  const first = await stack.owner.get(`/v1/events?cursor=${start}`);
  await slow.query('commit');
  await slow.end();

  const second = await stack.owner.get(`/v1/events?cursor=${first.nextCursor}`);
  expect(second.items.map(({ type }) => type)).toEqual(['slow.one']);
  expect(second.items[0].data.eventId).toBeLessThan(first.items.at(-1).data.eventId);
  expect(await stack.owner.get(`/v1/events?cursor=${second.nextCursor}`)).toEqual({ ...second, items: [] });
});

test('each step of a route is asked in turn, and the requester hears what to pay and how it ended', async () => {
  const buyer = await newBuyer(stack);
  const person = (role, extra = {}) => newPerson(stack, role, { email: `${role}@example.com`, ...extra });
  const [manager, finance] = [await person('approver'), await person('finance')];
  const requester = await person('requester', { agentIds: [buyer.agentId] });
  const team = { name: 'Design', managerIds: [manager.id], memberIds: [requester.id], agentIds: [] };
  const { id: teamId } = await stack.owner.post('/v1/teams', team);
  const steps = [{ by: 'manager' }, { by: 'finance' }];
  await stack.owner.put('/v1/approval-routes', { routes: [{ abovePaise: 0, teamId, steps }] });
  const started = await requester.post('/v1/purchases', buyer.body({ NOTE: 1 }, { agentId: buyer.agentId }));
  const asked = await until(stack, started, 'awaiting_approval');
  const hears = (who, titles) =>
    eventually(async () => expect(await titlesAbout(who, asked)).toEqual(titles));

  await hears(manager, ['Approval needed']);
  await hears(finance, []);
  await approve(manager, asked);
  await hears(finance, ['Approval needed']);
  await approve(finance, asked);
  await hears(requester, [expect.stringContaining('Ready to pay')]);
  await pay(stack, await until(stack, asked, 'awaiting_payment'));
  await hears(requester, ['Ordered', expect.stringContaining('Ready to pay')]);
  await hears(manager, ['Approval needed']);
});

test('a notice stands or falls with its transaction, and a burst becomes one digest on the chosen channel', async () => {
  const person = await newPerson(stack, 'auditor', { email: 'burst@example.com' });
  await person.patch('/v1/notice-preferences', { slackUrl: `${receiver.url}/slack`, email: ['approvals'] });
  const warn = (transaction, n) =>
    tell(
      transaction,
      { topic: 'alerts', people: [person.id] },
      { key: `w${n}`, title: `Warning\n${n}`, lines: [], path: `/p/${n}` },
    );
  const undone = db.transaction().execute(async (transaction) => {
    await warn(transaction, 9);
    throw new Error('undone');
  });
  await expect(undone).rejects.toThrow('undone');
  await db.transaction().execute(async (transaction) => {
    for (const n of [1, 2, 3, 4, 5, 5]) await warn(transaction, n);
  });

  const { body } = await receiver.received('/slack');
  const entries = [1, 2, 3, 4, 5].map((n) => `Warning ${n}\n${stack.url}/p/${n}\n`);
  expect(body.text).toBe(['5 notices from Countersign', ...entries].join('\n'));
  expect(await mailOf(person)).toEqual([]);
  expect(JSON.stringify(await stack.sql('select * from audit_events'))).not.toContain('/slack');
});

test("a merchant's mail is kept with its file, and finance hears if it may not have arrived", async () => {
  const finance = await newPerson(stack, 'finance', { email: 'books@example.com' });
  await stack.owner.post('/v1/merchants', {
    id: 'rao',
    name: 'Rao',
    kind: 'payee',
    email: 'rao@example.com',
  });
  const attachment = { filename: 'order.txt', contentType: 'text/plain', bytes: Buffer.from('2 pens') };
  await tell(db, { merchantId: 'rao' }, { title: 'Our order', lines: [], attachment });
  const id = await eventually(
    async () => (await mailOf(finance)).find(({ recipient }) => recipient === 'Rao').id,
  );
  expect(await finance.get(`/v1/notices/${id}/attachment`)).toBe('2 pens');
  expect(
    (await (await newPerson(stack, 'approver')).send('GET', `/v1/notices/${id}/attachment`)).status,
  ).toBe(404);

  // As a worker that died while sending would leave it.
  await stack.sql(`update notices set status = 'sending', due_at = now() where id = $1`, [id]);
  await sweepUntil(stack, async () =>
    expect(await mailOf(finance)).toMatchObject([{ title: 'Mail to Rao may not have arrived' }]),
  );
  expect(await stack.sql('select status, attempts from notices where id = $1', [id])).toEqual([
    { status: 'unknown', attempts: 1 },
  ]);
});

test('without SMTP no password link is made, so the mailbox cannot leak one', async () => {
  const person = await newPerson(stack, 'approver');
  await stack.owner.post(`/v1/people/${person.id}/invitation`, { email: 'new@example.com' });
  await eventually(async () =>
    expect(await mailOf(person)).toContainEqual(
      expect.objectContaining({ title: 'Set your Countersign password', path: null }),
    ),
  );
  const reset = await stack.anonymous.post(
    '/v1/session/reset',
    { email: 'new@example.com' },
    { origin: stack.url },
  );
  expect(reset).toEqual({ sendsMail: false });
  expect(await stack.sql('select * from password_links')).toEqual([]);
  expect(JSON.stringify(await stack.sql('select * from notices'))).not.toContain('cs_invitation');
});
