import { type ReactNode, useState } from 'react';
import { Link, useNavigate, useSearchParams } from 'react-router';
import type { Agent } from '../../domain/people/access';
import type { Address } from '../../domain/people/address';
import type { Purchase } from '../../domain/purchases/purchase';
import { OPEN_STATES } from '../../domain/purchases/states';
import { api } from '../basics/api/client';
import { useMerchants } from '../basics/api/directory';
import { useAction, useAll, useGet, usePaged } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import { Card, Empty, Form, Loaded, Page, RupeeField, SelectField, TextArea } from '../basics/components';
import { CancelButton } from '../purchases/parts/actions';
import { CartOrQuestion, Progress } from '../purchases/parts/progress';
import { titleOf } from '../purchases/parts/state';
import { PurchaseTable } from '../purchases/parts/table';
import { Timeline } from '../purchases/parts/timeline';
import { Verdict } from '../purchases/parts/verdict';
import { WaitingRequisitionsNotice } from '../purchases/requisitions/list';

export default function Console(): ReactNode {
  const purchaseId = useSearchParams()[0].get('purchase');
  return purchaseId ? <Watch key={purchaseId} purchaseId={purchaseId} /> : <Start />;
}

function Start(): ReactNode {
  const agents = useAll<Agent>('/v1/agents');
  const open = usePaged<Purchase>(
    '/v1/purchases',
    { state: OPEN_STATES.join(), limit: 8 },
    { refreshMs: 5_000 },
  );
  const remedy = useMay('manage') ? <Link to="/agents">Create one</Link> : 'Ask an owner to assign you one.';
  return (
    <Page title="Console" description="Say what you need. An agent finds it; a policy or a person decides.">
      <Card>
        <Loaded query={agents}>
          {(all) => {
            const enabled = all.filter((agent) => agent.enabled);
            return enabled.length > 0 ? (
              <RequestForm agents={enabled} />
            ) : (
              <Empty title="There is no agent to buy through.">{remedy}</Empty>
            );
          }}
        </Loaded>
      </Card>
      <Card title="In progress">
        <WaitingRequisitionsNotice />
        <PurchaseTable list={open} empty="Nothing is in progress." />
      </Card>
    </Page>
  );
}

function RequestForm({ agents }: { agents: Agent[] }): ReactNode {
  const navigate = useNavigate();
  const addresses = useAll<Address>('/v1/addresses').data ?? [];
  const [request, setRequest] = useState('');
  const [agentId, setAgentId] = useState(agents[0]?.id ?? '');
  const [merchantId, setMerchantId] = useState('');
  const [addressId, setAddressId] = useState('');
  const [budgetPaise, setBudget] = useState<number | null>(null);
  const body = {
    request,
    agentId,
    merchantId: merchantId || undefined,
    addressId: addressId || undefined,
    budgetPaise: budgetPaise ?? undefined,
  };
  const start = useAction(
    () => api.post<{ id: string }>(merchantId ? '/v1/purchases' : '/v1/requisitions', body),
    ({ id }) => navigate(merchantId ? `/console?purchase=${id}` : `/requisitions/${id}`),
  );
  return (
    <Form action={start} submitLabel="Start purchase">
      <TextArea
        name="request"
        label="What do you need?"
        placeholder="10 notebooks, 5 markers and coffee"
        required
        maxLength={2_000}
        value={request}
        onChange={setRequest}
      />
      <div className="fields">
        <SelectField
          name="agentId"
          label="Agent"
          options={agents.map(({ id, name }) => ({ value: id, label: name }))}
          value={agentId}
          onChange={setAgentId}
        />
        <SelectField
          name="merchantId"
          label="Merchant"
          blank="Compare them all"
          options={useMerchants().options}
          value={merchantId}
          onChange={setMerchantId}
        />
        <SelectField
          name="addressId"
          label="Deliver to"
          blank="The default address"
          options={addresses.map(({ id, label }) => ({ value: id, label }))}
          value={addressId}
          onChange={setAddressId}
        />
        <RupeeField name="budgetPaise" label="Budget (optional)" value={budgetPaise} onChange={setBudget} />
      </div>
    </Form>
  );
}

function Watch({ purchaseId }: { purchaseId: string }): ReactNode {
  const query = useGet<Purchase>(`/v1/purchases/${encodeURIComponent(purchaseId)}`);
  return (
    <Page
      title="Console"
      description={query.data && `“${titleOf(query.data)}”`}
      actions={
        <>
          {query.data && <CancelButton purchase={query.data} />}
          <Link className="button" to={`/purchases/${encodeURIComponent(purchaseId)}`}>
            Details
          </Link>
          <Link className="button" to="/console">
            New purchase
          </Link>
        </>
      }
    >
      <Loaded query={query}>
        {(purchase) => (
          <div className="with-aside">
            <div className="stack">
              <Progress purchase={purchase} />
              <CartOrQuestion purchase={purchase} />
              <Verdict decision={purchase.decision} />
            </div>
            <Timeline purchaseId={purchase.id} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
