import { browserTest, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { useStack } from '../support/stack';

const stack = useStack({ parts: ['merchant', 'api'] });
const browser = useBrowser(stack);

browserTest('an owner adds an address', async () => {
  const page = await browser.open('/addresses');
  await page.getByRole('button', { name: 'Add address' }).click();
  const typed = {
    Label: 'Warehouse',
    Recipient: 'Stores',
    'Address line 1': '4 Dock Road',
    City: 'Kochi',
    State: 'Kerala',
    'PIN code': '682001',
  };
  for (const [label, value] of Object.entries(typed))
    await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByRole('button', { name: 'Save address' }).click();
  await page.getByText('4 Dock Road, Kochi, Kerala 682001').waitFor();
  await expectAccessible(page);
  await screenshots(page, 'addresses');
});
