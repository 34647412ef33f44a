// npm run check:package [-- GIT_URL]: installs the packed package, or a git URL, outside the checkout, and uses it.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pay } from '../support/buyer';
import { ROOT } from '../support/cli';
import { Launched } from '../support/launcher';
import { checkClientPackage, install, pack, runIn } from './client';

const parent = mkdtempSync(join(tmpdir(), 'countersign-package-'));
const folder = join(parent, 'whole');
const stack = new Launched(join(folder, 'node_modules', '.bin', 'countersign'));

async function main() {
  runIn(ROOT, process.execPath, ['scripts/package.mjs']);
  install(folder, process.argv[2] ?? `file:${pack(ROOT, parent)}`);
  const named = "import { Countersign, readKeys, Refusal, verifyReceipt, verifyWebhook } from 'countersign';";
  runIn(folder, process.execPath, ['--input-type=module', '--eval', named]);

  await stack.start({ environment: { COUNTERSIGN_TRUSTED_HOSTS: '127.0.0.1' } });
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
  await checkClientPackage(stack, parent);
}

main().finally(async () => {
  await stack.remove();
  rmSync(parent, { recursive: true, force: true });
});
