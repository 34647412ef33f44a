import { startRegistration } from '@simplewebauthn/browser';
import { type ReactNode, useState } from 'react';
import { type PasskeyList, type PasskeyView, POWER_TEXT } from '../../domain/authority/passkeys/enrolment';
import { isSameCode } from '../../domain/authority/passkeys/statement';
import { lineText } from '../../domain/authority/passkeys/trust';
import { api } from '../basics/api/client';
import { useAction, useAsOpened, useGet } from '../basics/api/hooks';
import { postSigned, prompt } from '../basics/api/passkey';
import { useMay } from '../basics/api/session';
import {
  Badge,
  Card,
  type Column,
  ConfirmButton,
  Copyable,
  DialogButton,
  Empty,
  Form,
  Loaded,
  Notice,
  Page,
  sentenceCase,
  Table,
  TextField,
  Time,
} from '../basics/components';

const TONES = { waiting: 'warning', trusted: 'success', revoked: 'neutral' } as const;

/** Only the browser that made a passkey knows its code: one read back from the server could be an intruder's. */
const codeKey = (id: string): string => `passkey-code:${id}`;

export default function Passkeys(): ReactNode {
  const query = useGet<PasskeyList>('/v1/passkeys', { refreshMs: 5_000 });
  const isOwner = useMay('manage');
  const columns: Column<PasskeyView>[] = [
    { header: 'Person', cell: ({ personName }) => <strong>{personName}</strong> },
    { header: 'Passkey', cell: ({ label }) => <bdi>{label}</bdi> },
    { header: 'Status', cell: ({ status }) => <Badge tone={TONES[status]}>{sentenceCase(status)}</Badge> },
    { header: 'May', cell: ({ status, power }) => status === 'trusted' && sentenceCase(POWER_TEXT[power]) },
    {
      header: 'Vouched for by',
      cell: ({ status, vouchedBy }) => vouchedBy ?? (status === 'trusted' && 'Pinned'),
    },
    { header: 'Added', cell: ({ createdAt }) => <Time at={createdAt} /> },
    {
      cell: (passkey) => (
        <div className="row">
          {isOwner && passkey.status === 'waiting' && (
            <DialogButton small label="Vouch" title={`Vouch for ${passkey.personName}`}>
              {(close) => <Vouch passkey={passkey} onDone={close} />}
            </DialogButton>
          )}
          {passkey.status !== 'revoked' && (
            <ConfirmButton
              small
              variant="danger"
              label="Revoke"
              run={() => api.delete(`/v1/passkeys/${passkey.id}`)}
            >
              It will never work again.{' '}
              {passkey.status === 'trusted' &&
                `${passkey.personName} is signed out everywhere, and payment details that it signed must be signed again.`}
            </ConfirmButton>
          )}
        </div>
      ),
    },
  ];
  return (
    <Page
      title="Passkeys"
      description="Sign in and approve with a fingerprint, in a way that nobody else can fake."
    >
      <Loaded query={query}>
        {({ items, linePaise, origin }) => (
          <>
            <Notice>{linePaise === null ? 'No amount needs a passkey here.' : lineText(linePaise)}</Notice>
            {items.map((passkey) => (
              <Code key={passkey.id} passkey={passkey} isFirst={isOwner && !items.some(canVouch)} />
            ))}
            <Card
              title="Enrolled"
              actions={
                <DialogButton label="Add a passkey" variant="primary">
                  {(close) => <Add origin={origin} onDone={close} />}
                </DialogButton>
              }
            >
              <Table
                label="Passkeys"
                columns={columns}
                rows={items}
                rowKey={({ id }) => id}
                empty={<Empty title="No passkey yet." />}
              />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

const canVouch = ({ status, power }: PasskeyView): boolean => status === 'trusted' && power === 'vouch';

function Code({ passkey, isFirst }: { passkey: PasskeyView; isFirst: boolean }): ReactNode {
  const code = passkey.status === 'waiting' && localStorage.getItem(codeKey(passkey.id));
  if (!code) return null;
  return (
    <Card title={`One more step for “${passkey.label}”`}>
      <p>
        {isFirst
          ? 'Nobody can vouch for it yet, so pin it. Run this on the machine that holds the signing keys:'
          : 'Read this code to an owner, in person or on a call. They type it in to vouch for you.'}
      </p>
      <Copyable
        label={isFirst ? 'Command' : 'Code'}
        value={isFirst ? `countersign keys pin ${code}` : code}
      />
    </Card>
  );
}

function Add({ origin, onDone }: { origin: string; onDone: () => void }): ReactNode {
  const [label, setLabel] = useState('');
  const add = useAction(async () => {
    type Options = Parameters<typeof startRegistration>[0]['optionsJSON'];
    const { options } = await api.post<{ options: Options }>('/v1/passkeys/options');
    const { id, response } = await prompt(origin, () => startRegistration({ optionsJSON: options }));
    const { clientDataJSON, attestationObject } = response;
    const made = await api.post<{ id: string; code: string }>('/v1/passkeys', {
      label,
      id,
      clientDataJSON,
      attestationObject,
    });
    localStorage.setItem(codeKey(made.id), made.code);
  }, onDone);
  return (
    <Form action={add} submitLabel="Make the passkey">
      <TextField
        name="label"
        label="Name"
        placeholder="My phone"
        required
        maxLength={80}
        value={label}
        onChange={setLabel}
      />
    </Form>
  );
}

function Vouch({ passkey, onDone }: { passkey: PasskeyView; onDone: () => void }): ReactNode {
  const { id, personName, power } = useAsOpened(passkey);
  const [code, setCode] = useState('');
  const vouch = useAction(
    () =>
      postSigned(
        `/v1/passkeys/${id}/vouch`,
        { code, power },
        (said) => said.type === 'vouch' && said.power === power && isSameCode(code, said.passkey),
      ),
    onDone,
  );
  return (
    <Form action={vouch} submitLabel="Vouch with my passkey">
      <p>
        This passkey will be able to <strong>{POWER_TEXT[power]}</strong>.
      </p>
      <TextField
        name="code"
        label="Code"
        hint={`Get it from ${personName} in person or on a call, never from a message.`}
        autoComplete="off"
        required
        value={code}
        onChange={setCode}
      />
    </Form>
  );
}
