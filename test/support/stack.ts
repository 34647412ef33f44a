import type { Client } from '@temporalio/client';
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { Pool } from 'pg';
import { freePort } from '../../cli/operations/local/ports';
import { BIN, CLEAN_ENVIRONMENT, runCli, tryCli } from './cli';
import { cloneDatabases, databaseUrls, MERCHANT_KEYS } from './databases';
import { Http } from './http';

export const ALL_PARTS = ['simulator', 'merchant', 'api', 'worker'];

const NEVER = '300d';

const TEST_TIMINGS = {
  COUNTERSIGN_SWEEP_INTERVAL: NEVER,
  COUNTERSIGN_RECONCILE_INTERVAL: NEVER,
  COUNTERSIGN_RETRY_PAUSE: '200ms',
  RAZORPAY_TIMEOUT: '5s',
};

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
  id;
  dataDir;
  environment;
  url;
  owner: Http;
  anonymous: Http;
  simulator: Http;
  /** What each part has written to its log. */
  logs;
  nodeFlags = [];
  private children;
  private pools;
  private client;

  /** Loaded on first use, since most files never need it and it is slow to load. */
  get temporal(): Client {
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    const { Client, Connection } = require('@temporalio/client');
    return (this.client ??= new Client({
      connection: Connection.lazy({ address: this.environment.TEMPORAL_ADDRESS }),
    }));
  }

  /** For benchmarks and recordings, with the product's own timings. */
  async start({ environment = {}, parts = ALL_PARTS } = {}) {
    await this.open(await newProcesses(environment), parts);
  }

  /** Takes over processes that may be running already, gives them new databases, and starts whichever are missing. */
  async open(processes, parts) {
    Object.assign(this, processes);
    const { DATABASE_URL, MERCHANT_DATABASE_URL, RAZORPAY_BASE_URL, COUNTERSIGN_PORT } = this.environment;
    await cloneDatabases(this.id);
    this.pools = [DATABASE_URL, MERCHANT_DATABASE_URL].map((connectionString) =>
      new Pool({ connectionString }).on('error', () => undefined),
    );
    this.url = `http://127.0.0.1:${COUNTERSIGN_PORT}`;
    this.owner = this.as(process.env.TEST_OWNER_TOKEN);
    this.anonymous = this.as(undefined);
    this.simulator = new Http(`${RAZORPAY_BASE_URL}/_sim`);
    await Promise.all(parts.filter((part) => !this.children.has(part)).map((part) => this.startPart(part)));
    if (parts.includes('api')) await this.owner.post('/v1/addresses', ADDRESS);
  }

  /** Stops every process but those named. */
  async stop(kept = []) {
    await Promise.all(
      [...this.children.keys()].filter((name) => !kept.includes(name)).map((name) => this.stopPart(name)),
    );

    await Promise.all([...this.pools.map((pool) => pool.end()), this.client?.connection.close()]);
  }

  sweepEvery(every) {
    const schedule = this.temporal.schedule.getHandle(`${this.environment.COUNTERSIGN_TASK_QUEUE}-sweep`);
    return schedule.update((settings) => ({ ...settings, spec: { intervals: [{ every }] } }));
  }

  /** `name` tells several processes of one part apart. */
  async startPart(part, { name = part, environment = {} } = {}) {
    const env = { ...CLEAN_ENVIRONMENT, ...this.environment, ...environment };
    const child = spawn(process.execPath, [...this.nodeFlags, BIN, part], {
      env,
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    this.children.set(name, child);
    this.logs[name] ??= '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => (this.logs[name] += chunk));
    await new Promise((resolve, reject) => {
      child
        .once('message', resolve)
        .once('close', () => reject(new Error(`${name} did not start:\n${this.logs[name]}`)));
    });
    // Processes that are kept for the next file must not keep Jest from exiting.
    for (const handle of [child, child.stdout, child.stderr, child.channel]) handle.unref();
  }

  /** Resolves to the exit code. */
  async stopPart(name, signal = 'SIGKILL') {
    const child = this.children.get(name);
    this.children.delete(name);
    if (child.exitCode === null && child.signalCode === null) {
      child.ref();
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

  tryCli(args, { token = this.owner.token, input = '' } = {}) {
    return tryCli(args, { COUNTERSIGN_URL: this.url, COUNTERSIGN_TOKEN: token }, input);
  }

  async sql(text, values = []) {
    return (await this.pools[0].query(text, values)).rows;
  }

  async merchantSql(text, values = []) {
    return (await this.pools[1].query(text, values)).rows;
  }
}

/** Settings for a set of processes, none of which has started. */
async function newProcesses(environment) {
  const id = randomBytes(4).toString('hex');
  const dataDir = join(process.env.TEST_DATA_DIR, id);
  cpSync(join(process.env.TEST_DATA_DIR, 'keys'), join(dataDir, 'keys'), { recursive: true });
  const [apiPort, merchantPort, simulatorPort] = [await freePort(), await freePort(), await freePort()];
  const secret = (name) => `${name}_${randomBytes(16).toString('hex')}`;
  const wiring = {
    ...databaseUrls(id),
    ...MERCHANT_KEYS,
    TEMPORAL_ADDRESS: process.env.TEST_TEMPORAL_ADDRESS,
    TEMPORAL_UI_URL: process.env.TEST_TEMPORAL_UI_URL,
    COUNTERSIGN_TASK_QUEUE: `test-${id}`,
    COUNTERSIGN_DATA_DIR: dataDir,
    COUNTERSIGN_TRUSTED_HOSTS: '127.0.0.1',
    COUNTERSIGN_PORT: String(apiPort),

    MERCHANT_PORT: String(merchantPort),
    MERCHANT_URL: `http://127.0.0.1:${merchantPort}`,
    SIMULATOR_PORT: String(simulatorPort),
    SIMULATOR_WEBHOOK_URL: `http://127.0.0.1:${apiPort}/webhooks/razorpay`,
    RAZORPAY_BASE_URL: `http://127.0.0.1:${simulatorPort}`,
    RAZORPAY_KEY_ID: 'rzp_test_simulator',
    RAZORPAY_KEY_SECRET: secret('key'),
    RAZORPAY_WEBHOOK_SECRET: secret('webhook'),
    RAZORPAY_PREVIOUS_WEBHOOK_SECRET: 'the-previous-secret',
  };
  return { id, dataDir, environment: { ...wiring, ...environment }, children: new Map(), logs: {} };
}

/**
 * A stack for a test file, with empty databases. Tests stay apart by each making their own buyer.
 * Starting processes takes seconds, so the files that one Jest worker runs share them. A file that gives an
 * `environment`, even an empty one, gets processes of its own.
 * The sweeper runs only when a test calls for it, unless the file asks for `sweeps` every second.
 */
export function useStack({ environment = undefined, parts = ALL_PARTS, sweeps = false } = {}) {
  const stack = new Stack();
  // Memory is plentiful and cores are not.
  stack.nodeFlags = ['--single-threaded-gc', '--min-semi-space-size=16'];
  beforeAll(async () => {
    await stack.open(
      environment
        ? await newProcesses({ ...TEST_TIMINGS, ...environment })
        : (betweenFiles.processes ??= await newProcesses(TEST_TIMINGS)),
      parts,
    );
    if (sweeps) await stack.sweepEvery('1s');
  });
  afterAll(async () => {
    if (sweeps) await stack.sweepEvery(NEVER);
    await stack.stop(environment ? [] : ALL_PARTS);
  });
  afterEach(async () => {
    if (!parts.includes('simulator')) return;
    await stack.simulator.delete('/faults');
    await stack.simulator.put('/behaviour', {});
  });
  return stack;
}
