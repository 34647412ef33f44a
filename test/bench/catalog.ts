// How import, search and planning grow from 10,000 products to 100,000, through the API of the built product.
import { readFileSync } from 'node:fs';
import { rulePlanner } from '../../agent/planner';
import { MerchantClient } from '../../gateways/sellers/merchant-service';
import { Stack } from '../support/stack';
import startServers from '../support/start-servers';

const LIMITS = { importRatio: 12, peakMegabytes: 500, searchRatio: 4, listRatio: 2, plannerMegabytes: 600 };
const QUERIES = 400;

const NOUNS =
  'laptop chair table kettle notebook marker cable lamp bottle shirt shoe rice tea coffee soap towel fan router'.split(
    ' ',
  );
const QUALITIES =
  'steel wooden wireless compact organic cotton black white blue premium folding electric spiral classic'.split(
    ' ',
  );
const SYLLABLES = 'ka ri mo ta ne lu so vi pa de zu ho'.split(' ');

let seed = 1;
const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
const pick = (words) => words[random(words.length)];
const coin = (syllables) => Array.from({ length: syllables }, () => pick(SYLLABLES)).join('');

function catalogOf(rows) {
  const lines = Array.from({ length: rows }, (_, at) => {
    const [brand, noun] = [coin(2), pick(NOUNS)];
    const title = `${brand} ${coin(4)} ${pick(QUALITIES)} ${pick(QUALITIES)} ${noun} M${random(9_000)}`;
    const description = Array.from({ length: 20 }, () => coin(3)).join(' ');
    return [
      `S${at}`,
      title,
      brand,
      noun,
      `${10 + random(50_000)}.50`,
      random(40),
      1 + random(900),
      description,
    ].join();
  });
  return ['sku,title,brand,category,price,stock,weight_g,description', ...lines].join('\n');
}

function query() {
  const noun = pick(NOUNS);
  return pick([
    `q=${noun}`,
    `q=${pick(QUALITIES)}+${noun}s`,
    `q=${coin(2)}+${pick(QUALITIES)}+${noun}&facets=true`,
    `q=${pick(QUALITIES).replace(/.$/, 'x')}+${noun}`,
    `q=${noun}&maxPricePaise=500000&inStock=true&attributes=weight_g<=300`,
  ]);
}

/** Each size gets a stack of its own, so that neither inherits the other's heap or tables. */
async function measure(rows) {
  const stack = new Stack();
  await stack.start({ parts: ['merchant', 'api'] });
  try {
    await stack.owner.post('/v1/merchants/warm-up/imports', catalogOf(500));
    const file = catalogOf(rows);
    const importMs = await timed(() => stack.owner.post('/v1/merchants/bench/imports', file));
    const status = readFileSync(`/proc/${stack['children'].get('merchant').pid}/status`, 'utf8');
    const peakMegabytes = Number(/VmHWM:\s*(\d+)/.exec(status)[1]) / 1024;

    const times = [];
    for (let count = 0; count < QUERIES; count += 1)
      times.push(await timed(() => stack.owner.get(`/v1/products?merchantId=bench&limit=20&${query()}`)));
    const searchMs = times.sort((a, b) => a - b)[Math.floor(QUERIES * 0.95)];
    console.log(
      `${rows} rows: import ${Math.round(importMs)} ms, peak ${Math.round(peakMegabytes)} MB, search p95 ${searchMs.toFixed(1)} ms`,
    );
    return { importMs, peakMegabytes, searchMs, ...(await measurePlanner(stack)) };
  } finally {
    await stack.stop();
  }
}

/** The planner runs in this process, as it does in the worker: over HTTP, with a catalog key. */
async function measurePlanner({ environment }) {
  const catalog = new MerchantClient(environment.MERCHANT_URL, environment.MERCHANT_CATALOG_KEY);
  const names = () => Array.from({ length: 50 }, () => `${pick(QUALITIES)} ${pick(NOUNS)}`);
  const plan = (request) =>
    rulePlanner.plan({ request, merchantId: 'bench', budgetPaise: null, rejections: [] }, catalog);
  const list = (lines) => plan(lines.map((name) => `2 ${name}`).join(', '));
  await Promise.all(Array.from({ length: 5 }, () => list(names())));
  const plannerMegabytes = process.memoryUsage.rss() / 2 ** 20;

  const lines = names();
  const searchesMs = await timed(async () => {
    for (const query of lines) await catalog.search({ merchantId: 'bench', query, match: 'all', limit: 100 });
  });
  const listMs = await timed(() => list(lines));
  const refusalMs = await timed(() => plan(NOUNS.join(' or ').repeat(20).slice(0, 2_000)));
  console.log(
    `  50 lines ${Math.round(listMs)} ms, 50 searches ${Math.round(searchesMs)} ms, 2,000 characters of "or" ${Math.round(refusalMs)} ms, ${Math.round(plannerMegabytes)} MB after five lists at once`,
  );
  return { listRatio: listMs / searchesMs, plannerMegabytes };
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function main() {
  await startServers();
  const [small, large] = [await measure(10_000), await measure(100_000)];
  const found = {
    importRatio: large.importMs / small.importMs,
    peakMegabytes: large.peakMegabytes,
    searchRatio: large.searchMs / small.searchMs,
    listRatio: large.listRatio,
    plannerMegabytes: large.plannerMegabytes,
  };
  for (const [name, limit] of Object.entries(LIMITS)) {
    console.log(
      `${found[name] <= limit ? 'ok  ' : 'FAIL'} ${name}: ${found[name].toFixed(1)} (at most ${limit})`,
    );
    if (found[name] > limit) process.exitCode = 1;
  }
}

main().finally(() => globalThis.stopServers?.());
