import type { ReactNode } from 'react';
import type { AuditEvent } from '../../../domain/audit/event';
import type { Page as PageOf } from '../../../domain/basics/fields';
import type { Requisition } from '../../../domain/requisitions/requisition';
import { isUnderWay, type RequisitionState } from '../../../domain/requisitions/states';
import { api } from '../../basics/api/client';
import { useSummaries } from '../../basics/api/directory';
import { useGet, usePathId } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import { Card, ConfirmButton, Loaded, Page, Reason, Time } from '../../basics/components';
import { Reading, Total, Unfilled } from '../parts/cart';
import { StateBadge } from '../parts/state';
import { Verdict } from '../parts/verdict';
import { BuyAgainButton } from './again';
import { SumApproval } from './approval';
import { FitQuestion } from './fit';
import { Carts, Caveats, requisitionTitle, type Shown } from './parts';
import { Quotes } from './quotes';

const REFRESH_MS = 1_500;

const DOING: Partial<Record<RequisitionState, string>> = {
  searching: 'Looking for each line at every merchant.',
  quoting: 'Merchants are quoting.',
  awaiting_fit: 'Whoever asked must confirm the products.',
  authorizing: 'The policy is judging the sum.',
  awaiting_approval: 'One approval covers every cart.',
  ordering: 'A purchase is being opened at each merchant.',
  buying: 'Each merchant is paid through its own purchase.',
  confirmed: 'The confirmed purchases below are ordered.',
};

export default function RequisitionPage(): ReactNode {
  const query = useGet<Requisition>(`/v1/requisitions/${usePathId()}`, { refreshMs: REFRESH_MS });
  const requisition = query.data;
  return (
    <Page
      title={requisition ? requisitionTitle(requisition) : 'Requisition'}
      description={requisition && `Asked for by ${requisition.requestedBy.name}, and put to every merchant.`}
      actions={requisition && <Actions requisition={requisition} />}
    >
      <Loaded query={query}>{(loaded) => <Sections requisition={loaded} />}</Loaded>
    </Page>
  );
}

function Actions({ requisition: { id, state, carts } }: Shown): ReactNode {
  const mayCancel = useMay('cancelUnpaid');
  if (!isUnderWay(state)) return carts.length > 0 && <BuyAgainButton id={id} />;
  return (
    mayCancel && (
      <ConfirmButton
        label="Cancel requisition"
        variant="danger"
        run={() => api.post(`/v1/requisitions/${id}/cancel`, {})}
      >
        Its unpaid purchases are cancelled too. Any that is paid stands.
      </ConfirmButton>
    )
  );
}

function Sections({ requisition }: Shown): ReactNode {
  const { state, reason, quotes, decision } = requisition;
  const isBeingPriced = state === 'searching' || state === 'quoting';
  return (
    <div className="with-aside">
      <div className="stack">
        <Card>
          <p role="status" aria-label="State">
            <StateBadge state={state} /> {reason ? <Reason detail={reason.detail} /> : DOING[state]}
          </p>
        </Card>
        {!isBeingPriced && <Proposal requisition={requisition} />}
        {!isBeingPriced && state !== 'awaiting_approval' && quotes.length > 1 && (
          <Card title="Quotes">
            <Quotes requisition={requisition} />
          </Card>
        )}
        <Verdict decision={decision} />
      </div>
      <Trail requisition={requisition} />
    </div>
  );
}

function Proposal({ requisition }: Shown): ReactNode {
  const { state, hash, carts, totalPaise } = requisition;
  if (useMay('answerFit') && state === 'awaiting_fit')
    return <FitQuestion key={hash} requisition={requisition} />;
  if (state === 'awaiting_approval') return <SumApproval key={hash} requisition={requisition} />;
  if (carts.length === 0) return null;
  return (
    <Card title="Carts">
      <Caveats requisition={requisition} />
      <Carts requisition={requisition} />
      <Total paise={totalPaise} />
      <Unfilled purchase={requisition} />
      <Reading purchase={requisition} />
    </Card>
  );
}

function Trail({ requisition: { id } }: Shown): ReactNode {
  const query = useGet<PageOf<AuditEvent>>(`/v1/requisitions/${id}/timeline`, { refreshMs: 3 * REFRESH_MS });
  const inWords = useSummaries();
  return (
    <Card title="Timeline">
      <ol className="timeline plain-list">
        {query.data?.items.map((event) => (
          <li key={event.id}>
            <p>{inWords(event)}</p>
            <p className="muted small">
              <Time at={event.at} />
            </p>
          </li>
        ))}
      </ol>
    </Card>
  );
}
