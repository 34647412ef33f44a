import type { ReactNode } from 'react';
import type { Connection } from '../../domain/people/connection';
import { api } from '../basics/api/client';
import { usePaged } from '../basics/api/hooks';
import { useMay, useSession } from '../basics/api/session';
import { Card, ConfirmButton, Copyable, Page, PagedTable, Time } from '../basics/components';

export default function Connections(): ReactNode {
  const list = usePaged<Connection>('/v1/connections');
  const { person } = useSession();
  const mayManage = useMay('manage');
  return (
    <Page title="Connections" description="Assistants that shop as an agent, in a person’s name.">
      <Card>
        <PagedTable
          label="Connections"
          list={list}
          rowKey={({ id }) => id}
          empty="No assistant is connected."
          columns={[
            {
              header: 'Assistant',
              cell: ({ clientName, destination }) => (
                <>
                  {clientName}
                  <p className="muted small">{destination}</p>
                </>
              ),
            },
            { header: 'For', cell: ({ personName }) => personName },
            { header: 'As the agent', cell: ({ agentName }) => agentName },
            { header: 'Connected', minor: true, cell: ({ createdAt }) => <Time at={createdAt} /> },
            { header: 'Renewed', minor: true, cell: ({ renewedAt }) => renewedAt && <Time at={renewedAt} /> },
            {
              cell: ({ id, personId, clientName }) =>
                (mayManage || personId === person.id) && (
                  <ConfirmButton
                    small
                    variant="danger"
                    label="Revoke"
                    title="Revoke connection"
                    run={() => api.delete(`/v1/connections/${id}`)}
                  >
                    {clientName} loses access at once. Purchases that it has started carry on.
                  </ConfirmButton>
                ),
            },
          ]}
        />
      </Card>
      <Card
        title="Connect an assistant"
        description="Add this as its MCP server. It sends you here to allow it."
      >
        <Copyable label="Server address" value={`${location.origin}/mcp`} />
      </Card>
    </Page>
  );
}
