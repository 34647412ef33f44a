import { type ReactNode, useState } from 'react';
import {
  ANY_TOOL,
  describeRules,
  type ToolGrants,
  type ToolSummary,
} from '../../../domain/shopping/firewall';
import { api } from '../../basics/api/client';
import { useAction, useAsOpened, useGet } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Card,
  CheckboxField,
  ConfirmButton,
  DialogButton,
  Form,
  Loaded,
  NumberField,
  RupeeField,
  SelectField,
  Table,
  TextField,
} from '../../basics/components';
import { ToolChoice } from './tool-choice';

interface EditorProps {
  grants: ToolGrants;
  tools: ToolSummary[];
  /** `read` is what the change was made from. */
  save: (read: ToolGrants, change: Partial<ToolGrants>) => Promise<unknown>;
}

export function Grants({ agentId, tools }: { agentId: string; tools: ToolSummary[] }): ReactNode {
  const path = `/v1/agents/${agentId}/tools`;
  const query = useGet<ToolGrants>(path);
  return (
    <Loaded query={query}>
      {(grants) => (
        <GrantsCard
          grants={grants}
          tools={tools}
          save={(read, change) => api.put(path, { ...read, ...change }, read)}
        />
      )}
    </Loaded>
  );
}

function GrantsCard(editor: EditorProps): ReactNode {
  const { grants, save } = editor;
  const mayManage = useMay('manage');
  const sentences = describeRules(grants);
  const rules = (['denies', 'limits'] as const).flatMap((list) =>
    sentences[list].map((sentence, index) => ({
      key: `${list} ${index} ${sentence}`,
      sentence,
      remove: () => save(grants, { [list]: grants[list].toSpliced(index, 1) }),
    })),
  );
  const granted = grants.granted.map((name) => (name === ANY_TOOL ? 'every ordinary tool' : name));
  return (
    <Card
      title="Grants and limits"
      description={`Granted: ${granted.join(', ') || 'nothing'}.`}
      actions={
        mayManage && (
          <>
            <DialogButton small label="Change grants">
              {(close) => <GrantedForm {...editor} onDone={close} />}
            </DialogButton>
            <DialogButton small label="Add rule">
              {(close) => <RuleForm {...editor} onDone={close} />}
            </DialogButton>
          </>
        )
      }
    >
      <Table
        label="Denies and limits"
        rows={rules}
        rowKey={({ key }) => key}
        empty="No denies or limits."
        columns={[
          { header: 'Rule', cell: ({ sentence }) => sentence },
          {
            cell: ({ sentence, remove }) =>
              mayManage && (
                <ConfirmButton small variant="danger" label="Remove" title="Remove this rule?" run={remove}>
                  {sentence}
                </ConfirmButton>
              ),
          },
        ]}
      />
    </Card>
  );
}

function GrantedForm({ grants, tools, save, onDone }: EditorProps & { onDone: () => void }): ReactNode {
  const [granted, setGranted] = useState(grants.granted);
  const read = useAsOpened(grants);
  const action = useAction(() => save(read, { granted }), onDone);
  const hasAll = granted.includes(ANY_TOOL);
  const optIns = granted.filter((name) => tools.some((tool) => tool.optIn && tool.name === name));
  const ordinary = tools.filter(({ optIn }) => !optIn).map(({ name }) => name);
  return (
    <Form action={action} submitLabel="Save grants">
      <CheckboxField
        label="Every ordinary tool"
        hint="Including those added later."
        value={hasAll}
        onChange={(all) => setGranted([...(all ? [ANY_TOOL] : ordinary), ...optIns])}
      />
      <ToolChoice
        tools={tools.filter(({ optIn }) => optIn || !hasAll)}
        chosen={granted}
        onChange={setGranted}
      />
    </Form>
  );
}

const RULE_KINDS = [
  { value: 'max', label: 'Limit a parameter to a maximum' },
  { value: 'oneOf', label: 'Allow only some values' },
  { value: 'values', label: 'Deny some values' },
  { value: 'tool', label: 'Deny the tool' },
];

const optionsOf = (names: string[]): { value: string; label: string }[] =>
  [...new Set(names)].map((name) => ({ value: name, label: name === ANY_TOOL ? 'Any tool' : name }));

function RuleForm({ grants, tools, save, onDone }: EditorProps & { onDone: () => void }): ReactNode {
  const [kind, setKind] = useState('max');
  const [tool, setTool] = useState('start_purchase');
  const [parameter, setParameter] = useState('');
  const [max, setMax] = useState<number | null>(null);
  const [typed, setTyped] = useState('');
  const values = typed.split(',').flatMap((value) => value.trim() || []);
  const parameters = tools
    .filter(({ name }) => [name, ANY_TOOL].includes(tool))
    .flatMap((named) => named.parameters);

  function withRule(): Partial<ToolGrants> {
    if (kind === 'tool') return { denies: [...grants.denies, { tool }] };
    if (kind === 'values') return { denies: [...grants.denies, { tool, parameter, values }] };
    const bound = kind === 'max' ? { max: max ?? undefined } : { oneOf: values };
    return { limits: [...grants.limits, { tool, parameter, ...bound }] };
  }
  const action = useAction(() => save(grants, withRule()), onDone);
  const MaximumField = parameter.endsWith('Paise') ? RupeeField : NumberField;
  return (
    <Form action={action} submitLabel="Add rule">
      <SelectField label="Rule" options={RULE_KINDS} value={kind} onChange={setKind} />
      <SelectField
        label="Tool"
        options={optionsOf([ANY_TOOL, ...tools.map(({ name }) => name)])}
        value={tool}
        onChange={setTool}
      />
      {kind !== 'tool' && (
        <SelectField
          label="Parameter"
          hint="The agent will have to give it in every call."
          blank="Choose one"
          required
          options={optionsOf(parameters)}
          value={parameter}
          onChange={setParameter}
        />
      )}
      {kind === 'max' && <MaximumField label="Maximum" required value={max} onChange={setMax} />}
      {['oneOf', 'values'].includes(kind) && (
        <TextField label="Values" hint="With commas between." required value={typed} onChange={setTyped} />
      )}
    </Form>
  );
}
