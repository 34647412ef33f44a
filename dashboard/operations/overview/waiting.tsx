import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../../../client/api-client';
import type { InboxRequest } from '../../../domain/authority/inbox';
import type { Page } from '../../../domain/basics/fields';
import type { Stuck } from '../../../domain/operations/attention';
import type { Difference } from '../../../domain/payments/difference';
import type { Purchase } from '../../../domain/purchases/purchase';
import { useGet } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import { Card, Empty, Loaded, Money, Notice } from '../../basics/components';
import { PurchaseLink, StateBadge } from '../../purchases/parts/state';
import { WaitingRequisitionsNotice } from '../../purchases/requisitions/list';

export function Waiting(): ReactNode {
  const [mayApprove, mayBuy, mayManage] = [useMay('answerApproval'), useMay('buy'), useMay('manage')];
  const state = mayBuy ? 'awaiting_approval,awaiting_fit,awaiting_payment' : 'awaiting_approval';
  const filter = mayApprove && !mayManage ? { waitingFor: 'me' } : { state };
  const query = useGet<Page<Purchase>>(withQuery('/v1/purchases', { ...filter, limit: 4 }), {
    refreshMs: 10_000,
  });
  return (
    <Card
      title={mayApprove ? 'Waiting for you' : 'Waiting for approval'}
      actions={query.data?.nextCursor && <Link to={withQuery('/purchases', { state })}>See all</Link>}
    >
      <RequestsNotice />
      <WaitingRequisitionsNotice />
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="No purchase is waiting." />
          ) : (
            <ul className="waiting plain-list">
              {items.map((purchase) => (
                <li key={purchase.id}>
                  <PurchaseLink purchase={purchase} />
                  <Money paise={purchase.cart?.totalPaise} />
                  <p className="muted small">
                    <StateBadge state={purchase.state} /> {purchase.requestedBy.name}
                  </p>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

function RequestsNotice(): ReactNode {
  const pending = useGet<Page<InboxRequest>>('/v1/requests?status=pending&limit=20', {
    refreshMs: 10_000,
  }).data;
  if (!pending?.items.length) return null;
  return (
    <Notice>
      <Link to="/approvals">
        Requests in the inbox: {pending.items.length}
        {pending.nextCursor && ' or more'}
      </Link>
    </Notice>
  );
}

export function TroubleNotice(): ReactNode {
  const stuck = useGet<Page<Stuck>>('/v1/stuck?limit=1').data?.items.length;
  const differing = useGet<Page<Difference>>('/v1/differences?limit=1').data?.items.length;
  if (!stuck && !differing) return null;
  return (
    <Notice tone="warning">
      {stuck
        ? 'At least one purchase is stuck.'
        : 'Reconciliation found a difference that it could not mend.'}{' '}
      <Link to="/attention">See what needs attention</Link>
    </Notice>
  );
}
