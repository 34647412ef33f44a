import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../../../client/api-client';
import type { Envelope } from '../../../domain/authority/envelope';
import { formatRupees } from '../../../domain/basics/money';
import type { Overview } from '../../../domain/operations/overview';
import { EnvelopeMeter } from '../../authority/envelopes/table';
import { FreezeButton } from '../../authority/freezes';
import { useAgents, useMerchants } from '../../basics/api/directory';
import { useAll, useFilter, useGet } from '../../basics/api/hooks';
import { Button, Card, Empty, Loaded, Money, Page, Stat } from '../../basics/components';
import { DailySpend, Shares } from './charts';
import { FirstSteps } from './first-steps';
import { Waiting } from './waiting';

const PERIODS = ['7', '30', '90'];

export default function OverviewPage(): ReactNode {
  const [chosen, setDays] = useFilter('days');
  const days = PERIODS.includes(chosen) ? chosen : '30';
  const utcOffsetMinutes = String(-new Date().getTimezoneOffset());
  const query = useGet<Overview>(withQuery('/v1/overview', { days, utcOffsetMinutes }), {
    refreshMs: 10_000,
  });
  const [agents, merchants] = [useAgents(), useMerchants()];
  return (
    <Page
      title="Home"
      description="What was spent, and what waits for you."
      actions={
        <>
          <div className="segments" role="group" aria-label="Period">
            {PERIODS.map((period) => (
              <Button key={period} small aria-pressed={period === days} onClick={() => setDays(period)}>
                {period} days
              </Button>
            ))}
          </div>
          <FreezeButton />
        </>
      }
    >
      <FirstSteps />
      <Loaded query={query}>
        {(overview) =>
          agents.options.length > 0 && (
            <>
              <Figures overview={overview} />
              <div className="with-aside level waiting-first">
                <Card title="Spend by day">
                  <DailySpend days={overview.byDay} />
                </Card>
                <Waiting />
              </div>
              <div className="with-aside level">
                <div className="halves">
                  <Card title="By agent">
                    <Shares shares={overview.byAgent} nameOf={agents.nameOf} />
                  </Card>
                  <Card title="By merchant">
                    <Shares shares={overview.byMerchant} nameOf={merchants.nameOf} />
                  </Card>
                </div>
                <FullestEnvelopes />
              </div>
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

function Figures({ overview }: { overview: Overview }): ReactNode {
  const { spentPaise, refundedPaise, paidPurchases, heldPaise, awaitingApproval, stoppedPurchases } =
    overview;
  const refunds = refundedPaise > 0 ? `, ${formatRupees(refundedPaise)} refunded` : '';
  return (
    <div className="stats">
      <Stat
        label="Spent, after refunds"
        value={<Money paise={spentPaise} />}
        note={`${paidPurchases} ${paidPurchases === 1 ? 'purchase' : 'purchases'}${refunds}`}
      />
      <Stat label="Held now" value={<Money paise={heldPaise} />} note="Reserved, not yet paid" />
      <Stat
        label="Awaiting approval"
        value={awaitingApproval}
        note={<Link to="/inbox?whose=all">See who is asked</Link>}
      />
      <Stat label="Stopped" value={stoppedPurchases} note="By a policy or a person" />
    </div>
  );
}

function FullestEnvelopes(): ReactNode {
  const query = useAll<Envelope>('/v1/envelopes', { refreshMs: 10_000 });
  const shareLeft = ({ remainingPaise, limitPaise }: Envelope): number => remainingPaise / limitPaise;
  return (
    <Card title="Budgets" actions={<Link to="/envelopes">See all</Link>}>
      <Loaded query={query}>
        {(envelopes) => {
          const active = envelopes
            .filter(({ status }) => status === 'active')
            .sort((a, b) => shareLeft(a) - shareLeft(b));
          if (active.length === 0)
            return <Empty title="No budgets yet.">Every purchase asks a person.</Empty>;
          return (
            <ul className="bars plain-list">
              {active.slice(0, 5).map((envelope) => (
                <li key={envelope.id}>
                  <span>{envelope.name}</span>
                  <span className="money">{formatRupees(envelope.remainingPaise)} left</span>
                  <EnvelopeMeter envelope={envelope} />
                </li>
              ))}
            </ul>
          );
        }}
      </Loaded>
    </Card>
  );
}
