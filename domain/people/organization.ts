import { z } from 'zod';
import { email, text, timeZone } from '../basics/fields';

export const organizationSchema = z
  .object({
    name: z.string().nullable(),
    email: z.string().nullable().describe('The contact that merchants are given.'),
    timeZone: z.string().describe('Decides where its days and months begin.'),
  })
  .meta({ id: 'Organization' });
export type Organization = z.infer<typeof organizationSchema>;

export const organizationChangeSchema = z.strictObject({ name: text(120), email, timeZone }).partial();
export type OrganizationChange = z.infer<typeof organizationChangeSchema>;
