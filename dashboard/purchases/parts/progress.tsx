import type { ReactNode } from 'react';
import { formatRupees } from '../../../domain/basics/money';
import { paysLater } from '../../../domain/merchants/cart';
import type { Purchase } from '../../../domain/purchases/purchase';
import { isOpen, type OpenState } from '../../../domain/purchases/states';
import { useMay } from '../../basics/api/session';
import { Card, Notice, Reason, TimeLeft } from '../../basics/components';
import { ApprovalCard } from './approval';
import { CartSection } from './cart';
import { FitQuestion } from './fit';
import { StateBadge } from './state';

const STAGES = ['Search', 'Fit', 'Policy', 'Approval', 'Order', 'Payment', 'Confirm'] as const;
type Stage = (typeof STAGES)[number];

const OPEN: Record<OpenState, { stage: Stage; doing: string }> = {
  searching: { stage: 'Search', doing: 'Finding the products and their prices.' },
  awaiting_fit: { stage: 'Fit', doing: 'Waiting for a person to confirm the products.' },
  authorizing: { stage: 'Policy', doing: "Checking the cart against the agent's policy." },
  awaiting_approval: { stage: 'Approval', doing: 'Nothing is held or ordered until a person decides.' },
  ordering: { stage: 'Order', doing: 'Holding the stock, signing the mandate and creating the order.' },
  awaiting_payment: { stage: 'Payment', doing: 'The budget and the stock are held until it is paid.' },
  finalizing: { stage: 'Confirm', doing: 'Capturing the payment and placing the order.' },
};

const AT_SHOP = 'The budget is held until the shop has the order.';

/** Where a purchase is, or where it stopped. Null once it has passed every stage. */
function stageOf({ state, merchantOrderId, payment, hold, decision, cart }: Purchase): Stage | null {
  if (isOpen(state)) return OPEN[state].stage;
  if (merchantOrderId) return null;
  if (payment) return payment.paymentId ? 'Confirm' : 'Payment';
  if (hold) return 'Order';
  if (decision) return decision.verdict === 'needs_approval' ? 'Approval' : 'Policy';
  return cart ? 'Fit' : 'Search';
}

function Stages({ purchase }: { purchase: Purchase }): ReactNode {
  const stage = stageOf(purchase);
  const reached = stage ? STAGES.indexOf(stage) : STAGES.length;
  const statusOf = (index: number): string => {
    if (index > reached) return 'ahead';
    if (STAGES[index] === 'Payment' && paysLater(purchase.cart?.account?.rail)) return 'not needed';
    if (index === reached) return isOpen(purchase.state) ? 'current' : 'stopped';
    return STAGES[index] === 'Approval' && purchase.approvals.length === 0 ? 'not needed' : 'done';
  };
  return (
    <ol className="stages plain-list" aria-label="Stages">
      {STAGES.map((name, index) => (
        <li key={name} data-status={statusOf(index)} title={`${name}: ${statusOf(index)}`}>
          {name}
          <span className="visually-hidden">: {statusOf(index)}</span>
        </li>
      ))}
    </ol>
  );
}

export function Progress({ purchase }: { purchase: Purchase }): ReactNode {
  const { state, reason, trouble, payment, cart, expiresAt } = purchase;
  const mayPay = [useMay('buy'), useMay('pay')].includes(true);
  const refunded = payment?.refundedPaise ? ` ${formatRupees(payment.refundedPaise)} was refunded.` : '';
  const onAccount = purchase.bill
    ? 'The bill is accepted. Its payment is below.'
    : 'The merchant has the order. Its payment is below.';
  const confirmed = paysLater(cart?.account?.rail)
    ? onAccount
    : `Paid, and the merchant has the order.${refunded}`;
  const outcome = state === 'confirmed' ? confirmed : '';
  return (
    <Card>
      <Stages purchase={purchase} />
      <p role="status" aria-label="State">
        <StateBadge state={state} />{' '}
        {reason ? (
          <Reason {...reason} />
        ) : isOpen(state) ? (
          purchase.shop ? (
            AT_SHOP
          ) : (
            OPEN[state].doing
          )
        ) : (
          outcome
        )}
      </p>
      {trouble && (
        <Notice tone="warning">
          <Reason detail={`${trouble.detail} It is being tried again.`} code={trouble.code} />
        </Notice>
      )}
      {state === 'awaiting_payment' && payment && cart && purchase.shop?.isPayable !== false && (
        <div className="row">
          {mayPay && (
            <a className="button primary" href={payment.url} target="_blank" rel="noreferrer">
              Pay {formatRupees(cart.totalPaise)}
            </a>
          )}
          <span className="muted">{expiresAt && <TimeLeft until={expiresAt} />}</span>
        </div>
      )}
    </Card>
  );
}

/** The cart, as a question if one is open. */
export function CartOrQuestion({ purchase }: { purchase: Purchase }): ReactNode {
  const { state, cart } = purchase;
  const mayAnswerFit = useMay('answerFit');
  if (cart && state === 'awaiting_fit' && mayAnswerFit)
    return <FitQuestion key={cart.revision} purchase={purchase} cart={cart} />;
  if (cart && state === 'awaiting_approval') return <ApprovalCard key={cart.hash} purchase={purchase} />;
  return <CartSection purchase={purchase} />;
}
