import { browserTest, expectAccessible, PHONE, screenshots, useBrowser } from '../support/browser';
import { newBuyer, until } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack();
const browsing = useBrowser(stack);

browserTest('a payer abandons, fails and then pays, and a hostile title stays text', async () => {
  await stack.simulator.put('/behaviour', { webhookCopies: 0 });
  const buyer = await newBuyer(stack);
  const title = '<img src=x onerror=alert(1)> Notebook';
  await stack.merchantSql("update variants set title = $2 where merchant_id = $1 and sku = 'NOTE'", [
    buyer.merchantId,
    title,
  ]);
  const payable = await buyer.reach('awaiting_payment');
  const page = await browsing.anonymous({ viewport: PHONE });
  await page.goto(payable.payment.url);
  expect(await page.locator('main').innerText()).toMatch(/Simulated payment[^]*<img src=x/);
  await expectAccessible(page);
  await screenshots(page, 'checkout');

  for (const [choice, message] of [
    ['Abandon', 'Not paid yet'],
    ['Fail', 'declined'],
    ['Succeed', 'The order is confirmed'],
  ]) {
    await page.getByRole('button', { name: 'Pay ₹100' }).click();
    await page.frameLocator('iframe').getByText('₹100.00').waitFor();
    await page.frameLocator('iframe').getByRole('button', { name: choice }).click();
    await page.getByText(message).waitFor();
  }
  await until(stack, payable, 'confirmed');
});
