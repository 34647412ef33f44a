import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Envelope } from '../../../domain/authority/envelope';
import type { Freeze } from '../../../domain/authority/policy/freeze';
import type { Agent } from '../../../domain/people/access';

import { useMerchants } from '../../basics/api/directory';
import { useAll } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Badge,
  DialogButton,
  Empty,
  EnabledBadge,
  Money,
  Page,
  SearchableTable,
  Time,
} from '../../basics/components';
import { NewAgent } from './new-agent';

export default function Agents(): ReactNode {
  return (
    <Page
      title="Agents"
      description="An agent may search and propose. It can never approve its own spending."
      actions={
        useMay('manage') && (
          <DialogButton label="Add agent" variant="primary">
            {(close) => <NewAgent onDone={close} />}
          </DialogButton>
        )
      }
    >
      <SearchableTable<Agent>
        label="Agents"
        path="/v1/agents"
        textOf={({ id, name }) => `${id} ${name}`}
        rowKey={({ id }) => id}
        empty={<Empty title="No agents yet.">Every purchase goes through one.</Empty>}
        columns={[
          { header: 'Name', cell: ({ id, name }) => <Link to={`/agents/${id}`}>{name}</Link> },
          { header: 'Status', cell: (agent) => <Status agent={agent} /> },
          { header: 'Budgets', cell: (agent) => <Envelopes agent={agent} /> },
          { header: 'Created', cell: ({ createdAt }) => <Time at={createdAt} format="date" /> },
        ]}
      />
    </Page>
  );
}

function Status({ agent: { id, enabled } }: { agent: Agent }): ReactNode {
  const isFrozen = useAll<Freeze>('/v1/freezes').data?.some(
    ({ agentId, merchantId }) => !merchantId && (agentId ?? id) === id,
  );
  return enabled && isFrozen ? <Badge tone="danger">Frozen</Badge> : <EnabledBadge enabled={enabled} />;
}

function Envelopes({ agent }: { agent: Agent }): ReactNode {
  const merchants = useMerchants();
  const active = useAll<Envelope>('/v1/envelopes').data?.filter(
    ({ agentId, status }) => agentId === agent.id && status === 'active',
  );
  if (active?.length === 0) return <span className="muted">None of its own</span>;
  return active?.map(({ id, merchantId, remainingPaise }) => (
    <p key={id}>
      <Money paise={remainingPaise} />{' '}
      <span className="muted">left at {merchantId ? merchants.nameOf(merchantId) : 'any merchant'}</span>
    </p>
  ));
}
