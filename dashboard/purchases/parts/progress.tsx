import type { ReactNode } from 'react';
import { formatRupees } from '../../../domain/basics/money';
import { paysLater } from '../../../domain/merchants/cart';
import type { Purchase } from '../../../domain/purchases/purchase';
import { isOpen, type OpenState, type PurchaseState } from '../../../domain/purchases/states';
import { useMay } from '../../basics/api/session';
import { Card, Notice, Reason, TimeLeft } from '../../basics/components';
import { ApprovalCard } from './approval';
import { CartSection } from './cart';
import { FitQuestion } from './fit';
import { Remedies } from './remedies';
import { type Stage, Stages } from './stages';
import { StateBadge } from './state';
import { WaitsForApproval, WaitsForBuyer } from './waits-for';

const STAGE_OF: Record<OpenState, Stage> = {
  searching: 'Find',
  awaiting_fit: 'Choose',
  authorizing: 'Limits',
  awaiting_approval: 'Approve',
  ordering: 'Order',
  awaiting_payment: 'Pay',
  finalizing: 'Done',
};

const DOING: Partial<Record<PurchaseState, string>> = {
  searching: 'Finding the products and their prices.',
  authorizing: "Checking it against the company's limits.",
  ordering: 'Reserving it with the merchant.',
  finalizing: 'Placing the order.',
};

function stageOf({ state, merchantOrderId, payment, hold, decision, cart }: Purchase): Stage | null {
  if (isOpen(state)) return STAGE_OF[state];
  if (merchantOrderId) return null;
  if (payment) return payment.paymentId ? 'Done' : 'Pay';
  if (hold) return 'Order';
  if (decision) return decision.verdict === 'needs_approval' ? 'Approve' : 'Limits';
  return cart ? 'Choose' : 'Find';
}

export function PurchaseStages({ purchase }: { purchase: Purchase }): ReactNode {
  const { state, approvals, cart } = purchase;
  const needless = { Approve: approvals.length === 0, Pay: paysLater(cart?.account?.rail) };
  return <Stages stage={stageOf(purchase)} isMoving={isOpen(state)} needless={needless} />;
}

function sentenceOf(purchase: Purchase): ReactNode {
  const { id, state, reason, shop, bill, cart, payment } = purchase;
  if (reason) return <Reason detail={reason.detail} />;
  if (state === 'awaiting_fit') return <WaitsForBuyer subject={purchase} to="confirm the products" />;
  if (state === 'awaiting_approval') return <WaitsForApproval path={`/v1/purchases/${id}`} />;
  if (shop?.isPayable === false && isOpen(state)) return 'The budget is held until the shop has the order.';
  if (state === 'awaiting_payment') return <WaitsForBuyer subject={purchase} to="pay" />;
  if (state !== 'confirmed') return DOING[state];
  if (paysLater(cart?.account?.rail))
    return `${bill ? 'The bill is accepted' : 'The merchant has the order'}. Finance sees to its payment.`;
  const refunded = payment?.refundedPaise ? ` ${formatRupees(payment.refundedPaise)} was refunded.` : '';
  return `${bill ? 'The bill is paid' : 'Paid, and the merchant has the order'}.${refunded}`;
}

/** Where it is, and who it waits for. */
export function Standing({ purchase }: { purchase: Purchase }): ReactNode {
  return (
    <>
      <StateBadge state={purchase.state} /> {sentenceOf(purchase)}
    </>
  );
}

export function Progress({ purchase }: { purchase: Purchase }): ReactNode {
  const { state, trouble, payment, cart, expiresAt } = purchase;
  const mayPay = [useMay('buy'), useMay('pay')].includes(true);
  return (
    <Card>
      <PurchaseStages purchase={purchase} />
      <p role="status" aria-label="State">
        <Standing purchase={purchase} />
      </p>
      <Remedies subject={purchase} />
      {trouble && (
        <Notice tone="warning">
          <Reason detail={`${trouble.detail} It is being tried again.`} />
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
