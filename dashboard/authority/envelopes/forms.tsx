import { type ReactNode, useState } from 'react';
import { type Envelope, RENEWALS } from '../../../domain/authority/envelope';
import { api } from '../../basics/api/client';
import { holderOf, useHolders, useMerchants } from '../../basics/api/directory';
import { useEdits } from '../../basics/api/edits';
import { useAction } from '../../basics/api/hooks';
import {
  CheckboxField,
  endOfDay,
  Form,
  RupeeField,
  SelectField,
  sentenceCase,
  TextField,
} from '../../basics/components';

const RENEWAL_OPTIONS = Object.entries(RENEWALS).map(([value, label]) => ({
  value,
  label: sentenceCase(label),
}));

const HARD = {
  label: 'Hard limit',
  hint: 'Everything bought counts against it, and no approval exceeds it.',
};

export function GrantForm({ onDone }: { onDone: () => void }): ReactNode {
  const holders = useHolders();
  const [chosen, setHolder] = useState('');
  const holder = chosen || (holders.length === 1 ? (holders[0]?.value ?? '') : '');
  const [renews, setRenews] = useState('');
  const [hard, setHard] = useState(false);
  const [autoRelease, setAutoRelease] = useState(false);
  const [bills, setBills] = useState(false);
  const [merchantId, setMerchantId] = useState('');
  const [limitPaise, setLimit] = useState<number | null>(null);
  const [maxPerPurchasePaise, setMaximum] = useState<number | null>(null);
  const [lastDay, setLastDay] = useState('');
  const grant = useAction(
    () =>
      api.post('/v1/envelopes', {
        ...holderOf(holder),
        merchantId: merchantId || null,
        renews: renews || null,
        hard,
        autoRelease,
        bills: bills && merchantId !== '',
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
          label="Team or agent"
          blank="Choose one"
          required
          options={holders}
          value={holder}
          onChange={setHolder}
        />
        <SelectField
          name="merchantId"
          label="Merchant"
          blank="Any merchant"
          options={useMerchants().options}
          value={merchantId}
          onChange={setMerchantId}
        />
        <RupeeField name="limitPaise" label="Limit" required value={limitPaise} onChange={setLimit} />
        <SelectField
          name="renews"
          label="Renews"
          blank="Never"
          options={RENEWAL_OPTIONS}
          value={renews}
          onChange={setRenews}
        />
        <RupeeField
          name="maxPerPurchasePaise"
          label="Most per purchase (optional)"
          value={maxPerPurchasePaise}
          onChange={setMaximum}
        />
        <TextField
          name="expiresAt"
          label="Last day"
          hint={`In ${renews ? 'ten years' : '90 days'}, if left empty.`}
          type="date"
          value={lastDay}
          onChange={setLastDay}
        />
      </div>
      <CheckboxField {...HARD} value={hard} onChange={setHard} />
      <CheckboxField
        label="Release its payouts"
        hint="They are sent when they fall due, without waiting for finance."
        value={autoRelease}
        onChange={setAutoRelease}
      />
      {merchantId && (
        <CheckboxField
          label="Allow bills"
          hint="A bill states its own amount, and nobody will check it."
          value={bills}
          onChange={setBills}
        />
      )}
    </Form>
  );
}

export function ExtendForm({ envelope, onDone }: { envelope: Envelope; onDone: () => void }): ReactNode {
  // Only what was changed is sent, so that nothing undoes what another owner did meanwhile.
  const { values, changed, change } = useEdits<{ limitPaise: number | null; hard: boolean }>(envelope);
  const [lastDay, setLastDay] = useState('');
  const extend = useAction(async () => {
    if (lastDay || Object.keys(changed).length > 0)
      await api.post(`/v1/envelopes/${envelope.id}/extend`, { ...changed, expiresAt: endOfDay(lastDay) });
  }, onDone);
  return (
    <Form action={extend} submitLabel="Sign and save">
      <div className="fields">
        <RupeeField
          name="limitPaise"
          label="New limit"
          hint="The total, not the increase."
          required
          value={values.limitPaise}
          onChange={(limitPaise) => change({ limitPaise })}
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
      <CheckboxField {...HARD} value={values.hard} onChange={(hard) => change({ hard })} />
    </Form>
  );
}
