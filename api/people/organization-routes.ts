import { changeOrganization, readOrganization } from '../../db/people/organization';
import { organizationChangeSchema, organizationSchema } from '../../domain/people/organization';
import { route } from '../basics/route';

export const organizationRoutes = [
  route({
    method: 'get',
    path: '/v1/organization',
    summary: "Read the organization's details",
    permission: 'readAsPerson',
    reply: organizationSchema,
    handle: ({ db }) => readOrganization(db),
  }),
  route({
    method: 'patch',
    path: '/v1/organization',
    summary: "Change the organization's details",
    permission: 'manage',
    body: organizationChangeSchema,
    reply: organizationSchema,
    current: ({ db }) => readOrganization(db),
    handle: ({ db }, { caller, body }) => changeOrganization(db, caller.id, body),
  }),
];
