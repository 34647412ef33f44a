import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Agent } from '../../../domain/people/access';
import type { Address } from '../../../domain/people/address';
import type { Chat } from '../../../domain/shopping/chat';
import { api } from '../../basics/api/client';
import { useMerchants, useOwnTeam, useUsualAgentId } from '../../basics/api/directory';
import { useAction, useAll } from '../../basics/api/hooks';
import {
  Button,
  ErrorNotice,
  Form,
  RupeeField,
  SelectField,
  TextArea,
  TextField,
} from '../../basics/components';

interface Props {
  agents: Agent[];
  onChat: (opening: { chatId: string; text: string }) => void;
}

export function AskForm({ agents, onChat }: Props): ReactNode {
  const navigate = useNavigate();
  const team = useOwnTeam();
  const addresses = useAll<Address>('/v1/addresses').data ?? [];
  const usual = addresses.find(({ id, isDefault }) => (team?.addressId ? id === team.addressId : isDefault));
  const [request, setRequest] = useState('');
  const [note, setNote] = useState('');
  const [chosenId, setAgentId] = useState('');
  const [merchantId, setMerchantId] = useState('');
  const [addressId, setAddressId] = useState('');
  const [budgetPaise, setBudget] = useState<number | null>(null);
  const usualId = useUsualAgentId(agents.map(({ id }) => id));
  const agentId = chosenId || usualId;
  const body = {
    request,
    agentId,
    note: note.trim() || undefined,
    merchantId: merchantId || undefined,
    addressId: addressId || undefined,
    budgetPaise: budgetPaise ?? undefined,
  };
  const noun = merchantId ? 'purchases' : 'requisitions';
  const start = useAction(
    () => api.post<{ id: string }>(`/v1/${noun}`, body),
    ({ id }) => navigate(`/${noun}/${id}`),
  );
  const chat = useAction(
    () => api.post<Chat>('/v1/chats', { agentId }),
    ({ id }) => {
      onChat({ chatId: id, text: request });
      return navigate(`/ask?chat=${id}`);
    },
  );
  return (
    <Form
      action={start}
      submitLabel="Get prices"
      buttons={
        <Button aria-disabled={chat.isPending} onClick={() => chat.mutate()}>
          Browse in a chat
        </Button>
      }
    >
      <TextArea
        name="request"
        label="What do you need?"
        placeholder="10 notebooks, 5 markers and coffee"
        required
        maxLength={2_000}
        value={request}
        onChange={setRequest}
      />
      <TextField
        name="note"
        label="What is it for? (optional)"
        hint="Whoever approves it reads this."
        maxLength={2_000}
        value={note}
        onChange={setNote}
      />
      <div className="filters compact">
        <SelectField
          name="merchantId"
          label="Merchant"
          blank="Compare them all"
          options={useMerchants('sellers').options}
          value={merchantId}
          onChange={setMerchantId}
        />
        <SelectField
          name="addressId"
          label="Deliver to"
          blank={team && usual ? `${usual.label}, as usual` : 'The usual address'}
          options={addresses.map(({ id, label }) => ({ value: id, label }))}
          value={addressId}
          onChange={setAddressId}
        />
        <RupeeField name="budgetPaise" label="At most (optional)" value={budgetPaise} onChange={setBudget} />
        {agents.length > 1 && (
          <SelectField
            name="agentId"
            label="Agent"
            options={agents.map(({ id, name }) => ({ value: id, label: name }))}
            value={agentId}
            onChange={setAgentId}
          />
        )}
      </div>
      <ErrorNotice error={chat.error} />
    </Form>
  );
}
