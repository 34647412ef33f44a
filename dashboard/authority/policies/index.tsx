import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Policy, PolicyVersion } from '../../../domain/authority/policy/schema';
import { policyWarnings } from '../../../domain/authority/policy/warnings';
import type { Agent } from '../../../domain/people/access';
import { api } from '../../basics/api/client';
import { useAgents } from '../../basics/api/directory';
import { useAction, useAll, useFilter, useGet } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import { Badge, Button, Card, Empty, Form, Loaded, Notice, Page, SelectField } from '../../basics/components';
import { SettingFields } from './fields';
import { History } from './history';
import { SETTINGS } from './settings';
import { PolicyTrial } from './trial';

export default function Policies(): ReactNode {
  const agents = useAll<Agent>('/v1/agents');
  const [chosen, setAgentId] = useFilter('agentId');
  const agentId = chosen || (agents.data?.[0]?.id ?? '');
  return (
    <Page title="Policies" description="The rules that every cart of an agent is checked against.">
      <div className="filters">
        <SelectField label="Agent" options={useAgents().options} value={agentId} onChange={setAgentId} />
      </div>
      <Loaded query={agents}>
        {() =>
          agentId ? (
            <AgentPolicy key={agentId} agentId={agentId} />
          ) : (
            <Card>
              <Empty title="No agents yet.">Each agent gets a policy when it is created.</Empty>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}

function AgentPolicy({ agentId }: { agentId: string }): ReactNode {
  const query = useGet<PolicyVersion>(`/v1/agents/${encodeURIComponent(agentId)}/policy`, {
    alwaysFresh: true,
  });
  return <Loaded query={query}>{(current) => <Editor current={current} />}</Loaded>;
}

function Editor({ current }: { current: PolicyVersion }): ReactNode {
  const mayManage = useMay('manage');
  const [draft, setDraft] = useState<{ policy: Policy; from: number } | null>(null);
  /** Counts the times the form was refilled, so that its fields forget what was typed. */
  const [fills, setFills] = useState(0);
  const policy = draft?.policy ?? current.policy;
  const from = draft?.from ?? current.version;
  const save = useAction(
    () => api.put<PolicyVersion>(`/v1/agents/${current.agentId}/policy`, policy, { version: from }),
    (saved) => setDraft({ policy: saved.policy, from: saved.version }),
  );
  const refill = (source: Policy): void => {
    save.reset();
    setDraft({ policy: source, from: current.version });
    setFills(fills + 1);
  };
  const page = useRef<HTMLDivElement>(null);
  // A denial links to the setting behind it.
  const [setting] = useFilter('setting');
  useEffect(
    () => page.current?.querySelector<HTMLElement>(`[name="${CSS.escape(setting)}"]`)?.focus(),
    [setting],
  );
  const isReadable = (): boolean => page.current?.querySelector('form')?.reportValidity() ?? true;
  const isChanged = JSON.stringify(policy) !== JSON.stringify(current.policy);
  const fields = (
    <SettingFields
      key={fills}
      settings={SETTINGS}
      values={policy}
      onChange={(changed) => setDraft({ policy: changed, from })}
    />
  );
  return (
    <div className="with-aside" ref={page}>
      <div className="stack">
        <Card
          title="Rules"
          description="An empty box switches its rule off. Equal to a limit passes."
          actions={<Badge>Version {current.version}</Badge>}
        >
          {mayManage ? (
            <Form
              action={save}
              submitLabel="Save new version"
              buttons={
                (isChanged || from < current.version) && (
                  <Button onClick={() => refill(current.policy)}>Discard changes</Button>
                )
              }
            >
              {fields}
              {policyWarnings(policy).map((warning) => (
                <Notice key={warning} tone="warning">
                  {warning}
                </Notice>
              ))}
              {from < current.version && (
                <Notice tone="warning">
                  Someone saved version {current.version} while you were editing. Discard your changes to load
                  it, then make them again.
                </Notice>
              )}
              {save.data && !isChanged && (
                <Notice tone="success">Saved as version {save.data.version}.</Notice>
              )}
            </Form>
          ) : (
            <fieldset disabled className="stack">
              {fields}
            </fieldset>
          )}
        </Card>
        <PolicyTrial agentId={current.agentId} draft={policy} isReadable={isReadable} />
      </div>
      <History current={current} onCopy={mayManage ? refill : undefined} />
    </div>
  );
}
