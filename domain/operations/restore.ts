import { z } from 'zod';

export const restoreSchema = z
  .object({
    noticedAt: z.string(),
    backupFrom: z.string().describe('About when the backup was made.'),
    reconciliationId: z
      .string()
      .nullable()
      .describe('The last comparison to finish since; null before the first.'),
    differences: z.int().describe('How many it left for a person.'),
    uncompared: z.int().describe('How many of those say that a service did not answer.'),
  })
  .meta({ id: 'Restore' });
export type Restore = z.infer<typeof restoreSchema>;

export const restoreStatusSchema = z.object({
  restore: restoreSchema.nullable().describe('Null unless payments are paused by one.'),
});
export type RestoreStatus = z.infer<typeof restoreStatusSchema>;

export const resumptionSchema = z.strictObject({
  reconciliationId: z.string().max(64).describe('The comparison whose differences you have read.'),
  uncompared: z.boolean().default(false).describe('Resume although some records could not be compared.'),
});
export type Resumption = z.infer<typeof resumptionSchema>;

export const PAUSED_BY_RESTORE =
  'The database was restored, so payments are paused until what happened since its backup has been checked.';
