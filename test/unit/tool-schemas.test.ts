import Ajv from 'ajv';
import Ajv2020 from 'ajv/dist/2020';
import { listingOf, readArguments } from '../../agent/tools/tool';
import { TOOL_SETS, TOOLS } from '../../api/shopping/mcp/tools';
import released from '../releases/1/interface.json';
import { findBreaks } from '../releases/interface';

const listed = TOOLS.map(listingOf);
const sizeOf = (tools) => JSON.stringify(tools).length;
const read = (name, given) =>
  readArguments(
    TOOLS.find((tool) => tool.name === name),
    given,
  );

test.each([
  ['2020-12', Ajv2020],
  ['draft-07', Ajv],
])('every schema compiles as %s, with no reference to follow', (_dialect, Validator) => {
  const ajv = new Validator({ allowUnionTypes: true, validateFormats: false });
  for (const { inputSchema, outputSchema } of listed)
    [inputSchema, outputSchema].forEach((schema) => ajv.compile(schema));
  expect(JSON.stringify(listed)).not.toMatch(/"\$(schema|ref)"/);
});

test('the list keeps what was released in under two thirds of the size, and the shopping set in a sixth', () => {
  expect(findBreaks(released, { ...released, tools: listed })).toEqual([]);
  expect(sizeOf(listed)).toBeLessThan((sizeOf(released.tools) * 2) / 3);
  expect(sizeOf(TOOL_SETS.shopping.map(listingOf))).toBeLessThan(sizeOf(released.tools) / 6);
});

const purchase = { merchantId: 'shop', items: [{ sku: '42', quantity: 2 }], idempotencyKey: 'key' };

test.each([
  ['search_catalog', { query: '12', limit: '2' }, { query: '12', limit: 2 }],
  ['search_catalog', { query: 'ink', brand: '', sort: null, limit: ' ', offset: 'null' }, { query: 'ink' }],
  [
    'search_catalog',
    { query: 'ink', attributes: '[{"name":"ml","min":"2.5","max":null}]' },
    { query: 'ink', attributes: [{ name: 'ml', min: 2.5 }] },
  ],
  ['start_purchase', { ...purchase, items: '[{"sku":"42","quantity":"2"}]', request: '' }, purchase],
  [
    'start_purchase',
    { ...purchase, items: ['{"sku":"42","quantity":2}'], confirmFit: 'false' },
    { ...purchase, confirmFit: false },
  ],
  [
    'start_purchase',
    { request: 'tea', items: [], idempotencyKey: 'key' },
    { request: 'tea', idempotencyKey: 'key' },
  ],
  [
    'get_purchase',
    { purchaseId: 'pur_1', until: 'confirmed' },
    { purchaseId: 'pur_1', until: ['confirmed'] },
  ],
])('%s reads %j as it was meant', (name, sloppy, clean) => {
  expect(read(name, sloppy)).toStrictEqual(read(name, clean));
});

test.each([
  [{ totalPaise: null }, 'totalPaise: is not a known field'],
  [{ constructor: '' }, 'constructor: is not a known field'],
  [{ items: '[{"sku":"42","quantity":2,"pricePaise":1}]' }, 'items[0].pricePaise: is not a known field'],
  [{ items: '[{"sku":' }, 'items: must be a list'],
  [{ items: [{ sku: '42', quantity: '' }] }, 'items[0].quantity'],
  [{ budgetPaise: '1,500' }, 'budgetPaise'],
  [{ budgetPaise: '12.50' }, 'budgetPaise'],
  [{ budgetPaise: '0' }, 'budgetPaise'],
  [{ confirmFit: 'no' }, 'confirmFit'],
  [{ idempotencyKey: null }, 'idempotencyKey'],
])('%j is refused', (change, words) => {
  expect(() => read('start_purchase', { ...purchase, ...change })).toThrow(words);
});
