import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { type Notice, type NoticeStatus, STATUS_WORDS } from '../../domain/notices/notice';
import { api } from '../basics/api/client';
import { useFilter, usePaged } from '../basics/api/hooks';
import {
  Badge,
  Card,
  type Column,
  ConfirmButton,
  PagedTable,
  SelectField,
  sentenceCase,
  Time,
  type Tone,
} from '../basics/components';

const TONES: Partial<Record<NoticeStatus, Tone>> = {
  waiting: 'info',
  sending: 'info',
  done: 'success',
  unknown: 'warning',
  failed: 'danger',
};

const SHOWN = [
  { value: 'waiting,sending', label: 'On their way' },
  { value: 'failed,unknown', label: 'Not delivered' },
];

const COLUMNS: Column<Notice>[] = [
  {
    header: 'Notice',
    cell: ({ title, purchaseId }) =>
      purchaseId ? <Link to={`/purchases/${purchaseId}`}>{title}</Link> : title,
  },
  { header: 'To', cell: ({ recipient }) => recipient },
  { header: 'By', minor: true, cell: ({ channel }) => sentenceCase(channel) },
  {
    header: 'Status',
    cell: ({ status, detail, attempts, nextAttemptAt }) => (
      <>
        <Badge tone={TONES[status]}>{STATUS_WORDS[status]}</Badge>
        {detail && <p className="muted small">{detail}</p>}
        {attempts > 0 && nextAttemptAt && (
          <p className="muted small">
            Try {attempts + 1}: <Time at={nextAttemptAt} />
          </p>
        )}
      </>
    ),
  },
  { header: 'Made', cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    cell: ({ id, canResend, recipient, status }) =>
      canResend &&
      status !== 'kept' && (
        <ConfirmButton small label="Send again" run={() => api.post(`/v1/notices/${id}/resend`)}>
          It goes to {recipient} now. {['done', 'unknown'].includes(status) && 'They may already have it.'}
        </ConfirmButton>
      ),
  },
];

export function Deliveries({ channel }: { channel: string }): ReactNode {
  const [status, setStatus] = useFilter('status');
  const list = usePaged<Notice>('/v1/notices', { channel, status }, { refreshMs: 3_000 });
  return (
    <Card
      title="Deliveries"
      actions={<SelectField label="Show" blank="All" options={SHOWN} value={status} onChange={setStatus} />}
    >
      <PagedTable
        label="Deliveries"
        list={list}
        columns={COLUMNS}
        rowKey={({ id }) => id}
        empty="None to show."
      />
    </Card>
  );
}
