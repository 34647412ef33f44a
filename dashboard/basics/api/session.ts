import { createContext, useContext } from 'react';
import { type Caller, may, type Permission } from '../../../domain/people/access';

export interface SignedIn {
  person: Caller;
  simulated: boolean;
  live: boolean;
}

export const SessionContext = createContext<SignedIn | null>(null);

export function useSession(): SignedIn {
  const session = useContext(SessionContext);
  if (!session) throw new Error('useSession needs a signed-in page.');
  return session;
}

/** Only hides what the server would refuse anyway. */
export function useMay(permission: Permission): boolean {
  return may(useSession().person, permission);
}
