import { type ReactNode, useState } from 'react';
import { useLocation } from 'react-router';
import type { Caller } from '../../domain/people/access';
import type { Consent } from '../../domain/people/connection';
import { api } from '../basics/api/client';
import { useAction, useGet } from '../basics/api/hooks';
import { Form, Loaded, Notice, SelectField } from '../basics/components';
import { Doorway } from './sign-in';

/** Where OAuth's authorization endpoint sends a person. */
export function AskConsent({ person }: { person: Caller }): ReactNode {
  const { search } = useLocation();
  return (
    <Doorway title="Connect an assistant">
      <Loaded query={useGet<Consent>(`/v1/consent${search}`)} quiet>
        {(consent) => <Question {...{ consent, person, search }} />}
      </Loaded>
    </Doorway>
  );
}

function Question({
  consent,
  person,
  search,
}: {
  consent: Consent;
  person: Caller;
  search: string;
}): ReactNode {
  const { clientName, destination, agents, denyUrl } = consent;
  const [agentId, setAgentId] = useState(agents[0]?.id ?? '');
  const allow = useAction(
    () =>
      api.post<{ url: string }>('/v1/connections', {
        ...Object.fromEntries(new URLSearchParams(search)),
        agentId,
      }),
    ({ url }) => location.assign(url),
  );
  const deny = (
    <a className="button" href={denyUrl}>
      Deny
    </a>
  );

  if (allow.isSuccess) return <Notice tone="success">Allowed. Go back to {clientName}.</Notice>;
  if (agents.length === 0)
    return (
      <>
        <Notice tone="warning">
          You have no agent to buy through, so {clientName} cannot shop for you. An owner can give you one.
        </Notice>
        <div className="row">{deny}</div>
      </>
    );
  return (
    <Form action={allow} submitLabel="Allow" buttons={deny}>
      <p>
        <strong>{clientName}</strong> asks to shop for you, {person.name}.
      </p>
      <SelectField
        name="agentId"
        label="As the agent"
        options={agents.map(({ id, name }) => ({ value: id, label: name }))}
        value={agentId}
        onChange={setAgentId}
      />
      <p>
        It can search, and start purchases in your name within this agent’s limits. What those limits already
        allow goes ahead without asking. It can never approve a purchase or change a limit.
      </p>
      <Notice tone="warning">
        Access goes to <strong>{destination}</strong>. Apps choose their own names, so go on only if you began
        this there.
      </Notice>
      <p className="muted small">You can end it at any time, under Settings, Connections.</p>
    </Form>
  );
}
