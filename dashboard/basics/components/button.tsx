import type { ComponentProps, ReactNode } from 'react';

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'danger' | 'quiet';
  small?: boolean;
}

/** A link that should look like this takes the same classes: `button primary`. */
export function Button({ variant, small, ...button }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={['button', variant, small && 'small'].filter(Boolean).join(' ')}
      {...button}
    />
  );
}
