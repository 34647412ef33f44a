import { type ReactNode, useState } from 'react';
import type { Briefing } from '../../../domain/authority/approvals/briefing';
import { formatRupees } from '../../../domain/basics/money';
import type { CartLine } from '../../../domain/merchants/cart';
import type { Purchase } from '../../../domain/purchases/purchase';
import { useMerchants } from '../../basics/api/directory';
import { useAction, useGet } from '../../basics/api/hooks';
import { useSession } from '../../basics/api/session';
import {
  Badge,
  Button,
  Card,
  ErrorNotice,
  Facts,
  Loaded,
  Money,
  Notice,
  Reason,
  TextField,
  Time,
  TimeLeft,
} from '../../basics/components';
import { answerApproval, type Shown, shownOf } from './answer';
import { Charges, Lines } from './cart';
import { Delivery } from './delivery';
import { followUpFacts } from './follow-up';
import { purposeFacts } from './purpose';
import { LowerForm, Messages, ReviewButtons } from './review';
import { PurchaseLink } from './state';
import { anyOf } from './waits-for';

interface ApprovalCardProps {
  purchase: Purchase;
  /** What became of the question. It takes the place of the buttons. */
  outcome?: ReactNode;
}

/** Everything a decision needs, on one phone screen. The answer is bound to the cart that is shown. */
export function ApprovalCard({ purchase, outcome }: ApprovalCardProps): ReactNode {
  const { cart, decision, requestedBy, agentId, agentName, expiresAt } = purchase;
  const merchant = useMerchants().nameOf(purchase.merchantId);
  const { person } = useSession();
  const query = useGet<Briefing>(`/v1/purchases/${purchase.id}/approval`, {
    refreshMs: outcome ? undefined : 10_000,
  });
  const briefing = query.data;
  if (!cart) return null;
  const agreed = purchase.approvals.filter(
    ({ approve, lapsed, cartHash }) => approve && !lapsed && cartHash === cart.hash,
  );
  return (
    <div className="approval">
      <Card
        title={
          <>
            <Money paise={cart.totalPaise} /> <span className="muted">at {merchant}</span>
          </>
        }
        actions={
          !outcome &&
          expiresAt && (
            <Badge>
              <TimeLeft until={expiresAt} />
            </Badge>
          )
        }
      >
        {decision && (
          <Notice tone={outcome ? 'neutral' : 'warning'}>
            <Reason detail={decision.detail} />
          </Notice>
        )}
        {!outcome &&
          purchase.approvals.some(({ approve, cartHash }) => approve && cartHash !== cart.hash) && (
            <Notice>The cart has changed since it was last approved, so it is asked about again.</Notice>
          )}
        <Lines lines={cart.lines} />
        <Charges cart={cart} />
        <Facts
          facts={{
            Purchase: <PurchaseLink purchase={purchase} />,
            'Not found': purchase.unfilled.map(({ wanted }) => wanted).join(', '),
            'Asked by':
              requestedBy.id === agentId
                ? `${agentName} (an agent)`
                : `${requestedBy.name}, through ${agentName}`,
            Team: purchase.team?.name,
            ...purposeFacts(purchase),
            'Deliver to': !purchase.bill && <Delivery addressId={purchase.addressId} />,
            ...(briefing &&
              briefingFacts([{ merchantId: purchase.merchantId, lines: cart.lines }], briefing)),
            ...followUpFacts(purchase),
            'Approved by': !decision?.route && agreed.map(({ personName }) => personName).join(', '),
          }}
        />
        {briefing && <Messages messages={briefing.messages} />}
        {outcome ?? (
          <Loaded query={query}>
            {(loaded) => (
              <>
                {loaded.you !== 'asked' && (
                  <p className="muted">
                    {waitingText(
                      loaded,
                      agreed.some(({ personId }) => personId === person.id),
                    )}
                  </p>
                )}
                {loaded.you !== 'not_asked' && (
                  <Answer shown={shownOf(purchase)} stepsIn={loaded.you === 'may_step_in'} />
                )}
                <ReviewButtons
                  path={`/v1/purchases/${purchase.id}`}
                  subject={purchase}
                  briefing={loaded}
                  lowerForm={
                    purchase.bill ? undefined : (close) => <LowerForm purchase={purchase} onDone={close} />
                  }
                />
              </>
            )}
          </Loaded>
        )}
      </Card>
    </div>
  );
}

export function briefingFacts(
  carts: { merchantId: string | null; lines: CartLine[] }[],
  { steps, budgets, lastPrices }: Briefing,
): Record<string, ReactNode> {
  const titleOf = (merchantId: string, sku: string): string | undefined =>
    carts
      .flatMap((cart) => (cart.merchantId === merchantId ? cart.lines : []))
      .find((line) => line.sku === sku)?.title;
  return {
    'Budget left':
      budgets.length === 0
        ? 'No budget covers this merchant'
        : budgets.map(({ envelopeId, name, hard, remainingPaise, limitPaise }) => (
            <p key={envelopeId}>
              {formatRupees(remainingPaise)} of the {formatRupees(limitPaise)}{' '}
              {hard ? 'hard limit' : 'budget'}
              {budgets.length > 1 && (
                <span className="muted small">
                  <br />
                  {name}
                </span>
              )}
            </p>
          )),
    'Last paid':
      lastPrices.length > 0 &&
      lastPrices.map(({ merchantId, sku, unitPricePaise, at }, index) => (
        <p key={index}>
          {formatRupees(unitPricePaise)} for <bdi>{titleOf(merchantId, sku)}</bdi>, on{' '}
          <Time at={at} format="date" />
        </p>
      )),
    Route:
      steps.length > 0 &&
      steps.map(({ who, approvedBy }, index) => (
        <p key={index}>
          {index + 1}. {who.charAt(0).toUpperCase() + who.slice(1)}{' '}
          {approvedBy && <Badge tone="success">{approvedBy} approved</Badge>}
        </p>
      )),
  };
}

export function waitingText({ asked }: Briefing, hasApproved: boolean): string {
  if (asked.length === 0)
    return 'Nobody can approve it now. An owner can add someone who may, or it can be cancelled.';
  return `${hasApproved ? 'You have approved it. ' : ''}Waiting for ${anyOf(asked.map(({ name }) => name))}.`;
}

export function Answer({ shown, stepsIn }: { shown: Shown; stepsIn: boolean }): ReactNode {
  const [comment, setComment] = useState('');
  const answer = useAction((approve: boolean) =>
    answerApproval(shown, { approve, [stepsIn && approve ? 'overrideReason' : 'comment']: comment }),
  );
  return (
    <div className="answer">
      <TextField
        label={stepsIn ? 'Reason for stepping in' : 'Comment'}
        placeholder={stepsIn ? 'The log and the receipt will show it' : 'Optional'}
        maxLength={2_000}
        value={comment}
        onChange={setComment}
      />
      <ErrorNotice error={answer.error} />
      <Button variant="danger" disabled={answer.isPending} onClick={() => answer.mutate(false)}>
        Reject
      </Button>
      <Button
        variant="primary"
        disabled={answer.isPending || (stepsIn && !comment.trim())}
        onClick={() => answer.mutate(true)}
      >
        {stepsIn ? 'Step in and approve' : 'Approve'}
      </Button>
    </div>
  );
}
