import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { withQuery } from '../../../client/api-client';
import type { Briefing } from '../../../domain/authority/approvals/briefing';
import type { Page } from '../../../domain/basics/fields';
import type { Requisition } from '../../../domain/requisitions/requisition';
import { useGet } from '../../basics/api/hooks';
import { useSession } from '../../basics/api/session';
import {
  Badge,
  Button,
  Card,
  ErrorNotice,
  Facts,
  Loaded,
  Money,
  Notice,
  Reason,
  TimeLeft,
} from '../../basics/components';
import { Answer, briefingFacts, waitingText } from '../parts/approval';
import { Delivery } from '../parts/delivery';
import { followUpFacts } from '../parts/follow-up';
import { Messages, ReviewButtons } from '../parts/review';
import { LowerForm } from './lower';
import { Carts, Caveats, RequisitionLink, type Shown, whereText } from './parts';
import { RequisitionStanding } from './progress';
import { Quotes } from './quotes';

/** One answer for every cart, bound to the hash of what is shown. `outcome` takes the place of the buttons. */
export function SumApproval({ requisition, outcome }: Shown & { outcome?: ReactNode }): ReactNode {
  const { id, hash, totalPaise, decision, expiresAt, requestedBy, agentId, agentName, note, carts } =
    requisition;
  const { person } = useSession();
  const query = useGet<Briefing>(`/v1/requisitions/${id}/approval`, {
    refreshMs: outcome ? undefined : 10_000,
  });
  const agreed = requisition.approvals.filter(
    ({ approve, lapsed, cartHash }) => approve && !lapsed && cartHash === hash,
  );
  return (
    <div className="approval">
      <Card
        title={
          <>
            <Money paise={totalPaise} /> <span className="muted">at {whereText(requisition)}</span>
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
            <Reason detail={decision.detail} />
          </Notice>
        )}
        <Caveats requisition={requisition} />
        <Carts requisition={requisition} />
        <details>
          <summary>Compare the quotes</summary>
          <Quotes requisition={requisition} />
        </details>
        <Facts
          facts={{
            Request: <RequisitionLink requisition={requisition} />,
            'Not included': requisition.unfilled.map(({ wanted }) => wanted).join(', '),
            'Asked by':
              requestedBy.id === agentId
                ? `${agentName} (an agent)`
                : `${requestedBy.name}, through ${agentName}`,
            Team: requisition.team?.name,
            Note: note && <bdi>{note}</bdi>,
            'Deliver to': <Delivery addressId={requisition.addressId} />,
            ...(query.data && briefingFacts(carts, query.data)),
            ...followUpFacts(requisition),
            'Approved by': !decision?.route && agreed.map(({ personName }) => personName).join(', '),
          }}
        />
        {query.data && <Messages messages={query.data.messages} />}
        {outcome ?? (
          <Loaded query={query}>
            {(briefing) => (
              <>
                {briefing.you !== 'asked' && (
                  <p className="muted">
                    {waitingText(
                      briefing,
                      agreed.some(({ personId }) => personId === person.id),
                    )}
                  </p>
                )}
                {briefing.you !== 'not_asked' && hash && (
                  <Answer shown={{ id, hash: hash, carts }} stepsIn={briefing.you === 'may_step_in'} />
                )}
                <ReviewButtons
                  path={`/v1/requisitions/${id}`}
                  subject={requisition}
                  briefing={briefing}
                  lowerForm={(close) => <LowerForm requisition={requisition} onDone={close} />}
                />
              </>
            )}
          </Loaded>
        )}
      </Card>
    </div>
  );
}

export function useWaitingRequisitions(waitingFor?: string): UseQueryResult<Page<Requisition>> {
  const path = withQuery('/v1/requisitions', { state: 'awaiting_approval', waitingFor, limit: 25 });
  return useGet(path, { refreshMs: 3_000, alwaysFresh: true });
}

/** For the inbox. A card stays where it is until it is dismissed, so a tap never lands on another sum. */
export function WaitingRequisitions({
  query: { data, error },
}: {
  query: UseQueryResult<Page<Requisition>>;
}): ReactNode {
  const [shown, setShown] = useState<Requisition[]>([]);
  const waiting = data?.items ?? [];
  const arrived = waiting.filter(({ hash }) => !shown.some((card) => card.hash === hash));
  if (arrived.length > 0) setShown([...shown, ...arrived]);
  return (
    <>
      <ErrorNotice error={error} />
      {shown.map((card) => {
        const current = waiting.find(({ hash }) => hash === card.hash);
        const outcome = (
          <div className="outcome">
            <Notice>
              <Outcome id={card.id} />
            </Notice>
            <Button onClick={() => setShown(shown.filter((other) => other !== card))}>Dismiss</Button>
          </div>
        );
        return (
          <SumApproval
            key={card.hash}
            requisition={current ?? card}
            outcome={current ? undefined : outcome}
          />
        );
      })}
    </>
  );
}

function Outcome({ id }: { id: string }): ReactNode {
  const { data } = useGet<Requisition>(`/v1/requisitions/${id}`, { refreshMs: 5_000, alwaysFresh: true });
  return data ? <RequisitionStanding requisition={data} /> : 'This no longer waits for you.';
}
