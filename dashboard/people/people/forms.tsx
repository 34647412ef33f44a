import { type ReactNode, useState } from 'react';
import type { Preferences } from '../../../domain/notices/preferences';
import { type Person, type Role, ROLES } from '../../../domain/people/access';
import type { SingleUseLink } from '../../../domain/people/sign-in';
import { api } from '../../basics/api/client';
import { useAgents } from '../../basics/api/directory';
import { useAction, useAsOpened, useGet } from '../../basics/api/hooks';
import { ChoicesField, Copyable, Form, sentenceCase, TextField, Time } from '../../basics/components';

const POWERS: Record<Role, string> = {
  owner: 'Does everything, and alone manages people, agents, policies and refunds.',
  finance: 'Reads everything; pays what is owed, and approves where a route names finance.',
  approver: 'Reads everything; approves, rejects, freezes and retries.',
  requester: "Buys through their own and their team's agents, and sees only their own purchases.",
  auditor: 'Reads everything, and changes nothing.',
};

const ROLE_OPTIONS = ROLES.map((role) => ({ value: role, label: sentenceCase(role), hint: POWERS[role] }));

type Access = Pick<Person, 'roles' | 'agentIds'>;

/** Most people only ask for things, which takes an agent: if there is just one, they get it. */
export function useNewAccess(): [Access, (access: Access) => void] {
  const agentIds = useAgents().options.map(({ value }) => value);
  const [chosen, choose] = useState<Access>();
  return [chosen ?? { roles: ['requester'], agentIds: agentIds.length === 1 ? agentIds : [] }, choose];
}

export function AccessFields({
  access: { roles, agentIds },
  onChange,
}: {
  access: Access;
  onChange: (access: Access) => void;
}): ReactNode {
  const agents = useAgents().options;
  return (
    <>
      <ChoicesField
        name="roles"
        label="Roles"
        options={ROLE_OPTIONS}
        value={roles}
        onChange={(chosen) =>
          onChange({
            roles: chosen as Role[],
            agentIds: chosen.includes('requester') === roles.includes('requester') ? agentIds : [],
          })
        }
      />
      {!roles.includes('owner') && (roles.includes('requester') || roles.includes('approver')) && (
        <ChoicesField
          name="agentIds"
          label={
            roles.includes('requester')
              ? "May buy through, besides their team's agents"
              : 'Outside routes, approves only for (all agents, if none)'
          }
          empty="There are no agents yet."
          options={agents}
          value={agentIds}
          onChange={(chosen) => onChange({ roles, agentIds: chosen })}
        />
      )}
    </>
  );
}

export function EditPerson({ person, onDone }: { person: Person; onDone: () => void }): ReactNode {
  const read = useAsOpened(person);
  const { id, roles, email: known, agentIds } = read;
  const [name, setName] = useState(read.name);
  const [access, setAccess] = useState<Access>({ roles, agentIds });
  const [email, setEmail] = useState(known ?? '');
  const save = useAction(
    () => api.patch(`/v1/people/${id}`, { ...access, name, email: email || null }, read),
    onDone,
  );
  return (
    <Form action={save} submitLabel="Save">
      <TextField name="name" label="Name" required value={name} onChange={setName} />
      <AccessFields access={access} onChange={setAccess} />
      <TextField
        name="email"
        label="Email"
        hint="Where their notices go."
        type="email"
        value={email}
        onChange={setEmail}
      />
    </Form>
  );
}

/** Invites the given person, or a new one. */
export function Invite({ personId, email: known = '' }: { personId?: string; email?: string }): ReactNode {
  const [name, setName] = useState('');
  const [access, setAccess] = useNewAccess();
  const [email, setEmail] = useState(known);
  const sendsMail = useGet<Preferences>('/v1/notice-preferences').data?.sendsMail;
  const invite = useAction(() =>
    personId
      ? api.post<SingleUseLink>(`/v1/people/${personId}/invitation`, { email })
      : api.post<SingleUseLink>('/v1/invitations', { ...access, name, email }),
  );
  if (invite.data) {
    return (
      <>
        <p>
          {sendsMail
            ? `A mail is on its way to ${email}. You can also pass on this link.`
            : `Send this link to ${email}.`}{' '}
          It lets them set a password once, until <Time at={invite.data.expiresAt} />.
        </p>
        <Copyable label="Invitation link" value={invite.data.url} />
      </>
    );
  }
  return (
    <Form action={invite} submitLabel="Create invitation">
      {!personId && <TextField name="name" label="Name" required value={name} onChange={setName} />}
      <TextField
        name="email"
        label="Email"
        hint="What they will sign in with."
        type="email"
        required
        value={email}
        onChange={setEmail}
      />
      {!personId && <AccessFields access={access} onChange={setAccess} />}
    </Form>
  );
}
