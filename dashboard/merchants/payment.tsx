import { type ReactNode, useState } from 'react';
import type { MerchantWithTerms } from '../../domain/merchants/register';
import { paymentFacts } from '../../domain/merchants/register-text';
import { api } from '../basics/api/client';
import { useAction, useAsOpened } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import { Card, DialogButton, Facts, Form, NumberField, SelectField, TextField } from '../basics/components';

const WAYS = [
  { value: 'bank', label: 'By payout to a bank account' },
  { value: 'upi', label: 'By payout to a UPI id' },
  { value: 'manual', label: 'Outside Countersign' },
  { value: 'keys', label: 'By checkout, on its own Razorpay account' },
  { value: 'checkout', label: "By checkout, on this installation's account" },
];

const PAY_ON = [
  { value: 'order', label: 'The order' },
  { value: 'match', label: 'What was delivered and invoiced' },
];

export function MerchantPayment({ merchant }: { merchant: MerchantWithTerms }): ReactNode {
  return (
    <Card
      title="Payment"
      actions={
        useMay('manage') && (
          <DialogButton label="Set how it is paid">
            {(close) => <Editor merchant={merchant} onDone={close} />}
          </DialogButton>
        )
      }
    >
      <Facts facts={paymentFacts(merchant)} />
    </Card>
  );
}

function Editor({ merchant, onDone }: { merchant: MerchantWithTerms; onDone: () => void }): ReactNode {
  const read = useAsOpened(merchant);
  const [way, setWay] = useState('');
  const [typed, setTyped] = useState<Record<string, string | undefined>>({});
  const [payOn, setPayOn] = useState<string>(read.payOn);
  const [creditDays, setCreditDays] = useState<number | null>(read.creditDays);
  const { name, ifsc, accountNumber, vpa, keyId, keySecret, webhookSecret } = typed;
  const payment = {
    bank: { rail: 'payout', bankAccount: { name, ifsc, accountNumber } },
    upi: { rail: 'payout', vpa },
    manual: { rail: 'manual' },
    keys: { rail: 'checkout', keyId, keySecret, webhookSecret },
    checkout: { rail: 'checkout' },
  }[way];
  const save = useAction(
    () => api.patch(`/v1/merchants/${read.id}`, { payment, payOn, creditDays: creditDays ?? 0 }, read),
    onDone,
  );
  const field = (
    path: string,
    label: string,
    more: { type?: string; required?: boolean } = {},
  ): ReactNode => {
    const key = path.replace(/.*\./, '');
    const change = (value: string): void => setTyped({ ...typed, [key]: value || undefined });
    return (
      <TextField
        key={key}
        name={`payment.${path}`}
        label={label}
        required
        autoComplete="off"
        value={typed[key] ?? ''}
        onChange={change}
        {...more}
      />
    );
  };
  return (
    <Form action={save} submitLabel="Save">
      <SelectField
        label="Pay it"
        blank="As now"
        options={WAYS}
        value={way}
        onChange={setWay}
        hint="The first details take effect at once. A change waits for a second owner or finance person, or for a day if there is none."
      />
      {way === 'bank' && [
        field('bankAccount.name', 'Account holder'),
        field('bankAccount.accountNumber', 'Account number'),
        field('bankAccount.ifsc', 'IFSC'),
      ]}
      {way === 'upi' && field('vpa', 'UPI id')}
      {way === 'keys' && [
        field('keyId', 'Key id'),
        field('keySecret', 'Key secret', { type: 'password' }),
        field('webhookSecret', 'Webhook secret (optional)', { type: 'password', required: false }),
      ]}
      <div className="fields">
        <NumberField name="creditDays" label="Credit days" value={creditDays} onChange={setCreditDays} />
        <SelectField name="payOn" label="Pay for" options={PAY_ON} value={payOn} onChange={setPayOn} />
      </div>
    </Form>
  );
}
