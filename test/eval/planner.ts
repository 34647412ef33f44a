// npm run eval:planner -- [--set FILE] [--catalog ID=FILE]... [--map ID=COLUMNS]... [--planner NAME]
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { connectGemini } from '../../agent/gemini/client';
import { geminiReader } from '../../agent/gemini/reader';
import { rulePlanner, ruleReader } from '../../agent/planner';
import { openShop } from '../support/catalog-shop';
import { acrossMerchants, readSet, score } from './planner/score';

const [LEAST_RIGHT, MOST_WRONG] = [0.8, 0.05];
const DEMO = ['paperkite', 'voltyard'].map(
  (id) => `${id}=${join(__dirname, `../../cli/operations/local/demo/${id}.csv`)}`,
);

async function plannerNamed(name) {
  if (name === 'rules') return acrossMerchants(ruleReader);
  if (name === 'one-merchant') return rulePlanner;
  if (name !== 'gemini') return (await import(resolve(name))).planner;
  const gemini = connectGemini(process.env);
  if (!gemini) throw new Error('Set GEMINI_API_KEY.');
  return acrossMerchants(geminiReader(gemini));
}

async function main() {
  const { values } = parseArgs({
    options: {
      set: { type: 'string', default: join(__dirname, 'planner/office.jsonl') },
      catalog: { type: 'string', multiple: true, default: DEMO },
      map: { type: 'string', multiple: true, default: [] },
      planner: { type: 'string', default: 'rules' },
    },
  });
  const byId = (pairs) => new Map(pairs.map((pair) => pair.split(/=(.*)/).slice(0, 2)));
  const [requests, planner] = [readSet(values.set), await plannerNamed(values.planner)];
  const shop = await openShop();
  for (const [id, file] of byId(values.catalog))
    await shop.load(id, readFileSync(file), { map: byId(values.map).get(id) });

  const tally = await score(planner, requests, shop.catalog);
  await shop.close();
  for (const verdict of ['wrong', 'missing'])
    for (const miss of tally[verdict]) console.log(`${verdict}: ${miss}`);
  const share = (verdict) => tally[verdict].length / requests.length;
  const figures = Object.keys(tally).map(
    (verdict) => `${tally[verdict].length} ${verdict} (${(100 * share(verdict)).toFixed(1)}%)`,
  );
  console.log(`${requests.length} requests: ${figures.join(', ')}`);
  return share('right') >= LEAST_RIGHT && share('wrong') <= MOST_WRONG;
}

main()
  .catch((error) => console.error(error.message))
  .finally(() => globalThis.stopServers?.())
  .then((passed) => process.exit(passed ? 0 : 1));
