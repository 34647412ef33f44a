import type { ReactNode } from 'react';
import { withQuery } from '../../../client/api-client';
import type { Limit } from '../../../domain/authority/budget';
import { type Envelope, WARNING_PERCENT } from '../../../domain/authority/envelope';
import { formatRupees } from '../../../domain/basics/money';
import { holderOf, useHolders } from '../../basics/api/directory';
import { useAll, useFilter } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Badge,
  Card,
  DialogButton,
  Empty,
  Loaded,
  Money,
  Page,
  SelectField,
  sentenceCase,
  Table,
  Time,
} from '../../basics/components';
import { GrantForm } from './forms';
import { UsePlot } from './plot';
import { EnvelopeActions, EnvelopeMeter } from './table';

const REFRESH = { refreshMs: 10_000 };
const MOST_ENDED = 10;

export default function Budgets(): ReactNode {
  const [holder, setHolder] = useFilter('for');
  const limits = useAll<Limit>(withQuery('/v1/budgets', holderOf(holder)), REFRESH);
  const envelopes = useAll<Envelope>('/v1/envelopes', REFRESH).data ?? [];
  const ended = envelopes.filter(
    ({ status, agentId, teamId }) => status !== 'active' && ['', agentId, teamId].includes(holder),
  );
  const shown = envelopes.filter(({ id }) => limits.data?.some(({ envelopeId }) => envelopeId === id));
  return (
    <Page
      title="Budgets"
      description="What a team or an agent may spend without asking."
      actions={
        useMay('manage') && (
          <DialogButton label="Add budget" variant="primary">
            {(close) => <GrantForm onDone={close} />}
          </DialogButton>
        )
      }
    >
      <div className="filters">
        <SelectField
          label="Every limit on"
          blank="Choose a team or an agent"
          options={useHolders()}
          value={holder}
          onChange={setHolder}
        />
      </div>
      <Card>
        <Loaded query={limits}>{(rows) => <LimitTable limits={rows} envelopes={envelopes} />}</Loaded>
      </Card>
      <UsePlot envelopes={shown} />
      {ended.length > 0 && (
        <Card title="Lately ended">
          <Table
            label="Lately ended"
            rows={ended.slice(0, MOST_ENDED)}
            rowKey={({ id }) => id}
            columns={[
              { header: 'Budget', cell: ({ name }) => name },
              { header: 'Status', cell: ({ status }) => <Badge>{sentenceCase(status)}</Badge> },
              { header: 'Limit', numeric: true, cell: ({ limitPaise }) => <Money paise={limitPaise} /> },
            ]}
          />
        </Card>
      )}
    </Page>
  );
}

function LimitTable({ limits, envelopes }: { limits: Limit[]; envelopes: Envelope[] }): ReactNode {
  const rows = limits.map((limit) => ({
    ...limit,
    envelope: envelopes.find(({ id }) => id === limit.envelopeId),
  }));
  return (
    <Table
      label="Limits"
      rows={rows}
      rowKey={({ envelopeId, name }) => envelopeId ?? name}
      empty={<Empty title="No budgets here.">Without one, every purchase asks a person.</Empty>}
      columns={[
        {
          header: 'Limit',
          cell: (row) => (
            <div className="stack tight">
              <span>
                <strong>{row.name}</strong>{' '}
                {(row.spentPaise + row.heldPaise) * 100 >= row.limitPaise * WARNING_PERCENT && (
                  <Badge tone="warning">{row.remainingPaise > 0 ? 'Running low' : 'Used up'}</Badge>
                )}
              </span>
              <EnvelopeMeter envelope={row} />
              <p className="muted small">
                Past it, {row.hard ? 'a purchase is denied' : 'a person is asked'}.{' '}
                {row.envelope && <Terms envelope={row.envelope} />}
              </p>
            </div>
          ),
        },
        { header: 'Amount', numeric: true, cell: ({ limitPaise }) => <Money paise={limitPaise} /> },
        { header: 'Spent', numeric: true, cell: ({ spentPaise }) => <Money paise={spentPaise} /> },
        { header: 'Held', numeric: true, cell: ({ heldPaise }) => <Money paise={heldPaise} /> },
        {
          header: 'Left',
          numeric: true,
          cell: ({ remainingPaise }) => (
            <strong>
              <Money paise={remainingPaise} />
            </strong>
          ),
        },
        { cell: ({ envelope }) => envelope && <EnvelopeActions envelope={envelope} /> },
      ]}
    />
  );
}

function Terms({
  envelope: { maxPerPurchasePaise: most, bills, renewsAt, expiresAt },
}: {
  envelope: Envelope;
}): ReactNode {
  const renews = renewsAt !== null && renewsAt < expiresAt;
  return (
    <>
      {most !== null && `Up to ${formatRupees(most)} a purchase. `}
      {bills && 'Allows bills. '}
      {renews ? 'Renews' : 'Ends'} <Time at={renews ? renewsAt : expiresAt} />.
    </>
  );
}
