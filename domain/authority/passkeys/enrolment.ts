import { z } from 'zod';
import { text } from '../../basics/fields';
import { type Caller, may } from '../../people/access';
import { base64url, type Power, POWERS, proofSchema } from './statement';

export const MOST_PASSKEYS_EACH = 10;

export const passkeyViewSchema = z
  .object({
    id: z.string(),
    personId: z.string(),
    personName: z.string(),
    label: z.string(),
    status: z.enum(['waiting', 'trusted', 'revoked']),
    power: z.enum(POWERS).describe('For one that waits, what its holder would be given.'),
    vouchedBy: z.string().nullable().describe('A name. Null for one that is pinned, or not trusted.'),
    createdAt: z.string(),
  })
  .meta({ id: 'Passkey' });
export type PasskeyView = z.infer<typeof passkeyViewSchema>;

export const passkeyListSchema = z.object({
  items: z.array(passkeyViewSchema),
  linePaise: z.int().nullable(),
  origin: z.string().describe('The only place where passkeys work.'),
});
export type PasskeyList = z.infer<typeof passkeyListSchema>;

export const newPasskeySchema = z.strictObject({
  label: text(80),
  id: base64url(1_400),
  clientDataJSON: base64url(2_000),
  attestationObject: base64url(20_000),
});
export type NewPasskey = z.infer<typeof newPasskeySchema>;

export const vouchSchema = z.strictObject({
  code: text(40).describe("From the holder's own screen. No list shows it, because a list could be forged."),
  power: z.enum(POWERS),
  passkey: proofSchema.optional(),
});
export type Vouch = z.infer<typeof vouchSchema>;

export const accountSigningSchema = z.object({
  details: z.string().nullable().describe('In full. Null if there is nothing that needs a signature.'),
  isSigned: z.boolean(),
});
export type AccountSigning = z.infer<typeof accountSigningSchema>;

/** The most that a passkey of this person's may do. */
export function powerOf(person: Pick<Caller, 'roles'>): Power {
  if (may(person, 'manage')) return 'vouch';
  return may(person, 'answerApproval') ? 'approve' : 'sign_in';
}

export const POWER_TEXT: Record<Power, string> = {
  sign_in: 'sign in',
  approve: 'sign in and approve',
  vouch: 'sign in, approve and vouch for others',
};
