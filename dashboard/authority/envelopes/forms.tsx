import { type ReactNode, useState } from 'react';
import type { Envelope } from '../../../domain/authority/envelope';
import { api } from '../../basics/api/client';
import { useAgents, useMerchants } from '../../basics/api/directory';
import { useAction } from '../../basics/api/hooks';
import { endOfDay, Form, RupeeField, SelectField, TextField } from '../../basics/components';

export function GrantForm({ onDone }: { onDone: () => void }): ReactNode {
  const [agentId, setAgentId] = useState('');
  const [merchantId, setMerchantId] = useState('');
  const [limitPaise, setLimit] = useState<number | null>(null);
  const [maxPerPurchasePaise, setMaximum] = useState<number | null>(null);
  const [lastDay, setLastDay] = useState('');
  const grant = useAction(
    () =>
      api.post('/v1/envelopes', {
        agentId,
        merchantId,
        limitPaise,
        maxPerPurchasePaise,
        expiresAt: endOfDay(lastDay),
      }),
    onDone,
  );
  return (
    <Form action={grant} submitLabel="Sign and grant">
      <div className="fields">
        <SelectField
          name="agentId"
          label="Agent"
          blank="Choose one"
          required
          options={useAgents().options}
          value={agentId}
          onChange={setAgentId}
        />
        <SelectField
          name="merchantId"
          label="Merchant"
          blank="Choose one"
          required
          options={useMerchants().options}
          value={merchantId}
          onChange={setMerchantId}
        />
        <RupeeField name="limitPaise" label="Limit" required value={limitPaise} onChange={setLimit} />
        <RupeeField
          name="maxPerPurchasePaise"
          label="Most per purchase (optional)"
          value={maxPerPurchasePaise}
          onChange={setMaximum}
        />
        <TextField
          name="expiresAt"
          label="Last day"
          hint="In 90 days, if left empty."
          type="date"
          value={lastDay}
          onChange={setLastDay}
        />
      </div>
    </Form>
  );
}

export function ExtendForm({ envelope, onDone }: { envelope: Envelope; onDone: () => void }): ReactNode {
  const [limitPaise, setLimit] = useState<number | null>(envelope.limitPaise);
  const [lastDay, setLastDay] = useState('');
  const extend = useAction(
    () => api.post(`/v1/envelopes/${envelope.id}/extend`, { limitPaise, expiresAt: endOfDay(lastDay) }),
    onDone,
  );
  return (
    <Form action={extend} submitLabel="Sign and extend">
      <div className="fields">
        <RupeeField
          name="limitPaise"
          label="New limit"
          hint="The total, not the increase."
          required
          value={limitPaise}
          onChange={setLimit}
        />
        <TextField
          name="expiresAt"
          label="New last day"
          hint="Unchanged, if left empty."
          type="date"
          value={lastDay}
          onChange={setLastDay}
        />
      </div>
    </Form>
  );
}
