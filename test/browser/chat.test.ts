import { browserTest, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { approve, eventTypes, newBuyer, newPerson } from '../support/buyer';
import { connectMcp } from '../support/mcp';
import { useStack } from '../support/stack';

// There is no Gemini key here, so the rule-based planner answers.
const stack = useStack();
const browser = useBrowser(stack);

let buyer;
beforeAll(async () => {
  buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 50_000 } });
  await stack.owner.post(
    '/v1/merchants/greenery/imports',
    'sku,title,category,price,stock\nFERN,Potted Fern,plants,300,9\n',
  );
});

test('without a key, chat searches and fills a cart, which becomes one purchase for each merchant', async () => {
  const { owner } = stack;
  const path = `/v1/chats/${(await owner.post('/v1/chats', { agentId: buyer.agentId })).id}`;
  const say = (text) => owner.post(`${path}/messages`, { text });
  const skusOf = ({ cards }) => cards.map(({ sku }) => sku);
  expect(skusOf(await say('show me notebooks under ₹120'))).toEqual(['NOTE']);
  expect(skusOf(await say('notebooks')).sort()).toEqual(['NOTE', 'NOTE2']);
  expect((await say('Add the second one')).text).toContain('1 × ');
  expect((await say('remove notebooks')).text).toBe('The cart is empty.');
  expect((await say('What is my budget?')).text).toContain('₹10,000 is left');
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
  await page.getByLabel('Message', { exact: true }).fill('a desk chair and notebooks');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Add Desk Chair' }).click();
  await page.getByRole('button', { name: 'Remove Desk Chair' }).waitFor();
  await page.getByText(/tool calls, answered by the rule-based planner/).click();
  await expectAccessible(page);
  await screenshots(page, 'chat');

  await page.reload();
  await page.getByRole('button', { name: 'Check out' }).click();
  await page.getByText('It can be paid once it is approved.').waitFor();
  const [purchase] = (await requester.get('/v1/purchases')).items;
  await approve(stack.owner, purchase);
  await Promise.all([
    page.waitForRequest(/\/pay\/co_/),
    page.getByRole('button', { name: 'Pay', exact: true }).click(),
  ]);
  expect(await eventTypes(stack, purchase)).toContain('payment.opened');
  expect(
    (await requester.get(`/v1/purchases/${purchase.id}`)).approvals.map(({ personId }) => personId),
  ).not.toContain(requester.id);
});

browserTest("an owner answers an agent's request, limits a tool, and issues a task token", async () => {
  const mcp = await connectMcp(buyer.agent);
  const { id } = await mcp.call('ask_for_envelope', {
    merchantId: 'greenery',
    limitPaise: 200_000,
    reason: '<b>Plants</b> for the lobby',
  });
  const page = await browser.open('/approvals');
  const card = page.getByRole('region', { name: 'Envelope request' });
  await card.getByText('<b>Plants</b> for the lobby').waitFor();
  await expectAccessible(page);
  await screenshots(page, 'requests');
  await card.getByRole('button', { name: 'Approve' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Approve' }).click();
  await card.waitFor({ state: 'detached' });
  expect((await mcp.call('get_request', { requestId: id })).status).toBe('approved');

  await page.getByRole('link', { name: 'Tools' }).click();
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
