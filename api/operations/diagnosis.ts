import { tsToMs } from '@temporalio/common';
import { pendingMigrations } from '../../db/migrate';
import { countOpenDifferences } from '../../db/operations/reconciliations';
import { isRestoring } from '../../db/operations/restores';
import { MINUTE_MS } from '../../domain/basics/duration';
import { examine, type Finding } from '../../domain/operations/diagnosis';
import { PAUSED_BY_RESTORE } from '../../domain/operations/restore';
import { plannerTaskQueue } from '../../domain/purchases/orchestration';
import { connectRazorpay } from '../../gateways/razorpay/connection';
import { RazorpayReader } from '../../gateways/razorpay/reader';
import type { Workflows } from '../../gateways/temporal/workflows';
import type { ApiContext } from '../basics/context';
import { examineMerchantKeys, examinePayouts, examinePublicUrl } from '../payments/diagnosis';
import { listStuck } from './stuck';

const ACTIVITY_QUEUE = 2;

/** An idle worker polls again every minute or so. */
const POLLED_WITHIN_MS = 2 * MINUTE_MS;

export function diagnose(context: ApiContext): Promise<Finding[]> {
  const { db, keyring, merchant, razorpay, workflows } = context;
  return Promise.all([
    examine('database', async () => {
      const pending = await pendingMigrations(db);
      if (pending.length > 0)
        throw new Error(`It lacks ${pending.join(', ')}. Run "countersign ops migrate".`);
      if (await isRestoring(db)) throw new Error(`${PAUSED_BY_RESTORE} Run "countersign ops reconcile".`);
      return 'It answers, and its schema is up to date.';
    }),
    examine('signing key', () => {
      const message = new Uint8Array(1);
      if (!keyring.verify(keyring.kid, message, keyring.sign(message, keyring.kid)))
        throw new Error('The active key cannot verify its own signature.');
      return `${keyring.kid} signs and verifies.`;
    }),
    examine('purchase workers', () => countWorkers(workflows, workflows.taskQueue)),
    examine('planner workers', () => countWorkers(workflows, plannerTaskQueue(workflows.taskQueue))),
    examine('sweeper', async () => {
      const schedule = await workflows.ask(() =>
        workflows.client.schedule.getHandle(`${workflows.taskQueue}-sweep`).describe(),
      );
      if (schedule?.state.paused !== false)
        throw new Error('Its Schedule is paused. Resume it in the Temporal Web UI.');
      return 'Its Schedule is running.';
    }),
    examine(
      'merchant service',
      async () => `It answers, with ${(await merchant.listMerchants()).length} merchants.`,
    ),
    examine('Razorpay', async () => {
      await new RazorpayReader(connectRazorpay(razorpay)).ordersWithReceipt('countersign-doctor');
      return razorpay.simulated
        ? 'The simulator accepts our keys. No money moves.'
        : `It accepts our ${razorpay.live ? 'live' : 'test'} keys.`;
    }),
    examine('payouts', () => examinePayouts(context)),
    examine("merchants' keys", () => examineMerchantKeys(context)),
    ...(razorpay.live ? [examine('public URL', () => examinePublicUrl(context))] : []),
    examine('stuck purchases', async () => none((await listStuck(context)).length, 'countersign ops stuck')),
    examine('differences', async () => none(await countOpenDifferences(db), 'countersign ops reconcile')),
  ]);
}

async function countWorkers(workflows: Workflows, name: string): Promise<string> {
  const { workflowService, options } = workflows.client;
  const queue = await workflows.ask(() =>
    workflowService.describeTaskQueue({
      namespace: options.namespace,
      taskQueue: { name },
      taskQueueType: ACTIVITY_QUEUE,
    }),
  );
  const pollers =
    queue?.pollers.filter(({ lastAccessTime }) => Date.now() - tsToMs(lastAccessTime) < POLLED_WITHIN_MS) ??
    [];
  if (pollers.length === 0)
    throw new Error(`None polls the task queue "${name}". Start "countersign ops worker".`);
  return `${pollers.length} polled "${name}" in the last two minutes.`;
}

function none(count: number, command: string): string {
  if (count > 0) throw new Error(`${count} found. See "${command}".`);
  return 'None.';
}
