import { createContext, type ReactNode, useContext, useEffect, useState } from 'react';
import { fieldErrorInWords } from '../../../domain/basics/field-words';
import { type FieldError, Refusal } from '../../../domain/basics/refusal';
import { Button, type ButtonProps } from './button';
import { ErrorNotice } from './states';

interface FormState {
  errors: FieldError[];
  /** The label of each named field that is showing. */
  labels: Map<string, string>;
}

const FormContext = createContext<FormState | null>(null);

/** A list's field also answers for its entries. */
const nameOf = ({ field }: FieldError): string => field.replace(/\[\d+\]$/, '');

/** What the server said about the field with this name, if anything. */
export function useFieldError(name: string | undefined, label: string): string | undefined {
  const { errors, labels } = useContext(FormContext) ?? {};
  useEffect(() => {
    if (name) labels?.set(name, label);
  }, [labels, name, label]);
  const error = errors?.find((candidate) => nameOf(candidate) === name);
  return error && fieldErrorInWords(error, label);
}

interface FormProps {
  /** From `useAction`. */
  action: { mutate: () => void; isPending: boolean; error: Error | null };
  submitLabel: string;
  variant?: ButtonProps['variant'];
  /** Shown beside the submit button. */
  buttons?: ReactNode;
  children?: ReactNode;
}

export function Form({ action, submitLabel, variant = 'primary', buttons, children }: FormProps): ReactNode {
  const [labels] = useState(() => new Map<string, string>());
  const errors = (action.error instanceof Refusal && action.error.errors) || [];
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        // A dialog's form may sit inside another.
        event.stopPropagation();
        if (!action.isPending) action.mutate();
      }}
    >
      <FormContext value={{ errors, labels }}>{children}</FormContext>
      <ErrorNotice error={action.error} labelOf={(error) => labels.get(nameOf(error))} />
      <div className="row">
        <Button type="submit" variant={variant} aria-disabled={action.isPending}>
          {submitLabel}
        </Button>
        {buttons}
      </div>
    </form>
  );
}
