import { type ReactNode, useState } from 'react';
import { type Person, type Role, ROLES } from '../../../domain/people/access';
import type { SingleUseLink } from '../../../domain/people/sign-in';
import { api } from '../../basics/api/client';
import { useAgents } from '../../basics/api/directory';
import { useAction } from '../../basics/api/hooks';
import {
  CheckboxField,
  Copyable,
  Form,
  SelectField,
  sentenceCase,
  TextField,
  Time,
} from '../../basics/components';

const ROLE_OPTIONS = ROLES.map((role) => ({ value: role, label: sentenceCase(role) }));

const POWERS: Record<Role, string> = {
  owner: 'Does everything, and alone manages people, agents, policies and refunds.',
  approver: 'Reads everything; approves, rejects, freezes and retries.',
  requester: 'Buys through the agents assigned to them, and sees only their own purchases.',
  auditor: 'Reads everything, and changes nothing.',
};

type Profile = Pick<Person, 'name' | 'role' | 'agentIds'>;

function ProfileFields({
  profile,
  onChange,
}: {
  profile: Profile;
  onChange: (profile: Profile) => void;
}): ReactNode {
  const { name, role, agentIds } = profile;
  const agents = useAgents().options;
  const assign = (id: string, isOn: boolean): void =>
    onChange({ ...profile, agentIds: isOn ? [...agentIds, id] : agentIds.filter((other) => other !== id) });
  return (
    <>
      <TextField
        name="name"
        label="Name"
        required
        value={name}
        onChange={(typed) => onChange({ ...profile, name: typed })}
      />
      <SelectField
        name="role"
        label="Role"
        hint={POWERS[role]}
        options={ROLE_OPTIONS}
        value={role}
        onChange={(chosen) => onChange({ ...profile, role: chosen as Role })}
      />
      {role === 'requester' && (
        <fieldset className="stack tight">
          <legend>May buy through</legend>
          {agents.length === 0 && <p className="muted">There are no agents yet.</p>}
          {agents.map(({ value, label }) => (
            <CheckboxField
              key={value}
              label={label}
              value={agentIds.includes(value)}
              onChange={(isOn) => assign(value, isOn)}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}

export function EditPerson({
  person: { id, name, role, agentIds },
  onDone,
}: {
  person: Person;
  onDone: () => void;
}): ReactNode {
  const [profile, setProfile] = useState<Profile>({ name, role, agentIds });
  const save = useAction(() => api.patch(`/v1/people/${id}`, profile), onDone);
  return (
    <Form action={save} submitLabel="Save">
      <ProfileFields profile={profile} onChange={setProfile} />
    </Form>
  );
}

/** Invites the given person, or a new one. */
export function Invite({
  personId: given,
  email: known = '',
}: {
  personId?: string;
  email?: string;
}): ReactNode {
  const [profile, setProfile] = useState<Profile>({ name: '', role: 'approver', agentIds: [] });
  const [email, setEmail] = useState(known);
  // Kept, so that correcting a refused address does not add the person twice.
  const [personId, setPersonId] = useState(given);
  const invite = useAction(async () => {
    const id = personId ?? (await api.post<Person>('/v1/people', profile)).id;
    setPersonId(id);
    return api.post<SingleUseLink>(`/v1/people/${id}/invitation`, { email });
  });
  if (invite.data) {
    return (
      <>
        <p>
          Send this link to {email}. It lets them set a password once, until{' '}
          <Time at={invite.data.expiresAt} />.
        </p>
        <Copyable label="Invitation link" value={invite.data.url} />
      </>
    );
  }
  return (
    <Form action={invite} submitLabel="Create invitation">
      {!given && (
        <fieldset className="stack" disabled={personId !== undefined}>
          <ProfileFields profile={profile} onChange={setProfile} />
        </fieldset>
      )}
      <TextField
        name="email"
        label="Email"
        hint="What they will sign in with."
        type="email"
        required
        value={email}
        onChange={setEmail}
      />
    </Form>
  );
}
