import { type ReactNode, useState } from 'react';
import type { Envelope } from '../../../domain/authority/envelope';
import { formatRupees } from '../../../domain/basics/money';
import { type Block, isLive, LARGEST_BLOCK_PAISE } from '../../../domain/payments/blocks/block';
import { api } from '../../basics/api/client';
import { useAgents, useMerchants } from '../../basics/api/directory';
import { useAction, useAll } from '../../basics/api/hooks';
import { Empty, Form, Loaded, RupeeField, SelectField, TextField } from '../../basics/components';

const PAYER_FIELDS = [
  { key: 'name', label: "Payer's name", type: 'text' },
  { key: 'email', label: "Payer's email", type: 'email' },
  { key: 'contact', label: "Payer's phone", type: 'tel' },
] as const;

export function NewBlock({ onDone }: { onDone: () => void }): ReactNode {
  const envelopes = useAll<Envelope>('/v1/envelopes');
  const blocks = useAll<Block>('/v1/blocks').data ?? [];
  const [agents, merchants] = [useAgents(), useMerchants()];
  const [envelopeId, setEnvelopeId] = useState('');
  const [amountPaise, setAmountPaise] = useState<number | null>(null);
  const [payer, setPayer] = useState({ name: '', email: '', contact: '' });
  const save = useAction(
    () =>
      api.post('/v1/blocks', {
        envelopeId,
        amountPaise: amountPaise ?? undefined,
        payer: { ...payer, contact: payer.contact.replaceAll(/[\s-]/g, '') },
      }),
    onDone,
  );

  const options = (envelopes.data ?? [])
    .filter(
      ({ id, status, agentId, merchantId }) =>
        status === 'active' &&
        agentId &&
        merchantId &&
        !blocks.some((block) => block.envelopeId === id && isLive(block.status)),
    )
    .map(({ id, agentId, merchantId, remainingPaise }) => ({
      value: id,
      label: `${agents.nameOf(agentId)} at ${merchants.nameOf(merchantId)} (${formatRupees(remainingPaise)} left)`,
    }));
  return (
    <Loaded query={envelopes}>
      {() =>
        options.length === 0 ? (
          <Empty title="No budget needs funding.">
            Give an agent a budget at one merchant first, or release the block of one that has run low.
          </Empty>
        ) : (
          <Form action={save} submitLabel="Ask for the block">
            <SelectField
              required
              label="Budget"
              name="envelopeId"
              blank="Choose one"
              options={options}
              value={envelopeId}
              onChange={setEnvelopeId}
            />
            <div className="fields">
              <RupeeField
                label="Amount (optional)"
                name="amountPaise"
                hint={`By default what the budget has left, up to ${formatRupees(LARGEST_BLOCK_PAISE)}.`}
                value={amountPaise}
                onChange={setAmountPaise}
              />
              {PAYER_FIELDS.map(({ key, ...field }) => (
                <TextField
                  required
                  key={key}
                  name={`payer.${key}`}
                  {...field}
                  value={payer[key]}
                  onChange={(value) => setPayer({ ...payer, [key]: value })}
                />
              ))}
            </div>
            <p className="muted small">
              It lasts as long as the budget, up to 90 days. Razorpay must have activated Reserve Pay for the
              account.
            </p>
          </Form>
        )
      }
    </Loaded>
  );
}
