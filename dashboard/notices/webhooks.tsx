import { type ReactNode, useState } from 'react';
import type { Endpoint } from '../../domain/notices/webhooks';
import { api } from '../basics/api/client';
import { useAction, usePaged } from '../basics/api/hooks';
import {
  Card,
  type Column,
  ConfirmButton,
  Copyable,
  DialogButton,
  Form,
  Page,
  PagedTable,
  TextField,
  Time,
} from '../basics/components';
import { Deliveries } from './deliveries';

const PATH = '/v1/webhook-endpoints';

const COLUMNS: Column<Endpoint>[] = [
  { header: 'URL', cell: ({ url }) => <code>{url}</code> },
  { header: 'Events', cell: ({ events }) => (events.includes('*') ? 'All' : events.join(', ')) },
  { header: 'Added', minor: true, cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    cell: ({ id, url }) => (
      <ConfirmButton small variant="danger" label="Remove" run={() => api.delete(`${PATH}/${id}`)}>
        Nothing more will be posted to {url}, not even what is waiting.
      </ConfirmButton>
    ),
  },
];

export default function Webhooks(): ReactNode {
  const list = usePaged<Endpoint>(PATH);
  return (
    <Page
      title="Webhooks"
      description="Events are posted to your programs, signed, and tried again for a day."
      actions={
        <DialogButton variant="primary" label="Add endpoint">
          {() => <NewEndpoint />}
        </DialogButton>
      }
    >
      <Card>
        <PagedTable
          label="Endpoints"
          list={list}
          columns={COLUMNS}
          rowKey={({ id }) => id}
          empty="No endpoints."
        />
      </Card>
      <Deliveries channel="webhook" />
    </Page>
  );
}

function NewEndpoint(): ReactNode {
  const [url, setUrl] = useState('');
  const [events, setEvents] = useState('');
  const add = useAction(() =>
    api.post<{ secret: string }>(PATH, { url, events: events.match(/[^\s,]+/g) ?? undefined }),
  );
  return add.data ? (
    <>
      <p>Copy the signing secret. It is shown only now.</p>
      <Copyable label="Signing secret" value={add.data.secret} />
    </>
  ) : (
    <Form action={add} submitLabel="Add">
      <TextField name="url" label="URL" type="url" required value={url} onChange={setUrl} />
      <TextField
        name="events"
        label="Events"
        hint="Such as purchase.confirmed, refund.* Leave it empty for all."
        value={events}
        onChange={setEvents}
      />
    </Form>
  );
}
