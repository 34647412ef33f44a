import type { ReactNode } from 'react';
import type { Envelope } from '../../../domain/authority/envelope';
import { formatRupees } from '../../../domain/basics/money';
import { api } from '../../basics/api/client';
import { usePaged } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Badge,
  ConfirmButton,
  DialogButton,
  Empty,
  Meter,
  Money,
  PagedTable,
  sentenceCase,
  Time,
} from '../../basics/components';
import { ExtendForm } from './forms';

type Balance = Pick<Envelope, 'spentPaise' | 'heldPaise' | 'limitPaise'>;

function describeUse({ spentPaise, heldPaise, limitPaise }: Balance): string {
  const held = heldPaise > 0 ? ` and ${formatRupees(heldPaise)} held` : '';
  return `${formatRupees(spentPaise)} spent${held} of ${formatRupees(limitPaise)}`;
}

export function EnvelopeMeter({ envelope }: { envelope: Balance }): ReactNode {
  return (
    <Meter
      label={describeUse(envelope)}
      used={envelope.spentPaise}
      held={envelope.heldPaise}
      limit={envelope.limitPaise}
    />
  );
}

export function EnvelopeTable(filters: { agentId: string }): ReactNode {
  const list = usePaged<Envelope>('/v1/envelopes', filters, { refreshMs: 10_000 });
  return (
    <PagedTable
      label="Budgets"
      list={list}
      rowKey={({ id }) => id}
      empty={<Empty title="No budgets here.">Without one, every purchase asks a person.</Empty>}
      columns={[
        {
          header: 'Budget',
          cell: ({ name, maxPerPurchasePaise: most }) => (
            <>
              <strong>{name}</strong>
              {most !== null && <p className="muted small">Up to {formatRupees(most)} a purchase</p>}
            </>
          ),
        },
        {
          header: 'Status',
          cell: ({ status }) => (
            <Badge tone={status === 'active' ? 'success' : 'neutral'}>{sentenceCase(status)}</Badge>
          ),
        },
        {
          header: 'Use',
          cell: (envelope) => (
            <div className="stack tight">
              <span className="small">{describeUse(envelope)}</span>
              <EnvelopeMeter envelope={envelope} />
            </div>
          ),
        },
        {
          header: 'Left',
          numeric: true,
          cell: ({ status, remainingPaise }) => <Money paise={status === 'active' ? remainingPaise : null} />,
        },
        { header: 'Expires', cell: ({ expiresAt }) => <Time at={expiresAt} format="date" /> },
        { cell: (envelope) => envelope.status === 'active' && <EnvelopeActions envelope={envelope} /> },
      ]}
    />
  );
}

export function EnvelopeActions({ envelope }: { envelope: Envelope }): ReactNode {
  if (!useMay('manage')) return null;
  return (
    <div className="row">
      <DialogButton small label="Change" title={envelope.name}>
        {(close) => <ExtendForm envelope={envelope} onDone={close} />}
      </DialogButton>
      <ConfirmButton
        small
        variant="danger"
        label="Revoke"
        title="Revoke budget"
        run={() => api.post(`/v1/envelopes/${envelope.id}/revoke`)}
      >
        Unpaid purchases that draw on it are cancelled, and new ones will ask a person. This cannot be undone.
      </ConfirmButton>
    </div>
  );
}
