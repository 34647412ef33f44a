import { browserTest, button, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { newBuyer } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack();
const browser = useBrowser(stack);

browserTest('a chat shows the cart that changed behind it, and gets a denied one back', async () => {
  browser.allowError(/status of 409/);
  const buyer = await newBuyer(stack, { policy: { maxBasketPaise: 10_000 } });
  const { id } = await stack.owner.post('/v1/chats', { agentId: buyer.agentId });
  const items = [{ merchantId: buyer.merchantId, sku: 'NOTE', quantity: 1 }];
  await stack.owner.send('PATCH', `/v1/chats/${id}/cart`, { items });
  const page = await browser.open(`/chat?chat=${id}`);
  await page.getByText('Total ₹100').waitFor();

  await buyer.setPrice('NOTE', 13_000);
  await button(page, 'Check out').click();
  await page.getByText('The cart has changed').waitFor();
  await page.getByText('Total ₹130').waitFor();
  await button(page, 'Check out').click();
  await page.getByText('Denied', { exact: true }).waitFor();
  await page.getByText('Total ₹130').waitFor();
  await screenshots(page, 'chat-denied');
});

browserTest("the policy form reads what was typed, and cannot undo another owner's save", async () => {
  browser.allowError(/status of 409/);
  const { agentId } = await newBuyer(stack, { policy: { maxBasketPaise: 50_000, allowedCategories: [] } });
  const path = `/v1/agents/${agentId}/policy`;
  const page = await browser.open(`/policies?agentId=${agentId}`);
  await page.locator('[name=approvalAbovePaise]').fill('900 rupees');
  await button(page, 'Try on past purchases').click();
  await page.locator('[name=approvalAbovePaise]:focus').fill('900');
  await page.getByText('No cart will reach the approval threshold of ₹900').waitFor();
  await page.locator('[name=allowedCategories]').fill('tea, snacks');
  await button(page, 'Save new version').click();
  await page.getByText('Saved as version').waitFor();
  const { policy } = await stack.owner.get(path);
  expect(policy.allowedCategories).toEqual(['tea', 'snacks']);

  await stack.owner.put(path, { ...policy, maxBasketPaise: 100 });
  await button(page, 'Save new version').click();
  await page.getByText('Someone else changed this').waitFor();
  expect((await stack.owner.get(path)).policy.maxBasketPaise).toBe(100);
  await screenshots(page, 'policy-conflict');
});

browserTest('the pay page says so when the purchase ended while its form was open', async () => {
  const buyer = await newBuyer(stack);
  const { id, payment } = await buyer.reach('awaiting_payment');
  const page = await browser.anonymous();
  await page.goto(payment.url);
  await page.waitForResponse(payment.url);
  await page.evaluate(`window.Razorpay = class extends Razorpay {
    constructor(options) { super(options); window.given = options; }
  }; undefined`);
  await button(page, 'Pay ₹100').click();
  const [{ seconds }] = await stack.sql(
    'select extract(epoch from deadline_at - now())::int as seconds from purchases where id = $1',
    [id],
  );
  expect(Math.abs(Number(await page.evaluate('given.timeout')) - seconds)).toBeLessThan(60);
  await buyer.agent.post(`/v1/purchases/${id}/cancel`);
  await page.getByText('was cancelled').waitFor();
  const reported = page.waitForResponse('**/v1/checkout/callback');
  await button(page.frameLocator('iframe'), 'Succeed').click();
  await reported;
  expect(await page.getByRole('status').textContent()).toMatch(/was cancelled.*two weeks/);
  await expectAccessible(page);
  await screenshots(page, 'pay-cancelled');
});
