import { type ComponentProps, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { formatRupees, parseRupees } from '../../../domain/basics/money';
import type { Option } from '../api/directory';
import { useFieldError } from './form';

interface FieldProps {
  label: string;
  /** The field's name in the request, so that the server's complaint appears under it. */
  name?: string;
  hint?: ReactNode;
}

type Props<Tag extends 'input' | 'select' | 'textarea', Value> = FieldProps &
  Omit<ComponentProps<Tag>, 'value' | 'onChange'> & { value: Value; onChange: (value: Value) => void };

type Wiring = Pick<ComponentProps<'input'>, 'id' | 'name' | 'aria-invalid' | 'aria-describedby'>;

/** A label, a hint and an error around any control. */
export function Field({
  label,
  name,
  hint,
  children,
}: FieldProps & { children: (wiring: Wiring) => ReactNode }): ReactNode {
  const id = useId();
  const error = useFieldError(name, label);
  const noteId = error || hint ? `${id}-note` : undefined;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, name, 'aria-invalid': error ? true : undefined, 'aria-describedby': noteId })}
      {noteId && (
        <p id={noteId} className={error ? 'field-error small' : 'muted small'}>
          {error ?? hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, name, hint, onChange, ...input }: Props<'input', string>): ReactNode {
  return (
    <Field {...{ label, name, hint }}>
      {(wiring) => <input {...wiring} {...input} onChange={(event) => onChange(event.target.value)} />}
    </Field>
  );
}

export function TextArea({ label, name, hint, onChange, ...area }: Props<'textarea', string>): ReactNode {
  return (
    <Field {...{ label, name, hint }}>
      {(wiring) => (
        <textarea rows={3} {...wiring} {...area} onChange={(event) => onChange(event.target.value)} />
      )}
    </Field>
  );
}

/** `blank` labels a first choice whose value is "". */
export function SelectField({
  label,
  name,
  hint,
  onChange,
  options,
  blank,
  ...select
}: Props<'select', string> & { options: readonly Option[]; blank?: string }): ReactNode {
  return (
    <Field {...{ label, name, hint }}>
      {(wiring) => (
        <select {...wiring} {...select} onChange={(event) => onChange(event.target.value)}>
          {blank && <option value="">{blank}</option>}
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function CheckboxField({
  label,
  hint,
  value,
  onChange,
  ...input
}: Props<'input', boolean>): ReactNode {
  return (
    <label className="checkbox">
      <input
        type="checkbox"
        {...input}
        checked={value}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span>
        {label}
        {hint && <span className="muted small">{hint}</span>}
      </span>
    </label>
  );
}

export interface Notation<T> {
  /** Null if the text is not a value. */
  read: (text: string) => T | null;
  write: (value: T) => string;
  complaint: string;
}

/** An empty box is null. Text that cannot be read stops the form, so it is never mistaken for an empty box. */
export function ParsedField<T>({
  notation,
  value,
  onChange,
  ...field
}: Props<'input', T | null> & { notation: Notation<T> }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState('');
  const read = (text: string): T | null => (text.trim() ? notation.read(text) : null);
  const write = (given: T | null): string => (given === null ? '' : notation.write(given));
  const text = write(read(typed)) === write(value) ? typed : write(value);
  const complaint = text.trim() && read(text) === null ? notation.complaint : '';
  useEffect(() => input.current?.setCustomValidity(complaint), [complaint]);
  return (
    <TextField
      autoComplete="off"
      {...field}
      ref={input}
      value={text}
      onChange={(changed) => {
        setTyped(changed);
        onChange(read(changed));
      }}
    />
  );
}

const RUPEES: Notation<number> = {
  read: parseRupees,
  write: (paise) => formatRupees(paise).replace('₹', ''),
  complaint: 'Give an amount in rupees, such as 1,200 or 19.99.',
};

const WHOLE_NUMBER: Notation<number> = {
  read: (text) => (/^\s*\d{1,15}\s*$/.test(text) ? Number(text) : null),
  write: String,
  complaint: 'Give a whole number.',
};

/** Shows rupees; its value is paise. */
export function RupeeField(props: Props<'input', number | null>): ReactNode {
  return (
    <div className="rupees">
      <ParsedField inputMode="decimal" {...props} notation={RUPEES} />
    </div>
  );
}

export function NumberField(props: Props<'input', number | null>): ReactNode {
  return <ParsedField inputMode="numeric" {...props} notation={WHOLE_NUMBER} />;
}

/** Reports what was typed once the typing pauses. */
export function SearchField({ value, onChange, ...field }: Props<'input', string>): ReactNode {
  const [typed, setTyped] = useState(value);
  const timer = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  function type(text: string): void {
    setTyped(text);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => onChange(text.trim()), 250);
  }
  return <TextField type="search" maxLength={200} {...field} value={typed} onChange={type} />;
}
