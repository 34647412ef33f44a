import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { describeCadence, type Recurring } from '../../domain/recurring/recurring';
import { useMerchants } from '../basics/api/directory';
import { useFilter } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import { Button, type Column, DialogButton, Empty, Page, SearchableTable } from '../basics/components';
import { RecurringForm } from './form';
import { LISTS, NextRun, RunOutcome } from './parts';

export default function RecurringPurchases(): ReactNode {
  const merchants = useMerchants();
  const navigate = useNavigate();
  const [ended, setEnded] = useFilter('ended');
  const columns: Column<Recurring>[] = [
    { header: 'List', cell: ({ id, name }) => <Link to={`/recurring/${id}`}>{name}</Link> },
    { header: 'Merchant', cell: ({ merchantId }) => merchants.nameOf(merchantId) },
    { header: 'When', cell: ({ cadence }) => describeCadence(cadence) },
    { header: 'Next run', cell: (recurring) => <NextRun recurring={recurring} /> },
    { header: 'Last run', cell: ({ lastRun }) => (lastRun ? <RunOutcome run={lastRun} /> : '—') },
  ];
  return (
    <Page
      title="Recurring purchases"
      description="Each run is an ordinary purchase, under the agent's policy and budget."
      actions={
        useMay('schedule') && (
          <DialogButton label="New list" variant="primary">
            {() => <RecurringForm onDone={({ id }) => void navigate(`/recurring/${id}`)} />}
          </DialogButton>
        )
      }
    >
      <div className="row">
        <div className="segments" role="group" aria-label="Show">
          <Button small aria-pressed={!ended} onClick={() => setEnded('')}>
            Current
          </Button>
          <Button small aria-pressed={Boolean(ended)} onClick={() => setEnded('true')}>
            Ended
          </Button>
        </div>
      </div>
      <SearchableTable
        label="Recurring purchases"
        path={ended ? `${LISTS}?ended=true` : LISTS}
        refreshMs={5_000}
        textOf={({ name, merchantId }) => `${name} ${merchants.nameOf(merchantId)}`}
        columns={columns}
        rowKey={({ id }) => id}
        empty={
          ended ? (
            'No list has ended.'
          ) : (
            <Empty title="Nothing is bought on a schedule.">
              Make a list to restock it every week or month.
            </Empty>
          )
        }
      />
    </Page>
  );
}
