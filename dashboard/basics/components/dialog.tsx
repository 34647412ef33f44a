import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { useAction } from '../api/hooks';
import { Button, type ButtonProps } from './button';
import { Form } from './form';

/** Open for as long as it is rendered. The browser traps focus in it and closes it on Escape. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it before it is removed gives focus back to whatever opened it.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={(event) => event.target === event.currentTarget && onClose()}
    >
      <div className="stack">
        <h2 id={titleId}>{title}</h2>
        {children}
      </div>
      <button type="button" className="dialog-close" aria-label="Close" onClick={onClose}>
        ×
      </button>
    </dialog>
  );
}

interface OpenerProps extends Pick<ButtonProps, 'variant' | 'small' | 'disabled'> {
  label: string;
  /** The dialog's title, if not the label. */
  title?: string;
}

/** A button that opens a dialog. What the dialog holds starts afresh each time. */
export function DialogButton({
  label,
  title = label,
  children,
  ...button
}: OpenerProps & { children: (close: () => void) => ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

interface Question {
  run: () => Promise<unknown>;
  /** What will happen. */
  children: ReactNode;
}

/** Asks before a write that is hard to take back. */
export function ConfirmButton({ run, children, ...opener }: OpenerProps & Question): ReactNode {
  return (
    <DialogButton {...opener}>
      {(close) => (
        <Confirmation {...{ run, close }} label={opener.label} isDangerous={opener.variant === 'danger'}>
          {children}
        </Confirmation>
      )}
    </DialogButton>
  );
}

function Confirmation({
  run,
  close,
  label,
  isDangerous,
  children,
}: Question & { close: () => void; label: string; isDangerous: boolean }): ReactNode {
  const action = useAction(() => run(), close);
  return (
    <Form
      action={action}
      submitLabel={label}
      variant={isDangerous ? 'danger' : 'primary'}
      buttons={<Button onClick={close}>Go back</Button>}
    >
      <div>{children}</div>
    </Form>
  );
}
