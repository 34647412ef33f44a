import { z } from 'zod';
import { id, merchantId, text } from '../../basics/fields';

export const newFreezeSchema = z
  .strictObject({
    agentId: id.nullish(),
    merchantId: merchantId.nullish(),
    reason: text(500),
  })
  .describe('Neither id freezes everything. Both freeze that agent at that merchant.');
export type NewFreeze = z.infer<typeof newFreezeSchema>;

const personSchema = z.object({ id: z.string(), name: z.string() });

export const freezeSchema = z
  .object({
    id: z.string(),
    agentId: z.string().nullable(),
    agentName: z.string().nullable(),
    merchantId: z.string().nullable(),
    reason: z.string(),
    createdBy: personSchema,
    createdAt: z.string(),
    liftedBy: personSchema.nullable(),
    liftedAt: z.string().nullable(),
  })
  .meta({ id: 'Freeze' });
export type Freeze = z.infer<typeof freezeSchema>;
export type FreezeTerms = Pick<Freeze, 'agentId' | 'merchantId' | 'reason'>;

export const placedFreezeSchema = freezeSchema.extend({ cancelledPurchaseIds: z.array(z.string()) });
export type PlacedFreeze = z.infer<typeof placedFreezeSchema>;

export function frozenDetail({ agentId, merchantId, reason }: FreezeTerms): string {
  const scope = `${agentId ? ' by this agent' : ''}${merchantId ? ` at ${merchantId}` : ''}`;
  return `${scope ? `Buying${scope}` : 'All buying'} is frozen: ${reason}`;
}

/** "Everything", "Restocker", "paperkite" or "Restocker at paperkite". */
export function freezeScope({ agentName, merchantId }: Freeze): string {
  return [agentName, merchantId].filter(Boolean).join(' at ') || 'Everything';
}
