import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Page as PageOf } from '../../../domain/basics/fields';
import type { Requisition } from '../../../domain/requisitions/requisition';
import { useGet, usePaged } from '../../basics/api/hooks';
import { Card, Money, Notice, Page, PagedTable, Time } from '../../basics/components';
import { StateBadge } from '../parts/state';
import { RequisitionLink, whereText } from './parts';

export default function Requisitions(): ReactNode {
  const list = usePaged<Requisition>('/v1/requisitions', {}, { refreshMs: 5_000 });
  return (
    <Page title="Requisitions" description="Requests that went to every merchant, newest first.">
      <Card>
        <PagedTable
          label="Requisitions"
          list={list}
          rowKey={({ id }) => id}
          empty="None yet. Ask for something without naming a merchant."
          columns={[
            { header: 'Request', cell: (requisition) => <RequisitionLink requisition={requisition} /> },
            { header: 'State', cell: ({ state }) => <StateBadge state={state} /> },
            { header: 'From', minor: true, cell: (one) => (one.carts.length > 0 ? whereText(one) : '—') },
            { header: 'Asked by', minor: true, cell: ({ requestedBy }) => requestedBy.name },
            {
              header: 'Total',
              numeric: true,
              cell: ({ totalPaise }) => <Money paise={totalPaise || null} />,
            },
            { header: 'When', minor: true, cell: ({ createdAt }) => <Time at={createdAt} /> },
          ]}
        />
      </Card>
    </Page>
  );
}

/** Until it is approved a requisition has no purchases, so a list of waiting purchases would miss it. */
export function WaitingRequisitionsNotice(): ReactNode {
  const path = '/v1/requisitions?state=awaiting_fit,awaiting_approval&limit=4';
  const { items = [], nextCursor } = useGet<PageOf<Requisition>>(path, { refreshMs: 10_000 }).data ?? {};
  if (items.length === 0) return null;
  return (
    <Notice>
      {items.map((requisition) => (
        <p key={requisition.id}>
          <RequisitionLink requisition={requisition} /> <StateBadge state={requisition.state} />
        </p>
      ))}
      {nextCursor && <Link to="/requisitions">See all requisitions</Link>}
    </Notice>
  );
}
