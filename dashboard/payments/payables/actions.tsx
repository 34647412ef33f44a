import { type ReactNode, useState } from 'react';
import { formatRupees } from '../../../domain/basics/money';
import type { Payable } from '../../../domain/payments/payables/payable';
import { api } from '../../basics/api/client';
import { useAction, useAsOpened } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Badge,
  DialogButton,
  Facts,
  Form,
  RupeeField,
  sentenceCase,
  TextField,
  type Tone,
} from '../../basics/components';

const TONES: Record<Payable['state'], Tone> = {
  waiting: 'neutral',
  due: 'warning',
  sending: 'info',
  paid: 'success',
  void: 'neutral',
};

export function PayableBadge({ payable: { state, failure } }: { payable: Payable }): ReactNode {
  return <Badge tone={failure ? 'danger' : TONES[state]}>{sentenceCase(state)}</Badge>;
}

const DECISIONS = {
  release: ['Release', 'The money leaves now, and cannot be called back.'],
  record: ['Record payment', 'Say so only once the money has left your bank. Nothing is sent from here.'],
  approval: ['Approve new account', "The merchant's payment details changed after this was approved."],
  stop: ['Stop', 'This works only while RazorpayX has queued the payout, or does not have it.'],
  returns: ['Record money back', 'What the merchant sent back returns to the budget.'],
  void: ['Cancel order', 'If the merchant agrees, nothing is owed and the budget returns.'],
} as const;
type Verb = keyof typeof DECISIONS;

function verbsOf({
  state,
  waitsFor,
  account,
  payoutStatus,
  trouble,
  amountPaise,
  returnedPaise,
}: Payable): Verb[] {
  if (state === 'paid') return returnedPaise < amountPaise ? ['returns'] : [];
  if (state === 'sending') return trouble ? ['stop', 'record'] : payoutStatus === 'queued' ? ['stop'] : [];
  if (state === 'void' || waitsFor === 'cancellation') return [];
  if (waitsFor === 'approval') return ['approval', 'void'];
  if (waitsFor === 'match') return ['void'];
  return account.rail === 'payout' ? ['release', 'record', 'void'] : ['record', 'void'];
}

export function PayableActions({ payable, most }: { payable: Payable; most?: number }): ReactNode {
  const [mayPay, mayApprove] = [useMay('pay'), useMay('approve')];
  const verbs = verbsOf(payable).filter((verb) => (verb === 'approval' ? mayApprove : mayPay));
  return verbs.slice(0, most).map((verb) => (
    <DialogButton key={verb} label={DECISIONS[verb][0]} small>
      {(close) => <Decision payable={payable} verb={verb} onDone={close} />}
    </DialogButton>
  ));
}

/** It decides on the payable as it was when the dialog opened, whatever is read later. */
function Decision({
  verb,
  onDone,
  ...props
}: {
  payable: Payable;
  verb: Verb;
  onDone: () => void;
}): ReactNode {
  const { id, hash, amountPaise, merchantName, title, account, proposedAccount, waitsFor } = useAsOpened(
    props.payable,
  );
  const [reference, setReference] = useState('');
  const [backPaise, setBack] = useState<number | null>(null);
  const early = waitsFor === 'date';
  const bodies: Partial<Record<Verb, object>> = {
    release: { hash, early },
    record: { hash, early, reference },
    returns: { amountPaise: backPaise, reference },
  };
  const decide = useAction(() => api.post(`/v1/payables/${id}/${verb}`, bodies[verb] ?? { hash }), onDone);
  const [label, explanation] = DECISIONS[verb];
  return (
    <Form
      action={decide}
      submitLabel={verb === 'release' ? `Send ${formatRupees(amountPaise)}` : label}
      variant={verb === 'void' ? 'danger' : 'primary'}
    >
      <Facts
        facts={{
          Amount: formatRupees(amountPaise),
          To: merchantName,
          Account: account.label,
          'New account': proposedAccount?.label,
          For: title,
        }}
      />
      <p>
        {explanation} {early && verb === 'release' && 'It is not due yet.'}
      </p>
      {verb === 'returns' && (
        <RupeeField name="amountPaise" label="Came back" required value={backPaise} onChange={setBack} />
      )}
      {(verb === 'record' || verb === 'returns') && (
        <TextField
          name="reference"
          label="Reference"
          hint="The UTR or cheque number."
          required
          maxLength={100}
          value={reference}
          onChange={setReference}
        />
      )}
    </Form>
  );
}
