import type { ReactNode } from 'react';
import { type Person, roleNames } from '../../../domain/people/access';
import type { Account } from '../../../domain/people/sign-in';
import { api } from '../../basics/api/client';
import { useAll } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Badge,
  ConfirmButton,
  DialogButton,
  EnabledBadge,
  Page,
  SearchableTable,
  sentenceCase,
} from '../../basics/components';
import { Tokens } from '../agents/tokens';
import { EditPerson, Invite } from './forms';
import { InviteSeveral } from './several';

export default function People(): ReactNode {
  const accounts = useAll<Account>('/v1/accounts').data;
  const accountOf = ({ id }: Person): Account | undefined =>
    accounts?.find(({ personId }) => personId === id);
  const mayManage = useMay('manage');
  return (
    <Page
      title="People"
      description="Who can sign in, and what each may do."
      actions={
        mayManage && (
          <>
            <DialogButton label="Invite several">{() => <InviteSeveral />}</DialogButton>
            <DialogButton label="Invite person" variant="primary">
              {() => <Invite />}
            </DialogButton>
          </>
        )
      }
    >
      <SearchableTable<Person>
        label="People"
        path="/v1/people"
        textOf={(person) =>
          `${person.name} ${roleNames(person)} ${accountOf(person)?.email ?? person.email ?? ''}`
        }
        rowKey={({ id }) => id}
        columns={[
          {
            header: 'Name',
            cell: (person) => (
              <>
                <strong>{person.name}</strong>
                <p className="muted small">{accounts && (accountOf(person)?.email ?? 'No password')}</p>
              </>
            ),
          },
          { header: 'Roles', cell: (person) => sentenceCase(roleNames(person)) },
          {
            header: 'Status',
            cell: (person) =>
              person.enabled && accountOf(person)?.invited ? (
                <Badge tone="info">Invited</Badge>
              ) : (
                <EnabledBadge enabled={person.enabled} />
              ),
          },
          { cell: (person) => mayManage && <Actions person={person} account={accountOf(person)} /> },
        ]}
      />
    </Page>
  );
}

function Actions({ person, account }: { person: Person; account?: Account }): ReactNode {
  const { id, name, enabled } = person;
  const change = enabled ? 'Disable' : 'Enable';
  return (
    <div className="row">
      {enabled && (
        <DialogButton
          small
          label={account && !account.invited ? 'Reset password' : 'Invite'}
          title={`Invite ${name} to set a password`}
        >
          {() => <Invite personId={id} email={account?.email ?? person.email ?? ''} />}
        </DialogButton>
      )}
      {account?.invited && (
        <ConfirmButton small label="Cancel invitation" run={() => api.delete(`/v1/people/${id}/invitation`)}>
          The link that {name} was given stops working.
        </ConfirmButton>
      )}
      <DialogButton small label="Edit" title={`Edit ${name}`}>
        {(close) => <EditPerson person={person} onDone={close} />}
      </DialogButton>
      <DialogButton small label="Tokens" title={name}>
        {() => <Tokens holderId={id} />}
      </DialogButton>
      <ConfirmButton
        small
        label={change}
        title={`${change} ${name}`}
        variant={enabled ? 'danger' : undefined}
        run={() => api.patch(`/v1/people/${id}`, { enabled: !enabled })}
      >
        {enabled
          ? 'They are signed out, and their tokens stop working.'
          : 'Their password and tokens work again. They must sign in afresh.'}
      </ConfirmButton>
    </div>
  );
}
