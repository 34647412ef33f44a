import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Requisition } from '../../../domain/requisitions/requisition';
import { api } from '../../basics/api/client';
import { useAction } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import { DialogButton, Form, TextField } from '../../basics/components';

/** For a purchase or a requisition that has ended. */
export function BuyAgainButton({ id }: { id: string }): ReactNode {
  if (!useMay('buy')) return null;
  return <DialogButton label="Buy again">{(close) => <Changes id={id} onDone={close} />}</DialogButton>;
}

function Changes({ id, onDone }: { id: string; onDone: () => void }): ReactNode {
  const navigate = useNavigate();
  const [request, setRequest] = useState('');
  const start = useAction(
    () => api.post<Requisition>('/v1/requisitions', { againOf: id, request: request.trim() || undefined }),
    (started) => {
      onDone();
      return navigate(`/requisitions/${started.id}`);
    },
  );
  return (
    <Form action={start} submitLabel="Get today's prices">
      <p>Every merchant that has the same products quotes. You see the prices before anything is bought.</p>
      <TextField
        name="request"
        label="Any changes? (optional)"
        placeholder="No coffee, and add 5 markers"
        maxLength={2_000}
        value={request}
        onChange={setRequest}
      />
    </Form>
  );
}
