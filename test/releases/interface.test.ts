import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { newBuyer } from '../support/buyer';
import { ROOT, runCli } from '../support/cli';
import { useStack } from '../support/stack';
import { findBreaks, readInterface } from './interface';
import { RELEASES } from './versions';

const stack = useStack();
const released = (version) => JSON.parse(readFileSync(join(__dirname, version, 'interface.json'), 'utf8'));

test.each(RELEASES)(
  'every route, tool, command and export of version %s is still there, and no stricter',
  async (version) => {
    const current = await readInterface(ROOT, (await newBuyer(stack)).agent);
    expect(findBreaks(released(version), current)).toEqual([]);
  },
);

test('help lists at most 24 commands, and a released name leads to the same command as its new one', async () => {
  const helpOf = async (...words) => (await runCli([...words, '--help'])).stdout;
  const [help, moved, renamed] = await Promise.all([helpOf(), helpOf('refund'), helpOf('shops')]);
  const listed = help.slice(help.indexOf('Start here:')).match(/(?<=^ {2})\S+/gm);
  expect(listed.length).toBeLessThanOrEqual(24);
  expect(listed).toEqual(expect.arrayContaining(['buy', 'merchants', 'ops']));
  expect(moved).toMatch(/^Usage: countersign purchases refund [^]*--amount <rupees>/);
  expect(renamed).toMatch(/^Usage: countersign merchants \[/);
});

const purchaseBody = ({ openapi }) => openapi.components.schemas.NewPurchase;
const command = ({ commands }, name) => commands.commands.find(({ names }) => names.includes(name));

test.each([
  [(later) => delete later.openapi.paths['/v1/stuck'], 'get /v1/stuck is gone'],
  [(later) => (purchaseBody(later).properties.request.maxLength = 10), 'request has a lower maxLength'],
  [(later) => (purchaseBody(later).required = ['addressId']), 'addressId is now required'],
  [(later) => delete later.openapi.components.schemas.Purchase.properties.mandate, 'reply.mandate is gone'],
  [(later) => later.tools.pop(), 'the tool'],
  [
    (later) => delete later.tools.find(({ name }) => name === 'search_catalog').inputSchema.properties.limit,
    'limit is gone',
  ],
  [(later) => (command(later, 'buy').options = []), 'buy --yes is gone'],
  [(later) => (command(later, 'doctor').names = ['medic']), 'countersign doctor is gone'],
  [(later) => later.exports.pop(), 'Countersign.'],
])('a break is noticed: %#', (spoil, words) => {
  const later = released('1');
  spoil(later);
  expect(findBreaks(released('1'), later)).toContainEqual(expect.stringContaining(words));
});
