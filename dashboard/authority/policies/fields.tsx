import { type ReactNode, useState } from 'react';
import { formatRupees } from '../../../domain/basics/money';
import { may, type Person } from '../../../domain/people/access';
import { useMerchants } from '../../basics/api/directory';
import { useAll } from '../../basics/api/hooks';
import {
  CheckboxField,
  type Notation,
  NumberField,
  ParsedField,
  RupeeField,
  SelectField,
  TextArea,
} from '../../basics/components';
import type { Setting } from './settings';

const MINUTES: Notation<number> = {
  read: (text) => (/^\s*\d+(\.\d+)?\s*$/.test(text) ? Number(text) : null),
  write: String,
  complaint: 'Give a number of minutes.',
};

interface FieldsProps<Values> {
  settings: Setting<keyof Values & string>[];
  values: Values;
  onChange: (values: Values) => void;
}

/** Changes only the keys that someone edits. */
export function SettingFields<Values extends object>({
  settings,
  values,
  onChange,
}: FieldsProps<Values>): ReactNode {
  return [...new Set(settings.map(({ group }) => group))].map((group) => (
    <fieldset key={group} className="settings">
      <legend>{group}</legend>
      <div className="fields">
        {settings
          .filter((setting) => setting.group === group)
          .map((setting) => (
            <SettingField
              key={setting.key}
              setting={setting}
              value={values[setting.key]}
              onChange={(value) => onChange({ ...values, [setting.key]: value })}
            />
          ))}
      </div>
    </fieldset>
  ));
}

interface FieldProps {
  setting: Setting<string>;
  value: unknown;
  onChange: (value: unknown) => void;
}

function SettingField({ setting, value, onChange }: FieldProps): ReactNode {
  const { key: name, kind, label, hint } = setting;
  const field = { name, label, hint, onChange };
  const numeric = { ...field, placeholder: 'Off', value: typeof value === 'number' ? value : null };
  switch (kind) {
    case 'rupees':
      return <RupeeField {...numeric} />;
    case 'count':
      return <NumberField {...numeric} />;
    case 'minutes':
      return (
        <div className="minutes">
          <ParsedField
            {...numeric}
            aria-label={`${label}, in minutes`}
            inputMode="decimal"
            notation={MINUTES}
          />
        </div>
      );
    case 'switch':
      return <CheckboxField {...field} value={value === true} />;
    case 'list':
      return <ListField {...{ setting, value, onChange }} />;
    case 'merchants':
      return <MerchantsField {...{ setting, value, onChange }} />;
    case 'approver':
      return <ApproverField {...{ setting, value, onChange }} />;
  }
}

/** Off allows everything and an empty list allows nothing, so the two are told apart by a box. */
function ListField({ setting: { key, label }, value, onChange }: FieldProps): ReactNode {
  const quoted = (entry: string): string => (entry.includes(',') ? `"${entry}"` : entry);
  const [text, setText] = useState(Array.isArray(value) ? (value as string[]).map(quoted).join('\n') : '');
  const entriesOf = (lines: string): string[] =>
    lines
      .split('\n')
      .flatMap((line) => /^\s*"([^"]*)"\s*$/.exec(line)?.[1] ?? line.split(','))
      .map((entry) => entry.trim())
      .filter(Boolean);
  return (
    <div className="stack tight">
      <CheckboxField
        label={`Restrict ${label.toLowerCase()}`}
        value={Array.isArray(value)}
        onChange={(isOn) => onChange(isOn ? entriesOf(text) : null)}
      />
      {Array.isArray(value) && (
        <TextArea
          name={key}
          label={label}
          hint="Separate them by commas or lines. A name with a comma goes in double quotes, on its own line."
          value={text}
          onChange={(changed) => {
            setText(changed);
            onChange(entriesOf(changed));
          }}
        />
      )}
    </div>
  );
}

function MerchantsField({ setting: { key, label }, value, onChange }: FieldProps): ReactNode {
  const { options, nameOf } = useMerchants();
  const allowed = Array.isArray(value) ? (value as string[]) : null;
  // The policy may name a merchant that does not exist yet.
  const ids = [...new Set([...options.map((option) => option.value), ...(allowed ?? [])])];
  return (
    <div className="stack tight">
      <CheckboxField
        name={key}
        label={`Restrict ${label.toLowerCase()}`}
        value={allowed !== null}
        onChange={(isOn) => onChange(isOn ? ids : null)}
      />
      {allowed && (
        <fieldset className="stack tight">
          <legend>{label}</legend>
          {ids.map((id) => (
            <CheckboxField
              key={id}
              label={nameOf(id)}
              value={allowed.includes(id)}
              onChange={(isOn) => onChange(isOn ? [...allowed, id] : allowed.filter((other) => other !== id))}
            />
          ))}
        </fieldset>
      )}
    </div>
  );
}

function ApproverField({ setting: { key, label, hint }, value, onChange }: FieldProps): ReactNode {
  const options = (useAll<Person>('/v1/people').data ?? [])
    .filter((person) => person.id === value || (person.enabled && may(person, 'approve')))
    .map(({ id, name }) => ({ value: id, label: name }));
  return (
    <SelectField
      name={key}
      {...{ label, hint, options }}
      blank="Nobody"
      value={typeof value === 'string' ? value : ''}
      onChange={(id) => onChange(id || null)}
    />
  );
}

/** A key's value in words. */
export function describeSetting(
  kind: Setting['kind'] | undefined,
  value: unknown,
  nameOf: (id: string) => string,
): string {
  if (value == null || value === false) return 'off';
  if (value === true) return 'on';
  if (Array.isArray(value)) return (value as string[]).map(nameOf).join(', ') || 'none';
  if (typeof value === 'string') return nameOf(value);
  if (kind === 'rupees' && typeof value === 'number') return formatRupees(value);
  return `${JSON.stringify(value)}${kind === 'minutes' ? ' min' : ''}`;
}
