import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Address } from '../../../domain/people/address';
import type { Team } from '../../../domain/people/team';
import { api } from '../../basics/api/client';
import { useActors } from '../../basics/api/directory';
import { useAll, usePaged } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import { Badge, Card, ConfirmButton, DialogButton, Empty, Page, PagedTable } from '../../basics/components';
import { AwayCard } from './away';
import { TeamForm } from './form';

export default function Teams(): ReactNode {
  const list = usePaged<Team>('/v1/teams');
  const addresses = useAll<Address>('/v1/addresses').data;
  const { nameOf } = useActors();
  const mayManage = useMay('manage');
  const names = (ids: string[]): string => ids.map(nameOf).join(', ') || '—';
  const addressOf = ({ addressId }: Team): ReactNode =>
    addressId
      ? addresses &&
        (addresses.find(({ id }) => id === addressId)?.label ?? <Badge tone="danger">Archived</Badge>)
      : 'The default address';
  return (
    <Page
      title="Teams"
      description={
        <>
          A purchase belongs to its requester's team, else its agent's. Give each team a{' '}
          <Link to="/envelopes">budget</Link>, and say in a <Link to="/approval-routes">route</Link> when its
          manager must approve.
        </>
      }
      actions={
        mayManage && (
          <DialogButton label="Add team" variant="primary">
            {(close) => <TeamForm onDone={close} />}
          </DialogButton>
        )
      }
    >
      <Card>
        <PagedTable
          label="Teams"
          list={list}
          rowKey={({ id }) => id}
          empty={<Empty title="There are no teams yet.">Add its people and its address first.</Empty>}
          columns={[
            { header: 'Team', cell: ({ name }) => <strong>{name}</strong> },
            { header: 'Managers', cell: ({ managerIds }) => names(managerIds) },
            { header: 'Members', cell: ({ memberIds }) => names(memberIds) },
            { header: 'Agents', cell: ({ agentIds }) => names(agentIds) },
            { header: 'Delivers to', cell: addressOf },
            { cell: (team) => mayManage && <Actions team={team} /> },
          ]}
        />
      </Card>
      <AwayCard />
    </Page>
  );
}

function Actions({ team }: { team: Team }): ReactNode {
  return (
    <div className="row">
      <DialogButton small label="Edit" title={`Edit ${team.name}`}>
        {(close) => <TeamForm team={team} onDone={close} />}
      </DialogButton>
      <ConfirmButton
        small
        variant="danger"
        label="Archive"
        title={`Archive ${team.name}`}
        run={() => api.delete(`/v1/teams/${team.id}`)}
      >
        Its people and agents are then in no team. Purchases that wait for its manager go up to an owner.
      </ConfirmButton>
    </div>
  );
}
