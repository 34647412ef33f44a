import { type ReactNode, useState } from 'react';
import { api } from '../../basics/api/client';
import { useAction, useAsOpened } from '../../basics/api/hooks';
import { Form, NumberField } from '../../basics/components';
import type { Shown } from './parts';

export function LowerForm({ requisition, onDone }: Shown & { onDone: () => void }): ReactNode {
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
