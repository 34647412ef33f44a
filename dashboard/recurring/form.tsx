import { type ReactNode, useState } from 'react';
import type { Address } from '../../domain/people/address';
import type { Cadence, Recurring } from '../../domain/recurring/recurring';
import { api } from '../basics/api/client';
import { useAgents, useMerchants } from '../basics/api/directory';
import { useAction, useAll, useAsOpened } from '../basics/api/hooks';
import { Form, RupeeField, SelectField, TextField } from '../basics/components';
import { CadenceFields } from './cadence-fields';
import { ItemFields, type Line } from './item-fields';
import { LISTS } from './parts';

/** Makes a list, or edits `current`. */
export function RecurringForm({
  current,
  onDone,
}: {
  current?: Recurring;
  onDone: (saved: Recurring) => void;
}): ReactNode {
  const [agents, merchants] = [useAgents(), useMerchants()];
  const addresses = useAll<Address>('/v1/addresses').data ?? [];
  const [name, setName] = useState(current?.name ?? '');
  const [agentId, setAgentId] = useState('');
  const [merchantId, setMerchantId] = useState(current?.merchantId ?? '');
  const [lines, setLines] = useState<Line[]>(current?.items ?? []);
  const [budgetPaise, setBudgetPaise] = useState(current?.budgetPaise ?? null);
  const [addressId, setAddressId] = useState(current?.addressId ?? '');
  const [cadence, setCadence] = useState<Cadence>(
    current?.cadence ?? {
      time: '09:00',
      weekdays: ['monday'],
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    },
  );
  const read = useAsOpened(current);
  const save = useAction(() => {
    const items = lines.map(({ sku, quantity }) => ({ sku, quantity }));
    const terms = { name, items, cadence, budgetPaise, addressId: addressId || null };
    return current
      ? api.patch<Recurring>(`${LISTS}/${current.id}`, terms, read)
      : api.post<Recurring>(LISTS, { ...terms, agentId, merchantId });
  }, onDone);

  function changeMerchant(id: string): void {
    setMerchantId(id);
    setLines([]);
  }
  return (
    <Form action={save} submitLabel="Save list">
      <TextField required label="Name" name="name" maxLength={120} value={name} onChange={setName} />
      {!current && (
        <div className="fields">
          <SelectField
            required
            label="Agent"
            name="agentId"
            blank="Choose one"
            options={agents.options}
            value={agentId}
            onChange={setAgentId}
          />
          <SelectField
            required
            label="Merchant"
            name="merchantId"
            blank="Choose one"
            options={merchants.options}
            value={merchantId}
            onChange={changeMerchant}
          />
        </div>
      )}
      {merchantId ? (
        <ItemFields merchantId={merchantId} lines={lines} onChange={setLines} />
      ) : (
        <p className="muted small">Choose a merchant, and then the products to buy.</p>
      )}
      <CadenceFields cadence={cadence} onChange={setCadence} />
      <div className="fields">
        <RupeeField
          label="Budget for a run (optional)"
          name="budgetPaise"
          value={budgetPaise}
          onChange={setBudgetPaise}
        />
        <SelectField
          label="Deliver to"
          name="addressId"
          blank="The default address"
          options={addresses.map(({ id, label }) => ({ value: id, label }))}
          value={addressId}
          onChange={setAddressId}
        />
      </div>
      {current && <p className="muted small">Once saved, it buys in your name.</p>}
    </Form>
  );
}
