import { type ReactNode, useState } from 'react';
import type { Option } from '../api/directory';
import { CheckboxField } from './fields';
import { useFieldError } from './form';

/** A longer list scrolls, and can be narrowed. */
const MOST_IN_VIEW = 12;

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
  const [search, setSearch] = useState('');
  const isLong = options.length > MOST_IN_VIEW;
  // What is chosen is never hidden, so a yes covers only what is listed.
  const shown = options.filter(
    (option) =>
      !isLong ||
      value.includes(option.value) ||
      option.label.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <fieldset className="stack tight">
      <legend>{label}</legend>
      {options.length === 0 && <p className="muted">{empty}</p>}
      {isLong && (
        <input
          type="search"
          aria-label={`Search ${label.toLowerCase()}`}
          placeholder={`Search ${options.length}`}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
      )}
      <div className="choices stack tight" data-long={isLong}>
        {shown.map((option) => (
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
      </div>
      {error && <p className="field-error small">{error}</p>}
    </fieldset>
  );
}
