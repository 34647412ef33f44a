import { type ReactNode, useState } from 'react';
import type { Purchase } from '../../../domain/purchases/purchase';
import { useAgents } from '../../basics/api/directory';
import { useFilter, useGet, usePaged } from '../../basics/api/hooks';
import { Button, Loaded, Notice, Pager, Reason, SelectField } from '../../basics/components';
import { ApprovalCard } from '../../purchases/parts/approval';
import { StateBadge } from '../../purchases/parts/state';
import { useWaitingRequisitions, WaitingRequisitions } from '../../purchases/requisitions/approval';
import { ApproveSeveral } from './several';

const REFRESH_MS = 3_000;

const questionOf = ({ id, cart }: Purchase): string => `${id} ${cart?.revision}`;

export function WaitingPurchases({ ofOthers }: { ofOthers: boolean }): ReactNode {
  const [agentId, setAgentId] = useFilter('agentId');
  const agents = useAgents();
  const waitingFor = ofOthers ? undefined : 'me';
  const list = usePaged<Purchase>(
    '/v1/purchases',
    { state: 'awaiting_approval', agentId, waitingFor },
    { refreshMs: REFRESH_MS },
  );
  const sums = useWaitingRequisitions(waitingFor);
  const count = list.query.data?.items.length ?? 0;
  const isLong = count > 3;
  return (
    <>
      {(agentId || isLong) && (
        <div className="filters">
          <SelectField
            label="Agent"
            blank="Any"
            options={agents.options}
            value={agentId}
            onChange={setAgentId}
          />
        </div>
      )}
      <Loaded query={list.query}>
        {({ items }) =>
          !list.query.isPlaceholderData && (
            <Cards key={`${agentId} ${ofOthers} ${list.pageNumber}`} waiting={items} />
          )
        }
      </Loaded>
      <Pager list={list} />
      <WaitingRequisitions key={waitingFor} query={sums} />
      {!ofOthers && count + (sums.data?.items.length ?? 0) > 1 && (
        <div className="row">
          <ApproveSeveral />
        </div>
      )}
    </>
  );
}

/** A card stays where it is until it is dismissed, and new ones go last, so a tap never lands on another cart. */
function Cards({ waiting }: { waiting: Purchase[] }): ReactNode {
  const [shown, setShown] = useState(waiting);
  const arrived = waiting.filter(
    (purchase) => !shown.some((card) => questionOf(card) === questionOf(purchase)),
  );
  if (arrived.length > 0) setShown([...shown, ...arrived]);

  return shown.map((card) => {
    const current = waiting.find((purchase) => questionOf(purchase) === questionOf(card));
    const dismiss = (): void => setShown(shown.filter((other) => other !== card));
    return current ? (
      <ApprovalCard key={questionOf(card)} purchase={current} />
    ) : (
      <UnlistedCard key={questionOf(card)} card={card} onDismiss={dismiss} />
    );
  });
}

/** A card that left the list: it was answered, it ended, or newer ones pushed it to the next page. */
function UnlistedCard({ card, onDismiss }: { card: Purchase; onDismiss: () => void }): ReactNode {
  const query = useGet<Purchase>(`/v1/purchases/${card.id}`, { refreshMs: 15_000, alwaysFresh: true });
  const now = query.data;
  if (now?.state === 'awaiting_approval' && questionOf(now) === questionOf(card))
    return <ApprovalCard purchase={now} />;
  const outcome = (
    <div className="outcome">
      <Loaded query={query}>
        {(purchase) => (
          <Notice>
            <StateBadge state={purchase.state} /> {whatHappened(card, purchase)}
          </Notice>
        )}
      </Loaded>
      <Button onClick={onDismiss}>Dismiss</Button>
    </div>
  );
  return <ApprovalCard purchase={card} outcome={outcome} />;
}

function whatHappened(card: Purchase, now: Purchase): ReactNode {
  if (now.reason) return <Reason detail={now.reason.detail} />;
  if (now.state === 'awaiting_approval')
    return 'The cart has changed, so it is asked about again on a new card.';
  const names = now.approvals
    .filter(({ cartHash }) => cartHash === card.cart?.hash)
    .map(({ personName }) => personName);
  return names.length > 0 ? `${names.join(' and ')} approved it.` : 'It no longer needs approval.';
}
