import { z } from 'zod';
import { email, futureTimestamp, id, text } from '../basics/fields';
import { forbidden } from '../basics/refusal';
import { awaySchema } from './away';

/** The most powerful first. */
export const ROLES = ['owner', 'finance', 'approver', 'requester', 'auditor'] as const;
export type Role = (typeof ROLES)[number];

/** Who is calling. An agent is never a person, whatever token it holds. */
export interface Caller {
  id: string;
  name: string;
  /** The first of `roles`. */
  role: Role | 'agent';
  roles: (Role | 'agent')[];
  /** The person who lent this agent to an assistant. It asks in their name, and has none of their powers. */
  lentBy?: { id: string; name: string };
}

/** In whose name a caller asks. A lent agent's keys are kept apart from those of its person. */
export function askedBy(
  { id, lentBy }: Caller,
  idempotencyKey: string,
): { requestedBy: string; idempotencyKey: string } {
  return lentBy
    ? { requestedBy: lentBy.id, idempotencyKey: `${id} ${idempotencyKey}` }
    : { requestedBy: id, idempotencyKey };
}

/** Who may do what. Agents and requesters are further confined to their own purchases. */
export const PERMISSIONS = {
  readOwn: ['owner', 'finance', 'approver', 'requester', 'auditor', 'agent'],
  readAsPerson: ['owner', 'finance', 'approver', 'requester', 'auditor'],
  readAll: ['owner', 'finance', 'approver', 'auditor'],
  buy: ['owner', 'requester', 'agent'],
  schedule: ['owner', 'requester'],
  shopInPerson: ['owner', 'requester'],
  answerFit: ['owner', 'requester'],
  approve: ['owner', 'approver'],
  /** Finance only where a route, or a kind of request, asks for it. */
  answerApproval: ['owner', 'finance', 'approver'],
  cancelUnpaid: ['owner', 'approver', 'requester', 'agent'],
  freeze: ['owner', 'approver'],
  repair: ['owner', 'approver'],
  pay: ['owner', 'finance'],
  recordOutcome: ['owner', 'finance', 'requester'],
  receive: ['owner', 'finance', 'requester'],
  invoice: ['owner', 'finance', 'requester', 'agent'],
  refund: ['owner'],
  preflight: ['owner', 'agent'],
  manage: ['owner'],
} as const satisfies Record<string, readonly Caller['role'][]>;
export type Permission = keyof typeof PERMISSIONS;

export function may(caller: Pick<Caller, 'roles'>, permission: Permission): boolean {
  return caller.roles.some((role) => grants(role, permission));
}

/**
 * The caller with only those roles that grant the permission, so that one role's reach never widens another's
 * power: an approver who is also a requester reads every purchase, but buys and confirms only as a requester.
 */
export function actingFor<Who extends Caller>(caller: Who, permission: Permission): Who {
  const roles = caller.roles.filter((role) => grants(role, permission));
  const [role] = roles;
  if (!role) throw forbidden('forbidden', `This is not open to the ${roleNames(caller)} role.`);
  return { ...caller, role, roles };
}

function grants(role: Caller['role'], permission: Permission): boolean {
  return (PERMISSIONS[permission] as readonly string[]).includes(role);
}

export function roleNames({ roles }: Pick<Caller, 'roles'>): string {
  return roles.join(' and ');
}

/** Puts stored roles in order, and names the first. */
export function withRole<Holder extends { roles: string[] }>(
  holder: Holder,
): Omit<Holder, 'roles'> & { role: Role; roles: Role[] } {
  const roles = ROLES.filter((role) => holder.roles.includes(role));
  const [role] = roles;
  if (!role) throw new Error('A person has no role.');
  return { ...holder, role, roles };
}

export function agentCaller({ id, name }: { id: string; name: string }): Caller {
  return { id, name, role: 'agent', roles: ['agent'] };
}

const callerRole = z.enum([...ROLES, 'agent']);

export const callerSchema = z
  .object({ id: z.string(), name: z.string(), role: callerRole, roles: z.array(callerRole) })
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
    role: z.enum(ROLES).describe('The most powerful of `roles`.'),
    roles: z.array(z.enum(ROLES)),
    email: z.string().nullable().describe('Where notices go.'),
    enabled: z.boolean(),
    agentIds: z
      .array(z.string())
      .describe('The agents that a requester may buy through, or that any other approver is confined to.'),
    away: awaySchema.nullable(),
    createdAt: z.string(),
  })
  .meta({ id: 'Person' });
export type Person = z.infer<typeof personSchema>;

const profile = z.strictObject({
  name: text(120),
  roles: z.array(z.enum(ROLES)).min(1).max(ROLES.length).optional(),
  role: z.enum(ROLES).optional().describe('Short for `roles` with one role.'),
  email: email.nullable().optional(),
  agentIds: z.array(id).max(200).optional(),
});
const EITHER_ROLE = { path: ['roles'], error: 'give either roles or role' };

export const newPersonSchema = profile.refine(({ role, roles }) => !role !== !roles, EITHER_ROLE);
export type NewPerson = z.infer<typeof newPersonSchema>;

export const invitedPersonSchema = profile
  .extend({ email })
  .refine(({ role, roles }) => !role !== !roles, EITHER_ROLE);
export type InvitedPerson = z.infer<typeof invitedPersonSchema>;

export const personChangeSchema = profile
  .partial()
  .extend({ enabled: z.boolean().optional() })
  .refine(({ role, roles }) => !(role && roles), EITHER_ROLE);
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
