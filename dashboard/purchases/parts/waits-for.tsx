import type { ReactNode } from 'react';
import type { Briefing } from '../../../domain/authority/approvals/briefing';
import type { Purchase } from '../../../domain/purchases/purchase';
import { useGet } from '../../basics/api/hooks';
import { useSession } from '../../basics/api/session';

const MOST_NAMED = 3;
const ANY_OF = new Intl.ListFormat('en-IN', { type: 'disjunction' });

export function anyOf(names: string[]): string {
  if (names.length <= MOST_NAMED + 1) return ANY_OF.format(names);
  return ANY_OF.format([...names.slice(0, MOST_NAMED), `one of ${names.length - MOST_NAMED} others`]);
}

/** `path` is the purchase's or the requisition's. */
export function WaitsForApproval({ path }: { path: string }): ReactNode {
  const { person } = useSession();
  const asked = useGet<Briefing>(`${path}/approval`, { refreshMs: 10_000 }).data?.asked;
  if (!asked?.length) return 'Nothing is ordered until it is approved.';
  const isMine = asked.some(({ id }) => id === person.id);
  return `Waiting for ${isMine ? 'you' : anyOf(asked.map(({ name }) => name))} to approve it.`;
}

/** Whoever asked confirms and pays. What an agent asked for by itself falls to the owners. */
export function WaitsForBuyer({
  subject: { requestedBy, agentId },
  to,
}: {
  subject: Pick<Purchase, 'requestedBy' | 'agentId'>;
  to: string;
}): ReactNode {
  const other = requestedBy.id === agentId ? 'an owner' : requestedBy.name;
  return `Waiting for ${useSession().person.id === requestedBy.id ? 'you' : other} to ${to}.`;
}
