// The light package, installed by itself: its types, the manual's samples and the examples.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '../../cli/operations/local/ports';
import { pay, until } from '../support/buyer';
import { ROOT } from '../support/cli';
import { eventually } from '../support/eventually';

const TYPED_USE = `
import { type components, Countersign, type Purchase, verifyReceipt } from 'countersign';
const client = new Countersign({ url: '', token: '' });
export const purchase: Promise<Purchase> = client.startPurchase({ request: 'tea' }, 'key');
export const valid: boolean = verifyReceipt('', []).valid;
// @ts-expect-error A price is not something a caller can give.
void client.startPurchase({ request: 'tea', pricePaise: 1 }, 'key');

export const agent: Promise<components['schemas']['Agent'] | undefined> = client.rest
  .PATCH('/v1/agents/{id}', { params: { path: { id: 'agt_1' } }, body: { enabled: false } })
  .then(({ data }) => data);
// @ts-expect-error There is no such route.
void client.rest.GET('/v1/nothing');
// @ts-expect-error An agent needs a name.
void client.rest.POST('/v1/agents', { body: {} });
// @ts-expect-error A name is text.
void client.rest.GET('/v1/me').then(({ data }) => data?.name.toFixed());
`;

export const runIn = (cwd, command, args, env = process.env) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();

export function pack(source, folder) {
  return join(
    folder,
    runIn(source, 'npm', ['pack', '--silent', '--pack-destination', folder]).split('\n').at(-1),
  );
}

/** Installs it as `countersign`, and compiles against it as an ES module and as CommonJS. */
export function install(folder, source) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{"private": true}');
  runIn(folder, 'npm', ['install', '--silent', '--prefer-offline', `countersign@${source}`]);
  const files = ['use.mts', 'use.cts'];
  for (const file of files) writeFileSync(join(folder, file), TYPED_USE);
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'node20', ...files];
  execFileSync(join(ROOT, 'node_modules', '.bin', 'tsc'), flags, { cwd: folder, stdio: 'inherit' });
}

export async function checkClientPackage(stack, parent) {
  const folder = join(parent, 'light');
  install(folder, `file:${pack(join(ROOT, 'dist', 'client-package'), parent)}`);
  for (const heavy of ['@temporalio', 'pg', 'express'])
    assert.ok(!existsSync(join(folder, 'node_modules', heavy)));
  const env = { COUNTERSIGN_URL: stack.url, COUNTERSIGN_TOKEN: stack.local.agentToken };

  const manual = readFileSync(join(ROOT, 'docs', 'client.md'), 'utf8');
  const printed = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, sample]) =>
    runIn(folder, process.execPath, ['--input-type=module', '--eval', sample], env),
  );
  assert.match(printed.join('\n'), /^awaiting_payment http\S+\n\[ \d+ \]$/);

  cpSync(join(ROOT, 'examples'), folder, { recursive: true });
  const children = [];
  function start(args, more = {}) {
    const child = spawn(process.execPath, args, {
      cwd: folder,
      env: { ...env, ...more },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    children.push(child);
    let output = '';
    child.stdout.on('data', (chunk) => (output += chunk));
    return (words) => eventually(() => assert.ok(output.includes(words), `"${words}" is not in: ${output}`));
  }
  try {
    const port = String(await freePort());
    const url = `http://127.0.0.1:${port}`;
    const { secret } = await stack.owner.post('/v1/webhook-endpoints', {
      url,
      events: ['purchase.confirmed'],
    });
    const receiverSays = start(['webhook-receiver.cjs'], { WEBHOOK_SECRET: secret, PORT: port });
    await receiverSays('Listening');
    const agentSays = start(['buy.mjs', 'notebook', '2']);
    await agentSays('must pay');
    const [purchase] = (await stack.owner.get('/v1/purchases')).items;
    await pay(stack, await until(stack, purchase, 'awaiting_payment'));
    await agentSays('The receipt is valid.');
    await receiverSays(`purchase.confirmed ${purchase.id}`);
  } finally {
    for (const child of children) child.kill();
  }
  console.log("The client installs without the server, and runs the manual's samples and the examples.");
}
