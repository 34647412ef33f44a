import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Policy } from '../../../domain/authority/policy/schema';
import { type Trial, trialSummary } from '../../../domain/authority/policy/trial';
import { api } from '../../basics/api/client';
import { useAction } from '../../basics/api/hooks';
import {
  Badge,
  Button,
  Card,
  type Column,
  ErrorNotice,
  Loading,
  Money,
  Notice,
  Table,
  Time,
} from '../../basics/components';

type Change = Trial['changes'][number];

const VERDICTS = {
  allow: { tone: 'success', label: 'Allowed' },
  needs_approval: { tone: 'warning', label: 'Needs approval' },
  deny: { tone: 'danger', label: 'Denied' },
} as const;

function Verdict({ verdict, quorum, route }: Change['after']): ReactNode {
  const { tone, label } = VERDICTS[verdict];
  if (route)
    return (
      <Badge tone={tone}>
        {route.steps.length === 1 ? 'Route of 1 step' : `Route of ${route.steps.length} steps`}
      </Badge>
    );
  return <Badge tone={tone}>{quorum ? `Needs ${quorum} approvals` : label}</Badge>;
}

const COLUMNS: Column<Change>[] = [
  {
    header: 'Purchase',
    cell: ({ purchaseId, titles, judgedAt }) => (
      <>
        <Link to={`/purchases/${purchaseId}`}>
          {titles[0]}
          {titles.length > 1 && ` and ${titles.length - 1} more`}
        </Link>
        <p className="muted small">
          <Time at={judgedAt} />
        </p>
      </>
    ),
  },
  { header: 'Total', numeric: true, cell: ({ totalPaise }) => <Money paise={totalPaise} /> },
  { header: 'Was', cell: ({ before }) => <Verdict {...before} /> },
  {
    header: 'Would be',
    cell: ({ after }) => (
      <>
        <Verdict {...after} />
        <p className="muted small">{after.detail}</p>
      </>
    ),
  },
];

interface Props {
  agentId: string;
  draft: Policy;
  /** False, with a complaint shown, while a box holds text that the draft would take for "off". */
  isReadable: () => boolean;
}

export function PolicyTrial({ agentId, draft, isReadable }: Props): ReactNode {
  const description =
    "Replays the rules above, and the approval routes, over this agent's last 30 days. Nothing is saved.";
  return (
    <TrialCard
      path={`/v1/agents/${agentId}/policy/trial`}
      draft={{ policy: draft }}
      description={description}
      isReadable={isReadable}
    />
  );
}

interface CardProps extends Partial<Pick<Props, 'isReadable'>> {
  path: string;
  draft: object;
  description: string;
}

export function TrialCard({ path, draft, description, isReadable = () => true }: CardProps): ReactNode {
  const trial = useAction((body: object) => api.post<Trial>(path, body));
  // A result is shown only beside the draft that it came from.
  const isCurrent = JSON.stringify(trial.variables) === JSON.stringify(draft);
  return (
    <Card
      title="Try it first"
      description={description}
      actions={
        <Button onClick={() => (isReadable() ? trial.mutate(draft) : trial.reset())}>
          Try on past purchases
        </Button>
      }
    >
      {isCurrent && trial.isPending && <Loading />}
      {isCurrent && <ErrorNotice error={trial.error} />}
      {isCurrent && trial.data && <Notice>{trialSummary(trial.data)}</Notice>}
      {isCurrent && trial.data?.changes[0] && (
        <Table
          label="Verdicts that would change"
          columns={COLUMNS}
          rows={trial.data.changes}
          rowKey={({ purchaseId }) => purchaseId}
        />
      )}
    </Card>
  );
}
