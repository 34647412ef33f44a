import { z } from 'zod';
import { futureTimestamp, id, text } from '../basics/fields';

export const ROLES = ['owner', 'approver', 'requester', 'auditor'] as const;
export type Role = (typeof ROLES)[number];

/** Who is calling. An agent is never a person, whatever token it holds. */
export interface Caller {
  id: string;
  name: string;
  role: Role | 'agent';
}

/** Who may do what. Agents and requesters are further confined to their own purchases. */
export const PERMISSIONS = {
  readOwn: ['owner', 'approver', 'requester', 'auditor', 'agent'],
  readAsPerson: ['owner', 'approver', 'requester', 'auditor'],
  readAll: ['owner', 'approver', 'auditor'],
  buy: ['owner', 'requester', 'agent'],
  schedule: ['owner', 'requester'],
  shopInPerson: ['owner', 'requester'],
  answerFit: ['owner', 'requester'],
  approve: ['owner', 'approver'],
  cancelUnpaid: ['owner', 'approver', 'requester', 'agent'],
  freeze: ['owner', 'approver'],
  repair: ['owner', 'approver'],
  refund: ['owner'],
  preflight: ['owner', 'agent'],
  manage: ['owner'],
} as const satisfies Record<string, readonly Caller['role'][]>;
export type Permission = keyof typeof PERMISSIONS;

export function may(caller: Pick<Caller, 'role'>, permission: Permission): boolean {
  return (PERMISSIONS[permission] as readonly string[]).includes(caller.role);
}

export const callerSchema = z
  .object({ id: z.string(), name: z.string(), role: z.enum([...ROLES, 'agent']) })
  .meta({ id: 'Caller' });

export const agentSchema = z
  .object({ id: z.string(), name: z.string(), enabled: z.boolean(), createdAt: z.string() })
  .meta({ id: 'Agent' });
export type Agent = z.infer<typeof agentSchema>;

export const newAgentSchema = z.strictObject({ name: text(120) });
export const agentChangeSchema = z.strictObject({
  name: text(120).optional(),
  enabled: z.boolean().optional(),
});
export type AgentChange = z.infer<typeof agentChangeSchema>;

export const personSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    role: z.enum(ROLES),
    enabled: z.boolean(),
    agentIds: z.array(z.string()).describe('The agents a requester may buy through.'),
    createdAt: z.string(),
  })
  .meta({ id: 'Person' });
export type Person = z.infer<typeof personSchema>;

export const newPersonSchema = z.strictObject({
  name: text(120),
  role: z.enum(ROLES),
  agentIds: z.array(id).max(200).optional(),
});
export type NewPerson = z.infer<typeof newPersonSchema>;

export const personChangeSchema = newPersonSchema.partial().extend({ enabled: z.boolean().optional() });
export type PersonChange = z.infer<typeof personChangeSchema>;

export const tokenSchema = z
  .object({
    id: z.string(),
    holderId: z.string(),
    createdAt: z.string(),
    expiresAt: z.string(),
    revokedAt: z.string().nullable(),
  })
  .meta({ id: 'Token' });
export type Token = z.infer<typeof tokenSchema>;

export const newTokenSchema = z.strictObject({ holderId: id, expiresAt: futureTimestamp.optional() });
export type NewToken = z.infer<typeof newTokenSchema>;

/** Added to a reply that carries a new token: the only time it is shown. */
export const withToken = { token: z.string() };
