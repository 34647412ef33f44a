// What goes wrong while people shop: processes die, Razorpay misbehaves, prices move, and an agent is frozen.
import { setTimeout as sleep } from 'node:timers/promises';
import { query } from './checker';
import { persist } from './shoppers';

const VICTIMS = ['worker', 'api', 'merchant', 'temporal', 'postgres'];

/** Each round kills every victim once, in a seeded order. The rounds last at least as long as people arrive. */
export async function killProcesses(world, random, rounds) {
  const pauseMs = Math.max(4_000, world.arrivalMs / (rounds * VICTIMS.length));
  for (let round = 0; round < rounds; round++) {
    for (const victim of random.shuffle(VICTIMS)) {
      await sleep(random.between(0.5 * pauseMs, 1.5 * pauseMs));
      world.stack.kill(victim);
      world.kills += 1;
    }
  }
}

export async function troubleRazorpay(world, random, isOver) {
  const { simulator } = world.stack;
  const faults = [
    ...['reset', 'cut', 'garbled', 'html'].map((kind) => ({
      kind,
      status: 504,
      afterCommit: true,
      rate: 0.02,
    })),
    ...[429, 500, 503].map((status) => ({ kind: 'status', status, rate: 0.015 })),
    { kind: 'status', status: 429, retryAfterSeconds: 4, rate: 0.03, times: 3 },
    { kind: 'hang', afterCommit: true, rate: 0.004 },
    { kind: 'delay', delayMs: 9_000, rate: 0.003 },
  ];
  for (const fault of faults) await simulator.post('/faults', { operation: '*', times: 1_000_000, ...fault });
  const duplicateReceipt = random.pick(['second_order', 'second_order', 'refuse', 'same_order']);
  while (!isOver()) {
    await simulator.put('/behaviour', {
      seed: random.between(1, 1_000_000),
      duplicateReceipt,
      receiptLagMs: random.pick([0, 4_000]),
      autoCapture: random.pick(['as_ordered', 'always', 'racing']),
      payouts: random.pick(['processed', 'processed', 'failed']),
      webhookCopies: random.pick([1, 1, 2]),
      webhookJitterMs: random.pick([0, 3_000]),
      webhookDropRate: random.pick([0, 0.3, 1]),
    });
    await sleep(3_000);
  }
  await simulator.delete('/faults');
  await simulator.put('/behaviour', {});
}

export async function movePrices(world, random, isOver) {
  while (!isOver()) {
    const statement = `update variants set price_paise = ${random.between(90, 110) * 100} where sku = 'NOTE'`;
    await query(world.merchantDatabaseUrl, statement).catch(() => undefined);
    await sleep(8_000);
  }
}

/** Records the time during which the freeze certainly stood. */
export async function freezeAnAgent(world, random) {
  const { owner } = world.stack;
  const { agentId } = random.pick(world.buyers);
  await sleep(random.between(world.arrivalMs / 4, world.arrivalMs));
  await persist(world, owner, 'POST', '/v1/freezes', { agentId, reason: 'A drill' });
  const from = Date.now();
  await sleep(8_000);
  world.freezes.push({ agentId, from, to: Date.now() });
  // A freeze whose reply was lost has been placed twice.
  for (const { id } of (await persist(world, owner, 'GET', '/v1/freezes')).body.items)
    await persist(world, owner, 'DELETE', `/v1/freezes/${id}`);
}
