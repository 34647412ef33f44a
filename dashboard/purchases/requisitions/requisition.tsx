import type { ReactNode } from 'react';
import type { AuditEvent } from '../../../domain/audit/event';
import type { Page as PageOf } from '../../../domain/basics/fields';
import type { Requisition } from '../../../domain/requisitions/requisition';
import { isUnderWay } from '../../../domain/requisitions/states';
import { api } from '../../basics/api/client';
import { useSummaries } from '../../basics/api/directory';
import { useGet, usePathId } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Card,
  ConfirmButton,
  Details,
  Facts,
  Loaded,
  Page,
  Time,
  useShowsDetails,
} from '../../basics/components';
import { Reading, Total, Unfilled } from '../parts/cart';
import { Remedies } from '../parts/remedies';
import { Verdict } from '../parts/verdict';
import { BuyAgainButton } from './again';
import { SumApproval } from './approval';
import { FitQuestion } from './fit';
import { Carts, Caveats, requisitionTitle, type Shown } from './parts';
import { RequisitionStages, RequisitionStanding } from './progress';
import { Quotes } from './quotes';

const REFRESH_MS = 1_500;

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
  const { id, state, reason, hash, quotes, decision, workflowUrl } = requisition;
  const showsTrail = [useMay('manage'), useShowsDetails()].includes(true);
  const isBeingPriced = state === 'searching' || state === 'quoting';
  return (
    <div className="with-aside">
      <div className="stack">
        <Card>
          <RequisitionStages requisition={requisition} />
          <p role="status" aria-label="State">
            <RequisitionStanding requisition={requisition} />
          </p>
          <Remedies subject={requisition} />
        </Card>
        {!isBeingPriced && <Proposal requisition={requisition} />}
        {!isBeingPriced && state !== 'awaiting_approval' && quotes.length > 1 && (
          <Card title="Quotes">
            <Quotes requisition={requisition} />
          </Card>
        )}
        <Details about="The rules that were checked, and references.">
          <Verdict decision={decision} />
          <Card title="References">
            <Facts
              facts={{
                Requisition: <code>{id}</code>,
                Reason: reason && <code>{reason.code}</code>,
                Hash: hash && <code>{hash}</code>,
                Workflow: workflowUrl && (
                  <a href={workflowUrl} target="_blank" rel="noreferrer">
                    Open in Temporal
                  </a>
                ),
              }}
            />
          </Card>
        </Details>
      </div>
      {showsTrail && <Trail requisition={requisition} />}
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
