import { type ReactNode, useState } from 'react';
import {
  type ApprovalRoute,
  MAXIMUM_STEPS,
  type RouteBook,
  type Step,
} from '../../../domain/authority/approvals/route';
import { api } from '../../basics/api/client';
import { usePeople, useTeams } from '../../basics/api/directory';
import { useAction, useAsOpened } from '../../basics/api/hooks';
import {
  Button,
  CheckboxField,
  ChoicesField,
  Form,
  RupeeField,
  SelectField,
  TextField,
} from '../../basics/components';
import { TrialCard } from '../policies/trial';

export const ROUTES_PATH = '/v1/approval-routes';

const KINDS = [
  { value: 'manager', label: "The team's manager" },
  { value: 'finance', label: 'Finance' },
  { value: 'people', label: 'One of these people' },
];

/** Edits the route at `index`, or adds one there. */
export function RouteForm({
  onDone,
  ...given
}: {
  book: RouteBook;
  index: number;
  onDone: () => void;
}): ReactNode {
  const { book, index } = useAsOpened(given);
  const saved = book.routes[index];
  const [abovePaise, setAbove] = useState(saved?.abovePaise ?? null);
  const [teamId, setTeamId] = useState(saved?.teamId ?? '');
  const [typed, setTyped] = useState(saved?.categories?.join(', ') ?? '');
  const [bills, setBills] = useState(saved?.bills ?? false);
  const [steps, setSteps] = useState<Step[]>(saved?.steps ?? [{ by: 'manager' }]);

  const categories = typed
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
  const route: ApprovalRoute = {
    abovePaise: abovePaise ?? 0,
    ...(teamId && { teamId }),
    ...(categories.length > 0 && { categories }),
    ...(bills && { bills }),
    steps,
  };
  const body = { routes: book.routes.toSpliced(index, 1, route) };
  const save = useAction(() => api.put(ROUTES_PATH, body, book), onDone);
  const at = `routes[${index}]`;
  return (
    <Form action={save} submitLabel="Save">
      <div className="fields">
        <RupeeField
          name={`${at}.abovePaise`}
          label="Above"
          hint="0 for every amount."
          required
          value={abovePaise}
          onChange={setAbove}
        />
        <SelectField
          name={`${at}.teamId`}
          label="Team"
          blank="Any team"
          options={useTeams().options}
          value={teamId}
          onChange={setTeamId}
        />
      </div>
      <TextField
        name={`${at}.categories`}
        label="Categories (optional)"
        hint="Separated by commas. One line in any of them is enough."
        value={typed}
        onChange={setTyped}
      />
      <CheckboxField label="Only bills" value={bills} onChange={setBills} />
      {steps.map((step, place) => (
        <StepFields
          key={place}
          name={`${at}.steps[${place}]`}
          number={place + 1}
          step={step}
          onChange={(changed) => setSteps(steps.with(place, changed))}
        />
      ))}
      <div className="row">
        <Button
          small
          disabled={steps.length >= MAXIMUM_STEPS}
          onClick={() => setSteps([...steps, { by: 'finance' }])}
        >
          Add a step
        </Button>
        <Button small disabled={steps.length === 1} onClick={() => setSteps(steps.slice(0, -1))}>
          Remove the last step
        </Button>
      </div>
      <TrialCard
        path={`${ROUTES_PATH}/trial`}
        draft={body}
        isReadable={() => abovePaise !== null}
        description="Replays the routes over the last 30 days. Nothing is saved."
      />
    </Form>
  );
}

function StepFields({
  name,
  number,
  step,
  onChange,
}: {
  name: string;
  number: number;
  step: Step;
  onChange: (step: Step) => void;
}): ReactNode {
  const { options } = usePeople('answerApproval', step.by === 'people' ? step.personIds : []);
  return (
    <>
      <SelectField
        label={`Step ${number}`}
        options={KINDS}
        value={step.by}
        onChange={(by) =>
          onChange(by === 'manager' || by === 'finance' ? { by } : { by: 'people', personIds: [] })
        }
      />
      {step.by === 'people' && (
        <ChoicesField
          name={`${name}.personIds`}
          label={`People for step ${number}`}
          options={options}
          value={step.personIds}
          onChange={(personIds) => onChange({ by: 'people', personIds })}
        />
      )}
    </>
  );
}
