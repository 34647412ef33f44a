import { browserTest, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { newBuyer, pay } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack({
  sweeps: true,
  environment: {
    COUNTERSIGN_RECOVERY_WAIT: '200ms',
    COUNTERSIGN_RECOVERY_REMINDERS: '1',
  },
});
const browser = useBrowser(stack);

browserTest('the examples and a typed message get their verdicts from the gate', async () => {
  const page = await browser.open('/preflight');
  const card = (name) => page.getByRole('region', { name });
  for (const [name, verdict] of [
    ['Valid example', 'Allow.'],
    ['Stale example', 'Block.'],
  ]) {
    await card(name).getByRole('button').click();
    await card(name).getByText(verdict, { exact: true }).waitFor();
  }
  await page.getByLabel('Message', { exact: true }).fill('Your <b>parcel</b> leaves tomorrow.');
  await page.getByRole('button', { name: 'Check', exact: true }).click();
  await card('Try your own message').getByText('Escalate.', { exact: true }).waitFor();
  await card('Recent verdicts').getByText('Your <b>parcel</b> leaves tomorrow.').waitFor();
  await expectAccessible(page);
  await screenshots(page, 'preflight');
});

browserTest("a failed payment's reminder reaches the inbox by itself, and goes quiet once paid", async () => {
  const purchase = await (await newBuyer(stack)).reach('awaiting_payment');
  await pay(stack, purchase, { outcome: 'failure' });
  const page = await browser.open('/reminders');
  expect(await page.getByRole('link', { name: 'Pay', exact: true }).getAttribute('href')).toBe(
    purchase.payment.url,
  );
  await expectAccessible(page);
  await screenshots(page, 'reminders');

  await pay(stack, purchase);
  await page.getByText('No longer awaits payment').waitFor();
});
