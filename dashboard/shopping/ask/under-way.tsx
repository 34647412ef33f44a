import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../../../client/api-client';
import type { Page } from '../../../domain/basics/fields';
import type { Purchase } from '../../../domain/purchases/purchase';
import { OPEN_STATES } from '../../../domain/purchases/states';
import type { Requisition } from '../../../domain/requisitions/requisition';
import { useGet } from '../../basics/api/hooks';
import { useSession } from '../../basics/api/session';
import { Card, Money } from '../../basics/components';
import { PurchaseStages, Standing } from '../../purchases/parts/progress';
import { PurchaseLink } from '../../purchases/parts/state';
import { RequisitionLink } from '../../purchases/requisitions/parts';
import { RequisitionStages, RequisitionStanding } from '../../purchases/requisitions/progress';

const REFRESH = { refreshMs: 3_000 };
/** After these, a requisition's purchases speak for it. */
const UNORDERED = 'searching,quoting,awaiting_fit,authorizing,awaiting_approval';

/** What this person asked for and has not got yet, as it moves. */
export function UnderWay(): ReactNode {
  const { id } = useSession().person;
  const filter = { state: OPEN_STATES.join(), requestedBy: id };
  const purchases = useGet<Page<Purchase>>(withQuery('/v1/purchases', { ...filter, limit: 6 }), REFRESH).data;
  const requisitions = useGet<Page<Requisition>>(
    `/v1/requisitions?state=${UNORDERED}&limit=25`,
    REFRESH,
  ).data?.items.filter(({ requestedBy }) => requestedBy.id === id);
  if (!purchases?.items.length && !requisitions?.length) return null;
  return (
    <Card
      title="Under way"
      actions={purchases?.nextCursor && <Link to={withQuery('/purchases', filter)}>See all</Link>}
    >
      <ul className="under-way plain-list">
        {requisitions?.map((requisition) => (
          <Entry
            key={requisition.id}
            link={<RequisitionLink requisition={requisition} />}
            paise={requisition.totalPaise}
            stages={<RequisitionStages requisition={requisition} />}
          >
            <RequisitionStanding requisition={requisition} />
          </Entry>
        ))}
        {purchases?.items.map((purchase) => (
          <Entry
            key={purchase.id}
            link={<PurchaseLink purchase={purchase} />}
            paise={purchase.cart?.totalPaise}
            stages={<PurchaseStages purchase={purchase} />}
          >
            <Standing purchase={purchase} />
          </Entry>
        ))}
      </ul>
    </Card>
  );
}

function Entry({
  link,
  paise,
  stages,
  children,
}: Record<'link' | 'stages' | 'children', ReactNode> & { paise?: number }): ReactNode {
  return (
    <li className="stack tight">
      <p className="row spread">
        {link} <Money paise={paise || null} />
      </p>
      {stages}
      <p className="small">{children}</p>
    </li>
  );
}
