import { setTimeout as sleep } from 'node:timers/promises';

/** People look less often the longer they wait. Hundreds who looked every second would leave the product no core. */
export const pauseAfter = (looks) => sleep(Math.min(500 + 250 * looks, 10_000));

/** Looks until nothing is wrong or the run's patience is over, and resolves to what is wrong then. */
export async function untilSettled({ patienceMs }, findProblems) {
  let saidAt = Date.now();
  for (let looks = 0, deadline = Date.now() + patienceMs; ; await pauseAfter(looks++)) {
    const problems = await findProblems().catch((error) => [`a system did not answer: ${error.message}`]);
    if (problems.length === 0 || Date.now() > deadline) return problems;
    if (Date.now() - saidAt < 60_000) continue;
    saidAt = Date.now();
    console.log(`  ${problems.length} not settled yet, such as: ${problems.slice(0, 3).join('; ')}`);
  }
}
