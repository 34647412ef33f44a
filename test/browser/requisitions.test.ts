import {
  browserTest,
  button,
  expectAccessible,
  expectToFit,
  PHONE,
  screenshots,
  useBrowser,
} from '../support/browser';
import { newBuyer, newPerson } from '../support/buyer';
import { newMarket } from '../support/requisitions';
import { useStack } from '../support/stack';

const stack = useStack();
const browser = useBrowser(stack);

browserTest(
  'a list with no merchant is mended at the fit question, approved once on a phone, and bought again',
  async () => {
    const lists = {
      north: ['PEN,Gel Pen,office,20,1000', 'A4,A4 Paper 500 Sheets,office,300,1000'],
      south: ['PEN,Gel Pen,office,25,1000', 'MOUSE,Wired Mouse,it,400,1000'],
    };
    await newMarket(stack, lists, { envelope: null });
    const page = await browser.open('/ask');
    await page.getByLabel('What do you need?').fill('10 pens, A4 paper and a zorbly mouse');
    await button(page, 'Get prices').click();

    await page.getByLabel(/Product for .*mouse/).selectOption({ label: 'Near: Wired Mouse, ₹400 at south' });
    await page.getByLabel(/How many for .*pens/).fill('5');
    await expectAccessible(page);
    await screenshots(page, 'requisition-fit');
    await button(page, 'Quote my changes').click();
    await page.getByText('Yes buys them for ₹800').waitFor();
    await button(page, 'Yes, continue').click();

    const inbox = await browser.open('/inbox', {
      as: await newPerson(stack, 'approver'),
      viewport: PHONE,
    });
    await inbox.getByText('Compare the quotes').click();
    await inbox.getByText('₹0.60 a sheet').waitFor();
    await expectAccessible(inbox);
    await expectToFit(inbox);
    await screenshots(inbox, 'requisition-approval');
    await button(inbox, 'Ask a question').click();
    await inbox.getByLabel('Message').fill('Would four do?');
    await button(inbox, 'Send').click();
    await inbox.getByText('Would four do?', { exact: true }).waitFor();
    expect((await stack.owner.get('/v1/inbox')).items).toMatchObject([
      { kind: 'approval', amountPaise: 80_000 },
      { kind: 'question', detail: 'Would four do?', path: new URL(page.url()).pathname },
    ]);
    expect((await stack.owner.get('/v1/overview')).awaitingApproval).toBe(1);
    await button(inbox, 'Lower a quantity').click();
    await inbox.getByLabel('Gel Pen').fill('4');
    await button(inbox, 'Price it again').click();

    await page.bringToFront();
    await page.getByText('Yes buys them for ₹780').waitFor();
    expect((await stack.owner.get('/v1/inbox')).items).toMatchObject([{ kind: 'fit', amountPaise: 78_000 }]);
    await button(page, 'Yes, continue').click();
    const buyer = await newBuyer(stack, { envelope: null });
    await Promise.all([buyer.reach('awaiting_approval'), buyer.reach('awaiting_approval')]);
    await page.getByText('Would four do?', { exact: true }).waitFor();
    await inbox.bringToFront();
    await inbox.reload();
    await button(inbox, 'Approve several').click();
    await inbox.getByRole('checkbox', { name: '₹780 at north and south' }).check();
    await button(inbox, 'Approve 1 for ₹780').click();

    await page.bringToFront();
    await page.getByRole('link', { name: 'Go to pay south' }).waitFor();
    await button(page, 'Cancel requisition').click();
    await button(page.getByRole('dialog'), 'Cancel requisition').click();
    await button(page, 'Buy again').click();
    await page.getByLabel('Any changes?').fill('no mouse');
    await button(page, "Get today's prices").click();
    await page.getByText('Yes buys them for ₹380').waitFor();
  },
);
