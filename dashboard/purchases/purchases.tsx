import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Purchase } from '../../domain/purchases/purchase';
import { OPEN_STATES, PURCHASE_STATES } from '../../domain/purchases/states';
import { useFilter, usePaged } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import { AgentAndMerchantFilters, Card, Page, SelectField, sentenceCase } from '../basics/components';
import { PurchaseTable } from './parts/table';

const STATES = [
  { value: OPEN_STATES.join(), label: 'In progress' },
  ...PURCHASE_STATES.map((state) => ({ value: state, label: sentenceCase(state) })),
];

export default function Purchases(): ReactNode {
  const [state, setState] = useFilter('state');
  const [agentId] = useFilter('agentId');
  const [merchantId] = useFilter('merchantId');
  const list = usePaged<Purchase>('/v1/purchases', { state, agentId, merchantId }, { refreshMs: 5_000 });
  return (
    <Page
      title="Purchases"
      description={
        useMay('readAll') ? 'Every attempt to buy, newest first.' : 'What you asked for, newest first.'
      }
      actions={
        useMay('buy') && (
          <Link className="button primary" to="/console">
            New purchase
          </Link>
        )
      }
    >
      <div className="filters">
        <SelectField label="State" blank="Any" options={STATES} value={state} onChange={setState} />
        <AgentAndMerchantFilters />
      </div>
      <Card>
        <PurchaseTable
          list={list}
          empty={state || agentId || merchantId ? 'No purchase matches these filters.' : 'No purchases yet.'}
        />
      </Card>
    </Page>
  );
}
