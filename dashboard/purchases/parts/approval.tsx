import { type ReactNode, useState } from 'react';
import { withQuery } from '../../../client/api-client';
import type { Envelope } from '../../../domain/authority/envelope';
import { formatRupees } from '../../../domain/basics/money';
import type { Purchase } from '../../../domain/purchases/purchase';
import { api } from '../../basics/api/client';
import { useMerchants } from '../../basics/api/directory';
import { useAction, useAll } from '../../basics/api/hooks';
import { useMay, useSession } from '../../basics/api/session';
import {
  Badge,
  Button,
  Card,
  ErrorNotice,
  Facts,
  Money,
  Notice,
  Reason,
  TextField,
  TimeLeft,
} from '../../basics/components';
import { Charges, Lines } from './cart';
import { Delivery } from './delivery';
import { followUpFacts } from './follow-up';
import { PurchaseLink } from './state';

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
  if (!cart) return null;
  const agreed = purchase.approvals.filter(({ approve, cartHash }) => approve && cartHash === cart.hash);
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
            <Reason detail={decision.detail} code={decision.code} />
          </Notice>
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
            'Deliver to': <Delivery addressId={purchase.addressId} />,
            'Budget left': <BudgetLeft purchase={purchase} />,
            ...followUpFacts(purchase),
            'Approved by': agreed.map(({ personName }) => personName).join(', '),
          }}
        />
        {outcome ??
          (agreed.some(({ personId }) => personId === person.id) ? (
            <p className="muted">You have approved it. Waiting for a second person.</p>
          ) : (
            <Answer purchaseId={purchase.id} cartHash={cart.hash} />
          ))}
      </Card>
    </div>
  );
}

function BudgetLeft({ purchase: { agentId, merchantId } }: { purchase: Purchase }): ReactNode {
  const { data, error } = useAll<Envelope>(withQuery('/v1/envelopes', { agentId, merchantId }));
  if (!data) return error ? 'The envelope could not be read.' : '…';
  const envelope = data.find(({ status }) => status === 'active');
  return envelope
    ? `${formatRupees(envelope.remainingPaise)} of the ${formatRupees(envelope.limitPaise)} envelope`
    : 'No envelope at this merchant';
}

function Answer({ purchaseId, cartHash }: { purchaseId: string; cartHash: string }): ReactNode {
  const [comment, setComment] = useState('');
  const answer = useAction((approve: boolean) =>
    api.post(`/v1/purchases/${purchaseId}/approval`, { approve, cartHash, comment }),
  );
  if (!useMay('approve')) return <p className="muted">Waiting for an owner or an approver.</p>;
  return (
    <div className="answer">
      <TextField
        label="Comment"
        placeholder="Optional"
        maxLength={2_000}
        value={comment}
        onChange={setComment}
      />
      <ErrorNotice error={answer.error} />
      <Button variant="danger" disabled={answer.isPending} onClick={() => answer.mutate(false)}>
        Reject
      </Button>
      <Button variant="primary" disabled={answer.isPending} onClick={() => answer.mutate(true)}>
        Approve
      </Button>
    </div>
  );
}
