// The names behind ids, and the choices that forms and filters offer.
import { type AuditEvent, SYSTEM } from '../../../domain/audit/event';
import { summaryInWords } from '../../../domain/audit/summary';
import { type Freeze, freezeScope } from '../../../domain/authority/policy/freeze';
import type { Agent, Person } from '../../../domain/people/access';
import { useAll } from './hooks';
import { useMay } from './session';

export interface Directory {
  options: Option[];
  /** Falls back to the id. */
  nameOf: (id: string | null | undefined) => string;
}

function directoryOf(entries: { id: string; name: string }[] = []): Directory {
  return {
    options: entries.map(({ id, name }) => ({ value: id, label: name })),
    nameOf: (id) => entries.find((entry) => entry.id === id)?.name ?? id ?? '—',
  };
}

export function useAgents(): Directory {
  return directoryOf(useAll<Agent>('/v1/agents').data);
}

export function useMerchants(): Directory {
  return directoryOf(useAll<{ id: string; name: string }>('/v1/merchants').data);
}

/** People, agents and Countersign itself, as far as the role may know them. */
export function useActors(): Directory {
  const people = useAll<Person>(useMay('readAll') ? '/v1/people' : null).data ?? [];
  const agents = useAll<Agent>('/v1/agents').data ?? [];
  return directoryOf([...people, ...agents, { id: SYSTEM, name: 'Countersign' }]);
}

export function useSummaries(): (event: AuditEvent) => string {
  const [actors, merchants] = [useActors(), useMerchants()];
  return (event) => summaryInWords(event, (id) => (id === event.merchantId ? merchants : actors).nameOf(id));
}

/** Says what a freeze covers, with the merchant by name. */
export function useFreezeScope(): (freeze: Freeze) => string {
  const { nameOf } = useMerchants();
  return (freeze) => freezeScope({ ...freeze, merchantId: freeze.merchantId && nameOf(freeze.merchantId) });
}

export interface Option {
  value: string;
  label: string;
}
