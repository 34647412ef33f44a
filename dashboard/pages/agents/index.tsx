import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Agent } from '../../../domain/access';
import { api } from '../../api/client';
import { useAction } from '../../api/hooks';
import { useMay } from '../../api/session';
import {
  DialogButton,
  Empty,
  EnabledBadge,
  Form,
  Page,
  SearchableTable,
  TextField,
  Time,
} from '../../components';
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
          { header: 'Status', cell: ({ enabled }) => <EnabledBadge enabled={enabled} /> },
          { header: 'Id', cell: ({ id }) => <code>{id}</code> },
          { header: 'Created', cell: ({ createdAt }) => <Time at={createdAt} format="date" /> },
        ]}
      />
    </Page>
  );
}

function NewAgent(): ReactNode {
  const [name, setName] = useState('');
  const create = useAction(() => api.post<Agent & { token: string }>('/v1/agents', { name }));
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
