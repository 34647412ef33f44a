import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Reminder, ReminderWebhook } from '../../domain/notices/reminders';
import { api } from '../basics/api/client';
import { useAction, useGet } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import {
  Badge,
  Card,
  type Column,
  ConfirmButton,
  Copyable,
  DialogButton,
  Empty,
  Form,
  Loaded,
  Money,
  Page,
  SearchableTable,
  TextField,
  Time,
} from '../basics/components';

const REFRESH_MS = 5_000;
const WEBHOOK_PATH = '/v1/reminders/webhook';

export default function Reminders(): ReactNode {
  const [mayPay, mayManage] = [useMay('buy'), useMay('manage')];
  const columns: Column<Reminder>[] = [
    {
      header: 'Reminder',
      // Its words were true when it was sent. Once they may not be, they are no longer shown.
      cell: ({ payUrl, message }) => (payUrl ? message : <Badge>No longer awaits payment</Badge>),
    },
    {
      header: 'Purchase',
      cell: ({ purchaseId }) => <Link to={`/purchases/${purchaseId}`}>{purchaseId}</Link>,
    },
    { header: 'Amount', numeric: true, cell: ({ amountPaise }) => <Money paise={amountPaise} /> },
    { header: 'Sent', cell: ({ sentAt }) => <Time at={sentAt} /> },
    {
      cell: ({ payUrl }) =>
        mayPay &&
        payUrl && (
          <a className="button primary small" href={payUrl}>
            Pay
          </a>
        ),
    },
  ];
  return (
    <Page
      title="Reminders"
      description="Payments that failed or were left unfinished. Each reminder passed preflight as it was sent."
    >
      <SearchableTable
        label="Reminders"
        path="/v1/reminders"
        refreshMs={REFRESH_MS}
        textOf={({ purchaseId, message }) => `${purchaseId} ${message}`}
        columns={columns}
        rowKey={({ id }) => id}
        empty={<Empty title="No reminders.">One appears here a few minutes after a payment fails.</Empty>}
      />
      {mayManage && <Webhook />}
    </Page>
  );
}

function Webhook(): ReactNode {
  const query = useGet<ReminderWebhook>(WEBHOOK_PATH);
  return (
    <Card title="Webhook" description="Reminders can also be posted, signed, to a service of yours.">
      <Loaded query={query}>
        {({ url }) => (
          <div className="row spread">
            {url ? <code>{url}</code> : <span className="muted">None is set.</span>}
            <div className="row">
              <DialogButton label="Set webhook">{() => <NewWebhook />}</DialogButton>
              {url && (
                <ConfirmButton variant="danger" label="Remove" run={() => api.delete(WEBHOOK_PATH)}>
                  Reminders will no longer be posted to {url}.
                </ConfirmButton>
              )}
            </div>
          </div>
        )}
      </Loaded>
    </Card>
  );
}

function NewWebhook(): ReactNode {
  const [url, setUrl] = useState('');
  const save = useAction(() => api.put<{ secret: string }>(WEBHOOK_PATH, { url }));
  return save.data ? (
    <>
      <p>Copy the signing secret. It is shown only now.</p>
      <Copyable label="Signing secret" value={save.data.secret} />
    </>
  ) : (
    <Form action={save} submitLabel="Save">
      <TextField
        name="url"
        label="URL"
        type="url"
        required
        hint="Saving makes a new signing secret."
        value={url}
        onChange={setUrl}
      />
    </Form>
  );
}
