import { z } from 'zod';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../basics/duration';
import { email, text } from '../basics/fields';
import { callerSchema } from './access';

export const LINK_LIFETIME_MS = 15 * MINUTE_MS;
export const INVITATION_LIFETIME_MS = 7 * DAY_MS;
export const RESET_LIFETIME_MS = HOUR_MS;
export const SESSION_LIFETIME_MS = DAY_MS / 2;
export const SHORTEST_PASSWORD = 12;

const password = z.string().max(256, 'must be at most 256 characters');

export const credentialsSchema = z.strictObject({ email, password });
export const newInvitationSchema = z.strictObject({ email });
export const resetSchema = z.object({
  sendsMail: z.boolean().describe('False without SMTP. It never says whether the address has an account.'),
});
export const acceptanceSchema = z.strictObject({
  invitation: text(200),
  password: password.min(SHORTEST_PASSWORD, `must be at least ${SHORTEST_PASSWORD} characters`),
});

export const linkSchema = z.object({ url: z.string(), expiresAt: z.string() }).meta({ id: 'SingleUseLink' });
export type SingleUseLink = z.infer<typeof linkSchema>;

export const sessionSchema = z
  .object({
    person: callerSchema.nullable(),
    simulated: z.boolean().describe('Whether payments go to the simulator.'),
    live: z.boolean().describe('Whether the money is real.'),
  })
  .meta({ id: 'Session' });
export type Session = z.infer<typeof sessionSchema>;

export const accountSchema = z
  .object({
    personId: z.string(),
    email: z.string(),
    invited: z.boolean().describe('Whether an invitation waits to be accepted.'),
  })
  .meta({ id: 'Account' });
export type Account = z.infer<typeof accountSchema>;
