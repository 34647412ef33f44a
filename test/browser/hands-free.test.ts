import { PAYER } from '../support/blocks';
import { browserTest, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { newBuyer } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack();
const browser = useBrowser(stack);

browserTest('an owner funds an envelope, makes a list, and sees it bought hands-free', async () => {
  const buyer = await newBuyer(stack);
  const page = await browser.open('/hands-free');
  const click = (name) => page.getByRole('button', { name, exact: true }).click();

  await click('Fund an envelope');
  await page.getByLabel('Envelope', { exact: true }).selectOption(buyer.envelopeId);
  await page.getByLabel("Payer's name").fill(PAYER.name);
  await page.getByLabel("Payer's email").fill(PAYER.email);
  await page.getByLabel("Payer's phone").fill('+91 90000 00001');
  await click('Ask for the block');
  const link = page.getByRole('link', { name: 'Authorize on the simulator' });
  await link.waitFor();
  await expectAccessible(page);
  await screenshots(page, 'hands-free');
  const [upiApp] = await Promise.all([page.context().waitForEvent('page'), link.click()]);
  await upiApp.getByRole('button', { name: 'Authorize' }).click();
  await upiApp.getByText('The block is confirmed.').waitFor();
  await upiApp.close();
  await page.getByText('Active', { exact: true }).waitFor();
  await click('Use Payment Links');
  await page.getByText('a Payment Link', { exact: true }).waitFor();

  await page.goto('/recurring');
  await click('New list');
  await page.getByLabel('Name', { exact: true }).fill('Monday restock');
  await page.getByLabel('Agent').selectOption(buyer.agentId);
  await page.getByLabel('Merchant').selectOption(buyer.merchantId);
  await page.getByLabel('Find a product to add').fill('stapler');
  await click('Add Brass Stapler');
  await page.getByLabel('How many: Brass Stapler').fill('3');
  await expectAccessible(page);
  await screenshots(page, 'recurring-form');
  await click('Save list');
  await click('Skip next');
  await click('Run now');
  await page.getByText('Confirmed', { exact: true }).waitFor();
  await page.getByText('Not bought: 2 × LAST.').waitFor();
  await expectAccessible(page);
  await screenshots(page, 'recurring-detail');
  expect((await stack.owner.get('/v1/blocks')).items).toMatchObject([{ debitedPaise: 20_000 }]);
});
