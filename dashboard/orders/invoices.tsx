import { type ReactNode, useState } from 'react';
import { withQuery } from '../../client/api-client';
import { dayInIndia } from '../../domain/basics/days';
import { formatRupees } from '../../domain/basics/money';
import {
  type Invoice,
  INVOICE_STATUS_TEXT,
  type InvoiceStatus,
  isUnmatched,
} from '../../domain/orders/invoice';
import type { Order } from '../../domain/orders/order';
import { api } from '../basics/api/client';
import { useAction, useAsOpened } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import {
  Badge,
  Card,
  CheckboxField,
  ConfirmButton,
  DialogButton,
  FileField,
  Form,
  NumberField,
  RupeeField,
  TextField,
  Time,
  type Tone,
  uploadDocument,
} from '../basics/components';
import { type OrderFormProps, useCounts } from './forms';

const TONES: Record<InvoiceStatus, Tone> = {
  waiting: 'info',
  disputed: 'danger',
  matched: 'success',
  replaced: 'neutral',
  rejected: 'neutral',
};

export function InvoicesCard({ order }: { order: Order }): ReactNode {
  const mayRecord = useMay('invoice') && order.isOpen;
  if (!order.isOpen && order.invoices.length === 0) return null;
  return (
    <Card
      title="Invoices"
      actions={
        mayRecord && (
          <>
            <DialogButton small label="Record an invoice">
              {(close) => <InvoiceForm order={order} close={close} />}
            </DialogButton>
            <DialogButton small label="Import an e-invoice">
              {(close) => <EInvoiceForm order={order} close={close} />}
            </DialogButton>
          </>
        )
      }
    >
      {order.invoices.length === 0 && <p className="muted">None yet.</p>}
      {order.invoices.map((invoice) => (
        <InvoiceEntry key={invoice.id} invoice={invoice} />
      ))}
    </Card>
  );
}

function InvoiceEntry({ invoice }: { invoice: Invoice }): ReactNode {
  const { id, number, date, totalPaise, bookedPaise, status, match, hasDocument } = invoice;
  const decide = (accept: boolean) => () => api.post(`/v1/invoices/${id}/decision`, { accept });
  const mayDecide = useMay('pay') && isUnmatched(invoice);
  return (
    <div className="stack tight">
      <p>
        <Badge tone={TONES[status]}>{INVOICE_STATUS_TEXT[status]}</Badge> <strong>{number}</strong> of{' '}
        <Time at={`${date}T12:00`} format="date" />, for {formatRupees(totalPaise)}.{' '}
        {match.ok && bookedPaise !== totalPaise && `${formatRupees(bookedPaise)} is booked. `}
        {hasDocument && (
          <a href={`/v1/invoices/${id}/document`} download>
            Download it
          </a>
        )}
      </p>
      {match.differences.map(({ detail }, index) => (
        <p key={index} className="muted small">
          {detail}
        </p>
      ))}
      {mayDecide && (
        <div className="row">
          {status === 'disputed' && (
            <ConfirmButton small label="Accept anyway" run={decide(true)}>
              Invoice {number} will be booked for {formatRupees(totalPaise)} despite its differences, or for
              what is left of the authorized amount if that is less.
            </ConfirmButton>
          )}
          <ConfirmButton small label="Reject" run={decide(false)}>
            Invoice {number} stays on record, and nothing is paid for it.
          </ConfirmButton>
        </div>
      )}
    </div>
  );
}

function InvoiceForm({ order, close }: OrderFormProps): ReactNode {
  const ordered = useAsOpened(order.lines);
  const [number, setNumber] = useState('');
  const [date, setDate] = useState(dayInIndia(new Date()));
  const [totalPaise, setTotal] = useState<number | null>(null);
  const [isByLine, setByLine] = useState(false);
  const [quantities, bindQuantity] = useCounts(ordered.map(() => null));
  const [prices, bindPrice] = useCounts(ordered.map(({ unitPricePaise }) => unitPricePaise));
  const [file, setFile] = useState<File>();
  const action = useAction(async () => {
    const lines = ordered.map(({ sku }, index) => ({
      sku,
      quantity: quantities[index],
      unitPricePaise: prices[index],
    }));
    return api.post(`/v1/purchases/${order.purchaseId}/invoices`, {
      number,
      date,
      totalPaise,
      lines: isByLine ? lines.filter(({ quantity }) => quantity) : undefined,
      documentId: file && (await uploadDocument(file)).id,
    });
  }, close);
  return (
    <Form action={action} submitLabel="Record and match">
      <div className="fields">
        <TextField
          name="number"
          label="Invoice number"
          required
          maxLength={100}
          value={number}
          onChange={setNumber}
        />
        <TextField name="date" label="Date" type="date" required value={date} onChange={setDate} />
      </div>
      <RupeeField
        name="totalPaise"
        label="Total"
        hint="With all tax and shipping."
        required
        value={totalPaise}
        onChange={setTotal}
      />
      <CheckboxField
        label="Enter its lines"
        hint="Otherwise it is taken to be for all that has come."
        value={isByLine}
        onChange={setByLine}
      />
      {isByLine &&
        ordered.map(({ sku, title }, index) => (
          <fieldset key={sku}>
            <legend>{title}</legend>
            <div className="fields">
              <NumberField label="Quantity" {...bindQuantity(index)} />
              <RupeeField label="Price of one" required {...bindPrice(index)} />
            </div>
          </fieldset>
        ))}
      <FileField onChange={setFile} />
    </Form>
  );
}

function EInvoiceForm({ order, close }: OrderFormProps): ReactNode {
  const [json, setJson] = useState<File>();
  const [file, setFile] = useState<File>();
  const action = useAction(async () => {
    if (!json) throw new Error('Choose the JSON file.');
    const documentId = file && (await uploadDocument(file)).id;
    return api.send(withQuery(`/v1/purchases/${order.purchaseId}/e-invoices`, { documentId }), {
      method: 'POST',
      body: json,
    });
  }, close);
  return (
    <Form action={action} submitLabel="Import and match">
      <FileField
        name="body"
        label="E-invoice JSON"
        hint="In the GST portal's INV-01 format."
        accept=".json"
        onChange={setJson}
      />
      <FileField onChange={setFile} />
    </Form>
  );
}
