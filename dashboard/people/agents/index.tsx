import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Envelope } from '../../../domain/authority/envelope';
import type { Freeze } from '../../../domain/authority/policy/freeze';
import type { Agent } from '../../../domain/people/access';
import { api } from '../../basics/api/client';
import { useMerchants } from '../../basics/api/directory';
import { useAction, useAll } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Badge,
  DialogButton,
  Empty,
  EnabledBadge,
  Form,
  Money,
  Page,
  SearchableTable,
  TextField,
  Time,
} from '../../basics/components';
import { useRequireFreeName } from './free-name';
import { NewToken } from './tokens';

export default function Agents(): ReactNode {
  return (
    <Page
      title="Agents"
      description="An agent may search and propose. It can never approve its own spending."
      actions={
        useMay('manage') && (
          <DialogButton label="Add agent" variant="primary">
            {() => <NewAgent />}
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
          { header: 'Envelopes', cell: (agent) => <Envelopes agent={agent} /> },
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
  if (active?.length === 0) return <span className="muted">None, so it always asks</span>;
  return active?.map(({ id, merchantId, remainingPaise }) => (
    <p key={id}>
      <Money paise={remainingPaise} /> <span className="muted">left at {merchants.nameOf(merchantId)}</span>
    </p>
  ));
}

function NewAgent(): ReactNode {
  const [name, setName] = useState('');
  const requireFree = useRequireFreeName();
  const create = useAction(() => {
    requireFree(name);
    return api.post<Agent & { token: string }>('/v1/agents', { name });
  });
  if (create.data) return <NewToken token={create.data.token} />;
  return (
    <Form action={create} submitLabel="Create agent">
      <TextField
        name="name"
        label="Name"
        hint="It starts with the default policy and no envelope."
        required
        value={name}
        onChange={setName}
      />
    </Form>
  );
}
