import { type ReactNode, useState } from 'react';
import { formatRupees } from '../../../domain/basics/money';
import type { Payable } from '../../../domain/payments/payables/payable';
import { api } from '../../basics/api/client';
import { useAction, useAsOpened } from '../../basics/api/hooks';
import { ChoicesField, Form } from '../../basics/components';

/** Each is released on its own hash, so one that has changed is left out and the rest still go. */
export function BatchRelease({ due, onDone }: { due: Payable[]; onDone: () => void }): ReactNode {
  const shown = useAsOpened(due);
  // One that has failed before needs a second look.
  const [ids, setIds] = useState(shown.filter(({ failure }) => !failure).map(({ id }) => id));
  const chosen = shown.filter(({ id }) => ids.includes(id));
  const release = useAction(async () => {
    const refused: string[] = [];
    for (const { id, hash, merchantName } of chosen)
      await api
        .post(`/v1/payables/${id}/release`, { hash })
        .catch((error: Error) => refused.push(`${merchantName}: ${error.message}`));
    if (refused.length > 0)
      throw new Error(
        `${chosen.length - refused.length} of ${chosen.length} were released. ${refused.join(' ')}`,
      );
  }, onDone);
  const options = shown.map(({ id, amountPaise, merchantName, title, account }) => ({
    value: id,
    label: `${formatRupees(amountPaise)} to ${merchantName}`,
    hint: `${title} · ${account.label}`,
  }));
  const totalPaise = chosen.reduce((sum, { amountPaise }) => sum + amountPaise, 0);
  return (
    <Form action={release} submitLabel={`Send ${formatRupees(totalPaise)}`}>
      <ChoicesField label="Payouts" options={options} value={ids} onChange={setIds} />
    </Form>
  );
}
