import { type ReactNode, useState } from 'react';
import { MINUTE_MS } from '../../../domain/basics/duration';
import type { Task, ToolSummary } from '../../../domain/shopping/firewall';
import { api } from '../../basics/api/client';
import { useAction, usePaged } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Badge,
  Card,
  CheckboxField,
  ConfirmButton,
  DialogButton,
  Form,
  PagedTable,
  SelectField,
  sentenceCase,
  TextField,
  Time,
} from '../../basics/components';
import { NewToken } from '../../people/agents/tokens';
import { ToolChoice } from './tool-choice';

interface Props {
  agentId: string;
  tools: ToolSummary[];
}

export function Tasks({ agentId, tools }: Props): ReactNode {
  const list = usePaged<Task>('/v1/tasks', { agentId, limit: 10 });
  const mayManage = useMay('manage');
  return (
    <Card
      title="Tasks"
      description="A task's token works over MCP only, until the task expires or is revoked."
      actions={
        mayManage && (
          <DialogButton small label="New task">
            {() => <NewTask agentId={agentId} tools={tools} />}
          </DialogButton>
        )
      }
    >
      <PagedTable
        label="Tasks"
        list={list}
        rowKey={({ id }) => id}
        empty="No tasks."
        columns={[
          { header: 'Task', cell: ({ description }) => description },
          { header: 'Tools', cell: (task) => task.tools?.join(', ') ?? 'All that are granted' },
          {
            header: 'Status',
            cell: ({ status }) => (
              <Badge tone={status === 'active' ? 'success' : 'neutral'}>{sentenceCase(status)}</Badge>
            ),
          },
          { header: 'Expires', cell: ({ expiresAt }) => <Time at={expiresAt} /> },
          {
            cell: ({ id, status }) =>
              mayManage &&
              status === 'active' && (
                <ConfirmButton
                  small
                  variant="danger"
                  label="Revoke"
                  title="Revoke task"
                  run={() => api.post(`/v1/tasks/${id}/revoke`)}
                >
                  Its token stops working at once. Purchases that it has started carry on.
                </ConfirmButton>
              ),
          },
        ]}
      />
    </Card>
  );
}

const LIFETIMES = [
  { value: '15', label: '15 minutes' },
  { value: '60', label: '1 hour' },
  { value: '1440', label: '1 day' },
  { value: '10080', label: '7 days' },
];

function NewTask({ agentId, tools }: Props): ReactNode {
  const [description, setDescription] = useState('');
  const [minutes, setMinutes] = useState('60');
  const [chosen, setChosen] = useState<string[] | undefined>(undefined);
  const create = useAction(() => {
    const expiresAt = new Date(Date.now() + Number(minutes) * MINUTE_MS).toISOString();
    return api.post<{ token: string }>('/v1/tasks', { agentId, description, expiresAt, tools: chosen });
  });
  if (create.data) return <NewToken token={create.data.token} />;
  return (
    <Form action={create} submitLabel="Issue token">
      <TextField
        name="description"
        label="What is the task?"
        required
        maxLength={500}
        value={description}
        onChange={setDescription}
      />
      <SelectField label="Lasts" options={LIFETIMES} value={minutes} onChange={setMinutes} />
      <CheckboxField
        label="Only some of the agent's tools"
        value={chosen !== undefined}
        onChange={(isNarrowed) => setChosen(isNarrowed ? ['search_catalog'] : undefined)}
      />
      {chosen && <ToolChoice tools={tools} chosen={chosen} onChange={setChosen} />}
    </Form>
  );
}
