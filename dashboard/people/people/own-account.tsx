import { type ReactNode, useState } from 'react';
import { SHORTEST_PASSWORD, type SingleUseLink } from '../../../domain/people/sign-in';
import { api } from '../../basics/api/client';
import { SESSION_PATH, useAction } from '../../basics/api/hooks';
import { useSession } from '../../basics/api/session';
import { Form, TextField } from '../../basics/components';

/** For the first owner, who came in by a link: they invite themselves, and accept at once. */
export function OwnAccountForm({ onDone }: { onDone: () => void }): ReactNode {
  const { person } = useSession();
  const [name, setName] = useState(person.name);
  const [email, setEmail] = useState('');
  const [password, setPassword] = useState('');
  const save = useAction(async () => {
    await api.patch(`/v1/people/${person.id}`, { name });
    const { url } = await api.post<SingleUseLink>(`/v1/people/${person.id}/invitation`, { email });
    await api.post(`${SESSION_PATH}/invitation`, { invitation: new URL(url).hash.slice(1), password });
  }, onDone);
  return (
    <Form action={save} submitLabel="Save">
      <TextField name="name" label="Your name" autoComplete="name" required value={name} onChange={setName} />
      <TextField
        name="email"
        label="Email"
        type="email"
        autoComplete="username"
        required
        value={email}
        onChange={setEmail}
      />
      <TextField
        name="password"
        label="Password"
        hint={`At least ${SHORTEST_PASSWORD} characters.`}
        type="password"
        autoComplete="new-password"
        required
        minLength={SHORTEST_PASSWORD}
        value={password}
        onChange={setPassword}
      />
    </Form>
  );
}
