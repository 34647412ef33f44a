// What an approver can do short of a yes or a no.
import { type ReactNode, useState } from 'react';
import type { Briefing } from '../../../domain/authority/approvals/briefing';
import type { Purchase } from '../../../domain/purchases/purchase';
import { api } from '../../basics/api/client';
import { useAction, useAsOpened } from '../../basics/api/hooks';
import { useSession } from '../../basics/api/session';
import { DialogButton, Form, NumberField, TextArea, Time } from '../../basics/components';

export function Messages({ messages }: Pick<Briefing, 'messages'>): ReactNode {
  return messages.map(({ from, text, at }, index) => (
    <p key={index}>
      <span className="muted small">
        {from}, <Time at={at} />:
      </span>{' '}
      <bdi>{text}</bdi>
    </p>
  ));
}

interface ReviewProps {
  /** The purchase's or the requisition's. */
  path: string;
  subject: Pick<Purchase, 'requestedBy' | 'agentId'>;
  briefing: Briefing;
  /** Absent where quantities are fixed. */
  lowerForm?: (close: () => void) => ReactNode;
}

export function ReviewButtons({
  path,
  subject: { requestedBy, agentId },
  briefing,
  lowerForm,
}: ReviewProps): ReactNode {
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
          {(close) => <MessageForm path={path} onDone={close} />}
        </DialogButton>
      )}
      {decides && lowerForm && (
        <DialogButton small label="Lower a quantity">
          {lowerForm}
        </DialogButton>
      )}
    </div>
  );
}

function MessageForm({ path, onDone }: { path: string; onDone: () => void }): ReactNode {
  const [text, setText] = useState('');
  const send = useAction(() => api.post(`${path}/messages`, { text }), onDone);
  return (
    <Form action={send} submitLabel="Send">
      <TextArea name="text" label="Message" required maxLength={2_000} value={text} onChange={setText} />
    </Form>
  );
}

export function LowerForm({ purchase, onDone }: { purchase: Purchase; onDone: () => void }): ReactNode {
  const { id, cart } = useAsOpened(purchase);
  const lines = cart?.lines ?? [];
  const [quantities, setQuantities] = useState<(number | null)[]>(lines.map(({ quantity }) => quantity));
  const items = lines.map(({ sku }, index) => ({ sku, quantity: quantities[index] }));
  const lower = useAction(
    () => api.post(`/v1/purchases/${id}/quantities`, { cartHash: cart?.hash, items }),
    onDone,
  );
  return (
    <Form action={lower} submitLabel="Price it again">
      {lines.map(({ sku, title }, index) => (
        <NumberField
          key={sku}
          name={`items[${index}].quantity`}
          label={title}
          required
          value={quantities[index] ?? null}
          onChange={(quantity) => setQuantities(quantities.with(index, quantity))}
        />
      ))}
      <p className="muted small">
        0 takes a line out. The smaller cart is judged afresh: it is bought if it needs no approval, and
        otherwise asked about again.
      </p>
    </Form>
  );
}
