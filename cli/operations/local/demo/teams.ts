// The demo's teams have agents and people of their own, so their routes and budgets bind nobody else.
import { type ApiClient, path } from '../../../../client/api-client';
import type { ApprovalRoute, RouteBook } from '../../../../domain/authority/approvals/route';
import type { Envelope } from '../../../../domain/authority/envelope';
import type { Policy } from '../../../../domain/authority/policy/schema';
import type { Team } from '../../../../domain/people/team';

export const [STUDIO, WORKSHOP] = ['Demo studio', 'Demo workshop'];

const TEAMS = [
  { name: STUDIO, limitPaise: 2_500_000, renews: 'monthly', hard: false },
  { name: WORKSHOP, limitPaise: 20_000_000, renews: 'quarterly', hard: true },
];

export function namesIn(team: string): Record<'agent' | 'manager' | 'member', string> {
  return { agent: `${team} buyer`, manager: `${team} manager`, member: `${team} member` };
}

/** The team's route and budget do the limiting. */
const POLICY: Policy = {
  maxBasketPaise: null,
  hourlySpendPaise: null,
  checkoutsPerHour: 30,
  allowedCategories: null,
  approvalAbovePaise: null,
};

export async function loadDemoTeams(client: ApiClient): Promise<void> {
  const book = await client.get<RouteBook>('/v1/approval-routes');
  if (book.version > 0) return;
  const ensure = async (list: string, body: { name: string; [field: string]: unknown }): Promise<string> => {
    const found = (await client.all<{ id: string; name: string }>(list)).find(
      ({ name }) => name === body.name,
    );
    return (found ?? (await client.post<Team>(list, body))).id;
  };

  const routes: ApprovalRoute[] = [];
  for (const { name, ...budget } of TEAMS) {
    const { agent, manager, member } = namesIn(name);
    const agentId = await ensure('/v1/agents', { name: agent });
    await client.put(path`/v1/agents/${agentId}/policy`, POLICY);
    const agentIds = [agentId];
    const managerIds = [await ensure('/v1/people', { name: manager, role: 'approver', agentIds })];
    const memberIds = [await ensure('/v1/people', { name: member, role: 'requester', agentIds })];
    const teamId = await ensure('/v1/teams', { name, managerIds, memberIds, agentIds });
    if ((await client.all<Envelope>(path`/v1/envelopes?teamId=${teamId}`)).length === 0)
      await client.post('/v1/envelopes', { teamId, ...budget });
    const { id: ownerId } = await client.get<{ id: string }>('/v1/me');
    routes.push(
      { teamId, abovePaise: 500_000, steps: [{ by: 'manager' }] },
      { teamId, abovePaise: 5_000_000, steps: [{ by: 'manager' }, { by: 'people', personIds: [ownerId] }] },
    );
  }
  await client.put('/v1/approval-routes', { routes }, book);
}
