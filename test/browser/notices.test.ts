import { browserTest, button, expectAccessible, screenshots, useBrowser } from '../support/browser';
import { newBuyer, newPerson } from '../support/buyer';
import { Receiver } from '../support/receiver';
import { useStack } from '../support/stack';
import { openSetting } from './settings';

const stack = useStack();
const browser = useBrowser(stack);
const receiver = new Receiver();
beforeAll(() => receiver.start());
afterAll(() => receiver.stop());

browserTest(
  'an owner connects Slack, adds a webhook, resends a delivery, and reads the mailbox',
  async () => {
    const owner = await newPerson(stack, 'owner', { email: 'owner@example.com' });
    const page = await browser.open('/endpoints', { as: owner });
    const dialog = page.getByRole('dialog');
    const tab = (name) => page.getByRole('navigation', { name: 'Related pages' }).getByRole('link', { name });
    await button(page, 'Add endpoint').click();
    await dialog.getByLabel('URL').fill(`${receiver.url}/hook`);
    await dialog.getByLabel('Events').fill('purchase.requested');
    await button(dialog, 'Add').click();
    expect(await dialog.getByLabel('Signing secret').inputValue()).toMatch(/^whsec_/);
    const asked = await (await newBuyer(stack, { envelope: null })).reach('awaiting_approval');
    await receiver.received('/hook', asked.id);
    await page.reload();
    await button(page, 'Send again').click();
    await button(dialog, 'Send again').click();
    await dialog.waitFor({ state: 'detached' });
    await expectAccessible(page);
    await screenshots(page, 'webhooks');

    await openSetting(page, 'Notices');
    await button(page, 'Connect').click();
    await dialog.getByLabel('Incoming webhook URL').fill(`${receiver.url}/slack`);
    await button(dialog, 'Connect').click();
    await receiver.received('/slack', 'Approval needed', asked.id);
    await button(page.getByRole('row', { name: /^Slack/ }), 'Choose').click();
    await dialog.getByLabel('Things to pay').uncheck();
    await button(dialog, 'Save').click();
    await dialog.waitFor({ state: 'detached' });
    expect((await owner.get('/v1/notice-preferences')).channels[2].topics).not.toContain('payments');
    await expectAccessible(page);
    await screenshots(page, 'notices');

    await tab('Mailbox').click();
    await page.getByRole('heading', { name: 'Approval needed' }).waitFor();
    await expectAccessible(page);
    await screenshots(page, 'mailbox');
    expect(await page.getByRole('link', { name: 'Open', exact: true }).getAttribute('href')).toBe(
      `/purchases/${asked.id}`,
    );
    expect(receiver.accepted('/hook')).toHaveLength(2);
  },
);
