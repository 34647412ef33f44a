import type { ReactNode } from 'react';
import type { Purchase } from '../../../domain/purchases/purchase';
import { useMerchants } from '../../basics/api/directory';
import type { PagedList } from '../../basics/api/hooks';
import { Money, PagedTable, Time } from '../../basics/components';
import { OrderBadge } from '../../orders/section';
import { PurchaseLink, StateBadge } from './state';

export function PurchaseTable({ list, empty }: { list: PagedList<Purchase>; empty: ReactNode }): ReactNode {
  const merchants = useMerchants();
  return (
    <PagedTable
      compact
      label="Purchases"
      list={list}
      rowKey={({ id }) => id}
      empty={empty}
      columns={[
        {
          header: 'Purchase',
          cell: (purchase) => (
            <>
              <PurchaseLink purchase={purchase} />
              <p className="muted small">
                {purchase.agentName}
                {purchase.merchantId && ` at ${merchants.nameOf(purchase.merchantId)}`}
              </p>
            </>
          ),
        },
        { header: 'Asked by', minor: true, cell: ({ requestedBy }) => requestedBy.name },
        {
          header: 'State',
          cell: ({ state, order }) => (
            <>
              <StateBadge state={state} />{' '}
              {state === 'confirmed' && order && order.status !== 'placed' && (
                <OrderBadge status={order.status} />
              )}
            </>
          ),
        },
        { header: 'Started', cell: ({ createdAt }) => <Time at={createdAt} /> },
        { header: 'Total', numeric: true, cell: (purchase) => <Total purchase={purchase} /> },
      ]}
    />
  );
}

function Total({ purchase: { cart, payment, state } }: { purchase: Purchase }): ReactNode {
  return (
    <>
      <Money paise={cart?.totalPaise} />
      {state === 'confirmed' && Boolean(payment?.refundedPaise) && (
        <p className="muted small nowrap">
          <Money paise={payment?.refundedPaise} /> refunded
        </p>
      )}
    </>
  );
}
