import type { ReactNode } from 'react';
import { useFilter } from '../api/hooks';
import { Button } from './button';

/** In the address, so that an operator can bookmark or share a page with its details open. */
export function useShowsDetails(): boolean {
  return useFilter('details')[0] !== '';
}

/** Rules, proofs and references, which most readers never need. It also reveals each `Code` on the page. */
export function Details({ about, children }: { about: string; children: ReactNode }): ReactNode {
  const [shown, show] = useFilter('details');
  return (
    <>
      <div className="row details">
        <Button aria-expanded={shown !== ''} onClick={() => show(shown ? '' : 'open')}>
          Details
        </Button>
        <span className="muted small">{about}</span>
      </div>
      {shown && children}
    </>
  );
}

export function Code({ children }: { children: ReactNode }): ReactNode {
  return useShowsDetails() && <code>{children}</code>;
}
