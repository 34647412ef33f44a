import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Purchase } from '../../domain/purchases/purchase';
import { OPEN_STATES, PURCHASE_STATES } from '../../domain/purchases/states';
import { usePeople, useTeams } from '../basics/api/directory';
import { useFilter, usePaged } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import {
  AgentAndMerchantFilters,
  Card,
  endOfDay,
  Page,
  SelectField,
  startOfDay,
  TextField,
} from '../basics/components';
import { stateName } from './parts/state';
import { PurchaseTable } from './parts/table';
import { WaitingRequisitionsNotice } from './requisitions/list';

const STATES = [
  { value: OPEN_STATES.join(), label: 'In progress' },
  ...PURCHASE_STATES.map((state) => ({ value: state, label: stateName(state) })),
];

export default function Purchases(): ReactNode {
  const [state, setState] = useFilter('state');
  const [agentId] = useFilter('agentId');
  const [merchantId] = useFilter('merchantId');
  const [teamId, setTeamId] = useFilter('teamId');
  const [requestedBy, setRequestedBy] = useFilter('requestedBy');
  const [from, setFrom] = useFilter('from');
  const [to, setTo] = useFilter('to');
  const [teams, people] = [useTeams().options, usePeople('buy').options];
  const mayReadAll = useMay('readAll');
  const filters = {
    state,
    agentId,
    merchantId,
    teamId,
    requestedBy,
    from: startOfDay(from),
    to: endOfDay(to),
  };
  const list = usePaged<Purchase>('/v1/purchases', filters, { refreshMs: 5_000 });
  return (
    <Page
      title="Purchases"
      description={mayReadAll ? 'Every attempt to buy, newest first.' : 'What you asked for, newest first.'}
      actions={
        useMay('buy') && (
          <Link className="button primary" to="/ask">
            Ask for something
          </Link>
        )
      }
    >
      <div className="filters">
        <SelectField label="State" blank="Any" options={STATES} value={state} onChange={setState} />
        <AgentAndMerchantFilters />
        {mayReadAll && teams.length > 0 && (
          <SelectField label="Team" blank="Any" options={teams} value={teamId} onChange={setTeamId} />
        )}
        {people.length > 1 && (
          <SelectField
            label="Asked by"
            blank="Anyone"
            options={people}
            value={requestedBy}
            onChange={setRequestedBy}
          />
        )}
        <TextField label="From" type="date" value={from} onChange={setFrom} />
        <TextField label="To" type="date" value={to} onChange={setTo} />
      </div>
      <WaitingRequisitionsNotice />
      <Card>
        <PurchaseTable
          list={list}
          empty={
            Object.values(filters).some(Boolean) ? 'No purchase matches these filters.' : 'No purchases yet.'
          }
        />
      </Card>
    </Page>
  );
}
