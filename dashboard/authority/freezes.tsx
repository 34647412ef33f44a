import { type ReactNode, useState } from 'react';
import type { Freeze, PlacedFreeze } from '../../domain/authority/policy/freeze';
import { api } from '../basics/api/client';
import { useAgents, useFreezeScope, useMerchants } from '../basics/api/directory';
import { useAction, usePaged } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import {
  Badge,
  Card,
  CheckboxField,
  type Column,
  ConfirmButton,
  DialogButton,
  Empty,
  Form,
  Notice,
  Page,
  PagedTable,
  SelectField,
  TextField,
  Time,
} from '../basics/components';

export default function Freezes(): ReactNode {
  const [showsLifted, setShowsLifted] = useState(false);
  const [placed, setPlaced] = useState<PlacedFreeze | null>(null);
  const list = usePaged<Freeze>(
    '/v1/freezes',
    { status: showsLifted ? 'all' : 'active' },
    { refreshMs: 10_000 },
  );
  const scopeOf = useFreezeScope();
  const mayLift = useMay('manage');
  const columns: Column<Freeze>[] = [
    { header: 'Frozen', cell: (freeze) => <strong>{scopeOf(freeze)}</strong> },
    { header: 'Reason', cell: ({ reason }) => reason },
    { header: 'By', cell: ({ createdBy }) => createdBy.name },
    { header: 'Since', cell: ({ createdAt }) => <Time at={createdAt} /> },
    {
      header: 'Status',
      cell: ({ liftedBy, liftedAt }) =>
        liftedBy ? (
          <>
            Lifted by {liftedBy.name}, <Time at={liftedAt} />
          </>
        ) : (
          <Badge tone="danger">In force</Badge>
        ),
    },
    {
      cell: ({ id, liftedAt }) =>
        mayLift &&
        !liftedAt && (
          <ConfirmButton
            small
            label="Lift"
            run={() => api.delete(`/v1/freezes/${id}`).then(() => setPlaced(null))}
          >
            New purchases can go ahead again. Those that were cancelled stay cancelled.
          </ConfirmButton>
        ),
    },
  ];
  return (
    <Page
      title="Freezes"
      description="A freeze denies new purchases and cancels unpaid ones. Only an owner lifts it."
      actions={<FreezeButton onPlaced={setPlaced} />}
    >
      {placed && (
        <Notice tone="success">
          Frozen. Unpaid purchases cancelled: {placed.cancelledPurchaseIds.length}.
        </Notice>
      )}
      <Card>
        <CheckboxField label="Show lifted freezes" value={showsLifted} onChange={setShowsLifted} />
        <PagedTable
          label="Freezes"
          list={list}
          columns={columns}
          rowKey={({ id }) => id}
          empty={<Empty title="Nothing is frozen." />}
        />
      </Card>
    </Page>
  );
}

export function FreezeButton({ onPlaced }: { onPlaced?: (freeze: PlacedFreeze) => void }): ReactNode {
  if (!useMay('freeze')) return null;
  return (
    <DialogButton label="Freeze" title="Freeze buying" variant="danger">
      {(close) => (
        <NewFreeze
          onDone={(freeze) => {
            onPlaced?.(freeze);
            close();
          }}
        />
      )}
    </DialogButton>
  );
}

function NewFreeze({ onDone }: { onDone: (freeze: PlacedFreeze) => void }): ReactNode {
  const [agentId, setAgentId] = useState('');
  const [merchantId, setMerchantId] = useState('');
  const [reason, setReason] = useState('');
  const freeze = useAction(
    () =>
      api.post<PlacedFreeze>('/v1/freezes', {
        agentId: agentId || null,
        merchantId: merchantId || null,
        reason,
      }),
    onDone,
  );
  return (
    <Form
      action={freeze}
      variant="danger"
      submitLabel={agentId || merchantId ? 'Freeze now' : 'Freeze everything'}
    >
      <p>New purchases are denied and unpaid ones cancelled, until an owner lifts it.</p>
      <div className="fields">
        <SelectField
          name="agentId"
          label="Agent"
          blank="Every agent"
          options={useAgents().options}
          value={agentId}
          onChange={setAgentId}
        />
        <SelectField
          name="merchantId"
          label="Merchant"
          blank="Every merchant"
          options={useMerchants().options}
          value={merchantId}
          onChange={setMerchantId}
        />
      </div>
      <TextField
        name="reason"
        label="Reason"
        hint="Agents and people see it when a purchase is stopped."
        required
        maxLength={500}
        value={reason}
        onChange={setReason}
      />
    </Form>
  );
}
