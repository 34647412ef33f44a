import { z } from 'zod';
import { id, text } from '../basics/fields';

const ids = z.array(id).max(500);

const terms = z.strictObject({
  name: text(120),
  managerIds: ids.describe('Owners, approvers or finance. One person may manage several teams.'),
  memberIds: ids.describe("They may buy through the team's agents. A person is a member of one team."),
  agentIds: ids.describe('An agent belongs to one team.'),
  addressId: id.nullable().describe("Where the team's purchases go, unless one names another address."),
});

export const newTeamSchema = terms.partial().required({ name: true });
export type NewTeam = z.infer<typeof newTeamSchema>;

export const teamChangeSchema = terms.partial();
export type TeamChange = z.infer<typeof teamChangeSchema>;

export const teamSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    managerIds: z.array(z.string()),
    memberIds: z.array(z.string()),
    agentIds: z.array(z.string()),
    addressId: z.string().nullable(),
    createdAt: z.string(),
  })
  .meta({ id: 'Team' });
export type Team = z.infer<typeof teamSchema>;
