import { verifyReceipt } from '../../domain/audit/receipt/verify';
import { browserTest, button, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { newPerson, until } from '../support/buyer';
import { BANK, billBody, newPayee, payoutsFor } from '../support/payables';
import { useStack } from '../support/stack';

const stack = useStack();
const browser = useBrowser(stack);

browserTest(
  "an agent's bill for ₹48,200 is approved, released and paid, with its UTR in the receipt",
  async () => {
    const payee = await newPayee(stack, { payment: undefined });
    const page = await browser.open(`/merchants/${payee.merchantId}`);
    const dialog = page.getByRole('dialog');
    await button(page, 'Set how it is paid').click();
    await dialog.getByLabel('Pay it').selectOption('bank');
    await dialog.getByLabel('Account holder').fill(BANK.name);
    await dialog.getByLabel('Account number').fill(BANK.accountNumber);
    await dialog.getByLabel('IFSC').fill(BANK.ifsc);
    await screenshots(page, 'merchant-payment');
    await button(dialog, 'Save').click();
    await page.getByText(/account ending 4821/).waitFor();

    const asked = await payee.agent.post('/v1/purchases', billBody(payee, {}, { note: 'For December' }));
    await until(stack, asked, 'awaiting_approval');
    await page.goto(`/purchases/${asked.id}`);
    await page.getByText('For December').first().waitFor();
    await button(page, 'Approve').click();
    await until(stack, asked, 'confirmed');

    const books = await browser.open('/to-pay', { as: await newPerson(stack, 'finance') });
    await button(books, 'Release').waitFor();
    await expectAccessible(books);
    await screenshots(books, 'to-pay');
    await button(books, 'Release').click();
    await button(books.getByRole('dialog'), 'Send ₹48,200').click();
    const shown = await books.getByRole('table', { name: 'Paid' }).innerText();
    const [payout, ...others] = await payoutsFor(stack, { purchaseId: asked.id });
    expect([payout.amount, payout.to, others]).toEqual([4_820_000, BANK.accountNumber, []]);
    expect(shown).toContain(payout.utr);

    const receipt = JSON.stringify(await stack.owner.get(`/v1/purchases/${asked.id}/receipt`));
    const { valid, checks } = verifyReceipt(
      receipt,
      (await stack.anonymous.get('/.well-known/jwks.json')).keys,
    );
    expect([valid, checks.at(-1).detail]).toEqual([true, expect.stringContaining(payout.utr)]);
  },
);

browserTest('a bill with a document is asked for once, through a double click and a lost reply', async () => {
  const { merchantId } = await newPayee(stack);
  const page = await browser.open('/to-pay');
  const dialog = page.getByRole('dialog');
  await button(page, 'Pay a bill').click();
  await dialog.getByLabel('Merchant').selectOption(merchantId);
  await dialog.getByLabel('Bill number').fill('LE/1');
  await dialog.getByLabel('Amount').fill('1,200');
  await dialog.getByLabel('What it is for').fill('Rent');
  const file = { name: 'rent.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.7') };
  await dialog.getByLabel('Document').setInputFiles(file);
  let uploads = 0;
  page.on('request', (request) => void (uploads += Number(request.url().includes('/v1/documents'))));
  browser.allowError(/ERR_FAILED/);
  await page.route('**/v1/purchases', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(dialog, 'Ask to pay').evaluate((submit) => [submit.click(), submit.click()]);
  await dialog.getByText('did not answer').waitFor();
  expect(uploads).toBe(1);
  await dialog.locator('[type=submit][aria-disabled=false]').click();
  await page.getByRole('heading', { name: 'Bill LE/1' }).waitFor();
});
