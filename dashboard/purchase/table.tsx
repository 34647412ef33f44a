import type { ReactNode } from 'react';
import type { Purchase } from '../../domain/purchase';
import { useMerchants } from '../api/directory';
import type { PagedList } from '../api/hooks';
import { Money, PagedTable, Time } from '../components';
import { PurchaseLink, StateBadge } from './state';

export function PurchaseTable({ list, empty }: { list: PagedList<Purchase>; empty: ReactNode }): ReactNode {
  const merchants = useMerchants();
  return (
    <PagedTable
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
        { header: 'State', cell: ({ state }) => <StateBadge state={state} /> },
        { header: 'Started', cell: ({ createdAt }) => <Time at={createdAt} /> },
        { header: 'Total', numeric: true, cell: ({ cart }) => <Money paise={cart?.totalPaise} /> },
      ]}
    />
  );
}
