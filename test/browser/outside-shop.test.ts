import { browserTest, button, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { BOARD, newShop } from '../support/shop';
import { useStack } from '../support/stack';

const stack = useStack();
const browser = useBrowser(stack);

browserTest(
  'a person is sent to the shop to pay, and is asked what happened when the shop forgets',
  async () => {
    const shop = await newShop(stack);
    const purchase = await shop.buyer.reach('awaiting_payment', { [BOARD]: 1 });
    const page = await browser.open(`/purchases/${purchase.id}`);
    const pay = page.getByRole('link', { name: 'Pay ₹178' });
    expect(await pay.getAttribute('href')).toContain(shop.url);
    await screenshots(page, 'outside-shop-waiting');

    await shop.set({ faults: [{ kind: 'forget' }] });
    await page.getByText('Did the shop take this order?').waitFor();
    expect(await pay.count()).toBe(0);
    expect((await stack.owner.get('/v1/inbox')).items).toMatchObject([{ kind: 'outcome', id: purchase.id }]);
    await expectAccessible(page);
    await screenshots(page, 'outside-shop-unknown');

    await button(page, 'It was placed').click();
    await page.getByLabel('Amount paid').fill('190');
    await button(page, 'Record the order').click();
    await page.getByText('The total is ₹190, where ₹178 was authorized.').first().waitFor();
    expect(await shop.buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 19_000 });
  },
);
