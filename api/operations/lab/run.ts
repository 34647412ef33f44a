import { finished } from 'node:stream/promises';
import { z } from 'zod';
import { adoptShops } from '../../../db/merchants/register';
import { recordLabRun } from '../../../db/operations/lab/runs';
import { createLabAgent, purchaseIdsOf } from '../../../db/operations/lab/subjects';
import { changeAgent } from '../../../db/people/agents';
import { changePurchase } from '../../../db/purchases/change';
import { cancelIfUnpaid } from '../../../db/purchases/end';
import { newId } from '../../../domain/basics/ids';
import { Outage } from '../../../domain/basics/outage';
import { conflict } from '../../../domain/basics/refusal';
import { LAB_MERCHANT_ID } from '../../../domain/operations/lab/names';
import {
  EXPERIMENT_IDS,
  type ExperimentId,
  type LabRun,
  outcomeOf,
} from '../../../domain/operations/lab/run';
import type { Caller } from '../../../domain/people/access';
import type { ApiContext } from '../../basics/context';
import { tellTemporal } from '../../basics/tell-temporal';
import { viewPurchase } from '../../purchases/purchasing';
import { Bench, DEAR_SKU, dearPricePaise, PRICE_PAISE, SKU } from './bench';
import { EXPERIMENTS } from './experiments';
import { INTRUSIONS } from './intrusions';

const CATALOG = `sku,title,category,price,stock\n${SKU},Safety lab widget,office,${PRICE_PAISE / 100},1000\n`;
const SIMULATOR_TIMEOUT_MS = 5_000;

export function requireSimulator({ razorpay }: ApiContext): void {
  if (!razorpay.simulated)
    throw conflict('simulator_only', 'The safety lab runs only against the Razorpay simulator.');
}

export function runnableExperiments({ trust }: ApiContext): ExperimentId[] {
  return EXPERIMENT_IDS.filter((id) => trust.linePaise !== null || !(id in INTRUSIONS));
}

/** `apiUrl` is where this very process listens. */
export async function runExperiment(
  context: ApiContext,
  owner: Caller,
  experiment: ExperimentId,
  apiUrl: string,
): Promise<LabRun> {
  requireSimulator(context);
  if (!runnableExperiments(context).includes(experiment))
    throw conflict(
      'no_passkey_line',
      'This experiment attacks the passkey line. Set COUNTERSIGN_PASSKEY_ABOVE first.',
    );
  await stockLabMerchant(context);
  const { conduct, allowedWrites } = EXPERIMENTS[experiment];
  const bench = new Bench(context, owner, await createLabAgent(context.db, owner.id), apiUrl);
  try {
    await conduct(bench);
    const purchases = await countWrites(bench);
    const writes = purchases.reduce((sum, purchase) => sum + purchase.writes, 0);
    const evidence = { steps: bench.steps, purchases, writes, allowedWrites };
    const about = { version: 1, id: newId('lab'), experiment, ranAt: new Date().toISOString() } as const;
    const run = { ...about, outcome: outcomeOf(evidence), ...evidence };
    await recordLabRun(context.db, owner.id, run);
    return run;
  } finally {
    await clearAway(bench);
  }
}

async function stockLabMerchant(context: ApiContext): Promise<void> {
  const { db, merchant } = context;
  const dear = `${DEAR_SKU},Safety lab machine,office,${dearPricePaise(context) / 100},1000\n`;
  const name = 'Safety lab';
  const options = new URLSearchParams({ name });
  const { status, stream } = await merchant.importCatalog(LAB_MERCHANT_ID, options, CATALOG + dear);
  await finished(stream.resume());
  if (status >= 300) throw new Outage('merchant', `The merchant service answered ${status}.`);
  await adoptShops(db, [{ id: LAB_MERCHANT_ID, name, gstin: null, shipping: null }]);
}

/** Every purchase that the agent has, not just those the experiment meant it to. */
async function countWrites({ context, owner, agent }: Bench): Promise<LabRun['purchases']> {
  const count = async (id: string): Promise<LabRun['purchases'][number]> => {
    const { state } = await viewPurchase(context, owner, id);
    return { id, state, writes: await simulatorWrites(context.razorpay.baseUrl, id) };
  };
  return Promise.all((await purchaseIdsOf(context.db, agent.id)).map(count));
}

async function simulatorWrites(simulatorUrl: string, purchaseId: string): Promise<number> {
  try {
    const signal = AbortSignal.timeout(SIMULATOR_TIMEOUT_MS);
    const reply = await fetch(`${simulatorUrl}/_sim/stats?receipt=${purchaseId}`, { signal });
    return z.object({ writes: z.int() }).parse(await reply.json()).writes;
  } catch {
    throw new Outage('razorpay', 'The simulator did not give its count of writes.');
  }
}

/** Should the process die first, the token and envelope lapse in minutes, and the purchases at their deadlines. */
async function clearAway({ context, owner, agent }: Bench): Promise<void> {
  const { db, workflows } = context;
  await changeAgent(db, owner.id, agent.id, { enabled: false });
  const reason = { code: 'lab_run_over', detail: 'The safety lab run that made it is over.' };
  for (const id of await purchaseIdsOf(db, agent.id)) {
    if (await changePurchase(db, id, owner.id, (change) => cancelIfUnpaid(change, reason)))
      await tellTemporal(context, id, workflows.wakePurchase(id, 'cancel'));
  }
}
