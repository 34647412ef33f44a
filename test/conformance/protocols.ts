// Everything that Countersign sends to an outside shop, against UCP's published schemas.
import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../cli/operations/local/ports';
import { Es256Key } from '../../domain/basics/es256';
import { agentProfile } from '../../domain/merchants/ucp/profile';
import { Outbound } from '../../gateways/outbound';
import { OutsideShops } from '../../gateways/sellers/ucp';
import { ucpSeller } from '../../gateways/sellers/ucp/seller';
import { startSimulator } from '../../simulator/main';
import { checkAp2 } from './ap2';

/** The second is UCP's main branch three days before the release. */
const RELEASES = { '2026-04-08': 'ucp-2026-04-08', '2026-08-25': 'ucp-main-2026-08-22' } as const;
const CHECKOUT = 'fulfillment.json#/$defs/dev.ucp.shopping.checkout';
const BODIES = {
  search_catalog: 'catalog_search.json#/$defs/search_request',
  lookup_catalog: 'catalog_lookup.json#/$defs/lookup_request',
  create_checkout: CHECKOUT,
  update_checkout: CHECKOUT,
  complete_checkout: CHECKOUT,
};
const OPERATIONS = [...Object.keys(BODIES), 'get_checkout', 'cancel_checkout', 'get_order'];
const DELIVERY = {
  recipient: 'Front desk',
  line1: '12 Test Street',
  line2: 'Second floor',
  city: 'Pune',
  state: 'Maharashtra',
  postalCode: '411001',
  phone: '98765 43210',
};

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** The schemas describe replies. Their `ucp_request` notes say what each kind of request requires or must omit. */
function asRequest(node, verb) {
  if (Array.isArray(node)) return node.map((part) => asRequest(part, verb));
  if (!(node instanceof Object)) return node;
  const schema = Object.fromEntries(Object.entries(node).map(([key, part]) => [key, asRequest(part, verb)]));
  for (const [name, { ucp_request: note }] of Object.entries(schema.properties ?? {})) {
    const rule = typeof note === 'string' ? note : note?.[verb];
    if (!rule) continue;
    schema.required = (schema.required ?? [])
      .filter((other) => other !== name)
      .concat(rule === 'required' ? name : []);
    const isAllowedAgain = schema.allOf?.some((part) => part.then?.properties?.[name]);
    if (rule === 'omit') schema.properties[name] = Boolean(isAllowedAgain);
  }
  return schema;
}

function validatorFor(folder, verb) {
  const ajv = addFormats(new Ajv({ strict: false, logger: false }));
  const files = readdirSync(join(folder, 'schemas'), { recursive: true }).filter((file) =>
    `${file}`.endsWith('.json'),
  );
  for (const file of files) {
    const schema = readJson(folder, 'schemas', file);
    ajv.addSchema(verb ? asRequest(schema, verb) : schema);
  }
  const base = readJson(folder, 'schemas/shopping/checkout.json').$id;
  return (schema, value) =>
    ajv.validate(typeof schema === 'string' ? new URL(schema, base).href : schema, value)
      ? []
      : [ajv.errorsText()];
}

/** Buys once and gives up once, and returns each request as it left. */
async function recordRequests(origin, version, transport) {
  const sent = [];
  const outbound = new Outbound([new URL(origin).host]);
  const send = outbound.send.bind(outbound);
  outbound.send = (url, request, read) => {
    sent.push({ url, ...request, body: request.body && JSON.parse(request.body) });
    return send(url, request, read);
  };
  const id = `${transport}-${version}`;
  await fetch(`${origin}/_sim/shops/${id}`, {
    method: 'PATCH',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ version, transport, completion: 'place', hasLookup: true }),
  });
  const shop = { id, name: id, category: null, url: `${origin}/shops/${id}` };
  const buyer = async () => ({ email: 'buying@example.com', profileUrl: null });
  const seller = ucpSeller(new OutsideShops(outbound, 'https://countersign.example'), shop, buyer);
  const [{ sku }] = (await seller.search({ query: 'plants' })).items;
  const dealFor = async (delivery) => {
    const { reference } = await seller.quote({ items: [{ sku, quantity: 2 }], delivery });
    return { purchaseId: reference, revision: 1, reference };
  };
  const deal = await dealFor(DELIVERY);
  await seller.checkout.complete(deal, DELIVERY);
  await seller.read(deal);
  await seller.release(await dealFor(null));
  return sent.filter(({ url }) => url.startsWith(`${shop.url}/${transport}`));
}

/** Each finds the operation in the service's definition, and checks all but the body. */
const ENVELOPES = {
  mcp(folder, { body: message }, validate) {
    if (message.method !== 'tools/call') return null;
    const { name, arguments: given } = message.params;
    const service = readJson(folder, 'services/shopping/mcp.openrpc.json');
    const { params } = service.methods.find((method) => method.name === name);
    const meta = JSON.stringify(params[0].schema).replace('{"$ref":"#/components/schemas/meta"}', '{}');
    const { required, properties } = service.components.schemas.meta;
    const schema = {
      required: params.filter((param) => param.required).map((param) => param.name),
      propertyNames: { enum: params.map((param) => param.name) },
      properties: { meta: { allOf: [JSON.parse(meta), { required, properties }] }, id: { type: 'string' } },
    };
    return { name, body: given.checkout ?? given.catalog, flaws: validate(schema, given) };
  },
  rest(folder, { url, method, headers, body }, validate) {
    const { paths, components } = readJson(folder, 'services/shopping/rest.openapi.json');
    const path = Object.keys(paths).find((known) =>
      new RegExp(`/rest${known.replace('{id}', '[^/]+')}$`).test(url),
    );
    const { operationId: name, parameters } = paths[path][method.toLowerCase()];
    const wanted = parameters
      .map((parameter) => components.parameters[parameter.$ref?.split('/').at(-1)] ?? parameter)
      .filter((parameter) => parameter.in === 'header');
    const schema = {
      required: wanted.filter(({ required }) => required).map((header) => header.name.toLowerCase()),
      properties: Object.fromEntries(wanted.map((header) => [header.name.toLowerCase(), header.schema])),
    };
    return { name, body, flaws: validate(schema, headers) };
  },
};

async function checkRelease(origin, version, folder) {
  const validators = Object.fromEntries(
    ['', 'create', 'update', 'complete'].map((verb) => [verb, validatorFor(folder, verb)]),
  );
  const misses = validators[''](
    '../ucp.json#/$defs/platform_schema',
    agentProfile(version, new Es256Key(randomBytes(32)).jwk).ucp,
  );
  let count = 0;
  for (const [transport, open] of Object.entries(ENVELOPES)) {
    const calls = (await recordRequests(origin, version, transport)).flatMap(
      (sent) => open(folder, sent, validators['']) ?? [],
    );
    count += calls.length;
    for (const { name, body, flaws } of calls) {
      const validate = validators[name.split('_')[0]] ?? validators[''];
      misses.push(
        ...[...flaws, ...(BODIES[name] ? validate(BODIES[name], body) : [])].map(
          (flaw) => `${transport} ${name}: ${flaw}`,
        ),
      );
    }
    for (const name of OPERATIONS)
      if (!calls.some((call) => call.name === name)) misses.push(`${transport} ${name} was never sent`);
  }
  const priced = { line_items: [{ item: { id: 'a', price: 1 }, quantity: 1 }] };
  if (validators.create(CHECKOUT, priced).length === 0)
    misses.push('a request that states a price was accepted');
  return { count, misses: misses.map((miss) => `${version} ${miss}`) };
}

export async function checkProtocols(folder) {
  const [port, dataDir] = [await freePort(), mkdtempSync(join(tmpdir(), 'countersign-ucp-'))];
  const simulator = await startSimulator({ SIMULATOR_PORT: String(port), COUNTERSIGN_DATA_DIR: dataDir });
  try {
    const results = await Promise.all(
      Object.entries(RELEASES).map(([version, name]) =>
        checkRelease(`http://127.0.0.1:${port}`, version, join(folder, name)),
      ),
    );
    const ap2 = checkAp2(join(folder, 'ap2-v0.2-minted-examples'));
    const [count, misses] = [
      results.reduce((sum, one) => sum + one.count, 0),
      [...results, ap2].flatMap((one) => one.misses),
    ];
    return {
      summary: `${count} UCP requests and 2 agent profiles; ${ap2.summary}; ${misses.length} flaws`,
      misses,
      passed: misses.length === 0,
    };
  } finally {
    await simulator.stop();
    rmSync(dataDir, { recursive: true });
  }
}
