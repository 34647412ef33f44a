import { type ReactNode, useState } from 'react';
import { invalidField } from '../../../domain/basics/refusal';
import type { SingleUseLink } from '../../../domain/people/sign-in';
import type { Team } from '../../../domain/people/team';
import { api } from '../../basics/api/client';
import { useTeams } from '../../basics/api/directory';
import { useAction } from '../../basics/api/hooks';
import { Field, Form, SelectField, TextArea } from '../../basics/components';
import { AccessFields, useNewAccess } from './forms';

const MOST_AT_ONCE = 100;
const NAME_THEN_EMAIL = /^(.+?)[\s,;<]+([^\s,;<>@]+@[^\s,;<>@]+)>?$/;

interface Invited extends SingleUseLink {
  personId: string;
  email: string;
}

function readPeople(text: string): { name: string; email: string }[] {
  const lines = text.split('\n').flatMap((line) => line.trim() || []);
  if (lines.length > MOST_AT_ONCE) throw invalidField('people', `must be at most ${MOST_AT_ONCE} lines`);
  return lines.map((line) => {
    const [, name, email] = NAME_THEN_EMAIL.exec(line) ?? [];
    if (!name || !email)
      throw invalidField('people', `must each have a name and then an email, unlike "${line}"`);
    return { name, email };
  });
}

/** Each is invited alone, so one that is refused holds up no other, and a second try skips those that are done. */
export function InviteSeveral(): ReactNode {
  const teams = useTeams().options;
  const [text, setText] = useState('');
  const [access, setAccess] = useNewAccess();
  const [teamId, setTeamId] = useState('');
  const [invited, setInvited] = useState<Invited[]>([]);
  const mayJoin = teams.length > 0 && access.roles.includes('requester');
  const invite = useAction(async () => {
    const [done, refused] = [[...invited], [] as string[]];
    for (const { name, email } of readPeople(text)) {
      if (done.some((person) => person.email === email)) continue;
      await api.post<Omit<Invited, 'email'>>('/v1/invitations', { ...access, name, email }).then(
        (link) => done.push({ ...link, email }),
        (error: Error) => refused.push(`${name} was not invited. ${error.message}`),
      );
      setInvited([...done]);
    }
    if (mayJoin && teamId && done.length > 0) await join(teamId, done);
    if (refused.length > 0) throw new Error(refused.join(' '));
  });
  const links = invited.length > 0 && (
    <Field
      label={`Invitation links (${invited.length})`}
      hint="Each works once, for 7 days. Pass them on, unless this Countersign sends mail."
    >
      {(wiring) => (
        <textarea
          {...wiring}
          readOnly
          rows={6}
          value={invited.map(({ email, url }) => `${email}\t${url}`).join('\n')}
        />
      )}
    </Field>
  );
  if (invite.isSuccess) return links;
  return (
    <Form action={invite} submitLabel="Create invitations">
      <TextArea
        name="people"
        label="People"
        hint="A name and an email on each line. You can paste two columns of a spreadsheet."
        placeholder="Asha Rao, asha@example.com"
        rows={5}
        required
        value={text}
        onChange={setText}
      />
      <AccessFields access={access} onChange={setAccess} />
      {mayJoin && (
        <SelectField label="Team" blank="None" options={teams} value={teamId} onChange={setTeamId} />
      )}
      {links}
    </Form>
  );
}

async function join(teamId: string, people: Invited[]): Promise<void> {
  const team = await api.get<Team>(`/v1/teams/${teamId}`);
  const memberIds = [...new Set([...team.memberIds, ...people.map(({ personId }) => personId)])];
  await api.patch(`/v1/teams/${teamId}`, { memberIds }, team);
}
