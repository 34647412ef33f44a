// npm run check:package [-- GIT_URL]: installs the packed package, or a git URL, outside the checkout, and uses it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pay } from '../support/buyer';
import { ROOT } from '../support/cli';
import { Launched } from '../support/launcher';

const folder = mkdtempSync(join(tmpdir(), 'countersign-package-'));
const run = (command, args, cwd = folder) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();
const stack = new Launched(join(folder, 'node_modules', '.bin', 'countersign'));

const TYPED_USE = `
import { Countersign, type Purchase, verifyReceipt } from 'countersign';
const client = new Countersign({ url: '', token: '' });
export const purchase: Promise<Purchase> = client.startPurchase({ request: 'tea' }, 'key');
export const valid: boolean = verifyReceipt('', []).valid;
// @ts-expect-error A price is not something a caller can give.
void client.startPurchase({ request: 'tea', pricePaise: 1 }, 'key');
`;

async function main() {
  const source =
    process.argv[2] ??
    join(folder, run('npm', ['pack', '--silent', '--pack-destination', folder], ROOT).split('\n').at(-1));
  writeFileSync(join(folder, 'package.json'), '{"private": true}');
  run('npm', ['install', '--silent', '--prefer-offline', source]);
  writeFileSync(join(folder, 'use.mts'), TYPED_USE);
  run(join(ROOT, 'node_modules', '.bin', 'tsc'), [
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'node20',
    'use.mts',
  ]);

  await stack.start();
  const { Countersign, readKeys, verifyReceipt } = createRequire(join(folder, 'package.json'))('countersign');
  const client = new Countersign({ url: stack.url, token: stack.local.agentToken });
  const { id } = await client.startPurchase({ request: '2 notebooks', confirmFit: false }, 'first');
  await pay(stack, await client.waitFor(id, 'awaiting_payment'));
  assert.equal((await client.waitFor(id)).state, 'confirmed');
  await assert.rejects(client.revokeEnvelope('env_any'), { status: 403, code: 'forbidden' });

  const keys = readKeys(await (await fetch(`${stack.url}/.well-known/jwks.json`)).text());
  assert.equal(verifyReceipt(JSON.stringify(await client.receipt(id)), keys).valid, true);
  const page = await (await fetch(`${stack.url}/approvals`, { headers: { accept: 'text/html' } })).text();
  assert.equal((await fetch(stack.url + /src="(\/assets\/[^"]+)"/.exec(page)[1])).status, 200);
  console.log('The installed package starts, buys, serves its dashboard and verifies a receipt.');
}

main().finally(async () => {
  await stack.remove();
  rmSync(folder, { recursive: true, force: true });
});
