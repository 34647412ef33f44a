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

export function Details({ purchase }: { purchase: Purchase }): ReactNode {
  const { merchantId, budgetPaise, payment, merchantOrderId, workflowUrl, approvals } = purchase;
  const merchants = useMerchants();
  return (
    <Card title="Details">
      <Facts
        facts={{
          Request: purchase.request,
          'Asked by': purchase.requestedBy.name,
          Team: purchase.team?.name,
          Agent: purchase.agentName,
          Merchant: merchantId && merchants.nameOf(merchantId),
          ...purposeFacts(purchase),
          'Deliver to': !purchase.bill && <Delivery addressId={purchase.addressId} />,
          Budget: budgetPaise && <Money paise={budgetPaise} />,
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
