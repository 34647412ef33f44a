import { z } from 'zod';

export const differenceSchema = z
  .object({
    kind: z.string(),
    purchaseId: z.string().nullable(),
    detail: z.string(),
    mended: z.boolean(),
    action: z.string().nullable().describe('What a person should do, if it was not mended.'),
  })
  .meta({ id: 'Difference' });
export type Difference = z.infer<typeof differenceSchema>;

export function mended(kind: string, purchaseId: string, detail: string): Difference {
  return { kind, purchaseId, detail, mended: true, action: null };
}

export function unmended(
  kind: string,
  purchaseId: string | null,
  detail: string,
  action: string,
): Difference {
  return { kind, purchaseId, detail, mended: false, action };
}
