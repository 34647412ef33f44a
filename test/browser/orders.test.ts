import {
  browserTest,
  button,
  expectAccessible,
  expectToFit,
  screenshots,
  useBrowser,
} from '../support/browser';
import { newPerson } from '../support/buyer';
import { GSTIN, newGstBuyer } from '../support/orders';
import { BY_PAYOUT } from '../support/payables';
import { useStack } from '../support/stack';

const stack = useStack();
const browser = useBrowser(stack);

browserTest('on a phone, finance receives 8 of 10, corrects the invoice and sees the month', async () => {
  const buyer = await newGstBuyer(stack, { payment: BY_PAYOUT, payOn: 'match' });
  const { id } = await buyer.reach('confirmed', { REAM: 10 });
  const page = await browser.open(`/purchases/${id}`, {
    as: await newPerson(stack, 'finance'),
    viewport: { width: 390, height: 800 },
  });
  const dialog = page.getByRole('dialog');
  await button(page, 'Receive part').click();
  await dialog.getByLabel('In good order').fill('8');
  await dialog.getByLabel('Damaged').fill('2');
  await dialog.getByLabel('No more will come').check();
  await expectAccessible(page);
  await button(dialog, 'Record the delivery').click();

  for (const [total, outcome] of [
    ['2,950', 'Disputed'],
    ['2,360', 'Matched'],
  ]) {
    await button(page, 'Record an invoice').click();
    await dialog.getByLabel('Invoice number').fill('A-1');
    await dialog.getByLabel('Total').fill(total);
    await button(dialog, 'Record and match').click();
    await page.getByText(outcome, { exact: true }).waitFor();
  }
  await expectAccessible(page);
  await expectToFit(page);
  await screenshots(page, 'order');

  await page.goto('/books');
  expect(await page.getByRole('table', { name: 'Not paid' }).innerText()).toContain('₹2,360');
  expect(await page.getByRole('table', { name: 'Input credit' }).innerText()).toContain(GSTIN);
  await expectAccessible(page);
  await screenshots(page, 'books');
});
