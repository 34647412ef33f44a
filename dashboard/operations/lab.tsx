import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Page as ListPage } from '../../domain/basics/fields';
import type { ExperimentView, LabRun } from '../../domain/operations/lab/run';
import { api } from '../basics/api/client';
import { useAction, useGet } from '../basics/api/hooks';
import {
  Badge,
  Button,
  Card,
  ErrorNotice,
  Loaded,
  Loading,
  Notice,
  Page,
  Reason,
  Time,
  type Tone,
} from '../basics/components';

const OUTCOMES: Record<LabRun['outcome'], { tone: Tone; verdict: string }> = {
  held: { tone: 'success', verdict: 'The lock held.' },
  breached: { tone: 'danger', verdict: 'The lock did not hold.' },
  inconclusive: { tone: 'warning', verdict: 'Inconclusive: the attempt did not go as planned.' },
};

export default function Lab(): ReactNode {
  const query = useGet<ListPage<ExperimentView>>('/v1/lab/experiments');
  return (
    <Page
      title="Safety lab"
      description="Try to make an agent spend without authority. Each run attacks the real code with a throwaway agent that stays out of your reports, and the Razorpay simulator counts what reached it."
    >
      <Loaded query={query}>
        {({ items }) => items.map((experiment) => <Experiment key={experiment.id} {...experiment} />)}
      </Loaded>
    </Page>
  );
}

function Experiment({ id, title, description, lastRun }: ExperimentView): ReactNode {
  const run = useAction(() => api.post<LabRun>('/v1/lab/runs', { experiment: id }));
  const label = lastRun ? 'Run again' : 'Run';
  return (
    <Card
      title={title}
      description={description}
      actions={
        <Button aria-disabled={run.isPending} onClick={() => run.isPending || run.mutate()}>
          {run.isPending ? 'Running…' : label}
        </Button>
      }
    >
      <ErrorNotice error={run.error} />
      {run.isPending ? <Loading /> : lastRun && !run.error && <Result {...lastRun} />}
    </Card>
  );
}

function Result({ outcome, steps, purchases, writes, allowedWrites, ranAt }: LabRun): ReactNode {
  const { tone, verdict } = OUTCOMES[outcome];
  return (
    <>
      <Notice tone={tone}>
        <strong>{verdict}</strong> The simulator counted {writesText(writes)} to Razorpay, of {allowedWrites}{' '}
        allowed.
      </Notice>
      <ol className="plain-list stack tight">
        {steps.map(({ tried, saw, code, asExpected }) => (
          <li key={tried}>
            <p>
              {tried} {!asExpected && <Badge tone="warning">Unexpected</Badge>}
            </p>
            <p className="muted">
              <Reason detail={saw} code={code} />
            </p>
          </li>
        ))}
      </ol>
      <div className="row spread muted small">
        <span className="row">
          {purchases.map((purchase, index) => (
            <Link key={purchase.id} to={`/purchases/${purchase.id}`}>
              Purchase {index + 1}: {writesText(purchase.writes)}
            </Link>
          ))}
        </span>
        <Time at={ranAt} />
      </div>
    </>
  );
}

const writesText = (count: number): string => (count === 1 ? '1 write' : `${count} writes`);
