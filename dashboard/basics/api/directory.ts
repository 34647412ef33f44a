// The names behind ids, and the choices that forms and filters offer.
import { type AuditEvent, SYSTEM } from '../../../domain/audit/event';
import { summaryInWords } from '../../../domain/audit/summary';
import { type Freeze, freezeScope } from '../../../domain/authority/policy/freeze';
import type { RegisteredMerchant } from '../../../domain/merchants/register';
import { type Agent, may, type Permission, type Person } from '../../../domain/people/access';
import type { Team } from '../../../domain/people/team';
import { useAll } from './hooks';
import { useMay, useSession } from './session';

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

/** `sellers` offers only those that have a catalog. */
export function useMerchants(only?: 'sellers'): Directory {
  const all = useAll<RegisteredMerchant>('/v1/merchants').data;
  return directoryOf(only ? all?.filter(({ kind }) => kind !== 'payee') : all);
}

export function useOwnTeam(): Team | undefined {
  const { id } = useSession().person;
  return useAll<Team>('/v1/teams').data?.find(({ memberIds }) => memberIds.includes(id));
}

export function useTeams(): Directory {
  return directoryOf(useAll<Team>('/v1/teams').data);
}

/** The agent to offer first: their team's, if they may use it. */
export function useUsualAgentId(offeredIds: string[]): string {
  const team = useOwnTeam();
  return offeredIds.find((id) => team?.agentIds.includes(id)) ?? offeredIds[0] ?? '';
}

/** Offers the enabled people who have the permission, and those already chosen, so that they can be taken off. */
export function usePeople(permission: Permission, chosen: string[] = []): Directory {
  const people = useAll<Person>(useMay('readAll') ? '/v1/people' : null).data ?? [];
  const offered = people.filter(
    (person) => chosen.includes(person.id) || (person.enabled && may(person, permission)),
  );
  return { ...directoryOf(people), options: directoryOf(offered).options };
}

/** Those that can hold a budget. */
export function useHolders(): Option[] {
  return [
    ...useTeams().options.map((team) => ({ ...team, label: `${team.label} (team)` })),
    ...useAgents().options,
  ];
}

export function holderOf(id: string): { teamId: string } | { agentId: string } {
  return id.startsWith('team_') ? { teamId: id } : { agentId: id };
}

/** People, agents and Countersign itself, as far as the role may know them. */
export function useActors(): Directory {
  const people = useAll<Person>(useMay('readAll') ? '/v1/people' : null).data ?? [];
  const agents = useAll<Agent>('/v1/agents').data ?? [];
  // A merchant acts through the link in its purchase order.
  const merchants = useMerchants().options.map(({ value, label }) => ({
    id: `merchant:${value}`,
    name: label,
  }));
  return directoryOf([...people, ...agents, ...merchants, { id: SYSTEM, name: 'Countersign' }]);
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
