import {
  browserTest,
  button,
  expectAccessible,
  lookAgain,
  PHONE,
  screenshots,
  useBrowser,
} from '../support/browser';
import { atRazorpay, CATALOG, newBuyer, newPerson, pay, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { useStack } from '../support/stack';
import { openSetting } from './settings';

const stack = useStack();
const browser = useBrowser(stack);

const inState = (page, text) => page.getByRole('status', { name: 'State' }).getByText(text).first().waitFor();
const asking = () => newBuyer(stack, { policy: { approvalAbovePaise: 10_000 } });

browserTest('the checklist leads an empty organization to its first confirmed purchase', async () => {
  const { id: ownerId } = await stack.owner.get('/v1/me');
  await stack.owner.delete(`/v1/addresses/${(await stack.owner.get('/v1/addresses')).items[0].id}`);
  const page = await browser.open('/', { viewport: PHONE });
  const dialog = page.getByRole('dialog');
  const fill = async (opener, typed, submit) => {
    await button(page, opener).click();
    for (const [label, value] of Object.entries(typed))
      await dialog.getByLabel(label, { exact: true }).fill(value);
    if (submit) await button(dialog, submit).click();
  };
  await page.getByText('0 of 8 done').waitFor();
  await expectAccessible(page);
  await screenshots(page, 'checklist');
  await fill('Your sign-in', { Email: 'owner@example.com', Password: 'a long enough password' }, 'Save');
  await fill('Company details', { Name: 'Test Company' }, 'Save');
  const place = {
    'Address line 1': '12 Test Street',
    City: 'Pune',
    State: 'Maharashtra',
    'PIN code': '411001',
  };
  await fill('Add address', { Label: 'Office', Recipient: 'Front desk', ...place }, 'Save address');
  await fill('Upload a price list', { Name: 'Furnishers' });
  // Its category and its price would each be denied by a program's default policy.
  const buffer = Buffer.from('sku,title,category,price\nT1,Teak Table,furniture,4000\n');
  await dialog.getByLabel('Price list').setInputFiles({ name: 'list.csv', mimeType: 'text/csv', buffer });
  await button(dialog, 'Import').click();
  await button(dialog, 'Done').click();
  await fill('Add agent', { Name: 'Office buyer' }, 'Create agent');
  await fill('Add budget', { Limit: '50,000' }, 'Sign and grant');
  await fill(
    'Invite people',
    { People: 'Asha Rao, asha@example.com\nDev\tdev@example.com' },
    'Create invitations',
  );
  expect(await dialog.getByLabel('Invitation links (2)').inputValue()).toMatch(/^asha@\S+\t\S+#.+\ndev@/);
  await page.keyboard.press('Escape');
  await page.getByText('7 of 8 done').waitFor();
  expect((await stack.owner.get('/v1/accounts')).items).toContainEqual(
    expect.objectContaining({ personId: ownerId, invited: false }),
  );

  await page.getByRole('link', { name: 'Ask for something' }).click();
  await page.getByLabel('What do you need?').fill('a teak table');
  await button(page, 'Get prices').press('Enter');
  await button(page, 'Yes, continue').click();
  await page.getByRole('link', { name: 'Go to pay Furnishers' }).click();
  await page.getByRole('link', { name: 'Pay ₹4,000' }).waitFor();
  await inState(page, 'Waiting for you to pay.');
  expect((await stack.owner.get('/v1/inbox')).items).toMatchObject([
    { kind: 'payment', title: '1 × Teak Table' },
  ]);
  await pay(stack, (await stack.owner.get('/v1/purchases')).items[0]);
  await inState(page, 'Confirmed');
  await page.goto('/', { waitUntil: 'networkidle' });
  await page.getByText('1 purchase', { exact: true }).waitFor();
  expect(await page.getByText('Get started').count()).toBe(0);
  await button(page, 'Freeze').click();
  await button(dialog, 'Freeze everything').waitFor();
});

browserTest('a denial names every setting behind it, and links to each', async () => {
  const buyer = await newBuyer(stack, { policy: { allowedCategories: ['it'], maxBasketPaise: 100 } });
  const page = await browser.open(`/purchases/${(await buyer.reach('denied')).id}`);
  await page.getByRole('link', { name: /Change “Categories”/ }).waitFor();
  expect(await page.getByRole('main').innerText()).not.toMatch(/category_not_allowed|Temporal/);
  await screenshots(page, 'denied');
  await page.getByRole('link', { name: /Change “Basket limit”/ }).click();
  expect(await page.locator('[name=maxBasketPaise]:focus').inputValue()).toBe('1');

  // A list never reaches a verdict, since it loses its forbidden lines first.
  const { id } = await buyer.agent.post('/v1/requisitions', { request: 'a brass stapler' });
  await page.goto(`/requisitions/${id}`);
  await page.getByRole('link', { name: /Change “Categories”/ }).waitFor();
});

browserTest('a typed request goes through fit, approval and payment to a verified confirmation', async () => {
  const buyer = await asking();
  const page = await browser.open('/ask');
  await page.getByLabel('What do you need?').fill('2 ruled notebooks, coffee');
  await page.getByLabel('Agent').selectOption(buyer.agentId);
  await page.getByLabel('Merchant').selectOption(buyer.merchantId);
  await button(page, 'Get prices').click();

  await page.getByText('Inkwell · office · NOTE').waitFor();
  await expectAccessible(page);
  await screenshots(page, 'fit');
  await button(page, 'Yes, continue').click();
  await button(page, 'Approve').click();

  const opened = page.context().waitForEvent('page');
  await page.getByRole('link', { name: 'Pay ₹440' }).click();
  const checkout = await opened;
  await button(checkout, 'Pay ₹440').click();
  await button(checkout.frameLocator('iframe'), 'Succeed').click();
  await inState(page, 'Confirmed');

  await button(page, 'Details').click();
  await page.getByText('purchase.confirmed').waitFor();
  await page.getByText('Verified just now').waitFor();
  await page.getByRole('row', { name: /Payment pay_.*Captured ₹440/ }).waitFor();
  expect(await page.getByRole('link', { name: 'Open in Temporal' }).getAttribute('href')).toContain(
    '/workflows/',
  );
  await expectAccessible(page);
  expect(await buyer.envelope()).toMatchObject({ spentPaise: 44_000, heldPaise: 0 });
});

browserTest('an approver decides on one 390 px screen', async () => {
  const buyer = await asking();
  const purchase = await buyer.reach('awaiting_approval', { NOTE: 2, COFFEE: 1, PEN: 3 });
  const page = await browser.open('/inbox', {
    as: await newPerson(stack, 'approver'),
    viewport: PHONE,
    colorScheme: 'dark',
  });
  const shown = [
    `₹499.97 at ${buyer.merchantId}`,
    '3 × Gel Pen',
    '12 Test Street',
    '(an agent)',
    'over the ₹100 approval threshold.',
    '₹10,000 of the ₹10,000 budget',
    /3 days left/,
  ];
  for (const text of shown) await page.getByText(text).waitFor();
  const { y, height } = await page.getByRole('button', { name: 'Approve' }).boundingBox();
  // A phone's browser keeps the rest for its own bars.
  expect(y + height).toBeLessThan(PHONE.height - 150);
  await expectAccessible(page);

  await page.getByLabel('Comment').fill('For the new desk');
  await button(page, 'Approve').click();
  await page.getByText('The approver approved it.').waitFor();
  expect((await until(stack, purchase, 'awaiting_payment')).approvals).toMatchObject([
    { approve: true, comment: 'For the new desk' },
  ]);
});

browserTest('a rejection ends the purchase, and markup in a title or a comment stays text', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const buyer = await newBuyer(stack, { envelope: null, catalog: CATALOG.replace('Gel Pen', markup) });
  const purchase = await buyer.reach('awaiting_approval', { PEN: 1 });
  const page = await browser.open(`/inbox?agentId=${buyer.agentId}`);
  await page.getByLabel('Comment').fill(markup);
  await button(page, 'Reject').click();

  await page.getByText(`Owner rejected it: ${markup} `).waitFor();
  expect(await page.getByRole('list', { name: 'Lines' }).innerText()).toContain(markup);
  expect(await page.locator('main img').count()).toBe(0);
  expect((await atRazorpay(stack, await until(stack, purchase, 'rejected'))).orders).toEqual([]);
});

browserTest('a stale card says what happened to it', async () => {
  const buyer = await asking();
  const purchase = await buyer.reach('awaiting_approval', { NOTE: 2 });
  const page = await browser.open(`/inbox?agentId=${buyer.agentId}`);
  await button(page, 'Approve').waitFor();
  await buyer.agent.post(`/v1/purchases/${purchase.id}/cancel`);
  await until(stack, purchase, 'cancelled');
  await lookAgain(page);

  await page.getByText('cancelled it.').waitFor();
  expect(await button(page, 'Approve').count()).toBe(0);
  await button(page, 'Dismiss').click();
  await page.getByText('cancelled it.').waitFor({ state: 'detached' });
});

browserTest('an owner refunds part of a purchase, then cancels it for the rest', async () => {
  const buyer = await newBuyer(stack);
  const purchase = await buyer.confirmed({ CHAIR: 1 });
  const page = await browser.open(`/purchases/${purchase.id}`);
  await button(page, 'Refund').click();
  await page.getByLabel('All that is left, ₹1,500').uncheck();
  await page.getByLabel('Amount').fill('19.99');
  await expectAccessible(page);
  await button(page, 'Send refund').click();
  await page.getByRole('row', { name: /Processed -₹19.99/ }).waitFor();

  await button(page, 'Refund').click();
  await page.getByLabel('All that is left, ₹1,480.01').waitFor();
  await page.keyboard.press('Escape');
  await button(page, 'Cancel purchase').click();
  await button(page.getByRole('dialog'), 'Cancel purchase').click();
  await page.getByRole('row', { name: /Refund on cancellation.*Processed -₹1,480.01/ }).waitFor();
  expect((await atRazorpay(stack, purchase)).refunds.map(({ amount }) => amount).sort()).toEqual([
    148_001, 1_999,
  ]);
});

browserTest('a purchase whose workflow is gone needs attention, and a retry gets it moving', async () => {
  const buyer = await newBuyer(stack);
  const purchase = await buyer.reach('awaiting_payment');
  await stack.temporal.workflow.getHandle(purchase.workflowId).terminate();
  await eventually(async () => expect((await stack.owner.get('/v1/stuck')).items).toHaveLength(1));

  const page = await browser.open('/inbox');
  await page.getByRole('link', { name: 'A purchase is stuck' }).click();
  await page.getByRole('row', { name: /1 × Ruled Notebook.*workflow_gone/ }).waitFor();
  await expectAccessible(page);
  await screenshots(page, 'attention-stuck');
  await page.getByLabel('Search').fill('stapler');
  await page.getByRole('row', { name: /Ruled Notebook/ }).waitFor({ state: 'detached' });
  await page.getByText('Nothing matches this search.').nth(1).waitFor();
  await page.getByLabel('Search').fill('ruled notebook');
  await page.getByRole('row', { name: /Ruled Notebook/ }).waitFor();
  await page.getByLabel('Search').fill('');
  await button(page, 'Retry').click();
  await page.getByText('Started a new run of its workflow.').waitFor();
  await pay(stack, purchase);
  await until(stack, purchase, 'confirmed');
  await button(page, 'Reconcile now').click();
  await page.getByText('Left for a person: 0.').waitFor();
  await page.getByText('Nothing is stuck.').waitFor();
});

browserTest('a mandate that was edited in the database fails on the next load', async () => {
  const buyer = await newBuyer(stack);
  const [purchase, other] = [await buyer.reach('awaiting_payment'), await buyer.reach('awaiting_payment')];
  const page = await browser.open(`/purchases/${purchase.id}?details=open`);
  await page.getByText('Verified just now').waitFor();
  await stack.sql('update mandates set jws = $2 where purchase_id = $1', [purchase.id, other.mandate]);
  await page.reload();
  await page.getByRole('alert').getByText('differs from the stored purchase. mandate_invalid').waitFor();
});

browserTest('the timeline catches up after the API restarts, with no event lost or repeated', async () => {
  browser.allowError(/net::ERR_/);
  const purchase = await (await newBuyer(stack)).reach('awaiting_payment');
  const page = await browser.open(`/purchases/${purchase.id}?details=open`);
  await page.getByText('order.created').waitFor();
  await stack.without('api', () => page.getByText('Reconnecting').waitFor());
  await button(page, 'Cancel purchase').click();
  await button(page.getByRole('dialog'), 'Cancel purchase').click();

  await inState(page, 'Cancelled');
  await eventually(async () => {
    const { items } = await stack.owner.get(`/v1/purchases/${purchase.id}/timeline`);
    expect(await page.locator('.timeline code').allInnerTexts()).toEqual(items.map(({ type }) => type));
  });
});

browserTest('each role is offered only the pages and actions that it may use', async () => {
  const buyer = await asking();
  const requester = await newPerson(stack, 'requester', { agentIds: [buyer.agentId] });
  const own = await requester.post('/v1/purchases', buyer.body({ NOTE: 2 }, { agentId: buyer.agentId }));
  await until(stack, own, 'awaiting_approval');
  const page = await browser.anonymous();
  const offered = async (as) => {
    await browser.signIn(page, as, `/purchases/${own.id}?details=open`);
    await page.getByText('Budget left').waitFor();
    const menu = await page.getByRole('navigation').getByRole('link').allInnerTexts();
    return {
      menu: menu.map((text) => text.split('\n')[0]).join(),
      buttons: (await page.getByRole('main').getByRole('button').allInnerTexts()).filter((name) =>
        /^(Retry|Cancel|Reject|Approve)/.test(name),
      ),
    };
  };

  const reader = 'Home,Inbox,Purchases,To pay,Merchants,Budgets,Audit,Settings';
  const decider = ['Retry', 'Cancel purchase', 'Reject', 'Approve'];
  expect(await offered(stack.owner)).toMatchObject({
    menu: 'Home,Ask,Inbox,Purchases,To pay,Merchants,Budgets,Audit,Settings',
    buttons: decider,
  });
  expect(await offered(await newPerson(stack, 'approver'))).toMatchObject({
    menu: reader,
    buttons: decider,
  });

  expect(await offered(await newPerson(stack, 'auditor'))).toEqual({
    menu: reader,
    buttons: [],
  });
  await openSetting(page, 'Policies');
  expect(await page.getByLabel('Basket limit').isDisabled()).toBe(true);

  expect(await offered(requester)).toEqual({
    menu: 'Ask,Inbox,Purchases,Settings',
    buttons: ['Cancel purchase'],
  });
  await inState(page, /Waiting for Owner.* to approve it/);
  await openSetting(page, 'Merchants');
  await page.getByRole('link', { name: buyer.merchantId }).waitFor();
  await page.goto('/audit');
  await page.getByText('This page is not open to the requester role.').waitFor();
  browser.allowError(/status of 404/);
  await page.goto(`/purchases/${(await buyer.start()).id}`);
  await page.getByText('There is no such purchase.').waitFor();
});

browserTest('a payer abandons, fails and then pays, and a hostile title stays text', async () => {
  await stack.simulator.put('/behaviour', { webhookCopies: 0 });
  const buyer = await newBuyer(stack);
  const title = '<img src=x onerror=alert(1)> Notebook';
  await stack.merchantSql("update variants set title = $2 where merchant_id = $1 and sku = 'NOTE'", [
    buyer.merchantId,
    title,
  ]);
  const payable = await buyer.reach('awaiting_payment');
  const page = await browser.anonymous({ viewport: PHONE, colorScheme: 'dark' });
  await page.goto(payable.payment.url);
  expect(await page.locator('main').innerText()).toMatch(/Simulated payment[^]*<img src=x/);
  await expectAccessible(page);
  await screenshots(page, 'checkout');

  for (const [choice, message] of [
    ['Abandon', 'Not paid yet'],
    ['Fail', 'declined'],
    ['Succeed', 'The order is confirmed'],
  ]) {
    await page.getByRole('button', { name: 'Pay ₹100' }).click();
    await page.frameLocator('iframe').getByText('₹100.00').waitFor();
    await page.frameLocator('iframe').getByRole('button', { name: choice }).click();
    await page.getByText(message).waitFor();
  }
  await until(stack, payable, 'confirmed');
});
