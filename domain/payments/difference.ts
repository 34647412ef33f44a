import { z } from 'zod';
import { Outage } from '../basics/outage';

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

/** For a `catch`: what could not be compared must not pass for something that agreed. */
export function orUncompared(purchaseId: string | null, what: string): (error: unknown) => Difference[] {
  return (error) => {
    if (!(error instanceof Outage)) throw error;
    const detail = `${what} could not be compared. ${error.message}`;
    return [unmended(error.code, purchaseId, detail, 'Reconcile again once the service answers.')];
  };
}
