// npm run chaos -- --seed N [--purchases 200]
// The seed fixes every plan, kill order and fault. The operating system still decides the exact interleaving.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Launched } from '../support/launcher';
import { findViolations, readSystems } from './checker';
import { defects } from './defects';
import { freezeAnAgent, killProcesses, movePrices, troubleRazorpay } from './mischief';
import { lostNotices, subscribe } from './notices';
import { troubleShop } from './outside';
import { untilSettled } from './pace';
import { randomStream } from './random';
import { requisition, wrongRequisitions } from './requisitions';
import { backUp, restoreAndGoOn } from './restore';
import { shop } from './shoppers';
import { buildWorld } from './world';

const { values } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, purchases: { type: 'string', default: '200' } },
});
const [seed, purchases] = [values.seed, Number(values.purchases)];
const random = (name) => randomStream(seed, name);

async function wreakHavoc(world) {
  let isOver = false;
  const mischief = [
    troubleRazorpay(world, random('razorpay'), () => isOver),
    troubleShop(world, random('shop'), () => isOver),
    movePrices(world, random('prices'), () => isOver),
  ];
  const busy = new Set();
  const cast = (role, count, play) =>
    Array.from({ length: count }, async (_, number) => {
      const name = `${role} ${number}`;
      busy.add(name);
      await play(world, random(name), number);
      busy.delete(name);
    });
  const everyone = Promise.all([
    killProcesses(world, random('kills'), purchases >= 200 ? Math.max(3, Math.round(purchases / 200)) : 1),
    freezeAnAgent(world, random('freeze')),
    backUp(world, random('backup')),
    ...cast('shopper', purchases, shop),
    ...cast('list', Math.ceil(purchases / 8), requisition),
  ]);
  const saying = setInterval(
    () => console.log(`  ${busy.size} not done yet, such as: ${[...busy].slice(0, 3).join(', ')}`),
    60_000,
  );
  // A purchase that never ends is for the checker to name.
  await Promise.race([everyone, sleep(world.arrivalMs + 2 * world.patienceMs, undefined, { ref: false })]);
  clearInterval(saying);
  isOver = true;
  await Promise.all(mischief);
}

async function check(systems, world) {
  return [...findViolations(systems, world), ...wrongRequisitions(systems), ...(await lostNotices(world))];
}

/** Nothing is repaired by hand: the sweeper must settle it all. A broken limit stays in the ledger, so waiting cannot hide one. */
async function settle(world) {
  let systems;
  const violations = await untilSettled(world, async () =>
    check((systems = await readSystems(world)), world),
  );
  return { systems, violations };
}

async function undetectedDefects(world) {
  const missed = [];
  for (const [expected, plant, undo] of defects(world)) {
    const reports = async () =>
      (await check(await readSystems(world), world)).some((violation) => violation.startsWith(expected));
    const before = await reports();
    await plant();
    if (before || !(await reports())) missed.push(`the checker did not catch a planted "${expected}"`);
    await undo?.();
  }
  return missed;
}

function summarize({ ledger, razorpay }, world) {
  const count = (rows, field) =>
    Object.entries(
      rows.reduce((counts, row) => ({ ...counts, [row[field]]: (counts[row[field]] ?? 0) + 1 }), {}),
    )
      .map(([key, n]) => `${n} ${key}`)
      .join(', ');
  const orphans = razorpay.orders.filter(
    ({ id, receipt }) =>
      receipt?.startsWith('pur_') && !ledger.purchases.some(({ order_id }) => order_id === id),
  );
  console.log(`  ${ledger.purchases.length} purchases: ${count(ledger.purchases, 'state')}`);
  console.log(`  ${ledger.requisitions.length} requisitions: ${count(ledger.requisitions, 'state')}`);
  const failures = ledger.purchases.filter(({ state }) => state === 'failed').map(({ reason }) => reason);
  console.log(`  failed for: ${count(failures, 'code') || 'nothing'}`);
  console.log(
    `  notices posted: ${count(world.receiver.posts, 'path')}; answered ${count(world.receiver.posts, 'status')}`,
  );
  console.log(
    `  at the outside shop: ${
      count(
        ledger.purchases.filter(({ rail }) => rail === 'shop'),
        'state',
      ) || 'none'
    }`,
  );
  console.log(`  payouts: ${count(razorpay.payouts, 'status') || 'none'}`);
  console.log(`  refunds: ${count(ledger.refunds, 'kind') || 'none'}`);
  console.log(
    `  ${world.kills} processes killed, ${orphans.length} orphan orders, ${razorpay.debits.length} hands-free debits`,
  );
}

async function main() {
  const startedAt = Date.now();
  const stack = new Launched();
  const window = `${Math.min(120, Math.max(15, Math.round(purchases / 4)))}s`;
  const environment = {
    COUNTERSIGN_PAYMENT_WINDOW: window,
    COUNTERSIGN_APPROVAL_WINDOW: window,
    COUNTERSIGN_SWEEP_INTERVAL: '3s',
    COUNTERSIGN_DIGEST_PAUSE: '2s',
    COUNTERSIGN_TRUSTED_HOSTS: '127.0.0.1',
  };
  process.once('SIGINT', async () => {
    await stack.stop();
    console.log(`  The data and logs are kept in ${stack.dataDir}`);
    process.exit(130);
  });
  let problems;
  try {
    await stack.start({ environment });
    const world = await buildWorld(stack, purchases);
    world.receiver = await subscribe(stack, random('receiver'));
    console.log(`Seed ${seed}`);
    await wreakHavoc(world);
    const { systems, violations } = await settle(world);
    if (systems) summarize(systems, world);
    problems = [...new Set([...violations, ...world.serverErrors.map((call) => `a 500 from ${call}`)])];
    if (systems?.ledger.purchases.filter(({ requisition_id: id }) => !id).length !== purchases)
      problems.push('the number of purchases is not the number of keys');
    if (problems.length === 0) problems = await undetectedDefects(world);
    if (problems.length === 0) problems = await restoreAndGoOn(world);
  } catch (error) {
    problems = [`the run broke off: ${error.stack}`];
  } finally {
    await (problems.length === 0 ? stack.remove() : stack.stop());
  }
  const seconds = Math.round((Date.now() - startedAt) / 1_000);
  if (problems.length === 0)
    console.log(`  No violation, and every planted defect was caught (${seconds} s).`);
  else
    console.log(
      [...problems.slice(0, 40), `The data and logs are kept in ${stack.dataDir}`]
        .map((line) => `  ${line}`)
        .join('\n'),
    );
  process.exit(problems.length === 0 ? 0 : 1);
}

main();
