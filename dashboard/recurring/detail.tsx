import type { ReactNode } from 'react';
import { Link } from 'react-router';
import {
  describeCadence,
  type Recurring,
  type RecurringRun,
  runNotes,
} from '../../domain/recurring/recurring';
import { api } from '../basics/api/client';
import { useActors, useMerchants } from '../basics/api/directory';
import { useAction, useGet, usePaged, usePathId } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import {
  Button,
  Card,
  type Column,
  ConfirmButton,
  DialogButton,
  ErrorNotice,
  Facts,
  Loaded,
  Money,
  Page,
  PagedTable,
  Time,
} from '../basics/components';
import { RecurringForm } from './form';
import { LISTS, NextRun, RunOutcome } from './parts';

const RUN_COLUMNS: Column<RecurringRun>[] = [
  {
    header: 'Due',
    cell: ({ nominalAt, purchase, trigger }) => (
      <>
        {purchase ? (
          <Link to={`/purchases/${purchase.id}`}>
            <Time at={nominalAt} />
          </Link>
        ) : (
          <Time at={nominalAt} />
        )}
        {trigger === 'manual' && <p className="muted small">Run by hand</p>}
      </>
    ),
  },
  { header: 'Outcome', cell: (run) => <RunOutcome run={run} /> },
  { header: 'Notes', cell: (run) => runNotes(run).map((note, index) => <p key={index}>{note}</p>) },
  { header: 'Total', numeric: true, cell: ({ purchase }) => <Money paise={purchase?.totalPaise} /> },
];

export default function RecurringPurchase(): ReactNode {
  const url = `${LISTS}/${usePathId()}`;
  const query = useGet<Recurring>(url, { refreshMs: 5_000 });
  return (
    <Page
      title={query.data?.name ?? 'Recurring purchase'}
      description={query.data && describeCadence(query.data.cadence)}
    >
      <Loaded query={query}>{(recurring) => <Details url={url} recurring={recurring} />}</Loaded>
    </Page>
  );
}

function Details({ url, recurring }: { url: string; recurring: Recurring }): ReactNode {
  const runs = usePaged<RecurringRun>(`${url}/runs`, {}, { refreshMs: 2_000 });
  const [actors, merchants] = [useActors(), useMerchants()];
  const { items, agentId, merchantId, requestedBy, budgetPaise, status } = recurring;
  const maySchedule = useMay('schedule');
  return (
    <>
      {maySchedule && status !== 'ended' && <Actions url={url} recurring={recurring} />}
      <Card title="The list">
        <Facts
          facts={{
            'Next run': <NextRun recurring={recurring} />,
            Items: items.map(({ sku, title, quantity }) => (
              <p key={sku}>
                {quantity} × {title}
              </p>
            )),
            Budget: budgetPaise && <Money paise={budgetPaise} />,
            Merchant: merchants.nameOf(merchantId),
            Agent: actors.nameOf(agentId),
            'In the name of': actors.nameOf(requestedBy),
          }}
        />
      </Card>
      <Card title="Runs">
        <PagedTable
          label="Runs"
          list={runs}
          columns={RUN_COLUMNS}
          rowKey={({ id }) => id}
          empty="It has not run yet."
        />
      </Card>
    </>
  );
}

function Actions({ url, recurring }: { url: string; recurring: Recurring }): ReactNode {
  const action = useAction((send: () => Promise<unknown>) => send());
  const button = (label: string, send: () => Promise<unknown>): ReactNode => (
    <Button disabled={action.isPending} onClick={() => action.mutate(send)}>
      {label}
    </Button>
  );
  const isActive = recurring.status === 'active';
  return (
    <>
      <div className="row">
        {button('Run now', () => api.post(`${url}/runs`))}
        {isActive &&
          (recurring.skipsRunAt
            ? button('Undo the skip', () => api.delete(`${url}/skip`))
            : button('Skip next', () => api.post(`${url}/skip`)))}
        {button(isActive ? 'Pause' : 'Resume', () => api.post(`${url}/${isActive ? 'pause' : 'resume'}`))}
        <DialogButton label="Edit">
          {(close) => <RecurringForm current={recurring} onDone={close} />}
        </DialogButton>
        <ConfirmButton variant="danger" label="End" run={() => api.delete(url)}>
          It will never run again. A purchase that has already started carries on.
        </ConfirmButton>
      </div>
      <ErrorNotice error={action.error} />
    </>
  );
}
