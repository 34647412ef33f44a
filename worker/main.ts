import { NativeConnection, Runtime, Worker, type WorkerOptions } from '@temporalio/worker';
import { sql } from 'kysely';
import { join } from 'node:path';
import { z } from 'zod';
import { createActivities } from '../activities';
import { setUpNotices } from '../activities/basics/notice-setup';
import { setUpRecovery } from '../activities/basics/reminder-setup';
import { supervise } from '../activities/basics/supervise';
import { startDispatcher } from '../activities/notices/dispatch';
import { plannerActivities } from '../activities/shopping/planning';
import { connectGemini } from '../agent/gemini/client';
import { geminiReader } from '../agent/gemini/reader';
import { ruleReader } from '../agent/planner';
import { recordedKeyIds } from '../db/audit/signing-keys';
import { connectLedger, directUrl } from '../db/basics/connect';
import { readBuyer } from '../db/merchants/outside';
import { isRestoring } from '../db/operations/restores';
import { claimMode } from '../db/payments/mode';
import { type Log, loggable, type Service } from '../domain/basics/service';
import {
  type Environment,
  hostSetting,
  merchantKeySetting,
  merchantUrlSettings,
  portSetting,
  readRazorpaySettings,
  readSettings,
  SetupError,
  storageSettings,
  temporalSettings,
  timingSettings,
} from '../domain/basics/settings';
import type { Outside } from '../domain/merchants/outside';
import { plannerTaskQueue } from '../domain/purchases/orchestration';
import { Keyring, keysFolder } from '../gateways/keyring';
import { RazorpayAccounts } from '../gateways/razorpay/accounts';
import { connectRazorpay } from '../gateways/razorpay/connection';
import { Sellers } from '../gateways/sellers';
import { CombinedCatalog } from '../gateways/sellers/catalog';
import { MerchantClient } from '../gateways/sellers/merchant-service';
import { outsideShopsFrom } from '../gateways/sellers/ucp';
import { connectionOptions, connectTemporal, ensureSearchAttributes } from '../gateways/temporal/connect';
import { Workflows } from '../gateways/temporal/workflows';
import { startTracing } from '../gateways/tracing';
import { TrustFolder } from '../gateways/trust-folder';
import { Vault } from '../gateways/vault';
import { serveHealth } from './health';
import { ensureSchedule } from './schedules';
import { sdkLogger } from './sdk-logger';

const workerSettings = temporalSettings.extend({
  ...merchantUrlSettings.shape,
  ...timingSettings.shape,
  /** A `planner` worker needs no database, Razorpay or signing secret. */
  COUNTERSIGN_WORKER_ROLE: z.enum(['all', 'purchases', 'planner']).default('all'),
  /** 0 serves no health checks. */
  WORKER_HEALTH_PORT: portSetting(0),
  COUNTERSIGN_HOST: hostSetting,
});
type WorkerSettings = z.infer<typeof workerSettings>;

/** What one task queue's worker runs, and how to let go of it afterwards. */
interface Duty {
  options: WorkerOptions;
  /** Rejects while something that it needs is down. */
  probe: () => Promise<unknown>;
  close?: () => Promise<void>;
}

export async function startWorker(environment: Environment, log: Log): Promise<Service> {
  const settings = readSettings(workerSettings, environment);
  const tracing = await startTracing('countersign-worker', environment);
  const role = settings.COUNTERSIGN_WORKER_ROLE;
  const duties = [
    ...(role === 'purchases' ? [] : [plannerDuty(settings, environment, log)]),
    ...(role === 'planner' ? [] : [await purchaseDuty(settings, environment, log)]),
  ];

  // The caller decides when to stop, so the SDK is told not to listen for signals itself.
  Runtime.install({
    logger: sdkLogger(log),
    shutdownSignals: [],
    telemetryOptions: { logging: { forward: {}, filter: { core: 'WARN' } } },
  });
  const connection = await NativeConnection.connect(connectionOptions(settings)).catch(() => {
    throw new SetupError(`Temporal does not answer at ${settings.TEMPORAL_ADDRESS}.`);
  });
  const shared = {
    connection,
    namespace: settings.TEMPORAL_NAMESPACE,
    shutdownGraceTime: '20 seconds',
  } as const;
  const workers = await Promise.all(duties.map(({ options }) => Worker.create({ ...shared, ...options })));
  const finished = Promise.all(workers.map((worker) => worker.run())).catch((error: unknown) => {
    // A worker that has stopped polling must not look alive to whatever supervises it.
    log.error(loggable(error), 'the worker failed');
    process.exit(1);
  });

  const probes = [
    () => connection.withDeadline(Date.now() + 3_000, () => connection.workflowService.getSystemInfo({})),
    ...duties.map(({ probe }) => probe),
  ];
  const health = settings.WORKER_HEALTH_PORT
    ? await serveHealth(settings.WORKER_HEALTH_PORT, settings.COUNTERSIGN_HOST, probes)
    : undefined;

  return {
    async stop() {
      health?.close();
      for (const worker of workers) worker.shutdown();
      await finished;
      await connection.close();
      for (const duty of duties) await duty.close?.();
      await tracing.stop();
    },
  };
}

function plannerDuty(settings: WorkerSettings, environment: Environment, log: Log): Duty {
  const { MERCHANT_CATALOG_KEY } = readSettings(
    z.object({ MERCHANT_CATALOG_KEY: merchantKeySetting }),
    environment,
  );
  const hosted = new MerchantClient(settings.MERCHANT_URL, MERCHANT_CATALOG_KEY);
  // It has no database, so each brief names the outside shops.
  const noShops = (): Promise<Outside> => Promise.resolve({ shops: [], profileUrl: null });
  const catalog = new CombinedCatalog(hosted, outsideShopsFrom(environment), noShops);
  const gemini = connectGemini(environment);
  const reader = gemini ? geminiReader(gemini) : ruleReader;
  const activities = supervise(plannerActivities(reader, catalog), {
    log,
    retryPauseMs: settings.COUNTERSIGN_RETRY_PAUSE,
  });
  return {
    options: { taskQueue: plannerTaskQueue(settings.COUNTERSIGN_TASK_QUEUE), activities },
    probe: () => catalog.listMerchants(),
  };
}

async function purchaseDuty(settings: WorkerSettings, environment: Environment, log: Log): Promise<Duty> {
  const secrets = readSettings(
    storageSettings.extend({ MERCHANT_ORDER_KEY: merchantKeySetting }),
    environment,
  );
  const installation = readRazorpaySettings(environment);
  const razorpay = connectRazorpay(installation);
  const recovery = setUpRecovery(environment);
  const notices = await setUpNotices(environment, recovery.settings.publicUrl);
  const db = connectLedger(secrets);
  await claimMode(db, installation.live);
  const keyring = new Keyring(keysFolder(secrets.COUNTERSIGN_DATA_DIR), await recordedKeyIds(db));
  const merchant = new MerchantClient(settings.MERCHANT_URL, secrets.MERCHANT_ORDER_KEY);
  const workflows = new Workflows(connectTemporal(settings), settings.COUNTERSIGN_TASK_QUEUE);
  const windows = {
    approvalWindowMs: settings.COUNTERSIGN_APPROVAL_WINDOW,
    paymentWindowMs: settings.COUNTERSIGN_PAYMENT_WINDOW,
  };
  await ensureSearchAttributes(workflows.client);
  await ensureSchedule(workflows, 'sweep', settings.COUNTERSIGN_SWEEP_INTERVAL);
  await ensureSchedule(workflows, 'reconcile', settings.COUNTERSIGN_RECONCILE_INTERVAL);
  const dependencies = {
    db,
    recovery,
    notices,
    keyring,
    trust: new TrustFolder(environment),
    sellers: new Sellers(merchant, outsideShopsFrom(environment), () => readBuyer(db)),
    razorpay,
    accounts: new RazorpayAccounts(installation, new Vault(keysFolder(secrets.COUNTERSIGN_DATA_DIR))),
    workflows,
    windows,
    log,
    retryPauseMs: settings.COUNTERSIGN_RETRY_PAUSE,
  };
  if (await isRestoring(db)) await workflows.startSweep();
  const dispatcher = await startDispatcher(dependencies, directUrl(secrets));
  return {
    options: {
      taskQueue: workflows.taskQueue,
      workflowBundle: { codePath: join(__dirname, '..', 'workflow-bundle.js') },
      activities: createActivities(dependencies),
      // How long a workflow waits for a worker that has died before another one takes it.
      stickyQueueScheduleToStartTimeout: '3 seconds',
      // Most open purchases are waiting for a person, and replaying one's short history is cheaper than keeping it.
      maxCachedWorkflows: 300,
      // A workflow task stays open while its local activities run, so a slow dependency must not use them all up.
      maxConcurrentWorkflowTaskExecutions: 100,
    },
    probe: () => Promise.all([sql`select 1`.execute(db), merchant.listMerchants()]),
    async close() {
      await dispatcher.stop();
      await Promise.all([db.destroy(), workflows.client.connection.close()]);
    },
  };
}
