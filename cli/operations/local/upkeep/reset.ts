import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from '../../../../domain/basics/settings';
import { LAB_MERCHANT_ID } from '../../../../domain/operations/lab/names';
import { DEMO_HAS } from '../demo/load';
import { clusterVersion } from '../postgres';
import type { DatabaseUrls } from '../servers';
import { StackState } from '../stack-state';
import { selectValues, withDatabases } from './databases';

/** Only what a stack makes is deleted: the folder may hold someone's own files too. */
const OURS =
  /^(keys|logs|postgres|(simulator|simulated-shops)\.jsonl|temporal\.db(-wal|-shm)?|(local|stack|processes)\.json)$/;

/** Resolves to whether it deleted the demo. */
export async function resetDemo(dataDir: string, confirm: () => Promise<boolean>): Promise<boolean> {
  const refuse = (why: string): SetupError =>
    new SetupError(`Only demo data can be reset, and ${why}. Nothing was deleted.`);
  const { demo, usedRazorpay } = new StackState(dataDir).values;
  if (!demo) throw refuse(`${dataDir} holds no demo`);
  if (usedRazorpay) throw refuse('this stack has run with Razorpay keys');
  if (process.env.DATABASE_URL || process.env.MERCHANT_DATABASE_URL || !clusterVersion(dataDir))
    throw refuse('this stack uses an outside database');
  const additions = await withDatabases(dataDir, findAdditions);
  if (additions.length > 0) throw refuse(`someone has added ${additions.slice(0, 5).join(', ')}`);

  if (!(await confirm())) return false;
  for (const name of readdirSync(dataDir).filter((entry) => OURS.test(entry)))
    rmSync(join(dataDir, name), { recursive: true });
  return true;
}

async function findAdditions({ DATABASE_URL, MERCHANT_DATABASE_URL }: DatabaseUrls): Promise<string[]> {
  const agents = await selectValues<string>(
    DATABASE_URL,
    "select name from agents where starts_with(id, 'agt_')",
  );
  const people = await selectValues<string>(DATABASE_URL, 'select name from people order by id offset 1');
  const addresses = await selectValues<string>(
    DATABASE_URL,
    'select label from addresses order by id offset 1',
  );
  const merchants = new Set<string>();
  for (const url of [DATABASE_URL, MERCHANT_DATABASE_URL])
    for (const id of await selectValues<string>(url, 'select id from merchants')) merchants.add(id);
  const others = (kind: string, found: Iterable<string>, ours: string[]): string[] =>
    [...found].filter((name) => !ours.includes(name)).map((name) => `the ${kind} "${name}"`);
  return [
    ...others('agent', agents, DEMO_HAS.agents),
    ...others('merchant', merchants, [...DEMO_HAS.merchants, LAB_MERCHANT_ID]),
    ...others('person', people, DEMO_HAS.people),
    ...others('address', addresses, []),
  ];
}
