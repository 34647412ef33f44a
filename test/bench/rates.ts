// Compares kinds of work on a machine whose speed drifts, by letting them take short turns.
import { setTimeout as sleep } from 'node:timers/promises';

export const CLIENTS = 16;
const TURN_MS = 5_000;
/** Six turns are as long as the sweeper's interval. */
const TURNS_IN_ROUND = 6;

/** Every client is busy until the time is up and the sweep is over. The turn lasts until all that they began is done. */
async function takeTurn({ work, finish, sweep }, withSweep) {
  const startedAt = performance.now();
  let completed = 0;
  let isOver = false;
  const over = Promise.all([sleep(TURN_MS), withSweep && sweep?.()]).finally(() => (isOver = true));
  const client = async () => {
    let last;
    for (; !isOver; completed++) last = await work();
    await finish?.(last);
  };
  await Promise.all([...Array.from({ length: CLIENTS }, client), over]);
  return { completed, ms: performance.now() - startedAt };
}

/** Completions a second for each kind of work, after a round of warming up. Each pays for one sweep a round. */
export async function ratesOf(kinds, rounds) {
  const totals = kinds.map((kind) => ({ kind, completed: 0, ms: 0 }));
  for (let turn = -TURNS_IN_ROUND; turn < rounds * TURNS_IN_ROUND; turn++) {
    for (const total of turn % 2 ? totals.toReversed() : totals) {
      const { completed, ms } = await takeTurn(total.kind, (turn + 1) % TURNS_IN_ROUND === 0);
      if (turn < 0) continue;
      total.completed += completed;
      total.ms += ms;
    }
  }
  return totals.map(({ completed, ms }) => (1_000 * completed) / ms);
}

/** The median time of each `{ work, afterwards }`, with one client. */
export async function mediansOf(kinds) {
  const samples = kinds.map(() => []);
  for (let turn = 0; turn < 10; turn++) {
    for (const [index, { work, afterwards }] of kinds.entries()) {
      for (let repeat = 0; repeat < 15; repeat++) {
        const startedAt = performance.now();
        const result = await work();
        samples[index].push(performance.now() - startedAt);
        await afterwards?.(result);
      }
    }
  }
  return samples.map((times) => times.sort((a, b) => a - b)[times.length >> 1]);
}
