import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { freePort } from '../../cli/operations/local/ports';
import {
  browserTest,
  DESKTOP,
  expectAccessible,
  expectToFit,
  PHONE,
  screenshots,
  useBrowser,
} from '../support/browser';
import { approve, eventTypes, newBuyer, newPerson } from '../support/buyer';
import { Http } from '../support/http';
import { connectMcp } from '../support/mcp';
import { useStack } from '../support/stack';
import { openSetting } from './settings';

// There is no Gemini key here, so the rule-based planner answers in chat.
const stack = useStack();
const browser = useBrowser(stack);

let buyer, purchase;
beforeAll(async () => {
  buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 50_000 } });
  purchase = await buyer.confirmed();
  await stack.owner.post(
    '/v1/merchants/greenery/imports',
    'sku,title,category,price,stock\nFERN,Potted Fern,plants,300,9\n',
  );
});

const linksIn = (page, name) =>
  page
    .locator(`nav[aria-label="${name}"] a`)
    .evaluateAll((links) => links.map((link) => link.getAttribute('href')));

async function downloaded(page, link) {
  const [download] = await Promise.all([page.waitForEvent('download'), link.click()]);
  return readFileSync(await download.path(), 'utf8');
}

test('without a key, chat searches and fills a cart, which becomes one purchase for each merchant', async () => {
  const { owner } = stack;
  const path = `/v1/chats/${(await owner.post('/v1/chats', { agentId: buyer.agentId })).id}`;
  const say = (text) => owner.post(`${path}/messages`, { text });
  const skusOf = ({ cards }) => cards.map(({ sku }) => sku);
  expect(skusOf(await say('show me notebooks under ₹120'))).toEqual(['NOTE']);
  expect(skusOf(await say('notebooks')).sort()).toEqual(['NOTE', 'NOTE2']);
  expect((await say('Add the second one')).text).toContain('1 × ');
  expect((await say('remove notebooks')).text).toBe('The cart is empty.');
  expect((await say('What is my budget?')).text).toContain('₹9,900 is left');
  expect((await say('add 3 gel pens, coffee, 2 ferns and a unicorn')).text).toMatch(
    /₹899.97[^]*Nothing for ".*unicorn"/,
  );

  const checkOut = () => owner.post(`${path}/checkout`, {}, { 'idempotency-key': 'once' });
  const { items } = await checkOut();
  expect(items.map(({ merchantId }) => merchantId).sort()).toEqual(['greenery', buyer.merchantId]);
  expect((await checkOut()).items.map(({ id }) => id)).toEqual(items.map(({ id }) => id));
  expect((await owner.send('POST', `${path}/checkout`)).body.code).toBe('cart_empty');

  const gated = items.find(({ merchantId }) => merchantId === 'greenery');
  await owner.get(`/v1/purchases/${gated.id}?until=awaiting_approval`);
  expect((await owner.send('POST', `/v1/purchases/${gated.id}/pay-intent`)).status).toBe(409);
  await owner.delete(path);
  expect((await owner.send('GET', path)).status).toBe(404);
  expect(await owner.get(`/v1/purchases/${gated.id}`)).toMatchObject({
    state: 'awaiting_approval',
    approvals: [],
  });
});

browserTest('a requester chats, checks out, waits for approval, and presses Pay', async () => {
  const requester = await newPerson(stack, 'requester', { agentIds: [buyer.agentId] });
  const page = await browser.open('/chat', { as: requester });
  await page.getByLabel('What do you need?').fill('a desk chair and notebooks');
  await page.getByRole('button', { name: 'Browse in a chat' }).click();
  await page.getByRole('button', { name: 'Add Desk Chair' }).click();
  await page.getByRole('button', { name: 'Remove Desk Chair' }).waitFor();
  await page.getByText('Details', { exact: true }).click();
  await page.getByText(/tool calls, answered by the rule-based planner/).waitFor();
  await expectAccessible(page);
  await screenshots(page, 'chat');

  await page.reload();
  await page.getByRole('button', { name: 'Check out' }).click();
  await page.getByText(/Waiting for Owner.* to approve it/).waitFor();
  expect(await page.getByRole('log').getByText('a desk chair and notebooks', { exact: true }).count()).toBe(
    1,
  );
  const [asked] = (await requester.get('/v1/purchases')).items;
  await approve(stack.owner, asked);
  await Promise.all([
    page.waitForURL(/\/pay\/co_/),
    page.getByRole('button', { name: 'Pay', exact: true }).click(),
  ]);
  expect(await eventTypes(stack, asked)).toContain('payment.opened');
  expect(
    (await requester.get(`/v1/purchases/${asked.id}`)).approvals.map(({ personId }) => personId),
  ).not.toContain(requester.id);
});

browserTest("an owner answers an agent's request, limits a tool, and issues a task token", async () => {
  const mcp = await connectMcp(buyer.agent);
  const { id } = await mcp.call('ask_for_envelope', {
    merchantId: 'greenery',
    limitPaise: 200_000,
    reason: '<b>Plants</b> for the lobby',
  });
  const page = await browser.open('/inbox');
  const card = page.getByRole('region', { name: 'Envelope request' });
  await card.getByText('<b>Plants</b> for the lobby').waitFor();
  await expectAccessible(page);
  await screenshots(page, 'requests');
  await card.getByRole('button', { name: 'Approve' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Approve' }).click();
  await card.waitFor({ state: 'detached' });
  expect((await mcp.call('get_request', { requestId: id })).status).toBe('approved');

  await openSetting(page, 'Tools');
  await page.getByRole('button', { name: 'Add rule' }).click();
  await page.getByLabel('Parameter', { exact: true }).selectOption('items.quantity');
  await page.getByLabel('Maximum', { exact: true }).fill('2');
  await page.keyboard.press('Enter');
  await page.getByText('In start_purchase, items.quantity must be at most 2.').waitFor();
  expect((await mcp.refusal('start_purchase', buyer.body({ NOTE: 3 }))).code).toBe('parameter_over_limit');

  await page.getByRole('button', { name: 'New task' }).click();
  await page.getByLabel('What is the task?').fill('Price the pens');
  await page.getByLabel("Only some of the agent's tools").check();
  await page.getByRole('button', { name: 'Issue token' }).click();
  const token = await page.getByLabel('Token', { exact: true }).inputValue();
  expect((await connectMcp(stack.as(token))).tools.map(({ name }) => name)).toEqual(['search_catalog']);
  await page.keyboard.press('Escape');
  await expectAccessible(page);
  await screenshots(page, 'tools');
});

browserTest('every page is accessible, and fits a phone', async () => {
  await buyer.reach('awaiting_approval', { CHAIR: 1 });
  const page = await browser.open('/', { viewport: PHONE, colorScheme: 'dark' });
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('link', { name: /^Inbox \d+ waiting$/ }).waitFor();
  await expectAccessible(page);
  await page.setViewportSize(DESKTOP);

  const entries = await linksIn(page, 'Pages');
  expect(entries).toEqual([
    '/',
    '/ask',
    '/inbox',
    '/purchases',
    '/to-pay',
    '/merchants',
    '/envelopes',
    '/audit',
    '/settings',
  ]);
  const visited = [];
  const visit = async (path) => {
    await page.locator(`a[href="${path}"]`).first().click();
    await page.locator(`nav a[href="${path}"][aria-current]`).first().waitFor();
    await page.emulateMedia({ colorScheme: visited.push(path) % 2 ? 'dark' : 'light' });
    await expectAccessible(page, 'main');
    await page.setViewportSize(PHONE);
    await expectToFit(page);
    await page.setViewportSize(DESKTOP);
  };
  const visitWithTabs = async (path) => {
    await visit(path);
    for (const tab of await linksIn(page, 'Related pages')) if (!visited.includes(tab)) await visit(tab);
  };
  for (const entry of entries) await visitWithTabs(entry);
  const groups = await page
    .locator('.index li:first-child a')
    .evaluateAll((links) => links.map((link) => link.getAttribute('href')));
  for (const first of groups) {
    await page.getByRole('link', { name: 'Settings', exact: true }).click();
    await visitWithTabs(first);
  }
  // Every page of the first release is still there, or has moved.
  const released =
    `attention purchases recurring reminders envelopes hands-free policies overall-caps tools freezes
preflight lab agents people telegram addresses audit exports verify`.split(/\s+/);
  expect(visited).toEqual(expect.arrayContaining(released.map((name) => `/${name}`)));
  await page.goto(`/console?purchase=${purchase.id}`);
  await page.waitForURL(`/purchases/${purchase.id}`);
});

browserTest(
  'a picture comes through our own server, if a catalog names it and it is a small image',
  async () => {
    const png = readFileSync('docs/dashboard.png');
    const files = {
      '/good': png,
      '/script': '<svg xmlns="http://www.w3.org/2000/svg"/>',
      '/huge': Buffer.concat([png, Buffer.alloc(2 ** 21)]),
    };
    const asked = [];
    const host = createServer(({ url }, response) => {
      asked.push(url);
      response.writeHead(files[url] ? 200 : 404, { 'content-type': 'image/png' }).end(files[url]);
    });
    await once(host.listen(0, '127.0.0.1'), 'listening');
    try {
      const { port } = host.address();
      const rows = ['good', 'script', 'huge', 'gone'].map(
        (name) => `${name},Lamp ${name},10,http://127.0.0.1:${port}/${name}`,
      );
      // The same server, by a name that is not trusted.
      const others = [`inside,Lamp inside,10,http://localhost:${port}/inside`, 'bare,Lamp bare,10,'];
      await stack.owner.post(
        '/v1/merchants/lamps/imports',
        ['sku,title,price,image', ...rows, ...others].join('\n'),
      );
      const read = (query) => stack.owner.send('GET', `/v1/merchants/lamps/picture?${query}`);
      for (const [sku, why] of [
        ['script', 'not a PNG'],
        ['huge', '2 MB'],
        ['gone', 'not where'],
        ['inside', 'private address'],
        ['bare', 'no such picture'],
      ])
        expect((await read(`sku=${sku}`)).body.detail).toContain(why);
      expect((await read(`sku=good&url=http://127.0.0.1:${port}/other`)).status).toBe(400);
      expect(asked).toEqual(['/script', '/huge', '/gone']);

      const page = await browser.open('/merchants/lamps?q=good');
      const picture = page.locator('img.picture');
      expect(
        await picture.evaluate((image) => image.decode().then(() => image.naturalWidth)),
      ).toBeGreaterThan(0);
    } finally {
      host.close().closeAllConnections();
    }
  },
);

browserTest('a receipt verifies on its purchase, prints, and verifies again as a dropped file', async () => {
  const page = await browser.open(`/purchases/${purchase.id}?details=open`);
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
