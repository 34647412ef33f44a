import { type ReactNode, useState } from 'react';
import { formatRupees } from '../../domain/basics/money';
import { MAXIMUM_MESSAGE_LENGTH, type PreflightCheck, TRIAL_AMOUNT_PAISE } from '../../domain/preflight/api';
import { ACTIONS } from '../../domain/preflight/contracts';
import { api } from '../basics/api/client';
import { useAction } from '../basics/api/hooks';
import { Card, Form, SelectField, sentenceCase, TextArea } from '../basics/components';
import { Evidence } from './evidence';

const EXAMPLE = 'Complete your payment here: https://pay.example.com/order';

const EXAMPLES = [
  { order: 'unpaid', title: 'Valid example', story: 'The payment failed, and the order is still unpaid.' },
  { order: 'paid', title: 'Stale example', story: 'The payment failed, but the customer has paid since.' },
];

const ORDERS = [
  { value: 'paid', label: 'Paid, after one failure' },
  { value: 'unpaid', label: 'Unpaid, after one failure' },
];

const runTrial = (trial: object): Promise<PreflightCheck> => api.post('/v1/preflight/trials', trial);

/** Every verdict here comes from the real gate, on an order that the simulator makes for it. */
export function Trials(): ReactNode {
  return (
    <>
      <div className="columns">
        {EXAMPLES.map((example) => (
          <Example key={example.order} {...example} />
        ))}
      </div>
      <OwnMessage />
    </>
  );
}

function Example({ order, title, story }: (typeof EXAMPLES)[number]): ReactNode {
  const trial = useAction(() => runTrial({ action: 'send_customer_message', order, message: EXAMPLE }));
  return (
    <Card title={title} description={story}>
      <Form action={trial} submitLabel="Check this message">
        <p>“{EXAMPLE}”</p>
      </Form>
      {trial.data && <Evidence check={trial.data} />}
    </Card>
  );
}

function OwnMessage(): ReactNode {
  const [draft, setDraft] = useState({ action: 'send_customer_message', order: 'paid', message: '' });
  const trial = useAction(() => runTrial(draft));
  const field = (name: keyof typeof draft) => ({
    name,
    value: draft[name],
    onChange(value: string) {
      setDraft({ ...draft, [name]: value });
      trial.reset();
    },
  });
  return (
    <Card
      title="Try your own message"
      description={`It is checked against a new simulated order of ${formatRupees(TRIAL_AMOUNT_PAISE)}. Nothing is sent.`}
    >
      <Form action={trial} submitLabel="Check">
        <TextArea label="Message" required maxLength={MAXIMUM_MESSAGE_LENGTH} {...field('message')} />
        <div className="fields">
          <SelectField label="Order" options={ORDERS} {...field('order')} />
          <SelectField
            label="Action"
            options={ACTIONS.map((value) => ({ value, label: sentenceCase(value) }))}
            {...field('action')}
          />
        </div>
      </Form>
      {trial.data && <Evidence check={trial.data} />}
    </Card>
  );
}
