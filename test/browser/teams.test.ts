import { browserTest, button, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { newBuyer, newPerson, until } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack();
const browser = useBrowser(stack);

const person = (name, ...roles) => newPerson(stack, undefined, { name, roles });

browserTest('an owner sets up a team, its route and its budget, and a delegate approves for it', async () => {
  browser.allowError(/status of 400/);
  const buyer = await newBuyer(stack, { envelope: null });
  const [, delegate, member] = [
    await person('Asha', 'approver'),
    await person('Ravi', 'approver'),
    await person('Dev', 'requester'),
  ];
  const page = await browser.open('/teams');
  const dialog = page.getByRole('dialog');
  const submit = async (label) => {
    await button(dialog, label).click();
    await dialog.waitFor({ state: 'detached' });
  };
  const look = async (name) => {
    await expectAccessible(page);
    await screenshots(page, name);
  };

  await button(page, 'Add team').click();
  await dialog.getByLabel('Name').fill('Engineering');
  for (const name of ['Asha', 'Dev', 'Agent at']) await dialog.getByRole('checkbox', { name }).check();
  await screenshots(page, 'team-form');
  await submit('Create team');
  await button(page, 'Set away dates').click();
  await dialog.getByLabel('Who is away').selectOption('Asha');
  await dialog.getByLabel('Delegate').selectOption('Ravi');
  await dialog.getByLabel('First day').fill('2020-01-01');
  await dialog.getByLabel('Last day').fill('2099-01-01');
  await submit('Save');
  await page.getByRole('row', { name: /Asha.*Ravi/ }).waitFor();
  await look('teams');

  await page.getByRole('link', { name: 'route', exact: true }).click();
  await button(page, 'Add route').click();
  await dialog.getByLabel('Above').fill('1,000');
  await button(dialog, 'Add a step').click();
  await button(dialog, 'Save').click();
  await dialog.getByText(/ask for finance, and nobody holds that role/).waitFor();
  await screenshots(page, 'route-form');
  await button(dialog, 'Remove the last step').click();
  await submit('Save');
  await page.getByText('Any team: purchases above ₹1,000').waitFor();
  await look('routes');

  await page.getByRole('link', { name: 'Budgets' }).click();
  await button(page, 'Add budget').click();
  await dialog.getByLabel('Team or agent').selectOption('Engineering (team)');
  await dialog.getByLabel('Limit', { exact: true }).fill('7,000');
  await dialog.getByLabel('Renews').selectOption('Each month');
  await submit('Sign and grant');

  const ask = async (CHAIR) => {
    const body = buyer.body({ CHAIR }, { agentId: buyer.agentId, note: 'For the new joiners' });
    return until(stack, await member.post('/v1/purchases', body), 'awaiting_approval');
  };
  const purchases = [await ask(1), await ask(4)];
  await browser.signIn(page, delegate, '/inbox');
  const larger = page.getByRole('region', { name: /₹6,000/ });
  await button(larger, 'Ask a question').click();
  await dialog.getByLabel('Message').fill('Would three do?');
  await submit('Send');
  await larger.getByText('Would three do?').waitFor();
  await look('approver');
  await button(larger, 'Lower a quantity').click();
  await dialog.getByLabel('Desk Chair').fill('3');
  await submit('Price it again');
  await until(stack, purchases[1], 'awaiting_approval');
  await page.reload();
  await button(page, 'Approve several').click();
  for (const name of ['₹1,500', '₹4,500']) await dialog.getByRole('checkbox', { name }).check();
  await screenshots(page, 'several');
  await submit('Approve 2 for ₹6,000');
  for (const purchase of purchases) await until(stack, purchase, 'awaiting_payment');

  await page.getByRole('link', { name: 'Budgets' }).click();
  await page.getByRole('row', { name: /Engineering at any merchant, each month Running low/ }).waitFor();
  await page.getByRole('img', { name: /^₹6,000 of ₹7,000 is used/ }).waitFor();
  await look('budgets');
});

test('the commands keep teams, routes, away dates and budgets', async () => {
  const run = async (line) => (await stack.cli(line.split(' '))).stdout;
  await Promise.all([person('Meera', 'approver'), person('Kabir', 'finance')]);
  await run('people teams add Sales --manager meera');
  const [routes, away] = await Promise.all([
    run('policy routes add manager Kabir --above 5000 --team sales --bills'),
    run('people away Meera --from 2030-01-01 --until 2030-01-05 --delegate Kabir'),
    run('budgets create --team Sales --any-merchant --limit 900 --renews quarterly --hard'),
  ]);
  expect(routes).toMatch(/Sales: bills above ₹5,000 +the team's manager, then Kabir/);
  expect(away).toContain('Kabir approves for Meera');
  expect(await run('budgets limits --team Sales')).toMatch(/each quarter +₹900 +₹0 +₹0 +₹900 +denied/);
});
