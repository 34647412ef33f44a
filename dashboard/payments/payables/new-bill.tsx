import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { withQuery } from '../../../client/api-client';
import { type BillDocument, MAXIMUM_DOCUMENT_BYTES } from '../../../domain/merchants/bill';
import type { Purchase } from '../../../domain/purchases/purchase';
import { api } from '../../basics/api/client';
import { useAgents, useMerchants } from '../../basics/api/directory';
import { useAction } from '../../basics/api/hooks';
import { Field, Form, RupeeField, SelectField, TextArea, TextField } from '../../basics/components';

export function NewBill(): ReactNode {
  const navigate = useNavigate();
  const [agents, merchants] = [useAgents().options, useMerchants().options];
  const [typed, setTyped] = useState({ merchantId: '', agentId: '', number: '', description: '', note: '' });
  const [amountPaise, setAmount] = useState<number | null>(null);
  const [file, setFile] = useState<File>();
  const { merchantId, number, description, note } = typed;
  const agentId = typed.agentId || (agents[0]?.value ?? '');
  const bind = (name: keyof typeof typed) => ({
    value: typed[name],
    onChange: (value: string) => setTyped({ ...typed, [name]: value }),
  });
  const ask = useAction(
    async () => {
      const bill = { number, amountPaise, description, documentId: file && (await upload(file)).id };
      return api.post<Purchase>('/v1/purchases', { merchantId, agentId, note, bill });
    },
    ({ id }) => navigate(`/purchases/${id}`),
  );
  return (
    <Form action={ask} submitLabel="Ask to pay">
      <SelectField
        name="merchantId"
        label="Merchant"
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
      <Field name="document" label="Document (optional)" hint="A PDF or a photo, of at most 10 MB.">
        {(wiring) => (
          <input
            {...wiring}
            type="file"
            accept=".pdf,.png,.jpg,.jpeg,.webp"
            onChange={({ target }) => setFile(target.files?.[0])}
          />
        )}
      </Field>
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

async function upload(file: File): Promise<BillDocument> {
  if (file.size > MAXIMUM_DOCUMENT_BYTES) throw new Error('The document must be at most 10 MB.');
  const response = await api.send(withQuery('/v1/documents', { name: file.name.slice(-200) }), {
    method: 'POST',
    body: file,
  });
  return (await response.json()) as BillDocument;
}
