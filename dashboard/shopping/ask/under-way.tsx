import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../../../client/api-client';
import type { Page } from '../../../domain/basics/fields';
import type { Purchase } from '../../../domain/purchases/purchase';
import { OPEN_STATES } from '../../../domain/purchases/states';
import { useGet } from '../../basics/api/hooks';
import { useSession } from '../../basics/api/session';
import { Card, Money } from '../../basics/components';
import { PurchaseStages, Standing } from '../../purchases/parts/progress';
import { PurchaseLink } from '../../purchases/parts/state';

/** What this person asked for and has not got yet, as it moves. */
export function UnderWay(): ReactNode {
  const filter = { state: OPEN_STATES.join(), requestedBy: useSession().person.id };
  const { data } = useGet<Page<Purchase>>(withQuery('/v1/purchases', { ...filter, limit: 6 }), {
    refreshMs: 3_000,
  });
  if (!data?.items.length) return null;
  return (
    <Card
      title="Under way"
      actions={data.nextCursor && <Link to={withQuery('/purchases', filter)}>See all</Link>}
    >
      <ul className="under-way plain-list">
        {data.items.map((purchase) => (
          <li key={purchase.id} className="stack tight">
            <p className="row spread">
              <PurchaseLink purchase={purchase} /> <Money paise={purchase.cart?.totalPaise} />
            </p>
            <PurchaseStages purchase={purchase} />
            <p className="small">
              <Standing purchase={purchase} />
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
