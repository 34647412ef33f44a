import type { Page } from 'playwright-core';
import { browserTest, DESKTOP, expectAccessible, PHONE, screenshots, useBrowser } from '../support/browser';
import { Http } from '../support/http';
import { newPurchaseId, newShop } from '../support/merchant';
import { useStack } from '../support/stack';

const stack = useStack({ parts: ['merchant'] });
const browser = useBrowser(stack);

const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60"><circle cx="30" cy="30" r="22" fill="#c96"/></svg>';

/** Every request for another host is answered here, so that no imported image URL is ever fetched. */
async function newPage(shop) {
  const page = await browser.anonymous();
  await page.route(
    (url) => url.origin !== shop.url,
    (route) => route.fulfill({ contentType: 'image/svg+xml', body: PICTURE }),
  );
  return page;
}

async function openConsole(shop) {
  const page = await newPage(shop);
  await page.goto(await shop.consoleLink());
  await press(page, 'Sign in');
  return page;
}

const press = (page: Page, name) => navigate(page, page.getByRole('button', { name, exact: true }));
const follow = (page: Page, name) => navigate(page, page.getByRole('link', { name }).first());
const navigate = (page: Page, control) => Promise.all([page.waitForEvent('load'), control.click()]);
const textOf = (page: Page) => page.locator('main').innerText();

/** Checks the page dark on a phone, and light on a desktop. */
async function inspect(page: Page, name) {
  for (const [viewport, colorScheme] of [
    [PHONE, 'dark'],
    [DESKTOP, 'light'],
  ] as const) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
  await screenshots(page, `merchant-${name}`);
}

browserTest('a merchant sets a price and a cost, and a mistake loses nothing that was typed', async () => {
  browser.allowError(/status of 40[09]/);
  const shop = await newShop(stack);
  const page = await openConsole(shop);
  await inspect(page, 'products');
  await page.getByLabel('Title or SKU').fill('ruled');
  await press(page, 'Filter');
  expect(await page.locator('tbody tr').count()).toBe(1);
  await follow(page, 'Ruled Notebook');

  await page.getByLabel('Price (₹)').fill('1,250.50');
  await page.getByLabel('Cost (₹)').fill('85o');
  await press(page, 'Save');
  expect(await page.getByLabel('Price (₹)').inputValue()).toBe('1,250.50');
  expect(await page.getByLabel('Cost (₹)').getAttribute('aria-invalid')).toBe('true');
  await inspect(page, 'product');
  await page.getByLabel('Cost (₹)').fill('850');
  await press(page, 'Save');
  expect(await textOf(page)).toContain('floor of ₹1,000');

  // A sale between loading the page and saving a count.
  await shop.sell({ NOTE: 2 });
  await page.getByLabel('On hand').fill('40');
  await press(page, 'Save the count');
  expect(await textOf(page)).toContain('it is now 998');
  await press(page, 'Save the count');
  expect(await shop.product('NOTE')).toMatchObject({ pricePaise: 125_050, available: 40 });
  await follow(page, 'Its movements');
  expect(await textOf(page)).toMatch(/−958\s+Adjustment/);
  expect(await textOf(page)).not.toContain('NOTE2');
  await inspect(page, 'movements');
});

browserTest('a merchant sees holds and offers, ships an order, renames the shop and signs out', async () => {
  const shop = await newShop(stack);
  const { purchaseId } = await shop.sell({ CHAIR: 2, COFFEE: 1 });
  await shop.hold(newPurchaseId(), (await shop.quote({ LAST: 1 })).lines);
  await shop.admin.post('/v1/offers', {
    merchantId: shop.id,
    buyerId: 'a',
    items: [{ sku: 'PEN', quantity: 9, bidUnitPricePaise: 1_500 }],
  });
  const page = await openConsole(shop);
  for (const [section, shown] of Object.entries({
    Holds: 'Brass Stapler',
    Offers: 'Bid ₹15, offered ₹19.99',
    Orders: '₹3,240',
  })) {
    await follow(page, section);
    expect(await textOf(page)).toContain(shown);
    await inspect(page, section.toLowerCase());
  }
  await follow(page, '2 × Desk Chair');
  await inspect(page, 'order');
  await press(page, 'Mark as shipped');
  expect((await shop.admin.post('/v1/purchase-records', { purchaseIds: [purchaseId] })).orders).toMatchObject(
    [{ status: 'shipped' }],
  );

  await follow(page, 'Settings');
  await page.getByLabel('Shop name').fill('Tea & <Co>');
  await press(page, 'Save');
  await inspect(page, 'settings');
  await press(page, 'Sign out');
  expect(await page.title()).toBe('Tea & <Co>');
  browser.allowError(/status of 401/);
  await page.goto(`${shop.url}/console/${shop.id}`);
  expect(await textOf(page)).toContain(`merchants login-link ${shop.id}`);
  await inspect(page, 'signed-out');
});

browserTest('a new key is shown once, and works until it is revoked', async () => {
  const shop = await newShop(stack);
  const page = await openConsole(shop);
  await follow(page, 'API keys');
  await page.getByLabel('Key name').fill('Warehouse');
  await page.getByLabel('catalog:read').check();
  await press(page, 'Create the key');
  const key = new Http(shop.url, await page.locator('.secret').innerText());
  await inspect(page, 'keys');
  expect((await key.send('GET', '/v1/merchants')).status).toBe(200);

  await follow(page, 'API keys');
  expect(await page.content()).not.toContain(key.token);
  await press(page, 'Revoke Warehouse');
  expect((await key.send('GET', '/v1/merchants')).status).toBe(401);
});

browserTest('an ambiguous upload imports nothing until an option settles it', async () => {
  const shop = await newShop(stack);
  const page = await openConsole(shop);
  await follow(page, 'Import');
  const file = 'SKU,Item,Dealer Price,Retail Price\nT1,Tea <img src=x>,90,120\nT2,Tea Pot,400,ask\n';
  await page
    .getByLabel('Catalog file')
    .setInputFiles({ name: 'list.csv', mimeType: 'text/csv', buffer: Buffer.from(file) });
  await page.getByRole('button', { name: 'Import' }).click();
  expect(await page.getByRole('alert').innerText()).toMatch(/Nothing was imported.*--map/);
  expect(await shop.product('T1')).toBeUndefined();

  await page.getByLabel('Columns (--map)').fill('price=Retail Price');
  await page.getByRole('button', { name: 'Import' }).click();
  await page.getByText('Imported 1 product').waitFor();
  expect(await textOf(page)).toMatch(/Tea <img src=x>[^]*₹120[^]*Retail Price[^]*Row 3: /);
  expect(await shop.product('T1')).toMatchObject({ pricePaise: 12_000 });
  await inspect(page, 'import');
});

browserTest('a visitor searches the storefront, and sees product text as text', async () => {
  const title = 'Teapot </script><img src=x onerror=alert(1)>';
  const shop = await newShop(stack);
  const file = `sku,title,brand,category,price,stock,description,image\nT1,${title},Kiln,kitchen,799,3,Glazed stoneware.,https://images.invalid/teapot.png\n`;
  await shop.admin.post(`/v1/merchants/${shop.id}/imports?name=Corner+Shop`, file);
  const page = await newPage(shop);
  await page.goto(shop.url);
  await inspect(page, 'shops');
  await follow(page, 'Corner Shop');
  await inspect(page, 'catalog');

  await page.getByLabel('Search', { exact: true }).fill('teapoy');
  await page.getByLabel('Up to (₹)').fill('500');
  await press(page, 'Search');
  expect(await textOf(page)).toContain('none costs ₹500 or less');
  await page.getByLabel('Up to (₹)').fill('');
  await press(page, 'Search');
  await follow(page, title);
  expect(await page.locator('h1').innerText()).toBe(title);
  expect(JSON.parse(await page.locator('script').textContent()).name).toBe(title);
  await page.waitForFunction(`document.querySelector('.gallery img').naturalWidth === 60`);
  await inspect(page, 'good');

  await follow(page, 'For agents');
  expect(await textOf(page)).toContain(`${stack.url}/mcp`);
  await inspect(page, 'agents');
});
