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

const stack = useStack();
const browser = useBrowser(stack);

const inState = (page, text) => page.getByRole('status', { name: 'State' }).getByText(text).first().waitFor();
const asking = () => newBuyer(stack, { policy: { approvalAbovePaise: 10_000 } });

browserTest('a typed request goes through fit, approval and payment to a verified confirmation', async () => {
  const buyer = await asking();
  const page = await browser.open('/console');
  await page.getByLabel('What do you need?').fill('2 ruled notebooks, coffee');
  await page.getByLabel('Agent').selectOption(buyer.agentId);
  await page.getByLabel('Merchant').selectOption(buyer.merchantId);
  await button(page, 'Start purchase').click();

  await page.getByText('Inkwell · office · NOTE').waitFor();
  await expectAccessible(page);
  await screenshots(page, 'console-fit');
  await button(page, 'Yes, continue').click();
  await button(page, 'Approve').click();

  const opened = page.context().waitForEvent('page');
  await page.getByRole('link', { name: 'Pay ₹440' }).click();
  const checkout = await opened;
  await button(checkout, 'Pay ₹440').click();
  await button(checkout.frameLocator('iframe'), 'Succeed').click();
  await inState(page, 'Confirmed');
  await page.getByText('purchase.confirmed').waitFor();

  await page.getByRole('link', { name: 'Details' }).click();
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
  const page = await browser.open('/approvals', {
    as: await newPerson(stack, 'approver'),
    viewport: PHONE,
    colorScheme: 'dark',
  });
  const shown = [
    `₹499.97 at ${buyer.merchantId}`,
    '3 × Gel Pen',
    '12 Test Street',
    '(an agent)',
    'over the ₹100 approval threshold. above_approval_threshold',
    '₹10,000 of the ₹10,000 envelope',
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
  const page = await browser.open(`/approvals?agentId=${buyer.agentId}`);
  await page.getByLabel('Comment').fill(markup);
  await button(page, 'Reject').click();

  await page.getByText(`Owner rejected it: ${markup} approval_refused`).waitFor();
  expect(await page.getByRole('list', { name: 'Lines' }).innerText()).toContain(markup);
  expect(await page.locator('main img').count()).toBe(0);
  expect((await atRazorpay(stack, await until(stack, purchase, 'rejected'))).orders).toEqual([]);
});

browserTest('a stale card says what happened to it', async () => {
  const buyer = await asking();
  const purchase = await buyer.reach('awaiting_approval', { NOTE: 2 });
  const page = await browser.open(`/approvals?agentId=${buyer.agentId}`);
  await button(page, 'Approve').waitFor();
  await buyer.agent.post(`/v1/purchases/${purchase.id}/cancel`);
  await until(stack, purchase, 'cancelled');
  await lookAgain(page);

  await page.getByText('cancelled it. cancelled_by_caller').waitFor();
  expect(await button(page, 'Approve').count()).toBe(0);
  await button(page, 'Dismiss').click();
  await page.getByText('No purchase is waiting for approval.').waitFor();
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

  const page = await browser.open('/attention');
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
  const page = await browser.open(`/purchases/${purchase.id}`);
  await page.getByText('Verified just now').waitFor();
  await stack.sql('update mandates set jws = $2 where purchase_id = $1', [purchase.id, other.mandate]);
  await page.reload();
  await page.getByRole('alert').getByText('differs from the stored purchase. mandate_invalid').waitFor();
});

browserTest('the timeline catches up after the API restarts, with no event lost or repeated', async () => {
  browser.allowError(/net::ERR_/);
  const purchase = await (await newBuyer(stack)).reach('awaiting_payment');
  const page = await browser.open(`/purchases/${purchase.id}`);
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
    await browser.signIn(page, as, `/purchases/${own.id}`);
    await page.getByText('Budget left').waitFor();
    const menu = await page.getByRole('navigation').getByRole('link').allInnerTexts();
    return {
      menu: ['Approvals', 'Console', 'Audit'].filter((title) => menu.some((text) => text.startsWith(title))),
      buttons: (await page.getByRole('main').getByRole('button').allInnerTexts()).filter((name) =>
        /^(Retry|Cancel|Reject|Approve)/.test(name),
      ),
    };
  };

  const decider = ['Retry', 'Cancel purchase', 'Reject', 'Approve'];
  expect(await offered(stack.owner)).toMatchObject({
    menu: ['Approvals', 'Console', 'Audit'],
    buttons: decider,
  });
  expect(await offered(await newPerson(stack, 'approver'))).toMatchObject({
    menu: ['Approvals', 'Audit'],
    buttons: decider,
  });

  expect(await offered(await newPerson(stack, 'auditor'))).toEqual({
    menu: ['Approvals', 'Audit'],
    buttons: [],
  });
  await page.getByRole('link', { name: 'Policies' }).click();
  expect(await page.getByLabel('Basket limit').isDisabled()).toBe(true);

  expect(await offered(requester)).toEqual({ menu: ['Console'], buttons: ['Cancel purchase'] });
  await page.goto('/approvals');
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
