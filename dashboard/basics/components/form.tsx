import { createContext, type ReactNode, useContext } from 'react';
import { type Problem, Refusal } from '../../../domain/basics/refusal';
import { Button, type ButtonProps } from './button';
import { ErrorNotice } from './states';

const FieldErrors = createContext<Problem['errors']>(undefined);

/** What the server said about the field with this name, if anything. */
export function useFieldError(name: string | undefined): string | undefined {
  return useContext(FieldErrors)?.find(({ field }) => field === name)?.message;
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
      <FieldErrors value={action.error instanceof Refusal ? action.error.errors : undefined}>
        {children}
      </FieldErrors>
      <ErrorNotice error={action.error} />
      <div className="row">
        <Button type="submit" variant={variant} aria-disabled={action.isPending}>
          {submitLabel}
        </Button>
        {buttons}
      </div>
    </form>
  );
}
