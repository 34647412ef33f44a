import { approve, newBuyer, pay, until } from '../support/buyer';
import { receiptOf, verified } from '../support/receipts';
import { useStack } from '../support/stack';

const stack = useStack();
const setTerms = (buyer, terms) => stack.owner.patch(`/v1/merchants/${buyer.merchantId}`, terms);

/** At a merchant in the buyer's own state, whose prices leave out 18% and whose shipping is ₹59. */
async function newTaxedBuyer(options = {}) {
  const buyer = await newBuyer(stack, options);
  await stack.merchantSql('update variants set gst = $2 where merchant_id = $1', [
    buyer.merchantId,
    { hsn: '4820', basisPoints: 1_800, included: false },
  ]);
  await setTerms(buyer, { gstin: '27AAPFU0939F1ZV', shipping: { flatPaise: 5_900 } });
  return buyer;
}

test('the hold, the order, the refund and the receipt are all for the total with tax and shipping', async () => {
  const buyer = await newTaxedBuyer();
  const purchase = await buyer.confirmed({ NOTE: 2 });
  expect(purchase).toMatchObject({
    hold: { amountPaise: 29_500 },
    cart: {
      totalPaise: 29_500,
      lines: [{ totalPaise: 20_000 }],
      tax: { cgstPaise: 2_250, sgstPaise: 2_250, igstPaise: 0 },
    },
  });
  expect(
    await stack.merchantSql('select total_paise::int from orders where purchase_id = $1', [purchase.id]),
  ).toEqual([{ total_paise: 29_500 }]);
  expect(await stack.owner.post(`/v1/purchases/${purchase.id}/refunds`)).toMatchObject({
    amountPaise: 29_500,
  });
  await until(stack, purchase, 'refunded');
  expect(await verified(stack, await receiptOf(stack, purchase))).toMatchObject({ valid: true });
  expect(await stack.owner.get(`/v1/purchases/${purchase.id}/receipt.html`)).toContain('CGST ₹22.50');
});

test('the policy sees the total, and shipping that rises during an approval asks again', async () => {
  const buyer = await newTaxedBuyer({ policy: { approvalAbovePaise: 10_000 } });
  const asked = await buyer.reach('awaiting_approval');
  await setTerms(buyer, { shipping: { flatPaise: 6_000 } });
  await approve(stack.owner, asked);
  const again = await until(stack, asked, 'awaiting_approval');
  expect([asked.cart.totalPaise, again.cart.totalPaise]).toEqual([17_700, 17_800]);
  await approve(stack.owner, again);
  await pay(stack, await until(stack, asked, 'awaiting_payment'));
  await until(stack, asked, 'confirmed');
});

test('a cart that the policy cuts down is priced again, with the tax of what is left', async () => {
  const buyer = await newTaxedBuyer({ policy: { maxBasketPaise: 45_000 } });
  const { cart } = await buyer.reach('awaiting_payment', 'a ruled notebook and coffee', {
    confirmFit: false,
  });
  expect(cart).toMatchObject({ lines: [{ sku: 'NOTE' }], totalPaise: 17_700 });
});

test('the register keeps details, refuses a wrong GSTIN, and never gives one id to two merchants', async () => {
  const { merchantId } = await newBuyer(stack);
  const landlord = { id: 'landlord', kind: 'payee', name: 'The landlord' };
  await stack.owner.post('/v1/merchants', landlord);
  await stack.owner.patch(`/v1/merchants/${merchantId}`, { name: 'Renamed', email: 'Sales@example.com' });
  expect((await stack.owner.get('/v1/merchants')).items.slice(-2)).toMatchObject([
    { id: merchantId, kind: 'hosted', name: 'Renamed', email: 'sales@example.com' },
    landlord,
  ]);

  const refusals = [
    await stack.owner.send('PATCH', '/v1/merchants/landlord', { gstin: '27AAPFU0939F1ZX' }),
    await stack.owner.send('POST', '/v1/merchants', { ...landlord, id: merchantId }),
    await stack.owner.send('POST', '/v1/merchants/landlord/imports', 'title,price\nPen,10\n'),
  ];
  expect(refusals.map(({ body }) => body.code)).toEqual([
    'invalid_request',
    'merchant_exists',
    'merchant_exists',
  ]);
});
