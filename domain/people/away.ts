import { z } from 'zod';
import { id } from '../basics/fields';

const day = z.iso
  .date('must be a date, such as 2027-01-31')
  .refine((date) => date >= '2000', 'is too long ago');

/** Both days are included, in the organization's time zone. */
export const awaySchema = z
  .strictObject({ from: day, until: day, delegateId: id })
  .refine(({ from, until }) => from <= until, { path: ['until'], error: 'must not be before the first day' })
  .meta({ id: 'Away' });
export type Away = z.infer<typeof awaySchema>;
