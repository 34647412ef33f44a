// npm run bench [-- --quick]. Every figure is a ratio between two things measured in this run, on one stack.
// A purchase is given as items, covered by an envelope, and paid at once, all through the HTTP API.
import { execFileSync } from 'node:child_process';
import { newBuyer, pay, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { Launched } from '../support/launcher';
import { benchmarkAuthorization } from './authorization';
import { openFloor } from './floor';
import { addHistory } from './history';

const CLIENTS = 16;
/** As long as the sweeper's interval, so that every rate pays for one sweep. */
const RATE_SECONDS = 30;
const HUGE = 1_000_000_000_000;

const median = (samples) => samples.sort((a, b) => a - b)[samples.length >> 1];
const report = (measure, figures, ratio, target) =>
  console.log(`${measure}: ${figures} = ${ratio.toFixed(2)}× (target ${target})`);

/** Completions a second with every client busy. The start, while they fill the pipeline, is left out. */
async function rateOf(work, seconds = RATE_SECONDS) {
  const from = performance.now() + 3_000;
  const to = from + seconds * 1_000;
  let completed = 0;
  const client = async () => {
    while (performance.now() < to) {
      await work();
      if (performance.now() > from && performance.now() < to) completed += 1;
    }
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  return completed / seconds;
}

async function medianMs(work, afterwards = async (_result) => undefined) {
  const samples = [];
  while (samples.length < 101) {
    const startedAt = performance.now();
    const result = await work();
    samples.push(performance.now() - startedAt);
    await afterwards(result);
  }
  return median(samples);
}

async function measure(stack) {
  const floor = await openFloor(stack.local.temporalAddress);
  const catalog = 'sku,title,category,price,stock\nNOTE,Ruled Notebook,office,100,100000000';
  const policy = {
    maxBasketPaise: 250_000,
    hourlySpendPaise: HUGE,
    checkoutsPerHour: 1_000_000,
    allowedCategories: ['office'],
    approvalAbovePaise: 100_000,
  };
  const buyer = await newBuyer(stack, { catalog, policy, envelope: { limitPaise: HUGE } });
  const payable = () => buyer.reach('awaiting_payment');
  const confirm = async (purchase) => {
    await pay(stack, purchase);
    return until(stack, purchase, 'confirmed');
  };
  const purchase = async () => confirm(await payable());
  const perSecond = (rate) => `${rate.toFixed(1)}/s`;

  /** The floor is taken before and after each rate, because the machine's speed drifts. */
  async function besideFloor() {
    const [before, rate, after] = [
      await rateOf(floor.runEmpty, 10),
      await rateOf(purchase),
      await rateOf(floor.runEmpty, 10),
    ];
    const floorRate = (before + after) / 2;
    return {
      rate,
      floorRate,
      figures: `${perSecond(rate)} against the floor's ${perSecond(floorRate)}`,
    };
  }

  // Both warm up first.
  await rateOf(floor.runEmpty, 5);
  await rateOf(purchase);
  const fresh = await besideFloor();
  report(`Confirmed purchases, ${CLIENTS} clients`, fresh.figures, fresh.rate / fresh.floorRate, '≥ 0.3');
  async function reportAgainstFresh(measure) {
    const { rate, floorRate } = await besideFloor();
    const figures = `${perSecond(rate)} (the floor then: ${perSecond(floorRate)}) against ${perSecond(fresh.rate)}`;
    report(measure, figures, rate / fresh.rate, '≥ 0.9');
  }

  const [floorMsBefore, ms, floorMsAfter] = [
    await medianMs(floor.runEmpty),
    await medianMs(payable, confirm),
    await medianMs(floor.runEmpty),
  ];
  const floorMs = (floorMsBefore + floorMsAfter) / 2;
  report(
    'Request to payable order, median, 1 client',
    `${ms.toFixed(0)} ms against the floor's ${floorMs.toFixed(0)} ms`,
    ms / floorMs,
    '≤ 3',
  );

  const sample = await purchase();
  const workflow = floor.client.workflow.getHandle(sample.workflowId);
  await workflow.result();
  console.log(`History events in one purchase: ${(await workflow.fetchHistory()).events.length}`);
  if (process.argv.includes('--quick')) return;

  const [password, { port }] = [stack.read('stack.json').secrets.postgres, new URL(stack.local.databaseUrl)];
  const alone = await benchmarkAuthorization({
    postgresUrl: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
    rounds: 3,
    history: 500,
  });
  report(
    'The authorization transaction alone',
    `${perSecond(alone.authorizationsPerSecond)} against a bare UPDATE's ${perSecond(alone.bareUpdatesPerSecond)}`,
    alone.ratio,
    '≥ 0.12',
  );

  await addHistory(stack.local.databaseUrl, sample.id, { purchases: 20_000, auditEvents: 1_000_000 });
  // A receipt waits for the Merkle log to take in everything before it, as it long would have in real use.
  const latest = await purchase();
  await eventually(() => stack.owner.get(`/v1/purchases/${latest.id}/receipt`), 900_000);
  await reportAgainstFresh('With 20,000 purchases in the cap window and 1,000,000 audit events');

  const asker = await newBuyer(stack, { merchantId: buyer.merchantId, envelope: null });
  let toStart = 2_000;
  await Promise.all(
    Array.from({ length: CLIENTS }, async () => {
      while (toStart-- > 0) await asker.reach('awaiting_approval');
    }),
  );
  await reportAgainstFresh('With 2,000 more purchases waiting for approval');
  const { pid } = stack.children().find(({ name }) => name === 'worker');
  console.log(
    `The worker's resident memory: ${Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1_024)} MB (target < 600)`,
  );
}

async function main() {
  const stack = new Launched();
  try {
    await stack.start();
    await stack.stop();
    const startedAt = performance.now();
    await stack.start();
    console.log(`A second start, to ready: ${((performance.now() - startedAt) / 1_000).toFixed(1)} s`);
    await measure(stack);
  } finally {
    await stack.remove();
  }
  process.exit(0);
}

main();
