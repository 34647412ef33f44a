import { browserTest, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { newBuyer, newPerson } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack({ parts: ['merchant', 'api'] });
const browser = useBrowser(stack);

const button = (within, name) => within.getByRole('button', { name, exact: true });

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
});

browserTest('the link from login-link signs the owner in once, until they sign out', async () => {
  const link = (await stack.cli(['login-link'])).stdout.trim();
  const page = await browser.anonymous();
  await page.goto(link);
  await page.getByRole('heading', { name: 'Overview' }).waitFor();
  expect(await page.evaluate('document.cookie')).toBe('');

  await page.getByRole('link', { name: 'Addresses' }).click();
  await page.getByText('12 Test Street').waitFor();
  await button(page, 'Sign out').click();
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  await page.goto(link);
  await page.getByText('That sign-in link was already used').waitFor();
  await expectAccessible(page);
  await screenshots(page, 'sign-in');
});

browserTest('an invited person sets a password, and signs in with it by keyboard', async () => {
  const owner = await browser.open('/people');
  await button(owner, 'Invite person').click();
  await owner.getByLabel('Name').fill('Meera');
  await owner.getByLabel('Email').fill('meera@example.com');
  await screenshots(owner, 'invite');
  await button(owner, 'Create invitation').click();
  const invited = await browser.anonymous();
  await invited.goto(await owner.getByLabel('Invitation link').inputValue());
  await invited.getByLabel('Password').fill('a long enough password');
  await invited.keyboard.press('Enter');
  await invited.getByRole('heading', { name: 'Overview' }).waitFor();

  browser.allowError(/status of 401/);
  const page = await browser.anonymous();
  await page.goto('/approvals');
  await page.getByLabel('Email').fill('Meera@example.com');
  await page.keyboard.press('Tab');
  await page.keyboard.type('a long enough pass\n');
  await page.getByRole('alert').getByText('wrong_credentials').waitFor();
  await page.keyboard.type('word\n');
  await page.getByText('No purchase is waiting for approval.').waitFor();
});

browserTest('the policy form saves exact paise, keeps the other keys, and shows what changed', async () => {
  const { agentId } = await newBuyer(stack, { policy: { allowedCategories: [], checkoutsPerHour: 0 } });
  const path = `/v1/agents/${agentId}/policy`;
  const before = await stack.owner.get(path);
  const page = await browser.open(`/policies?agentId=${agentId}`);
  await page.getByLabel('Basket limit').fill('ten');
  await button(page, 'Save new version').click();
  expect(await page.getByLabel('Basket limit').evaluate((input) => input.validationMessage)).toContain(
    'amount in rupees',
  );

  await page.getByLabel('Basket limit').fill('1,20,000.10');
  await button(page, 'Save new version').click();
  await page.getByText('Basket limit: off → ₹1,20,000.10').waitFor();
  const after = await stack.owner.get(path);
  expect(after.version).toBe(before.version + 1);
  expect(after.policy).toEqual({ ...before.policy, maxBasketPaise: 12_000_010 });
});

browserTest(
  'an owner creates an agent, grants it an envelope, revokes that, and finds it in the audit log',
  async () => {
    const { merchantId } = await newBuyer(stack);
    const page = await browser.open('/agents');
    await button(page, 'Add agent').click();
    await page.getByLabel('Name').fill('Pantry');
    await button(page, 'Create agent').click();
    const agent = stack.as(await page.getByLabel('Token').inputValue());
    await page.keyboard.press('Escape');

    await page.getByRole('link', { name: 'Envelopes' }).click();
    await button(page, 'Grant envelope').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Agent').selectOption('Pantry');
    await dialog.getByLabel('Merchant').selectOption(merchantId);
    await dialog.getByLabel('Limit').fill('150000');
    await button(page, 'Sign and grant').click();
    await button(page.getByRole('row', { name: /Pantry.*₹1,50,000/ }), 'Revoke').click();
    await button(dialog, 'Revoke').click();
    await page.getByRole('row', { name: /Pantry.*Revoked/ }).waitFor();
    expect((await agent.get('/v1/envelopes')).items).toMatchObject([
      { limitPaise: 15_000_000, status: 'revoked' },
    ]);

    await page.getByRole('link', { name: 'Audit' }).click();
    await button(page, 'Details').nth(3).waitFor();
    await page.getByLabel('Search').fill('envelope revoked');
    await button(page, 'Details').nth(1).waitFor({ state: 'detached' });
    await page.getByText('envelope.revoked').waitFor();
  },
);

browserTest('a list is paged and searched, and says so when it cannot be read', async () => {
  await Promise.all(Array.from({ length: 26 }, () => newPerson(stack, 'auditor')));
  const page = await browser.open('/people');
  await button(page, 'Next').click();
  await page.getByRole('cell', { name: 'Owner', exact: true }).waitFor({ state: 'detached' });
  await button(page, 'Previous').click();
  await page.getByRole('cell', { name: 'Owner', exact: true }).waitFor();
  await page.getByLabel('Search').fill('OWNER');
  await page.getByRole('row').nth(2).waitFor({ state: 'detached' });
  await page.getByRole('cell', { name: 'Owner', exact: true }).waitFor();

  browser.allowError(/net::ERR_/);
  await page.route('**/v1/addresses*', (request) => request.abort());
  await page.getByRole('link', { name: 'Addresses' }).click();
  await page.getByRole('alert').getByText('Countersign did not answer.').waitFor();
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await page.getByText('12 Test Street').waitFor();
});
