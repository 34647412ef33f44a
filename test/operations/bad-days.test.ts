import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { freePort } from '../../cli/operations/local/ports';
import { connectDb } from '../../db/basics/connect';
import { query } from '../chaos/checker';
import { newBuyer, pay, until, writesFor } from '../support/buyer';
import { eventually } from '../support/eventually';
import { useStack } from '../support/stack';

const stack = useStack({ environment: {}, parts: ['simulator', 'merchant'] });
const viaPort = (port) => Object.assign(new URL(stack.environment.DATABASE_URL), { port }).href;

async function listening(server) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return server.address().port;
}

/** Runs the API and a worker with these settings for the length of `work`. */
async function running(environment, work, parts = ['api', 'worker']) {
  await Promise.all(parts.map((part) => stack.startPart(part, { environment })));
  try {
    await work();
  } finally {
    await Promise.all(parts.map((part) => stack.stopPart(part)));
  }
}

beforeAll(() =>
  running(
    {},
    () =>
      stack.owner.post('/v1/addresses', {
        label: 'Office',
        recipient: 'Front desk',
        line1: '12 Test Street',
        city: 'Pune',
        state: 'Maharashtra',
        postalCode: '411001',
      }),
    ['api'],
  ),
);

test('a frozen Postgres gets a 503, and the API recovers when it thaws', async () => {
  let isFrozen = false;
  const relay = createServer((client) => {
    const server = connect(Number(new URL(stack.environment.DATABASE_URL).port), '127.0.0.1');
    for (const [from, to] of [
      [client, server],
      [server, client],
    ])
      from
        .on('data', (bytes) => isFrozen || to.write(bytes))
        .on('close', () => to.destroy())
        .on('error', () => undefined);
  });
  await running(
    { DATABASE_URL: viaPort(await listening(relay)) },
    async () => {
      await Promise.all([1, 2, 3].map(() => stack.owner.get('/v1/agents')));
      isFrozen = true;
      const [ready, ...calls] = await Promise.all([
        stack.anonymous.send('GET', '/readyz'),
        ...Array.from({ length: 15 }, () => stack.owner.send('GET', '/v1/agents')),
      ]);
      expect(ready).toMatchObject({ status: 503, body: { database: false, temporal: true } });
      for (const call of calls)
        expect(call).toMatchObject({ status: 503, body: { code: 'database_unavailable' } });
      isFrozen = false;
      await eventually(() => stack.owner.get('/v1/agents'), 30_000);
    },
    ['api'],
  );
});

test('behind PgBouncer, purchases go through, waits are woken, and limits hold', async () => {
  const direct = new URL(stack.environment.DATABASE_URL);
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'pgbouncer-')), await freePort()];
  const target = `host=127.0.0.1 port=${direct.port} dbname=${direct.pathname.slice(1)}`;
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'users'), `"${direct.username}" "${direct.password}"\n`, { mode: 0o644 });
  writeFileSync(
    join(folder, 'pgbouncer.ini'),
    [
      '[databases]',
      `by_transaction = ${target} pool_mode=transaction pool_size=3`,
      `by_session = ${target} pool_mode=session`,
      '[pgbouncer]',
      'listen_addr = 127.0.0.1',
      `listen_port = ${port}`,
      'unix_socket_dir =',
      'auth_type = scram-sha-256',
      `auth_file = ${join(folder, 'users')}`,
      '',
    ].join('\n'),
    { mode: 0o644 },
  );
  // It refuses to run as root.
  const user = process.getuid() === 0 ? ['--user', 'nobody'] : [];
  const bouncer = spawn('pgbouncer', [...user, join(folder, 'pgbouncer.ini')], { stdio: 'ignore' });
  const [pooled, bySession] = ['by_transaction', 'by_session'].map(
    (name) => Object.assign(new URL(viaPort(port)), { pathname: name }).href,
  );
  try {
    await eventually(() => query(pooled, 'select 1'));
    for (const db of [connectDb(pooled, 7_000, true), connectDb(bySession, 7_000)]) {
      const limit = await db
        .transaction()
        .execute((transaction) =>
          transaction
            .selectNoFrom(({ fn, val }) => fn('current_setting', [val('statement_timeout')]).as('is'))
            .execute(),
        );
      await db.destroy();
      expect(limit).toEqual([{ is: '7s' }]);
    }
    await running({ DATABASE_URL: pooled, DATABASE_DIRECT_URL: direct.href }, async () => {
      const buyer = await newBuyer(stack);
      await Promise.all(Array.from({ length: 6 }, () => buyer.confirmed()));
      expect(await buyer.envelope()).toMatchObject({ spentPaise: 60_000, heldPaise: 0 });
      // Both listeners have sessions of their own, which is where their last statement stays.
      expect(
        await stack.sql(
          "select query from pg_stat_activity where datname = current_database() and query like 'listen%' order by 1",
        ),
      ).toEqual([{ query: 'listen "notice_due"' }, { query: 'listen "purchase_changed"' }]);
      expect(stack.logs.api + stack.logs.worker).not.toContain('"level":"error"');
    });
  } finally {
    bouncer.kill('SIGKILL');
    rmSync(folder, { recursive: true });
  }
});

test('one 429 pauses the whole account, and the capture goes first afterwards', () =>
  running({}, async () => {
    const buyer = await newBuyer(stack);
    const paid = await buyer.reach('awaiting_payment');
    await stack.simulator.post('/faults', {
      operation: 'payments.capture',
      kind: 'status',
      status: 429,
      retryAfterSeconds: 10,
    });
    await pay(stack, paid);
    const throttled = ({ id }) =>
      eventually(async () =>
        expect((await stack.owner.get(`/v1/purchases/${id}`)).trouble.detail).toContain('429'),
      );
    await throttled(paid);

    const others = await Promise.all([1, 2, 3].map(() => buyer.start()));
    await Promise.all(others.map(throttled));
    for (const other of others) expect(await writesFor(stack, other)).toBe(0);

    await Promise.all(others.map((other) => until(stack, other, 'awaiting_payment')));
    const events = await stack.sql(
      "select type from audit_events where type in ('payment.captured', 'order.created') and agent_id = $1 order by id",
      [buyer.agentId],
    );
    expect(events.map(({ type }) => type).indexOf('payment.captured')).toBe(1);
    for (const other of others) expect(await writesFor(stack, other)).toBe(1);
  }));

test("one agent's backlog does not keep another's denial waiting", () =>
  running(
    {},
    async () => {
      const busy = await newBuyer(stack, { policy: { maxBasketPaise: 100 } });
      const quiet = await newBuyer(stack, { policy: { maxBasketPaise: 100 } });
      await Promise.all(Array.from({ length: 300 }, () => busy.start()));
      const late = await quiet.start();
      await running(
        {},
        async () => {
          await until(stack, late, 'denied');
          const [{ ahead }] = await stack.sql(
            `select count(*)::int as ahead from audit_events where agent_id = $1 and type = 'policy.evaluated'
               and id < (select min(id) from audit_events where agent_id = $2 and type = 'policy.evaluated')`,
            [busy.agentId, quiet.agentId],
          );
          expect(ahead).toBeLessThan(100);
          await eventually(
            async () =>
              expect(
                await stack.sql("select from purchases where state in ('searching', 'authorizing')"),
              ).toEqual([]),
            60_000,
          );
        },
        ['worker'],
      );
      expect(stack.logs.api).not.toContain('Temporal was not told');
    },
    ['api'],
  ));

test.each([
  ['127.0.0.1', 401],
  ['', 429],
])('with "%s" as the trusted proxy, a neighbour of a guesser gets %i', (proxies, status) =>
  running(
    { COUNTERSIGN_TRUSTED_PROXIES: proxies },
    async () => {
      const from = async (chain) =>
        (await stack.as('wrong').send('GET', '/v1/agents', undefined, { 'x-forwarded-for': chain })).status;
      for (let guess = 0; guess < 60; guess++) await from(`198.51.100.${guess}, 203.0.113.7`);
      expect([await from('203.0.113.7'), await from('203.0.113.8')]).toEqual([429, status]);
    },
    ['api'],
  ),
);

test('one trace follows a purchase from the API to its providers, and holds no secret', async () => {
  const spans = [];
  const collector = createHttpServer(async (request, response) => {
    const { resourceSpans } = await json(request);
    spans.push(...resourceSpans.flatMap(({ scopeSpans }) => scopeSpans).flatMap((scope) => scope.spans));
    response.end('{}');
  });
  const environment = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${await listening(collector)}`,
    OTEL_BSP_SCHEDULE_DELAY: '100',
  };
  await running(environment, async () => {
    await stack.simulator.post('/faults', { operation: 'payments.capture', kind: 'reset' });
    const { id } = await (await newBuyer(stack)).confirmed();
    const traceId = createHash('sha256').update(id).digest('hex').slice(0, 32);
    await eventually(() => {
      const ours = spans.filter((span) => span.traceId === traceId);
      const paths = ours.map(({ name, parentSpanId, status }) =>
        [ours.find(({ spanId }) => spanId === parentSpanId)?.name, name, status.code === 2 && 'failed']
          .filter(Boolean)
          .join(' > '),
      );
      expect(paths).toEqual(
        expect.arrayContaining([
          'POST /v1/purchases',
          'purchase: authorizeCart',
          'purchase: capturePayment > Razorpay: capture a payment > failed',
          'purchase: capturePayment > Razorpay: capture a payment',
          expect.stringMatching(/^purchase: fulfilOrder > Merchant service$/),
        ]),
      );
    });
    expect(JSON.stringify(spans)).not.toContain(stack.environment.RAZORPAY_KEY_SECRET);
  });
});
