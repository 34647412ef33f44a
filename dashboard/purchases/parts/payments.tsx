import type { ReactNode } from 'react';
import type { Page } from '../../../domain/basics/fields';
import type { Refund } from '../../../domain/payments/refund';
import type { PaymentAttempt } from '../../../domain/purchases/evidence';
import type { Purchase } from '../../../domain/purchases/purchase';
import { useGet } from '../../basics/api/hooks';
import { useSession } from '../../basics/api/session';
import {
  Badge,
  Card,
  Code,
  type Column,
  Loaded,
  Money,
  sentenceCase,
  Table,
  Time,
  type Tone,
} from '../../basics/components';

type Movement = PaymentAttempt | Refund;

const TONES: Partial<Record<Movement['status'], Tone>> = {
  captured: 'success',
  processed: 'success',
  failed: 'danger',
  authorized: 'info',
  requested: 'info',
  pending: 'info',
};

const REFUND_KINDS: Record<Refund['kind'], string> = {
  requested: 'Refund',
  cancellation: 'Refund on cancellation',
  undeliverable: 'Refund, as it could not be delivered',
  stray: 'Refund of late or duplicate money',
  outside: 'Refund made at Razorpay',
};

const COLUMNS: Column<Movement>[] = [
  {
    header: 'What',
    cell: (movement) => (
      <>
        {'kind' in movement ? REFUND_KINDS[movement.kind] : 'Payment'}{' '}
        <Code>{'kind' in movement ? (movement.providerRefundId ?? movement.id) : movement.id}</Code>
        {movement.failure && <p className="muted small">{movement.failure}</p>}
      </>
    ),
  },
  { header: 'When', cell: ({ createdAt }) => <Time at={createdAt} /> },
  { header: 'Status', cell: ({ status }) => <Badge tone={TONES[status]}>{sentenceCase(status)}</Badge> },
  {
    header: 'Amount',
    numeric: true,
    cell: (movement) => <Money paise={'kind' in movement ? -movement.amountPaise : movement.amountPaise} />,
  },
];

export function PaymentsSection({ purchase }: { purchase: Purchase }): ReactNode {
  const payments = useGet<Page<PaymentAttempt>>(`/v1/purchases/${purchase.id}/payments`);
  const { simulated } = useSession();
  const isEmpty = !payments.error && !payments.data?.items.length && purchase.refunds.length === 0;
  if (purchase.shop || isEmpty) return null;
  return (
    <Card title="Payments and refunds" actions={simulated && <Badge>Simulated</Badge>}>
      <Loaded query={payments}>
        {({ items: attempts }) => (
          <Table
            label="Payments and refunds"
            columns={COLUMNS}
            rows={[...attempts, ...purchase.refunds]}
            rowKey={({ id }) => id}
          />
        )}
      </Loaded>
    </Card>
  );
}
