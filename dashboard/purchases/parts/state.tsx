import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Purchase } from '../../../domain/purchases/purchase';
import type { PurchaseState } from '../../../domain/purchases/states';
import type { RequisitionState } from '../../../domain/requisitions/states';
import { useGet } from '../../basics/api/hooks';
import { Badge, Money, sentenceCase, type Tone } from '../../basics/components';

type State = PurchaseState | RequisitionState;

const TONES: Record<State, Tone> = {
  quoting: 'info',
  buying: 'info',
  searching: 'info',
  awaiting_fit: 'warning',
  authorizing: 'info',
  awaiting_approval: 'warning',
  ordering: 'info',
  awaiting_payment: 'warning',
  finalizing: 'info',
  confirmed: 'success',
  no_match: 'neutral',
  denied: 'danger',
  rejected: 'danger',
  expired: 'neutral',
  cancelled: 'neutral',
  failed: 'danger',
  refunded: 'neutral',
};

const PLAIN_NAMES: Partial<Record<State, string>> = {
  awaiting_fit: 'Products to confirm',
  authorizing: 'Checking limits',
  finalizing: 'Finishing',
  no_match: 'Nothing found',
};

export function stateName(state: State): string {
  return PLAIN_NAMES[state] ?? sentenceCase(state);
}

export function StateBadge({ state }: { state: State }): ReactNode {
  return <Badge tone={TONES[state]}>{stateName(state)}</Badge>;
}

/** What was asked for, in a line. */
export function titleOf({ request, cart, bill }: Purchase): string {
  if (bill) return `Bill ${bill.number}`;
  const [first, ...others] = cart?.lines ?? [];
  const listed = first ? `${first.quantity} × ${first.title}` : 'Listed items';
  const title = [...(request ?? (others.length > 0 ? `${listed} and ${others.length} more` : listed))];
  return title.length > 80 ? `${title.slice(0, 79).join('')}…` : title.join('');
}

export function PurchaseLink({ purchase }: { purchase: Purchase }): ReactNode {
  return <Link to={`/purchases/${purchase.id}`}>{titleOf(purchase)}</Link>;
}

/** For lists that hold only a purchase's id. */
export function LinkById({ id }: { id: string }): ReactNode {
  const purchase = useGet<Purchase>(`/v1/purchases/${id}`).data;
  return (
    <>
      <Link to={`/purchases/${id}`}>{purchase ? titleOf(purchase) : 'Purchase'}</Link>
      {purchase?.cart && (
        <p className="muted small">
          <Money paise={purchase.cart.totalPaise} />, {purchase.agentName}
        </p>
      )}
    </>
  );
}
