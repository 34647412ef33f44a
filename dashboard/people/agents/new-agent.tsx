import { type ReactNode, useState } from 'react';
import { DEFAULT_POLICY, type Policy } from '../../../domain/authority/policy/schema';
import type { Agent } from '../../../domain/people/access';
import { describeSetting } from '../../authority/policies/fields';
import { SETTINGS } from '../../authority/policies/settings';
import { api } from '../../basics/api/client';
import { useAction } from '../../basics/api/hooks';
import { Facts, Form, RupeeField, SelectField, TextField } from '../../basics/components';
import { useRequireFreeName } from './free-name';
import { NewToken } from './tokens';

const USERS = [
  { value: 'people', label: 'People, in this dashboard' },
  { value: 'program', label: 'A program, with a token' },
];

/** It denies nothing. Budgets and approvals still stand before every rupee. */
const FOR_PEOPLE: Omit<Policy, 'approvalAbovePaise'> = {
  maxBasketPaise: null,
  hourlySpendPaise: null,
  checkoutsPerHour: null,
  allowedCategories: null,
};

const DEFAULTS = Object.fromEntries(
  SETTINGS.filter(({ key }) => key in DEFAULT_POLICY).map(({ key, kind, label }) => [
    label,
    describeSetting(kind, DEFAULT_POLICY[key], String),
  ]),
);

export function NewAgent({ onDone }: { onDone: () => void }): ReactNode {
  const [name, setName] = useState('');
  const [user, setUser] = useState('people');
  const [approvalAbovePaise, setThreshold] = useState<number | null>(500_000);
  const isForPeople = user === 'people';
  const requireFree = useRequireFreeName();
  const create = useAction(
    () => {
      requireFree(name);
      const policy = isForPeople ? { ...FOR_PEOPLE, approvalAbovePaise } : undefined;
      return api.post<Agent & { token: string }>('/v1/agents', { name, policy });
    },
    () => isForPeople && onDone(),
  );
  if (create.data && !isForPeople) return <NewToken token={create.data.token} />;
  return (
    <Form action={create} submitLabel="Create agent">
      <TextField
        name="name"
        label="Name"
        placeholder="Office buyer"
        required
        value={name}
        onChange={setName}
      />
      <SelectField label="Who buys through it" options={USERS} value={user} onChange={setUser} />
      {isForPeople ? (
        <RupeeField
          name="policy.approvalAbovePaise"
          label="Always ask for approval above"
          hint="Below this, only what a budget covers is bought without asking. It may buy from any category."
          required
          value={approvalAbovePaise}
          onChange={setThreshold}
        />
      ) : (
        <>
          <p className="muted small">
            It starts within these limits, which you can change under Settings, Policies.
          </p>
          <Facts facts={DEFAULTS} />
        </>
      )}
    </Form>
  );
}
