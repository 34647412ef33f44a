import { browserTest, button, expectAccessible, PHONE, screenshots, useBrowser } from '../support/browser';
import { newBuyer, newPerson, until } from '../support/buyer';
import { enrol, pin } from '../support/passkeys';
import { newBuyerOnAccount } from '../support/payables';
import { receiptOf, saved } from '../support/receipts';
import { newMarket, reaches } from '../support/requisitions';
import { useStack } from '../support/stack';

const stack = useStack({ environment: { COUNTERSIGN_PASSKEY_ABOVE: '500' } });
const browser = useBrowser(stack);

browserTest("Chromium's authenticator enrols, is pinned, vouches, approves and signs in", async () => {
  browser.allowError(/status of 403/);
  const person = await newPerson(stack, 'owner', { name: 'Second owner' });
  const { origin } = await person.get('/v1/passkeys');
  const page = await browser.open(`${origin}/passkeys`, { as: person, viewport: PHONE });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('WebAuthn.enable');
  await devtools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  await button(page, 'Add a passkey').click();
  await page.getByLabel('Name').fill('My phone');
  await button(page, 'Make the passkey').click();
  await page.getByText('One more step').waitFor();
  await expectAccessible(page);
  await screenshots(page, 'passkeys');
  const code = await page.evaluate(
    'Object.entries(localStorage).find(([name]) => name.startsWith("passkey"))[1]',
  );
  await pin(stack, code);

  const colleague = await enrol(await newPerson(stack, 'finance'));
  await page.reload();
  await button(page.getByRole('row', { name: /The finance/ }), 'Vouch').click();
  await page.getByLabel('Code').fill(colleague.code);
  await button(page, 'Vouch with my passkey').click();
  await page.getByRole('row', { name: /The finance.*Trusted/ }).waitFor();

  await page.context().clearCookies();
  const purchase = await (await newBuyer(stack)).reach('awaiting_approval', { NOTE: 8 });
  await page.goto(`${origin}/purchases/${purchase.id}`);
  await button(page, 'Use a passkey').click();
  await button(page, 'Approve').click();
  await until(stack, purchase, 'awaiting_payment');

  const market = await newMarket(stack, {
    north: ['PEN,Gel Pen,office,20,1000'],
    south: ['MOUSE,Wired Mouse,it,400,1000'],
  });
  const sum = await market.ask('awaiting_approval', '10 pens and a wired mouse', { confirmFit: false });
  await page.goto(`${origin}/requisitions/${sum.id}`);
  await button(page, 'Approve').click();
  await reaches(stack, sum, 'buying');

  const { merchantId } = await newBuyerOnAccount(stack);
  await page.goto(`${origin}/merchants/${merchantId}`);
  await button(page, 'Sign with my passkey').click();
  await page.getByText('Sign the payment details').waitFor({ state: 'detached' });
  expect(await person.get(`/v1/merchants/${merchantId}/signature`)).toMatchObject({ isSigned: true });

  await page.goto(`${origin}/verify`);
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles(saved(stack, 'signed.json', await receiptOf(stack, purchase)));
  await page.getByText(`pinned passkey ${code}`).waitFor();
});
