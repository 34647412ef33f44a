import { createLocalJWKSet, jwtVerify } from 'jose';
import { answerFit, approve, atRazorpay, eventTypes, newBuyer, pay, until } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack();

test('a request goes through fit, approval and payment to a confirmed order', async () => {
  const buyer = await newBuyer(stack, { policy: { approvalAbovePaise: 10_000 } });
  const proposed = await buyer.reach('awaiting_fit', '2 ruled notebooks, coffee');
  expect(proposed.cart).toMatchObject({
    totalPaise: 44_000,
    lines: [
      { sku: 'NOTE', quantity: 2 },
      { sku: 'COFFEE', quantity: 1 },
    ],
  });

  await answerFit(stack.owner, proposed);
  const asked = await until(stack, proposed, 'awaiting_approval');
  expect(asked).toMatchObject({
    decision: { verdict: 'needs_approval', code: 'above_approval_threshold' },
    hold: null,
    payment: null,
  });

  await approve(stack.owner, asked);
  const payable = await until(stack, asked, 'awaiting_payment');
  expect(await buyer.envelope()).toMatchObject({ heldPaise: 44_000, spentPaise: 0 });
  expect(await buyer.stock()).toEqual({ onHand: 1000, available: 998 });

  await pay(stack, payable);
  const confirmed = await until(stack, payable, 'confirmed');
  expect(await buyer.envelope()).toMatchObject({ heldPaise: 0, spentPaise: 44_000, remainingPaise: 956_000 });
  expect(await buyer.stock()).toEqual({ onHand: 998, available: 998 });
  expect((await atRazorpay(stack, confirmed)).payments).toMatchObject([
    { id: confirmed.payment.paymentId, status: 'captured', amount: 44_000 },
  ]);
  expect(await eventTypes(stack, confirmed)).toEqual([
    'purchase.requested',
    'plan.proposed',
    'cart.priced',
    'fit.accepted',
    'policy.evaluated',
    'approval.granted',
    'policy.evaluated',
    'hold.placed',
    'mandate.signed',
    'mandate.consumed',
    'order.created',
    'payment.authorized',
    'payment.accepted',
    'payment.captured',
    'hold.captured',
    'purchase.confirmed',
  ]);

  const keys = createLocalJWKSet(await stack.anonymous.get('/.well-known/jwks.json'));
  const { payload } = await jwtVerify(confirmed.mandate, keys, { typ: 'countersign-mandate+jws' });
  expect(payload).toMatchObject({
    agentId: buyer.agentId,
    payee: buyer.merchantId,
    amountPaise: 44_000,
    cartHash: confirmed.cart.hash,
    authority: { approvals: [{ id: confirmed.approvals[0].id }], envelope: { id: buyer.envelopeId } },
  });
});
