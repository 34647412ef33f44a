import type { ReactNode } from 'react';
import type { Option } from '../api/directory';
import { CheckboxField } from './fields';
import { useFieldError } from './form';

interface Props {
  label: string;
  name?: string;
  /** Shown when there is nothing to choose from. */
  empty?: string;
  options: readonly (Option & { hint?: string })[];
  value: readonly string[];
  onChange: (value: string[]) => void;
}

/** Any number of the options. */
export function ChoicesField({ label, name, empty, options, value, onChange }: Props): ReactNode {
  const error = useFieldError(name, label);
  return (
    <fieldset className="stack tight">
      <legend>{label}</legend>
      {options.length === 0 && <p className="muted">{empty}</p>}
      {options.map((option) => (
        <CheckboxField
          key={option.value}
          label={option.label}
          hint={option.hint}
          value={value.includes(option.value)}
          onChange={(isOn) =>
            onChange(isOn ? [...value, option.value] : value.filter((other) => other !== option.value))
          }
        />
      ))}
      {error && <p className="field-error small">{error}</p>}
    </fieldset>
  );
}
