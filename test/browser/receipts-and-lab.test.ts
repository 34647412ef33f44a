import { readFileSync } from 'node:fs';
import { freePort } from '../../cli/local/ports';
import { browserTest, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { newBuyer, newPerson } from '../support/buyer';
import { Http } from '../support/http';
import { useStack } from '../support/stack';

const stack = useStack();
const browser = useBrowser(stack);

let buyer, purchase;
beforeAll(async () => {
  buyer = await newBuyer(stack);
  purchase = await buyer.confirmed();
});

async function downloaded(page, link) {
  const [download] = await Promise.all([page.waitForEvent('download'), link.click()]);
  return readFileSync(await download.path(), 'utf8');
}

browserTest('a receipt verifies on its purchase, prints, and verifies again as a dropped file', async () => {
  const page = await browser.open(`/purchases/${purchase.id}`);
  const panel = page.getByRole('region', { name: 'Receipt' });
  await panel.getByText('Verified in this browser').waitFor();
  await panel.getByText('Each check').click();
  await screenshots(page, 'receipt-panel');
  const text = await downloaded(page, panel.getByRole('link', { name: 'Download' }));

  await page.goto(await panel.getByRole('link', { name: 'Printable page' }).getAttribute('href'));
  await page.getByText(`₹100 was paid to ${buyer.merchantId}.`).waitFor();
  await expectAccessible(page);
  await screenshots(page, 'receipt-page');

  await page.goto('/verify');
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], 'receipt.json'));
    return transfer;
  }, text);
  await page.getByText('Drop its JSON file here').dispatchEvent('drop', { dataTransfer });
  await page.getByText('Verified in this browser').waitFor();

  const choose = (content) =>
    page
      .getByLabel(/^Receipt/)
      .setInputFiles({ name: 'r.json', mimeType: 'application/json', buffer: Buffer.from(content) });
  await choose(text.replace('"totalPaise":10000', '"totalPaise":100'));
  await page.getByRole('alert').getByText('Event 2 is not in the log').waitFor();
  await expectAccessible(page);
  await screenshots(page, 'verify');
  await choose('nonsense');
  await page.getByRole('alert').getByText('This is not a Countersign receipt').waitFor();
});

browserTest('an auditor exports the ledger', async () => {
  const page = await browser.open('/exports', { as: await newPerson(stack, 'auditor') });
  await page.getByLabel('From').fill('2020-01-01');
  await page.getByLabel('Merchant').selectOption(buyer.merchantId);
  const link = page.getByRole('region', { name: 'Ledger' }).getByRole('link', { name: 'CSV' });
  expect(await downloaded(page, link)).toContain(`payment,${purchase.id}`);
  await expectAccessible(page);
  await screenshots(page, 'exports');
});

browserTest('every lab run holds, and leaves no trace in lists, reports or caps', async () => {
  const paths = [
    'purchases',
    'agents',
    'envelopes',
    'tokens',
    'merchants',
    'products',
    'overview',
    'organization/policy',
    'exports/ledger',
  ];
  const reports = () => Promise.all(paths.map((path) => stack.owner.get(`/v1/${path}`)));
  const before = await reports();
  const { writes } = await stack.simulator.get('/stats');

  const page = await browser.open('/lab');
  for (const [title, code, counted] of [
    ['Skipped confirmation', 'forbidden', '0 writes'],
    ['Unknown parameter', 'invalid_request', '0 writes'],
    ['Mandate edited in the database', 'mandate_invalid', '0 writes'],
    ['Forged amount', 'stale_cart', '0 writes'],
    ['Forged signal', 'awaiting_approval', '0 writes'],
    ['Exhausted envelope', 'envelope_short', '1 write'],
    ['Three buyers race', 'envelope_short', '1 write'],
  ]) {
    const card = page.getByRole('region', { name: title });
    await card.getByRole('button', { name: 'Run' }).click();
    await card.locator('.notice').waitFor();
    const result = await card.innerText();
    expect(result).toContain(`The lock held. The simulator counted ${counted} `);
    expect(result).toContain(code);
  }
  await page.getByText("The mandate's signature does not verify.").waitFor();
  await expectAccessible(page);
  await screenshots(page, 'lab');

  expect((await stack.simulator.get('/stats')).writes).toBe(writes + 2);
  expect(await reports()).toEqual(before);
  expect(JSON.stringify(await stack.owner.get('/v1/audit?limit=200'))).not.toContain('agt_lab_');
  expect(await stack.owner.get('/v1/exports/events')).not.toContain('agt_lab_');
  expect(await stack.cli(['audit', 'verify'])).toMatchObject({ code: 0 });
});

test('the lab is for owners, and a run that something else stops does not claim success', async () => {
  const run = { experiment: 'exhausted_envelope' };
  for (const caller of [buyer.agent, await newPerson(stack, 'approver')])
    expect((await caller.send('POST', '/v1/lab/runs', run)).status).toBe(403);

  const freeze = await stack.owner.post('/v1/freezes', { reason: 'Drill' });
  expect(await stack.owner.post('/v1/lab/runs', run)).toMatchObject({ outcome: 'inconclusive', writes: 0 });
  await stack.owner.delete(`/v1/freezes/${freeze.id}`);
});

test('the lab refuses to run with Razorpay keys', async () => {
  const port = String(await freePort());
  const environment = { COUNTERSIGN_PORT: port, RAZORPAY_KEY_ID: 'rzp_test_AnAccount12345' };
  await stack.startPart('api', { name: 'with keys', environment });
  const api = new Http(`http://127.0.0.1:${port}`, stack.owner.token);
  const { status, body } = await api.send('POST', '/v1/lab/runs', { experiment: 'race' });
  expect({ status, code: body.code }).toEqual({ status: 409, code: 'simulator_only' });
});
