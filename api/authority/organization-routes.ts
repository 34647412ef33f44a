import { readOrganizationLimits, setOrganizationPolicy } from '../../db/authority/organization';
import { organizationLimitsSchema, organizationPolicySchema } from '../../domain/authority/policy/schema';
import { route } from '../basics/route';

export const overallCapRoutes = [
  route({
    method: 'get',
    path: '/v1/organization/policy',
    summary: 'Read the caps across all agents, and what counts against them',
    permission: 'readAll',
    reply: organizationLimitsSchema,
    handle: ({ db }) => readOrganizationLimits(db),
  }),
  route({
    method: 'put',
    path: '/v1/organization/policy',
    summary: 'Replace the caps across all agents',
    permission: 'manage',
    body: organizationPolicySchema,
    reply: organizationLimitsSchema,
    current: ({ db }) => readOrganizationLimits(db),
    async handle({ db }, { caller, body }) {
      await setOrganizationPolicy(db, caller.id, body);
      return readOrganizationLimits(db);
    },
  }),
];
