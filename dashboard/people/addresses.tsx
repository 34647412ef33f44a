import { type ReactNode, useState } from 'react';
import type { Address } from '../../domain/people/address';
import { api } from '../basics/api/client';
import { useAction, useAll } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import {
  Badge,
  type Column,
  ConfirmButton,
  DialogButton,
  Empty,
  Form,
  Notice,
  Page,
  SearchableTable,
  TextField,
} from '../basics/components';
import { addressLine } from '../purchases/parts/delivery';

const NO_DEFAULT = 'Without a default address, an agent that names none cannot buy.';

export default function Addresses(): ReactNode {
  const mayManage = useMay('manage');
  const saved = useAll<Address>('/v1/addresses').data ?? [];
  const columns: Column<Address>[] = [
    {
      header: 'Label',
      cell: ({ label, isDefault }) => (
        <span className="row">
          <strong>{label}</strong>
          {isDefault && <Badge tone="success">Default</Badge>}
        </span>
      ),
    },
    { header: 'Recipient', cell: (address) => address.recipient },
    { header: 'Address', cell: addressLine },
    { header: 'GSTIN', cell: (address) => address.gstin ?? '—' },
    { cell: (address) => mayManage && <AddressActions address={address} /> },
  ];
  return (
    <Page
      title="Addresses"
      description="Agents can deliver only to these."
      actions={
        mayManage && (
          <DialogButton label="Add address" variant="primary">
            {(close) => <NewAddress onDone={close} />}
          </DialogButton>
        )
      }
    >
      {saved.length > 0 && !saved.some(({ isDefault }) => isDefault) && (
        <Notice tone="warning">{NO_DEFAULT}</Notice>
      )}
      <SearchableTable<Address>
        label="Addresses"
        path="/v1/addresses"
        textOf={(address) =>
          `${address.label} ${address.recipient} ${addressLine(address)} ${address.gstin ?? ''}`
        }
        columns={columns}
        rowKey={(address) => address.id}
        empty={<Empty title="No addresses yet.">Nothing can be bought until an owner adds one.</Empty>}
      />
    </Page>
  );
}

function AddressActions({ address: { id, label, isDefault } }: { address: Address }): ReactNode {
  return (
    <div className="row">
      {!isDefault && (
        <ConfirmButton small label="Make default" run={() => api.post(`/v1/addresses/${id}/default`)}>
          Purchases that name no address will go to {label}.
        </ConfirmButton>
      )}
      <ConfirmButton small variant="danger" label="Archive" run={() => api.delete(`/v1/addresses/${id}`)}>
        New purchases will no longer be able to use {label}.
        {isDefault && <Notice tone="warning">{NO_DEFAULT} Make another the default first.</Notice>}
      </ConfirmButton>
    </div>
  );
}

const FIELDS = [
  { name: 'label', label: 'Label', required: true, placeholder: 'Head office' },
  { name: 'recipient', label: 'Recipient', required: true },
  { name: 'line1', label: 'Address line 1', required: true },
  { name: 'line2', label: 'Address line 2 (optional)' },
  { name: 'city', label: 'City', required: true },
  { name: 'state', label: 'State', required: true },
  { name: 'postalCode', label: 'PIN code', required: true },
  { name: 'phone', label: 'Phone (optional)' },
  { name: 'gstin', label: 'Your GSTIN here (optional)' },
];

export function NewAddress({ onDone }: { onDone: () => void }): ReactNode {
  const [address, setAddress] = useState<Record<string, string | undefined>>({});
  const save = useAction(() => api.post('/v1/addresses', address), onDone);
  return (
    <Form action={save} submitLabel="Save address">
      <div className="fields">
        {FIELDS.map((field) => (
          <TextField
            key={field.name}
            {...field}
            value={address[field.name] ?? ''}
            onChange={(value) => setAddress({ ...address, [field.name]: value || undefined })}
          />
        ))}
      </div>
    </Form>
  );
}
