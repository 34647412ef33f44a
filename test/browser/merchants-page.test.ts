import { browserTest, button, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { Http } from '../support/http';
import { useStack } from '../support/stack';

const stack = useStack();
const browser = useBrowser(stack);

const LIST = 'Code,Item,Rate,GST %,Qty\nR1,Copier paper,250,18,40\nR2,Stapler,ask,18,3\n';

browserTest('an owner uploads a private price list, completes its details, and adds a payee', async () => {
  browser.allowError(/status of 400/);
  const visit = async () =>
    (await new Http(stack.environment.MERCHANT_URL).send('GET', '/shops/rao-sons')).status;
  const page = await browser.open('/merchants');
  const dialog = page.getByRole('dialog');
  await button(page, 'Upload a price list').click();
  await dialog.getByLabel('Name').fill('Rao & Sons');
  await dialog
    .getByLabel('Price list')
    .setInputFiles({ name: 'list.csv', mimeType: 'text/csv', buffer: Buffer.from(LIST) });
  await button(dialog, 'Import').click();
  expect(await dialog.getByRole('alert').innerText()).toMatch(/stock or the pack size/);
  await dialog.getByLabel('Columns').fill('stock=Qty');
  await button(dialog, 'Import').click();
  await dialog.getByText(/does not say whether its prices include GST/).waitFor();
  await screenshots(page, 'merchants-upload');
  await dialog.getByLabel('GST', { exact: true }).selectOption('excluded');
  await button(dialog, 'Import').click();
  await dialog.getByText('Imported 1 product').waitFor();
  expect(await dialog.innerText()).toMatch(/1 new[^]*Row 3: the price "ask"[^]*₹250 \+ 18% GST/);
  await expectAccessible(page);
  await screenshots(page, 'merchants-report');
  expect(await visit()).toBe(404);

  await dialog.getByRole('link', { name: 'Add its GSTIN, and how it is paid' }).click();
  await button(page, 'Edit details').click();
  await dialog.getByLabel('Email').fill('orders@example.com');
  await dialog.getByLabel('GSTIN').fill('27AAPFU0939F1ZX');
  await dialog.getByLabel('Shipping').fill('59');
  await button(dialog, 'Save').click();
  await dialog
    .getByText(/typing mistake/)
    .first()
    .waitFor();
  await dialog.getByLabel('GSTIN').fill('27aapfu0939f1zv');
  await button(dialog, 'Save').click();
  await page.getByText('27AAPFU0939F1ZV (Maharashtra)').waitFor();
  expect(await stack.owner.get('/v1/merchants/rao-sons')).toMatchObject({
    email: 'orders@example.com',
    shipping: { flatPaise: 5_900 },
  });
  await button(page, 'Make public').click();
  await button(dialog, 'Make public').click();
  await page.getByRole('link', { name: 'its storefront' }).waitFor();
  expect(await visit()).toBe(200);
  await expectAccessible(page);
  await screenshots(page, 'merchant');
  await button(page, 'Open its console').click();
  await page.getByText('This link signs you in to Rao & Sons').waitFor();

  await page.goto('/merchants');
  await page.getByRole('link', { name: 'Rao & Sons' }).waitFor();
  await screenshots(page, 'merchants');
  await button(page, 'Add a payee').click();
  await dialog.getByLabel('Name').fill('Rao Sons');
  await dialog.getByText('Rao & Sons has this id already.').waitFor();
  await dialog.getByLabel('Name').fill('City Power');
  await button(dialog, 'Add merchant').click();
  await page.getByRole('heading', { name: 'City Power' }).waitFor();
});

test("the commands keep a merchant's details, and the organization's", async () => {
  const run = async (line) => (await stack.cli(line.split(' '))).stdout;
  await stack.owner.post('/v1/merchants/inks/imports', 'title,price\nInk,40\n');
  expect(await run('merchants edit inks --gstin 18AABCU9603R1ZM --shipping 40 --free-from 500')).toMatch(
    /\(Assam\)\nShipping +₹40, free from ₹500/,
  );
  expect(await run('merchants storefront inks')).toContain('Public');
  expect(await run('merchants add courier --name Courier')).toMatch(/Kind +Payee/);
  expect(await run('organization details --email Buying@example.com')).toContain('buying@example.com');
});
