import type { ReactNode } from 'react';
import type { Purchase } from '../../../domain/purchases/purchase';
import { useMerchants } from '../../basics/api/directory';
import { Card, Facts, Money, Time } from '../../basics/components';
import { Delivery } from './delivery';
import { purposeFacts } from './purpose';

const PAY_METHODS = {
  checkout: 'Checkout page',
  link: 'Payment Link',
  debit: 'UPI block, hands-free',
  shop: "The shop's own page",
};

export function About({ purchase }: { purchase: Purchase }): ReactNode {
  const { merchantId, budgetPaise, approvals } = purchase;
  const merchants = useMerchants();
  return (
    <Card title="About it">
      <Facts
        facts={{
          Request: purchase.request,
          'Asked by': purchase.requestedBy.name,
          Team: purchase.team?.name,
          Agent: purchase.agentName,
          Merchant: merchantId && merchants.nameOf(merchantId),
          ...purposeFacts(purchase),
          'Deliver to': !purchase.bill && <Delivery addressId={purchase.addressId} />,
          'At most': budgetPaise && <Money paise={budgetPaise} />,
          Started: <Time at={purchase.createdAt} />,
          Decided:
            approvals.length > 0 &&
            approvals.map(({ id, personName, approve, comment, seat, lapsed }) => (
              <p key={id}>
                {personName} {approve ? 'approved' : 'rejected'}
                {seat?.as === 'delegate' && ' as a delegate'}
                {seat?.reason && `, stepping in (“${seat.reason}”)`}
                {lapsed && ', which no longer counts'}
                {comment && `: “${comment}”`}
              </p>
            )),
        }}
      />
    </Card>
  );
}

export function References({ purchase }: { purchase: Purchase }): ReactNode {
  const { id, reason, trouble, cart, payment, merchantOrderId, workflowUrl } = purchase;
  return (
    <Card title="References">
      <Facts
        facts={{
          Purchase: <code>{id}</code>,
          Reason: reason && <code>{reason.code}</code>,
          Trouble: trouble && <code>{trouble.code}</code>,
          'Cart hash': cart && <code>{cart.hash}</code>,
          'Payment method': payment && PAY_METHODS[payment.method],
          'Razorpay order': payment?.orderId && <code>{payment.orderId}</code>,
          'Merchant order': merchantOrderId && <code>{merchantOrderId}</code>,
          Workflow: workflowUrl ? (
            <a href={workflowUrl} target="_blank" rel="noreferrer">
              Open in Temporal
            </a>
          ) : (
            <code>{purchase.workflowId}</code>
          ),
        }}
      />
    </Card>
  );
}
