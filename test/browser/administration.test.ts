import { PAYER } from '../support/blocks';
import { BOT_TOKEN, BotApi } from '../support/bot-api';
import {
  browserTest,
  button,
  expectAccessible,
  lookAgain,
  screenshots,
  useBrowser,
} from '../support/browser';
import { newBuyer, newPerson, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { useStack } from '../support/stack';
import { openSetting } from './settings';

const bot = new BotApi();
const environment = { TELEGRAM_BOT_TOKEN: BOT_TOKEN, TELEGRAM_API_ROOT: '' };
beforeAll(async () => {
  await bot.start();
  environment.TELEGRAM_API_ROOT = bot.url;
});
const stack = useStack({ environment });
const browser = useBrowser(stack);
afterAll(() => bot.stop());

const click = (page, name) => page.getByRole('button', { name, exact: true }).last().click();

async function review(page, name) {
  await expectAccessible(page);
  await screenshots(page, name);
}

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
});

browserTest('the link from login-link signs the owner in once, until they sign out', async () => {
  const link = (await stack.cli(['login-link'])).stdout.trim();
  const page = await browser.anonymous();
  await page.goto(link);
  await page.getByRole('heading', { name: 'Home' }).waitFor();
  expect(await page.evaluate('document.cookie')).toBe('');

  await openSetting(page, 'Addresses');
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
  await owner.getByRole('textbox', { name: 'Name' }).fill('Meera');
  await owner.getByLabel('Email').fill('meera@example.com');
  await screenshots(owner, 'invite');
  await button(owner, 'Create invitation').click();
  const page = await browser.anonymous();
  await page.goto(await owner.getByLabel('Invitation link').inputValue());
  await page.getByLabel('Password').fill('a long enough password');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Ask' }).waitFor();

  browser.allowError(/status of 401/);
  await button(page, 'Sign out').click();
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  await page.goto('/approvals');
  await page.getByLabel('Email').fill('Meera@example.com');
  await page.keyboard.press('Tab');
  await page.keyboard.type('a long enough pass\n');
  await page.getByRole('alert').getByTitle('wrong_credentials').waitFor();
  await page.keyboard.type('word\n');
  await page.getByText('Nothing waits for you.').waitFor();
});

browserTest('the policy form saves exact paise, keeps the other keys, and shows what changed', async () => {
  const { agentId, merchantId } = await newBuyer(stack, {
    policy: { allowedCategories: [], checkoutsPerHour: 0 },
  });
  const path = `/v1/agents/${agentId}/policy`;
  const before = await stack.owner.get(path);
  await newBuyer(stack);
  const { items: merchants } = await stack.owner.get('/v1/merchants');
  const page = await browser.open(`/policies?agentId=${agentId}`);
  await page.getByLabel('Basket limit').fill('ten');
  await button(page, 'Save new version').click();
  expect(await page.getByLabel('Basket limit').evaluate((input) => input.validationMessage)).toContain(
    'amount in rupees',
  );

  await page.getByLabel('Basket limit').fill('1,20,000.10');
  await page.getByLabel('Restrict merchants').check();
  await page.getByLabel(merchantId, { exact: true }).uncheck();
  await button(page, 'Save new version').click();
  await page.getByText('Basket limit: off → ₹1,20,000.10').waitFor();
  const after = await stack.owner.get(path);
  expect(after.version).toBe(before.version + 1);
  expect(after.policy).toEqual({
    ...before.policy,
    maxBasketPaise: 12_000_010,
    allowedMerchants: merchants.map(({ id }) => id).filter((id) => id !== merchantId),
  });
});

browserTest(
  'an owner creates an agent, grants it an envelope, revokes that, and finds it in the audit log',
  async () => {
    const { merchantId } = await newBuyer(stack);
    const page = await browser.open('/agents');
    await button(page, 'Add agent').click();
    await page.getByLabel('Name').fill('Pantry');
    await page.getByLabel('Who buys through it').selectOption('program');
    await button(page, 'Create agent').click();
    const agent = stack.as(await page.getByLabel('Token').inputValue());
    await page.keyboard.press('Escape');

    await page.getByRole('link', { name: 'Budgets' }).click();
    await button(page, 'Add budget').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Agent').selectOption('Pantry');
    await dialog.getByLabel('Merchant', { exact: true }).selectOption(merchantId);
    await dialog.getByLabel('Limit', { exact: true }).fill('150000');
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
  await openSetting(page, 'Addresses');
  await page.getByRole('alert').getByText('Countersign did not answer.').waitFor();
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await page.getByText('12 Test Street').waitFor();
});

browserTest('an owner tries a draft, caps all agents, freezes one, and links Telegram', async () => {
  const buyer = await newBuyer(stack);
  const purchase = await buyer.reach('awaiting_payment');
  const standIn = await newPerson(stack, 'approver');

  const page = await browser.open(`/policies?agentId=${buyer.agentId}`);
  await page.getByLabel('Second approver above').fill('50');
  await page.getByLabel('Escalate after').fill('60');
  await page.getByLabel('Stand-in').selectOption(standIn.id);
  await click(page, 'Try on past purchases');
  await page.getByText('Needs 2 approvals').waitFor();
  await review(page, 'trial');
  await click(page, 'Save new version');
  await page.getByText('Saved as version').waitFor();

  await buyer.reach('awaiting_approval');
  await page.getByRole('link', { name: /^Inbox/ }).click();
  await click(page, 'Approve');
  await page.getByText('You have approved it. Waiting for').waitFor();
  await review(page, 'quorum');

  await openSetting(page, 'Policies');
  await page.getByRole('link', { name: 'Overall caps' }).click();
  await page.getByLabel('Monthly cap').fill('10,000');
  await click(page, 'Save caps');
  await page.getByText('of ₹10,000').waitFor();
  await screenshots(page, 'overall-caps');

  await page.getByRole('link', { name: 'Freezes' }).click();
  await click(page, 'Freeze');
  await page.getByLabel('Agent').selectOption(buyer.agentId);
  await page.getByLabel('Reason').fill('Its token leaked');
  await click(page, 'Freeze now');
  await page.getByText('Unpaid purchases cancelled: 2').waitFor();
  await until(stack, purchase, 'cancelled');
  await review(page, 'freezes');

  await openSetting(page, 'Notices');
  await page.getByRole('link', { name: 'Telegram' }).click();
  await click(page, 'Get a code');
  const message = await page.getByLabel('Message for the bot').inputValue();
  await review(page, 'telegram');
  bot.type(7, message, { from: { id: 7, username: 'asha' } });
  await eventually(async () =>
    expect(JSON.stringify(await stack.owner.get('/v1/telegram'))).toContain('asha'),
  );
  await lookAgain(page);
  await page.getByText('@asha').waitFor();

  await page.getByRole('link', { name: 'See why' }).click();
  await click(page, 'Lift');
  await click(page, 'Lift');
  await page.getByText('Nothing is frozen.').waitFor();
});

browserTest('an owner funds an envelope, makes a list, and sees it bought hands-free', async () => {
  const buyer = await newBuyer(stack);
  const page = await browser.open('/hands-free');

  await click(page, 'Fund a budget');
  await page.getByLabel('Budget', { exact: true }).selectOption(buyer.envelopeId);
  await page.getByLabel("Payer's name").fill(PAYER.name);
  await page.getByLabel("Payer's email").fill(PAYER.email);
  await page.getByLabel("Payer's phone").fill('+91 90000 00001');
  await click(page, 'Ask for the block');
  const link = page.getByRole('link', { name: 'Authorize on the simulator' });
  await link.waitFor();
  await review(page, 'hands-free');
  const [upiApp] = await Promise.all([page.context().waitForEvent('page'), link.click()]);
  await upiApp.getByRole('button', { name: 'Authorize' }).click();
  await upiApp.getByText('The block is confirmed.').waitFor();
  await upiApp.close();
  await page.getByText('Active', { exact: true }).waitFor();
  await click(page, 'Use Payment Links');
  await page.getByText('a Payment Link', { exact: true }).waitFor();

  await page.goto('/recurring');
  await click(page, 'New list');
  await page.getByLabel('Name', { exact: true }).fill('Monday restock');
  await page.getByLabel('Agent').selectOption(buyer.agentId);
  await page.getByLabel('Merchant').selectOption(buyer.merchantId);
  await page.getByLabel('Find a product to add').fill('stapler');
  await click(page, 'Add Brass Stapler');
  await page.getByLabel('How many: Brass Stapler').fill('3');
  await review(page, 'recurring-form');
  await click(page, 'Save list');
  await click(page, 'Skip next');
  await click(page, 'Run now');
  await page.getByText('Confirmed', { exact: true }).waitFor();
  await page.getByText('Not bought: 2 × LAST.').waitFor();
  await review(page, 'recurring-detail');
  expect((await stack.owner.get('/v1/blocks')).items).toMatchObject([{ debitedPaise: 20_000 }]);
});
