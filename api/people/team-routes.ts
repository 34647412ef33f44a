import { archiveTeam, changeTeam, createTeam, listTeams, readTeam } from '../../db/people/teams';
import { pageOf, pageQuery } from '../../domain/basics/fields';
import { newTeamSchema, teamChangeSchema, teamSchema } from '../../domain/people/team';
import { route } from '../basics/route';

export const teamRoutes = [
  route({
    method: 'post',
    path: '/v1/teams',
    summary: 'Add a team',
    permission: 'manage',
    body: newTeamSchema,
    status: 201,
    reply: teamSchema,
    handle: ({ db }, { caller, body }) => createTeam(db, caller.id, body),
  }),
  route({
    method: 'get',
    path: '/v1/teams',
    summary: 'List teams; a requester sees their own',
    permission: 'readAsPerson',
    query: pageQuery,
    reply: pageOf(teamSchema),
    handle: ({ db }, { caller, query }) => listTeams(db, caller, query),
  }),
  route({
    method: 'get',
    path: '/v1/teams/:id',
    summary: 'Read a team',
    permission: 'readAll',
    reply: teamSchema,
    handle: ({ db }, { id }) => readTeam(db, id),
  }),
  route({
    method: 'patch',
    path: '/v1/teams/:id',
    summary: "Change a team's name, managers, members, agents or address",
    permission: 'manage',
    body: teamChangeSchema,
    reply: teamSchema,
    current: ({ db }, { id }) => readTeam(db, id),
    handle: ({ db }, { caller, id, body }) => changeTeam(db, caller.id, id, body),
  }),
  route({
    method: 'delete',
    path: '/v1/teams/:id',
    summary: 'Archive a team; its purchases stay its own',
    permission: 'manage',
    reply: teamSchema,
    handle: ({ db }, { caller, id }) => archiveTeam(db, caller.id, id),
  }),
];
