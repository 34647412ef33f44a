// There is no Docker engine to test with. So this runs docker-compose.yml's own commands and environments as plain
// processes, with only addresses changed, and reaches Temporal as one would reach Temporal Cloud.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { ensureDatabase } from '../../cli/operations/local/databases';
import { freePort } from '../../cli/operations/local/ports';
import { findViolations, readSystems } from '../chaos/checker';
import { OUTSIDE_SHOP } from '../chaos/outside';
import { OWN_KEYS } from '../chaos/payouts';
import { answerFit, newBuyer, pay, until } from '../support/buyer';
import { ROOT, runCli } from '../support/cli';
import { eventually } from '../support/eventually';
import { Http } from '../support/http';
import { useStack } from '../support/stack';
import { startTemporalGateway } from '../support/temporal-gateway';

const stack = useStack({ parts: [], environment: {} });
const { services } = parse(
  readFileSync(join(ROOT, 'docker-compose.yml'), 'utf8').replace(/\$\{\w+:-([^}]*)\}/g, '$1'),
  { merge: true },
);

let gateway;
beforeAll(async () => (gateway = await startTemporalGateway(stack.dataDir, 'the-api-key')));
afterAll(() => gateway.close());

/** Starts a service with what the compose file gives it and nothing else. */
async function startService(service, name = service, changes = {}) {
  const { command, environment, volumes } = services[service];
  const ours = stack.environment;
  const local = Object.fromEntries(
    Object.entries(environment).map(([key, value]) => [
      key,
      /(URL|PORT)$/.test(key) ? ours[key] : String(value ?? ''),
    ]),
  );
  const given = {
    ...local,
    ...(environment.TEMPORAL_ADDRESS && {
      ...gateway.environment,
      COUNTERSIGN_TASK_QUEUE: ours.COUNTERSIGN_TASK_QUEUE,
      COUNTERSIGN_SWEEP_INTERVAL: '2s',
    }),
    ...(environment.WORKER_HEALTH_PORT && { WORKER_HEALTH_PORT: String(await freePort()) }),
    ...(volumes && { COUNTERSIGN_DATA_DIR: stack.dataDir }),
    ...changes,
  };
  const nothingElse = Object.fromEntries(Object.keys(ours).map((key) => [key, undefined]));
  await stack.startPart(command[0], { name, environment: { ...nothingElse, ...given } });
  return new Http(
    `http://127.0.0.1:${given.WORKER_HEALTH_PORT ?? given.COUNTERSIGN_PORT}`,
    stack.owner.token,
  );
}

test('the compose file keeps ports on loopback, and secrets from the planner', () => {
  expect(
    Object.values(services)
      .flatMap(({ ports = [] }) => ports)
      .filter((port) => !port.startsWith('127.0.0.1:')),
  ).toEqual([]);
  expect(
    Object.keys(services.planner.environment).filter((key) =>
      /DATABASE|RAZORPAY|ORDER_KEY|ADMIN_KEY/.test(key),
    ),
  ).toEqual([]);
  expect(services.planner.volumes).toBeUndefined();
});

test('migrations that run at once are applied once, with one signing key', async () => {
  const DATABASE_URL = await ensureDatabase(process.env.TEST_POSTGRES_URL, `race_${stack.id}`, 'password');
  const environment = { DATABASE_URL, COUNTERSIGN_DATA_DIR: join(stack.dataDir, 'race') };
  const runs = await Promise.all(
    [1, 2, 3].map(() => runCli([...services.migrate.command, '--json'], environment)),
  );
  expect(runs.map(({ stderr }) => stderr)).toEqual(['', '', '']);
  expect(runs.filter(({ stdout }) => JSON.parse(stdout).applied.length > 0)).toHaveLength(1);
  expect(
    JSON.parse(readFileSync(join(environment.COUNTERSIGN_DATA_DIR, 'keys', 'keyring.json'), 'utf8')).keys,
  ).toHaveLength(1);
});

test('two APIs and three workers lose one of each, and no invariant breaks', async () => {
  const [spare, worker, planner] = await Promise.all([
    startService('api', 'spare api', { COUNTERSIGN_PORT: String(await freePort()) }),
    startService('worker'),
    startService('planner'),
    startService('worker', 'spare worker'),
    ...['api', 'merchant', 'simulator'].map((service) => startService(service)),
  ]);
  for (const part of [spare, worker, planner]) expect((await part.get('/readyz')).ok).toBe(true);
  await expect(startService('planner', 'intruder', { TEMPORAL_API_KEY: 'another-key' })).rejects.toThrow(
    'Temporal does not answer',
  );
  await stack.owner.post('/v1/addresses', {
    label: 'Office',
    recipient: 'Desk',
    line1: '1 Road',
    city: 'Pune',
    state: 'Maharashtra',
    postalCode: '411001',
  });

  const buyer = await newBuyer(stack, { policy: { hourlySpendPaise: 80_000 } });
  const requested = await buyer.reach('awaiting_fit', 'a ruled notebook');
  await answerFit(spare, requested);
  await until(stack, requested, 'awaiting_payment');
  const agents = [buyer.agent, new Http(spare.url, buyer.agent.token)];
  const started = await Promise.all(
    Array.from({ length: 11 }, (_, n) => agents[n % 2].post('/v1/purchases', buyer.body())),
  );
  await Promise.all([stack.stopPart('spare api'), stack.stopPart('spare worker')]);

  const states = await Promise.all(
    [requested, ...started].map(async ({ id }) => {
      const purchase = await stack.owner.get(`/v1/purchases/${id}?until=awaiting_payment`);
      if (purchase.state === 'denied') return 'denied';
      await pay(stack, await until(stack, purchase, 'awaiting_payment'));
      return (await until(stack, purchase, 'confirmed')).state;
    }),
  );
  expect(states.filter((state) => state === 'confirmed')).toHaveLength(8);
  const {
    DATABASE_URL: databaseUrl,
    MERCHANT_DATABASE_URL: merchantDatabaseUrl,
    RAZORPAY_BASE_URL: simulatorUrl,
  } = stack.environment;
  // The checker also reads a merchant's own account and an outside shop, where nothing may have happened.
  await stack.simulator.post('/accounts', OWN_KEYS);
  await stack.simulator.patch(`/shops/${OUTSIDE_SHOP}`, {});
  const given = {
    caps: [{ name: 'hourly', agentIds: [buyer.agentId], limitPaise: 80_000 }],
    stock: { NOTE: 1_000 },
    freezes: [],
    foreignOrderIds: [],
  };
  await eventually(async () =>
    expect(
      findViolations(await readSystems({ databaseUrl, merchantDatabaseUrl, simulatorUrl }), given),
    ).toEqual([]),
  );

  await stack.stopPart('merchant');
  expect((await worker.send('GET', '/readyz')).status).toBe(503);
  expect((await stack.anonymous.send('GET', '/readyz')).body).toMatchObject({
    ok: false,
    merchant: false,
    database: true,
  });
});
