// What an approver can do about a sum, short of a yes or a no.
import { type ReactNode, useState } from 'react';
import type { Briefing } from '../../../domain/authority/approvals/briefing';
import { api } from '../../basics/api/client';
import { useAction, useAsOpened } from '../../basics/api/hooks';
import { useSession } from '../../basics/api/session';
import { DialogButton, Form, NumberField, TextArea } from '../../basics/components';
import type { Shown } from './parts';

export function SumReview({ requisition, briefing }: Shown & { briefing: Briefing }): ReactNode {
  const { requestedBy, agentId } = requisition;
  const isOwn = useSession().person.id === requestedBy.id;
  const decides = briefing.you !== 'not_asked';
  const mayWrite = isOwn ? briefing.messages.length > 0 : decides && requestedBy.id !== agentId;
  if (!mayWrite && !decides) return null;
  return (
    <div className="row">
      {mayWrite && (
        <DialogButton
          small
          label={isOwn ? 'Answer' : 'Ask a question'}
          title={isOwn ? 'Answer' : `Ask ${requestedBy.name}`}
        >
          {(close) => <MessageForm requisition={requisition} onDone={close} />}
        </DialogButton>
      )}
      {decides && (
        <DialogButton small label="Lower a quantity">
          {(close) => <LowerForm requisition={requisition} onDone={close} />}
        </DialogButton>
      )}
    </div>
  );
}

function MessageForm({ requisition: { id }, onDone }: Shown & { onDone: () => void }): ReactNode {
  const [text, setText] = useState('');
  const send = useAction(() => api.post(`/v1/requisitions/${id}/messages`, { text }), onDone);
  return (
    <Form action={send} submitLabel="Send">
      <TextArea name="text" label="Message" required maxLength={2_000} value={text} onChange={setText} />
    </Form>
  );
}

function LowerForm({ requisition, onDone }: Shown & { onDone: () => void }): ReactNode {
  const { id, hash, lines } = useAsOpened(requisition);
  const open = lines.flatMap(({ product, purchaseId }, line) =>
    product && !purchaseId ? { ...product, line } : [],
  );
  const [quantities, setQuantities] = useState<(number | null)[]>(open.map(({ quantity }) => quantity));
  const changes = open.map(({ line }, index) => ({ line, quantity: quantities[index] }));
  const lower = useAction(() => api.post(`/v1/requisitions/${id}/quantities`, { hash, changes }), onDone);
  return (
    <Form action={lower} submitLabel="Price it again">
      {open.map(({ line, title }, index) => (
        <NumberField
          key={line}
          name={`changes[${index}].quantity`}
          label={title}
          required
          value={quantities[index] ?? null}
          onChange={(quantity) => setQuantities(quantities.with(index, quantity))}
        />
      ))}
      <p className="muted small">
        0 takes a line out. Every merchant quotes for the shorter list, and it is judged afresh: it is bought
        if it needs no approval, and otherwise asked about again.
      </p>
    </Form>
  );
}
