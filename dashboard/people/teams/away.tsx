import { type ReactNode, useState } from 'react';
import type { Person } from '../../../domain/people/access';
import { api } from '../../basics/api/client';
import { usePeople } from '../../basics/api/directory';
import { useAction, useAll } from '../../basics/api/hooks';
import { useMay, useSession } from '../../basics/api/session';
import {
  Card,
  ConfirmButton,
  DialogButton,
  Form,
  Loaded,
  SelectField,
  startOfDay,
  Table,
  TextField,
  Time,
} from '../../basics/components';

export function AwayCard(): ReactNode {
  const people = useAll<Person>('/v1/people');
  const { nameOf } = usePeople('answerApproval');
  const [{ person: me }, mayManage] = [useSession(), useMay('manage')];
  const day = (date = ''): ReactNode => <Time at={startOfDay(date)} format="date" />;
  return (
    <Card
      title="Away"
      description="On these days a delegate fills the person's steps of a route."
      actions={
        useMay('answerApproval') && (
          <DialogButton label="Set away dates">{(close) => <AwayForm onDone={close} />}</DialogButton>
        )
      }
    >
      <Loaded query={people}>
        {(everyone) => (
          <Table
            label="Away"
            empty="Nobody has away dates."
            rows={everyone.filter(({ away, enabled }) => away && enabled)}
            rowKey={({ id }) => id}
            columns={[
              { header: 'Person', cell: ({ name }) => <strong>{name}</strong> },
              { header: 'First day', cell: ({ away }) => day(away?.from) },
              { header: 'Last day', cell: ({ away }) => day(away?.until) },
              { header: 'Delegate', cell: ({ away }) => nameOf(away?.delegateId) },
              {
                cell: ({ id, name }) =>
                  (mayManage || id === me.id) && (
                    <ConfirmButton
                      small
                      label="Clear"
                      title={`Clear the away dates of ${name}`}
                      run={() => api.delete(`/v1/people/${id}/away`)}
                    >
                      Their steps come back to them at once.
                    </ConfirmButton>
                  ),
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function AwayForm({ onDone }: { onDone: () => void }): ReactNode {
  const [personId, setPersonId] = useState(useSession().person.id);
  const [away, setAway] = useState({ from: '', until: '', delegateId: '' });
  const { options } = usePeople('answerApproval');
  const save = useAction(() => api.put(`/v1/people/${personId}/away`, away), onDone);
  return (
    <Form action={save} submitLabel="Save">
      <div className="fields">
        <SelectField
          label="Who is away"
          disabled={!useMay('manage')}
          options={options}
          value={personId}
          onChange={setPersonId}
        />
        <SelectField
          name="delegateId"
          label="Delegate"
          blank="Choose one"
          required
          options={options.filter(({ value }) => value !== personId)}
          value={away.delegateId}
          onChange={(delegateId) => setAway({ ...away, delegateId })}
        />
        <TextField
          name="from"
          label="First day"
          type="date"
          required
          value={away.from}
          onChange={(from) => setAway({ ...away, from })}
        />
        <TextField
          name="until"
          label="Last day"
          type="date"
          required
          value={away.until}
          onChange={(until) => setAway({ ...away, until })}
        />
      </div>
      <p className="muted small">These take the place of any dates that the person already has.</p>
    </Form>
  );
}
