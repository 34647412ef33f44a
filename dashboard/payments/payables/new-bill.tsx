import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Purchase } from '../../../domain/purchases/purchase';
import { api } from '../../basics/api/client';
import { useAgents, useMerchants, useUsualAgentId } from '../../basics/api/directory';
import { useAction } from '../../basics/api/hooks';
import {
  FileField,
  Form,
  RupeeField,
  SelectField,
  TextArea,
  TextField,
  uploadDocument,
} from '../../basics/components';

export function NewBill(): ReactNode {
  const navigate = useNavigate();
  const [agents, merchants] = [useAgents().options, useMerchants().options];
  const [typed, setTyped] = useState({ merchantId: '', agentId: '', number: '', description: '', note: '' });
  const [amountPaise, setAmount] = useState<number | null>(null);
  const [file, setFile] = useState<File>();
  const { merchantId, number, description, note } = typed;
  const usualId = useUsualAgentId(agents.map(({ value }) => value));
  const agentId = typed.agentId || usualId;
  const bind = (name: keyof typeof typed) => ({
    value: typed[name],
    onChange: (value: string) => setTyped({ ...typed, [name]: value }),
  });
  const ask = useAction(
    async () => {
      const bill = { number, amountPaise, description, documentId: file && (await uploadDocument(file)).id };
      return api.post<Purchase>('/v1/purchases', { merchantId, agentId, note, bill });
    },
    ({ id }) => navigate(`/purchases/${id}`),
  );
  return (
    <Form action={ask} submitLabel="Ask to pay">
      <SelectField
        name="merchantId"
        label="Merchant"
        hint="An owner adds any that is missing, under Merchants."
        blank="Choose one"
        required
        options={merchants}
        {...bind('merchantId')}
      />
      <div className="fields">
        <TextField name="bill.number" label="Bill number" required maxLength={100} {...bind('number')} />
        <RupeeField
          name="bill.amountPaise"
          label="Amount"
          hint="With all tax."
          required
          value={amountPaise}
          onChange={setAmount}
        />
      </div>
      <TextField
        name="bill.description"
        label="What it is for"
        required
        maxLength={2_000}
        {...bind('description')}
      />
      <FileField onChange={setFile} />
      <TextArea name="note" label="Note for the approver (optional)" maxLength={2_000} {...bind('note')} />
      {agents.length > 1 && (
        <SelectField
          name="agentId"
          label="Agent"
          hint="Its policy judges the bill."
          options={agents}
          {...bind('agentId')}
          value={agentId}
        />
      )}
    </Form>
  );
}
