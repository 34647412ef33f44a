import { type ReactNode, useState } from 'react';
import { formatRupees } from '../../domain/basics/money';
import type { Order } from '../../domain/orders/order';
import { api } from '../basics/api/client';
import { useAction, useAsOpened } from '../basics/api/hooks';
import { CheckboxField, Form, NumberField, RupeeField, TextField } from '../basics/components';

export interface OrderFormProps {
  order: Order;
  close: () => void;
}

/** A number for each of an order's lines. */
export function useCounts(
  first: (number | null)[],
): [
  (number | null)[],
  (index: number) => { value: number | null; onChange: (value: number | null) => void },
] {
  const [counts, setCounts] = useState(first);
  const bind = (index: number) => ({
    value: counts[index] ?? null,
    onChange: (value: number | null) => setCounts(counts.map((count, at) => (at === index ? value : count))),
  });
  return [counts, bind];
}

export function DeliveryForm({ order, close }: OrderFormProps): ReactNode {
  const opened = useAsOpened(order);
  const coming = opened.lines.filter(({ ordered, received }) => ordered > received);
  const [good, bindGood] = useCounts(coming.map(({ ordered, received }) => ordered - received));
  const [damaged, bindDamaged] = useCounts(coming.map(() => null));
  const [final, setFinal] = useState(false);
  const [note, setNote] = useState('');
  const lines = coming.map(({ sku }, index) => ({
    sku,
    quantity: good[index] ?? 0,
    damaged: damaged[index] ?? undefined,
  }));
  const action = useAction(
    () =>
      api.call(
        'POST',
        `/v1/purchases/${order.purchaseId}/deliveries`,
        { lines, final, note: note.trim() || undefined },
        undefined,
        opened,
      ),
    close,
  );
  return (
    <Form action={action} submitLabel="Record the delivery">
      {coming.map(({ sku, title, ordered, received }, index) => (
        <fieldset key={sku}>
          <legend>
            {title}: {ordered - received} to come
          </legend>
          <div className="fields">
            <NumberField name={`lines[${index}].quantity`} label="In good order" {...bindGood(index)} />
            <NumberField name={`lines[${index}].damaged`} label="Damaged" {...bindDamaged(index)} />
          </div>
        </fieldset>
      ))}
      <CheckboxField
        label="No more will come"
        hint="What is missing is not paid for. This cannot be undone."
        value={final}
        onChange={setFinal}
      />
      <TextField name="note" label="Note (optional)" maxLength={500} value={note} onChange={setNote} />
    </Form>
  );
}

export function ReturnForm({ order, close }: OrderFormProps): ReactNode {
  const opened = useAsOpened(order);
  const kept = opened.lines.filter(({ received, returned }) => received > returned);
  const [counts, bind] = useCounts(kept.map(() => null));
  const [reason, setReason] = useState('');
  const lines = kept
    .map(({ sku }, index) => ({ sku, quantity: counts[index] ?? 0 }))
    .filter(({ quantity }) => quantity > 0);
  const action = useAction(
    () => api.call('POST', `/v1/purchases/${order.purchaseId}/returns`, { lines, reason }, undefined, opened),
    close,
  );
  const nameOf = (sku: string): string => `lines[${lines.findIndex((line) => line.sku === sku)}].quantity`;
  return (
    <Form action={action} submitLabel="Record the return">
      <p className="muted">
        Their price and tax come off what is owed. If it has been paid, the merchant owes it back.
      </p>
      {kept.map(({ sku, title, received, returned }, index) => (
        <NumberField
          key={sku}
          name={nameOf(sku)}
          label={title}
          hint={`${received - returned} are here.`}
          {...bind(index)}
        />
      ))}
      <TextField
        name="reason"
        label="Reason"
        hint="The merchant sees this."
        required
        maxLength={500}
        value={reason}
        onChange={setReason}
      />
    </Form>
  );
}

export function CollectForm({
  order,
  isRefundable,
  close,
}: OrderFormProps & { isRefundable: boolean }): ReactNode {
  const [amountPaise, setAmount] = useState<number | null>(order.owedBackPaise);
  const [reference, setReference] = useState('');
  const action = useAction(
    () =>
      api.post(`/v1/purchases/${order.purchaseId}/order/collect`, {
        amountPaise,
        reference: reference || undefined,
      }),
    close,
  );
  return (
    <Form
      action={action}
      submitLabel={`${isRefundable ? 'Refund' : 'Record'} ${formatRupees(amountPaise ?? 0)}`}
    >
      <RupeeField name="amountPaise" label="Amount" required value={amountPaise} onChange={setAmount} />
      {!isRefundable && (
        <TextField
          name="reference"
          label="Reference"
          hint="From the bank statement."
          required
          value={reference}
          onChange={setReference}
        />
      )}
    </Form>
  );
}
