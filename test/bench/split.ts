// npm run bench:split: how long the cheapest split of 50 lines over 20 merchants takes, and how sure it is.
import { cheapestSplit } from '../../domain/requisitions/split';
import { randomMarket } from '../support/markets';

const runs = Array.from({ length: 30 }, (_, seed) => {
  const market = randomMarket(seed + 1, 50, 20);
  const [startedAt, cpu] = [performance.now(), process.cpuUsage()];
  const { totalPaise, boundPaise } = cheapestSplit(market);
  const [ms, { user, system }] = [performance.now() - startedAt, process.cpuUsage(cpu)];
  return { ms, cpuMs: (user + system) / 1_000, gap: totalPaise / boundPaise - 1 };
});
const spread = (field) => {
  const sorted = runs.map((run) => Math.round(run[field])).sort((a, b) => a - b);
  return `median ${sorted[runs.length / 2]} ms, slowest ${sorted.at(-1)} ms`;
};
const widest = (100 * Math.max(...runs.map(({ gap }) => gap))).toFixed(2);
console.log(
  `50 lines over 20 merchants, in ${runs.length} markets: ${spread('ms')} (CPU: ${spread('cpuMs')}).`,
);
console.log(
  `${runs.filter(({ gap }) => gap === 0).length} proved the cheapest; the rest are within ${widest}% of it.`,
);
