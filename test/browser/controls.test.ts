import { BOT_TOKEN, BotApi } from '../support/bot-api';
import { browserTest, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { newBuyer, newPerson, until } from '../support/buyer';
import { useStack } from '../support/stack';

const bot = new BotApi();
const environment = { TELEGRAM_BOT_TOKEN: BOT_TOKEN, TELEGRAM_API_ROOT: '' };
beforeAll(async () => {
  await bot.start();
  environment.TELEGRAM_API_ROOT = bot.url;
});
const stack = useStack({ environment });
const browsing = useBrowser(stack);
afterAll(() => bot.stop());

const click = (page, name) => page.getByRole('button', { name, exact: true }).last().click();

async function review(page, name) {
  await expectAccessible(page);
  await screenshots(page, name);
}

browserTest('an owner tries a draft, caps all agents, freezes one, and links Telegram', async () => {
  const buyer = await newBuyer(stack);
  const purchase = await buyer.reach('awaiting_payment');
  const standIn = await newPerson(stack, 'approver');

  const page = await browsing.open(`/policies?agentId=${buyer.agentId}`);
  await page.getByLabel('Second approver above').fill('50');
  await page.getByLabel('Escalate after').fill('60');
  await page.getByLabel('Stand-in').selectOption(standIn.id);
  await click(page, 'Try on past purchases');
  await page.getByText('Needs 2 approvals').waitFor();
  await review(page, 'trial');
  await click(page, 'Save new version');
  await page.getByText('Saved as version').waitFor();

  await buyer.reach('awaiting_approval');
  await page.getByRole('link', { name: 'Approvals' }).click();
  await click(page, 'Approve');
  await page.getByText('Waiting for a second person').waitFor();
  await review(page, 'quorum');

  await page.getByRole('link', { name: 'Overall caps' }).click();
  await page.getByLabel('Monthly cap').fill('10,000');
  await click(page, 'Save caps');
  await page.getByText('of ₹10,000').waitFor();
  await review(page, 'overall-caps');

  await page.getByRole('link', { name: 'Freezes' }).click();
  await click(page, 'Freeze');
  await page.getByLabel('Agent').selectOption(buyer.agentId);
  await page.getByLabel('Reason').fill('Its token leaked');
  await click(page, 'Freeze now');
  await page.getByText('Unpaid purchases cancelled: 2').waitFor();
  await until(stack, purchase, 'cancelled');
  await review(page, 'freezes');

  await page.getByRole('link', { name: 'Telegram' }).click();
  await click(page, 'Get a code');
  const message = await page.getByLabel('Message for the bot').inputValue();
  await review(page, 'telegram');
  bot.type(7, message, { from: { id: 7, username: 'asha' } });
  await page.getByText('@asha').waitFor();

  await page.getByRole('link', { name: 'See why' }).click();
  await click(page, 'Lift');
  await click(page, 'Lift');
  await page.getByText('Nothing is frozen.').waitFor();
});
