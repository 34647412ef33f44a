import type { ReactNode } from 'react';
import type { AuditEvent } from '../../../domain/audit/event';
import type { ToolSummary } from '../../../domain/shopping/firewall';
import { api } from '../../basics/api/client';
import { useAgents } from '../../basics/api/directory';
import { useAll, useFilter, usePaged } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Badge,
  Card,
  ConfirmButton,
  Empty,
  EnabledBadge,
  Loaded,
  Page,
  PagedTable,
  SelectField,
  sentenceCase,
  Table,
  Time,
} from '../../basics/components';
import { Grants } from './grants';
import { Tasks } from './tasks';

export default function Tools(): ReactNode {
  const tools = useAll<ToolSummary>('/v1/tools');
  const { options } = useAgents();
  const [chosen, choose] = useFilter('agentId');
  const agentId = options.find(({ value }) => value === chosen)?.value ?? options[0]?.value;
  return (
    <Page
      title="Tools"
      description="What each agent may do over MCP, over REST and in chat. No tool can approve or pay."
    >
      <Loaded query={tools}>
        {(all) => (
          <>
            {agentId ? (
              <>
                <div className="filters">
                  <SelectField label="Agent" options={options} value={agentId} onChange={choose} />
                </div>
                <div key={agentId} className="stack">
                  <Grants agentId={agentId} tools={all} />
                  <Tasks agentId={agentId} tools={all} />
                  <Calls agentId={agentId} />
                </div>
              </>
            ) : (
              <Card>
                <Empty title="There are no agents yet." />
              </Card>
            )}
            <Switches tools={all} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Calls({ agentId }: { agentId: string }): ReactNode {
  const list = usePaged<AuditEvent>(`/v1/agents/${agentId}/tool-calls`, { limit: 10 }, { refreshMs: 5_000 });
  return (
    <Card title="Latest calls">
      <PagedTable
        label="Latest calls"
        list={list}
        rowKey={({ id }) => id}
        empty="It has not called a tool."
        columns={[
          { header: 'Tool', cell: ({ data }) => <code>{String(data.tool)}</code> },
          { header: 'Door', cell: ({ data }) => String(data.door) },
          {
            header: 'Decision',
            cell: ({ type, data }) =>
              type === 'tool.allowed' ? (
                <Badge tone="success">Allowed</Badge>
              ) : (
                <Badge tone="danger">{sentenceCase(String(data.code))}</Badge>
              ),
          },
          { header: 'When', cell: ({ at }) => <Time at={at} /> },
        ]}
      />
    </Card>
  );
}

function Switches({ tools }: { tools: ToolSummary[] }): ReactNode {
  const mayManage = useMay('manage');
  const off = tools.filter(({ enabled }) => !enabled).length;
  return (
    <Card
      title="For every agent"
      description="A tool that is switched off is refused, whatever an agent was granted."
    >
      <details>
        <summary>
          {tools.length} tools, {off} switched off
        </summary>
        <Table
          label="Tools"
          rows={tools}
          rowKey={({ name }) => name}
          columns={[
            { header: 'Tool', cell: ({ name }) => <code>{name}</code> },
            { header: 'Does', cell: ({ title }) => title },
            { header: 'Status', cell: ({ enabled }) => <EnabledBadge enabled={enabled} /> },
            {
              cell: ({ name, enabled }) =>
                mayManage && (
                  <ConfirmButton
                    small
                    label={enabled ? 'Switch off' : 'Switch on'}
                    run={() => api.patch(`/v1/tools/${name}`, { enabled: !enabled })}
                  >
                    {enabled
                      ? `No agent will be able to use ${name}.`
                      : `Agents that were granted ${name} can use it again.`}
                  </ConfirmButton>
                ),
            },
          ]}
        />
      </details>
    </Card>
  );
}
