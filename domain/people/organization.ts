import { z } from 'zod';
import { email, paise, text, timeZone } from '../basics/fields';

export const organizationSchema = z
  .object({
    name: z.string().nullable(),
    email: z.string().nullable().describe('The contact that merchants are given.'),
    timeZone: z.string().describe('Decides where its days and months begin.'),
    auctionAbovePaise: z
      .int()
      .nullable()
      .describe('Above this sum, merchants that can bid for a requisition do so.'),
    ucpProfileUrl: z
      .string()
      .nullable()
      .describe('An agent profile that is hosted elsewhere, for outside shops to read.'),
  })
  .meta({ id: 'Organization' });
export type Organization = z.infer<typeof organizationSchema>;

/** Shops fetch it, and we never do. It is sent in a header, so it is kept in its encoded form. */
const ucpProfileUrl = text(2_000)
  .pipe(z.url({ protocol: /^https?$/, normalize: true, error: 'must be an http or https URL' }))
  .refine((url) => !/["\\]/.test(url), 'must not hold a quote or a backslash')
  .nullable();

export const organizationChangeSchema = z
  .strictObject({ name: text(120), auctionAbovePaise: paise.nullable(), email, timeZone, ucpProfileUrl })
  .partial();
export type OrganizationChange = z.infer<typeof organizationChangeSchema>;
