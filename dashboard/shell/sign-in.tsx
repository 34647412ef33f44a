import { type ReactNode, useState } from 'react';
import { useLocation, useSearchParams } from 'react-router';
import { SHORTEST_PASSWORD } from '../../domain/people/sign-in';
import { api } from '../basics/api/client';
import { queryClient, SESSION_PATH, useAction } from '../basics/api/hooks';
import { Button, Card, DialogButton, ErrorNotice, Form, Notice, Page, TextField } from '../basics/components';
import { Brand } from './layout';

export function Doorway({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="doorway stack">
      <Brand />
      <Card>
        <Page title={title}>{children}</Page>
      </Card>
    </main>
  );
}

/** Shown in place of any page, so that signing in leads back to it. */
export function SignIn(): ReactNode {
  const [parameters] = useSearchParams();
  const [email, setEmail] = useState('');
  const [password, setPassword] = useState('');
  // Whoever was signed in before may have read more than this person may.
  const forget = (): void =>
    queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_PATH });
  const signIn = useAction(() => api.post(SESSION_PATH, { email, password }), forget);
  const withPasskey = useAction(
    async () => (await import('../basics/api/passkey')).signInWithPasskey(),
    forget,
  );
  return (
    <Doorway title="Sign in">
      {parameters.has('link') && (
        <Notice tone="warning">That sign-in link was already used, or has run out.</Notice>
      )}
      <Form action={signIn} submitLabel="Sign in">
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
          type="password"
          autoComplete="current-password"
          required
          value={password}
          onChange={setPassword}
        />
      </Form>
      <ErrorNotice error={withPasskey.error} />
      <div className="row">
        <Button small onClick={() => withPasskey.mutate()}>
          Use a passkey
        </Button>
        <DialogButton small label="Forgot your password?">
          {() => <ResetPassword typed={email} />}
        </DialogButton>
      </div>
      <p className="muted small">
        No password yet? An owner can invite you. Owners can also run <code>countersign login-link</code>.
      </p>
    </Doorway>
  );
}

function ResetPassword({ typed }: { typed: string }): ReactNode {
  const [email, setEmail] = useState(typed);
  const ask = useAction(() => api.post<{ sendsMail: boolean }>(`${SESSION_PATH}/reset`, { email }));
  if (ask.data?.sendsMail)
    return <p>If {email} has an account, a link is on its way. It works for an hour.</p>;
  if (ask.data) return <p>This Countersign sends no mail. Ask an owner for a new invitation link.</p>;
  return (
    <Form action={ask} submitLabel="Mail me a link">
      <TextField name="email" label="Email" type="email" required value={email} onChange={setEmail} />
    </Form>
  );
}

export function AcceptInvitation(): ReactNode {
  const invitation = useLocation().hash.slice(1);
  const [password, setPassword] = useState('');
  const accept = useAction(
    () => api.post(`${SESSION_PATH}/invitation`, { invitation, password }),
    () => location.replace('/'),
  );
  return (
    <Doorway title="Set your password">
      <Form action={accept} submitLabel="Set password and sign in">
        <TextField
          name="password"
          label="Password"
          hint={`At least ${SHORTEST_PASSWORD} characters. From now on, sign in with it and your email address.`}
          type="password"
          autoComplete="new-password"
          required
          minLength={SHORTEST_PASSWORD}
          value={password}
          onChange={setPassword}
        />
      </Form>
    </Doorway>
  );
}
