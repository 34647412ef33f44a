import type { ReactNode } from 'react';
import type { Address } from '../../../domain/people/address';
import type { Team } from '../../../domain/people/team';
import { api } from '../../basics/api/client';
import { useAgents, usePeople } from '../../basics/api/directory';
import { useEdits } from '../../basics/api/edits';
import { useAction, useAll } from '../../basics/api/hooks';
import { ChoicesField, Form, type Option, SelectField, TextField } from '../../basics/components';

const BLANK: Omit<Team, 'id' | 'createdAt'> = {
  name: '',
  managerIds: [],
  memberIds: [],
  agentIds: [],
  addressId: null,
};

export function TeamForm({ team, onDone }: { team?: Team; onDone: () => void }): ReactNode {
  const { values, changed, read, change } = useEdits(team ?? BLANK);
  const others = useAll<Team>('/v1/teams').data?.filter(({ id }) => id !== team?.id) ?? [];
  const addresses = (useAll<Address>('/v1/addresses').data ?? []).map(({ id, label }) => ({
    value: id,
    label,
  }));
  const isArchived = read.addressId && !addresses.some(({ value }) => value === read.addressId);
  const save = useAction(
    () => (team ? api.patch(`/v1/teams/${team.id}`, changed, read) : api.post('/v1/teams', values)),
    onDone,
  );
  const withTeams = (options: Option[], list: 'memberIds' | 'agentIds'): (Option & { hint?: string })[] =>
    options.map((option) => {
      const other = others.find((candidate) => candidate[list].includes(option.value));
      return { ...option, hint: other && `In ${other.name}` };
    });
  return (
    <Form action={save} submitLabel={team ? 'Save' : 'Create team'}>
      <div className="fields">
        <TextField
          name="name"
          label="Name"
          required
          hint={
            others.some(({ name }) => name.toLowerCase() === values.name.trim().toLowerCase()) &&
            'Another team has this name.'
          }
          value={values.name}
          onChange={(name) => change({ name })}
        />
        <SelectField
          name="addressId"
          label="Delivers to"
          blank="The default address"
          options={
            isArchived
              ? [{ value: read.addressId ?? '', label: 'An archived address' }, ...addresses]
              : addresses
          }
          value={values.addressId ?? ''}
          onChange={(id) => change({ addressId: id || null })}
        />
      </div>
      <ChoicesField
        name="managerIds"
        label="Managers"
        options={usePeople('answerApproval', read.managerIds).options}
        value={values.managerIds}
        onChange={(managerIds) => change({ managerIds })}
      />
      <ChoicesField
        name="memberIds"
        label="Members"
        options={withTeams(usePeople('buy', read.memberIds).options, 'memberIds')}
        value={values.memberIds}
        onChange={(memberIds) => change({ memberIds })}
      />
      <ChoicesField
        name="agentIds"
        label="Agents that they buy through"
        empty="There are no agents yet."
        options={withTeams(useAgents().options, 'agentIds')}
        value={values.agentIds}
        onChange={(agentIds) => change({ agentIds })}
      />
    </Form>
  );
}
