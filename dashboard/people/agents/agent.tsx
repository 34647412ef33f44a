import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Agent } from '../../../domain/people/access';
import type { Purchase } from '../../../domain/purchases/purchase';
import { EnvelopeTable } from '../../authority/envelopes/table';
import { api } from '../../basics/api/client';
import { useAction, useAsOpened, useGet, usePaged, usePathId } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Card,
  ConfirmButton,
  DialogButton,
  EnabledBadge,
  Form,
  Loaded,
  Page,
  TextField,
} from '../../basics/components';
import { PurchaseTable } from '../../purchases/parts/table';
import { useRequireFreeName } from './free-name';
import { Tokens } from './tokens';

export default function AgentPage(): ReactNode {
  const query = useGet<Agent>(`/v1/agents/${usePathId()}`);
  const agent = query.data;
  return (
    <Page
      title={agent?.name ?? 'Agent'}
      description={
        agent && (
          <>
            <EnabledBadge enabled={agent.enabled} /> <code>{agent.id}</code>
          </>
        )
      }
      actions={agent && <Actions agent={agent} />}
    >
      <Loaded query={query}>
        {({ id }) => (
          <>
            <Card title="Budgets">
              <EnvelopeTable agentId={id} />
            </Card>
            <RecentPurchases agentId={id} />
            <Tokens holderId={id} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Actions({ agent }: { agent: Agent }): ReactNode {
  const { id, enabled } = agent;
  return (
    <>
      <Link className="button" to={`/policies?agentId=${id}`}>
        Policy
      </Link>
      {useMay('manage') && (
        <>
          <DialogButton label="Rename">{(close) => <Rename agent={agent} onDone={close} />}</DialogButton>
          <ConfirmButton
            label={enabled ? 'Disable' : 'Enable'}
            variant={enabled ? 'danger' : undefined}
            run={() => api.patch(`/v1/agents/${id}`, { enabled: !enabled })}
          >
            {enabled
              ? 'Its tokens stop working, and its unpaid purchases are cancelled.'
              : 'Its tokens work again, and it can buy within its policy.'}
          </ConfirmButton>
        </>
      )}
    </>
  );
}

function Rename({ agent, onDone }: { agent: Agent; onDone: () => void }): ReactNode {
  const [name, setName] = useState(agent.name);
  const read = useAsOpened(agent);
  const requireFree = useRequireFreeName(agent.id);
  const rename = useAction(() => {
    requireFree(name);
    return api.patch(`/v1/agents/${agent.id}`, { name }, read);
  }, onDone);
  return (
    <Form action={rename} submitLabel="Save">
      <TextField name="name" label="Name" required value={name} onChange={setName} />
    </Form>
  );
}

function RecentPurchases({ agentId }: { agentId: string }): ReactNode {
  const list = usePaged<Purchase>('/v1/purchases', { agentId, limit: 5 });
  return (
    <Card title="Purchases">
      <PurchaseTable list={list} empty="It has not tried to buy anything." />
    </Card>
  );
}
