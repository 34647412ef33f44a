import { eventually } from '../support/eventually';
import { Shop } from '../support/merchant';
import { newGstBuyer } from '../support/orders';
import { useStack } from '../support/stack';

const stack = useStack();

test('shipping issues consecutive GST invoices, and what goes back gets one credit note', async () => {
  const buyer = await newGstBuyer(stack);
  const shop = new Shop(stack, buyer.merchantId);
  const cookie = await shop.signIn();
  const purchases = await Promise.all([1, 2].map(() => buyer.confirmed({ REAM: 10 })));
  const pages = purchases.map(({ merchantOrderId }) => `/orders/${merchantOrderId}`);
  await shop.console('/settings', { cookie, form: { address: '4 Mill Road, Pune' } });
  await Promise.all(
    [...pages, ...pages].map((page) => shop.console(`${page}/shipment`, { cookie, form: {} })),
  );
  const issued = async () =>
    (
      await stack.merchantSql('select content from tax_documents where merchant_id = $1 order by number', [
        shop.id,
      ])
    ).map(({ content: { number, lines } }) => [
      number.replace(/\/.*\/0+/, ' '),
      lines[0].taxablePaise,
      lines[0].cgstPaise,
    ]);

  await stack.owner.post(`/v1/purchases/${purchases[0].id}/refunds`, { amountPaise: 59_000 });
  await eventually(async () => expect(await issued()).toHaveLength(3));
  const note = (amount) =>
    shop.console(`${pages[0]}/invoice`, { cookie, form: { after: '2', amount, reason: 'Torn' } });
  expect([(await note('295')).status, (await note('295')).status, (await note('2,066')).status]).toEqual([
    303, 303, 400,
  ]);
  expect(await issued()).toEqual([
    ['CRN 1', 50_000, 4_500],
    ['CRN 2', 25_000, 2_250],
    ['INV 1', 250_000, 22_500],
    ['INV 2', 250_000, 22_500],
  ]);
  expect((await shop.console(`${pages[0]}/invoice`, { cookie })).text).toContain('4 Mill Road, Pune');
});
