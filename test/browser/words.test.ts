import { browserTest, button, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { useStack } from '../support/stack';

const stack = useStack();
const browser = useBrowser(stack);

browserTest('an owner adds a word, and turns an everyday one off', async () => {
  const page = await browser.open('/words');
  const dialog = page.getByRole('dialog');
  await button(page, 'Add a word').click();
  await dialog.getByLabel('When someone says').fill('nice pen / blue');
  await dialog.getByLabel('Look for').fill('blue gel pen');
  await button(dialog, 'Save').click();
  await page.getByRole('cell', { name: 'blue gel pen' }).waitFor();
  await screenshots(page, 'words');

  await page.getByLabel('Search').fill('cheeni');
  await button(page.getByRole('row', { name: /cheeni/ }), 'Turn off').click();
  await button(dialog, 'Turn off').click();
  await page.getByText('it is turned off').waitFor();
  await expectAccessible(page);
});
