// npm run check:ucp -- PREFIX [SCHEMAS]: Shopify's own client buys from the demo, in each release of UCP.
// PREFIX/bin holds Node 22 and `ucp`. With SCHEMAS, a folder of UCP's published schemas, every reply is checked.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import Ajv2020 from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { UCP_VERSIONS } from '../../domain/merchants/ucp/protocol';
import { approve, pay, until } from '../support/buyer';
import { Launched } from '../support/launcher';

const [prefix, schemas] = process.argv.slice(2);
const home = mkdtempSync(join(tmpdir(), 'countersign-ucp-'));
const stack = new Launched();

const SCHEMA_FOLDERS = { '2026-04-08': 'ucp-2026-04-08', '2026-08-25': 'ucp-main-2026-08-22' };
const SCHEMA_OF = {
  'catalog search': 'catalog_search.json#/$defs/search_response',
  'catalog lookup': 'catalog_lookup.json#/$defs/lookup_response',
  'catalog get_product': 'catalog_lookup.json#/$defs/get_product_response',
  cart: 'cart.json',
  checkout: 'fulfillment.json#/$defs/dev.ucp.shopping.checkout',
  order: 'order.json',
};

function validatorOf(version) {
  if (!schemas) return () => undefined;
  const folder = join(schemas, SCHEMA_FOLDERS[version], 'schemas');
  const ajv = addFormats(new Ajv2020({ strict: false, logger: false }));
  const all = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.json'))
    .map((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')));
  ajv.addSchema(all);
  const base = all.find(({ $id }) => $id.endsWith('/shopping/cart.json')).$id.replace('cart.json', '');
  return (name, reply) => assert.ok(ajv.validate(base + name, reply), `${name}: ${ajv.errorsText()}`);
}

async function ucp(...args) {
  const env = {
    PATH: join(prefix, 'bin') + delimiter + process.env.PATH,
    HOME: home,
    UCP_HOME: home,
    UCP_TEST_ALLOW_INSECURE_LOCALHOST: 'true',
    NO_UPDATE_NOTIFIER: '1',
  };
  return JSON.parse((await promisify(execFile)('ucp', [...args, '--format', 'json'], { env })).stdout);
}

async function buy(version, merchantId, query) {
  await ucp('profile', 'init', '--name', `release-${version}`, '--version', version, '--activate');
  const validate = validatorOf(version);
  async function call(command, id, input?) {
    const reply = await ucp(
      ...command.split(' '),
      ...(id ? [id] : []),
      ...(input ? ['--input', JSON.stringify(input)] : []),
      ...['--business', stack.url, '--header', `Authorization: Bearer ${stack.local.agentToken}`],
    );
    assert.equal(reply.ucp.version, version);
    validate(SCHEMA_OF[command] ?? SCHEMA_OF[command.split(' ')[0]], { ucp: reply.ucp, ...reply.result });
    return reply.result;
  }

  const { products } = await call('catalog search', null, { query, filters: { merchant_id: merchantId } });
  const item = { id: products[0].variants[0].id };
  assert.equal((await call('catalog lookup', null, { ids: [item.id] })).products.length, 1);
  assert.equal((await call('catalog get_product', item.id)).product.title, products[0].title);
  const cart = await call('cart create', null, { line_items: [{ item, quantity: 1 }] });
  const { id, status } = await call('checkout create', null, { cart_id: cart.id, line_items: [] });
  assert.equal(status, 'ready_for_complete');

  let checkout = await call('checkout complete', id, { payment: { instruments: [] } });
  const [purchase] = (await stack.owner.get('/v1/purchases')).items;
  if (merchantId === 'voltyard') {
    assert.equal(checkout.continue_url, `${stack.url}/purchases/${purchase.id}`);
    await approve(stack.owner, purchase);
    await until(stack, purchase, 'awaiting_payment');
    checkout = await call('checkout get', id);
  }
  const payable = await until(stack, purchase, 'awaiting_payment');
  assert.deepEqual([checkout.status, checkout.continue_url], ['requires_escalation', payable.payment.url]);
  await pay(stack, payable);
  await until(stack, purchase, 'confirmed');

  const { totals } = await call('order get', (await call('checkout get', id)).order.id);
  assert.equal(totals.at(-1).amount, payable.cart.totalPaise);
  console.log(`Shopify's client bought ${products[0].title} in UCP ${version}.`);
}

async function main() {
  assert.ok(prefix, 'usage: npm run check:ucp -- PREFIX [SCHEMAS]');
  await stack.start();
  // The demo's agent has an envelope at one shop, and needs approval at the other.
  const { id } = await stack.as(stack.local.agentToken).get('/v1/me');
  const { policy } = await stack.owner.get(`/v1/agents/${id}/policy`);
  await stack.owner.put(`/v1/agents/${id}/policy`, { ...policy, allowedCategories: null });
  await buy(UCP_VERSIONS[0], 'paperkite', 'notebook');
  await buy(UCP_VERSIONS[1], 'voltyard', 'mouse');
}

main().finally(async () => {
  await stack.remove();
  rmSync(home, { recursive: true, force: true });
});
