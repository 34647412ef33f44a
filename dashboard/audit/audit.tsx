import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { AuditEvent } from '../../domain/audit/event';
import { useActors, useMerchants, useSummaries } from '../basics/api/directory';
import { useFilter, usePaged } from '../basics/api/hooks';
import {
  AgentAndMerchantFilters,
  Card,
  DialogButton,
  endOfDay,
  Facts,
  Page,
  PagedTable,
  Reason,
  SearchField,
  SelectField,
  sentenceCase,
  startOfDay,
  TextField,
  Time,
} from '../basics/components';

const FAMILIES =
  'purchase policy approval hold mandate order payment debit link refund envelope block recurring freeze request tool preflight agent person token address'
    .split(' ')
    .map((family) => ({ value: family, label: sentenceCase(family) }));

export default function Audit(): ReactNode {
  const [q, setQ] = useFilter('q');
  const [type, setType] = useFilter('type');
  const [actor, setActor] = useFilter('actor');
  const [agentId] = useFilter('agentId');
  const [merchantId] = useFilter('merchantId');
  const [from, setFrom] = useFilter('from');
  const [to, setTo] = useFilter('to');
  const list = usePaged<AuditEvent>('/v1/audit', {
    q,
    type,
    actor,
    agentId,
    merchantId,
    from: startOfDay(from),
    to: endOfDay(to),
  });
  const [actors, merchants] = [useActors(), useMerchants()];
  const inWords = useSummaries();
  return (
    <Page title="Audit" description="Every decision, recorded as it was made. Nothing here can be changed.">
      <div className="filters compact">
        <SearchField label="Search" placeholder="Words or an id" value={q} onChange={setQ} />
        <SelectField label="Kind" blank="Any" options={FAMILIES} value={type} onChange={setType} />
        <SelectField
          label="Done by"
          blank="Anyone"
          options={actors.options}
          value={actor}
          onChange={setActor}
        />
        <AgentAndMerchantFilters />
        <TextField label="From" type="date" value={from} onChange={setFrom} />
        <TextField label="To" type="date" value={to} onChange={setTo} />
      </div>
      <Card>
        <PagedTable
          compact
          label="Audit events"
          list={list}
          rowKey={({ id }) => id}
          empty="No event matches these filters."
          columns={[
            {
              header: 'Event',
              cell: (event) => (
                <>
                  <Reason detail={inWords(event)} code={event.type} />
                  {event.agentId && (
                    <p className="muted small">
                      {actors.nameOf(event.agentId)}
                      {event.merchantId && ` at ${merchants.nameOf(event.merchantId)}`}
                      {event.purchaseId && (
                        <>
                          {' · '}
                          <Link to={`/purchases/${event.purchaseId}`}>Purchase</Link>
                        </>
                      )}
                    </p>
                  )}
                </>
              ),
            },
            {
              header: 'Done by',
              cell: (event) => <span className="nowrap">{actors.nameOf(event.actor)}</span>,
            },
            { header: 'When', cell: ({ at }) => <Time at={at} /> },
            {
              cell: (event) => (
                <DialogButton small variant="quiet" label="Details" title={`Event ${event.id}`}>
                  {() => <EventDetails event={event} />}
                </DialogButton>
              ),
            },
          ]}
        />
      </Card>
    </Page>
  );
}

function EventDetails({
  event: { summary, type, at, actor, purchaseId, data },
}: {
  event: AuditEvent;
}): ReactNode {
  return (
    <>
      <Reason detail={summary} code={type} />
      <Facts
        facts={{
          When: <Time at={at} format="full" />,
          'Done by': (
            <>
              {useActors().nameOf(actor)} <code>{actor}</code>
            </>
          ),
          Purchase: purchaseId && <Link to={`/purchases/${purchaseId}`}>{purchaseId}</Link>,
        }}
      />
      <pre>{JSON.stringify(data, null, 2)}</pre>
    </>
  );
}
