import { Client, Connection } from '@temporalio/client';
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Pool } from 'pg';
import { ensureDatabase } from '../../cli/operations/local/databases';
import { freePort } from '../../cli/operations/local/ports';
import { BIN, CLEAN_ENVIRONMENT, runCli } from './cli';
import { Http } from './http';

export const ALL_PARTS = ['simulator', 'merchant', 'api', 'worker'];

const ADDRESS = {
  label: 'Office',
  recipient: 'Front desk',
  line1: '12 Test Street',
  city: 'Pune',
  state: 'Maharashtra',
  postalCode: '411001',
};

/** The built product as real processes, on the run's Postgres and Temporal. */
export class Stack {
  readonly id = randomBytes(4).toString('hex');
  dataDir;
  environment;
  url;
  owner: Http;
  anonymous: Http;
  simulator: Http;
  temporal: Client;
  /** What each part has written to its log. */
  readonly logs = {};
  private readonly children = new Map();
  private pools;

  async start({ environment = {}, parts = ALL_PARTS } = {}) {
    this.dataDir = mkdtempSync(join(tmpdir(), 'countersign-stack-'));
    this.environment = { ...(await this.wire()), ...environment };
    const { DATABASE_URL, MERCHANT_DATABASE_URL, RAZORPAY_BASE_URL, TEMPORAL_ADDRESS } = this.environment;
    this.pools = [DATABASE_URL, MERCHANT_DATABASE_URL].map((connectionString) =>
      new Pool({ connectionString }).on('error', () => undefined),
    );
    this.temporal = new Client({ connection: Connection.lazy({ address: TEMPORAL_ADDRESS }) });

    // The built code, because Node loads it several times faster than Jest would load the source.
    const installation = await this.inNode(`
      const { migrate, ownerToken } = require('../dist/api/installation.js');
      migrate(process.env).then(() => ownerToken(process.env)).then(console.log)`);
    this.owner = this.as(installation.trim());
    this.anonymous = this.as(undefined);
    this.simulator = new Http(`${RAZORPAY_BASE_URL}/_sim`);
    await Promise.all(parts.map((part) => this.startPart(part)));
    if (parts.includes('api')) await this.owner.post('/v1/addresses', ADDRESS);
  }

  async stop() {
    await Promise.all([...this.children.keys()].map((name) => this.stopPart(name, 'SIGKILL')));
    for await (const { scheduleId } of this.temporal.schedule.list()) {
      if (scheduleId.includes(this.id))
        await this.temporal.schedule
          .getHandle(scheduleId)
          .delete()
          .catch(() => undefined);
    }
    await Promise.all([...this.pools.map((pool) => pool.end()), this.temporal.connection.close()]);
    rmSync(this.dataDir, { recursive: true, force: true });
  }

  /** `name` tells several processes of one part apart. */
  async startPart(part, { name = part, environment = {} } = {}) {
    const env = { ...CLEAN_ENVIRONMENT, ...this.environment, ...environment };
    const child = spawn(process.execPath, [BIN, part], { env, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
    this.children.set(name, child);
    this.logs[name] ??= '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => (this.logs[name] += chunk));
    await new Promise((resolve, reject) => {
      child
        .once('message', resolve)
        .once('close', () => reject(new Error(`${name} did not start:\n${this.logs[name]}`)));
    });
  }

  /** Resolves to the exit code. */
  async stopPart(name, signal = 'SIGKILL') {
    const child = this.children.get(name);
    this.children.delete(name);
    if (child.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, 'exit');
    }
    return child.exitCode;
  }

  /** Runs `work` while a part is dead, and starts it again afterwards. */
  async without(part, work) {
    await this.stopPart(part);
    try {
      return await work();
    } finally {
      await this.startPart(part);
    }
  }

  as(token) {
    return new Http(this.url, token);
  }

  /** Runs a command as the owner, or as whoever `token` belongs to. */
  cli(args, { token = this.owner.token, input = '' } = {}) {
    return runCli(args, { COUNTERSIGN_URL: this.url, COUNTERSIGN_TOKEN: token }, input);
  }

  async sql(text, values = []) {
    return (await this.pools[0].query(text, values)).rows;
  }

  async merchantSql(text, values = []) {
    return (await this.pools[1].query(text, values)).rows;
  }

  private async inNode(script) {
    const child = spawn(process.execPath, ['-e', script], {
      cwd: join(BIN, '..'),
      env: this.environment,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const output = (await child.stdout.toArray()).join('');
    if (!output) throw new Error('The stack could not be installed.');
    return output;
  }

  private async wire() {
    const [apiPort, merchantPort, simulatorPort] = [await freePort(), await freePort(), await freePort()];
    this.url = `http://127.0.0.1:${apiPort}`;
    const secret = (name) => `${name}_${randomBytes(16).toString('hex')}`;
    const database = (name) =>
      ensureDatabase(process.env.TEST_POSTGRES_URL, `${name}_${this.id}`, secret('password'));
    return {
      DATABASE_URL: await database('countersign'),
      MERCHANT_DATABASE_URL: await database('merchant'),
      TEMPORAL_ADDRESS: process.env.TEST_TEMPORAL_ADDRESS,
      TEMPORAL_UI_URL: process.env.TEST_TEMPORAL_UI_URL,
      COUNTERSIGN_TASK_QUEUE: `test-${this.id}`,
      COUNTERSIGN_DATA_DIR: this.dataDir,
      COUNTERSIGN_PORT: String(apiPort),
      MERCHANT_PORT: String(merchantPort),
      MERCHANT_URL: `http://127.0.0.1:${merchantPort}`,
      MERCHANT_CATALOG_KEY: secret('catalog'),
      MERCHANT_ORDER_KEY: secret('order'),
      MERCHANT_ADMIN_KEY: secret('admin'),
      SIMULATOR_PORT: String(simulatorPort),
      SIMULATOR_WEBHOOK_URL: `${this.url}/webhooks/razorpay`,
      RAZORPAY_BASE_URL: `http://127.0.0.1:${simulatorPort}`,
      RAZORPAY_KEY_ID: 'rzp_test_simulator',
      RAZORPAY_KEY_SECRET: secret('key'),
      RAZORPAY_WEBHOOK_SECRET: secret('webhook'),
    };
  }
}

/** One stack for a test file. Tests stay apart by each making their own buyer. */
export function useStack(options = {}) {
  const stack = new Stack();
  beforeAll(() => stack.start(options));
  afterAll(() => stack.stop());
  afterEach(async () => {
    if (!(options.parts ?? ALL_PARTS).includes('simulator')) return;
    await stack.simulator.delete('/faults');
    await stack.simulator.put('/behaviour', {});
  });
  return stack;
}
