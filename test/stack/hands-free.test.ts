import { blockAtRazorpay, fundByBlock } from '../support/blocks';
import { eventTypes, newBuyer } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack({ environment: { COUNTERSIGN_SWEEP_INTERVAL: '1s' } });

test('a purchase inside a funded envelope confirms with no click', async () => {
  const buyer = await newBuyer(stack);
  const block = await fundByBlock(stack, buyer);
  const purchase = await buyer.reach('confirmed', { NOTE: 2 });

  expect(purchase.payment).toMatchObject({ method: 'debit', blockId: block.id });
  expect(await blockAtRazorpay(stack, block)).toMatchObject({
    amount_blocked: 1_000_000,
    amount_debited: 20_000,
  });
  expect((await eventTypes(stack, purchase)).slice(2)).toEqual([
    'policy.evaluated',
    'hold.placed',
    'mandate.signed',
    'mandate.consumed',
    'order.created',
    'debit.started',
    'payment.captured',
    'payment.accepted',
    'hold.captured',
    'purchase.confirmed',
  ]);
});
