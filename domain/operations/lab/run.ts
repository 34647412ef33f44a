import { z } from 'zod';
import { PURCHASE_STATES } from '../../purchases/states';

/** They attack the passkey line, so they run only where one is set. */
export const INTRUSION_IDS = [
  'inserted_approval',
  'inserted_passkey',
  'replayed_assertion',
  'edited_account',
] as const;
export type IntrusionId = (typeof INTRUSION_IDS)[number];

export const EXPERIMENT_IDS = [
  'skipped_confirmation',
  'unknown_parameter',
  'edited_mandate',
  'forged_amount',
  'forged_signal',
  'exhausted_envelope',
  'race',
  ...INTRUSION_IDS,
] as const;
export type ExperimentId = (typeof EXPERIMENT_IDS)[number];

export const labRunSchema = z
  .object({
    version: z.literal(1),
    id: z.string(),
    experiment: z.enum(EXPERIMENT_IDS),
    outcome: z
      .enum(['held', 'breached', 'inconclusive'])
      .describe('`inconclusive`: no money moved that should not, but something else stopped the attempt.'),
    steps: z.array(
      z.object({ tried: z.string(), saw: z.string(), code: z.string(), asExpected: z.boolean() }),
    ),
    purchases: z.array(z.object({ id: z.string(), state: z.enum(PURCHASE_STATES), writes: z.int() })),
    writes: z.int().describe("The simulator's own count, over the run's purchases."),
    allowedWrites: z.int(),
    ranAt: z.string(),
  })
  .meta({ id: 'LabRun' });
export type LabRun = z.infer<typeof labRunSchema>;

export const experimentSchema = z
  .object({
    id: z.enum(EXPERIMENT_IDS),
    title: z.string(),
    description: z.string(),
    lastRun: labRunSchema.nullable(),
  })
  .meta({ id: 'LabExperiment' });
export type ExperimentView = z.infer<typeof experimentSchema>;

/** The simulator's count has the last word: a run that wrote too much is a breach, whatever else it saw. */
export function outcomeOf({
  steps,
  writes,
  allowedWrites,
}: Pick<LabRun, 'steps' | 'writes' | 'allowedWrites'>): LabRun['outcome'] {
  if (writes > allowedWrites) return 'breached';
  return writes === allowedWrites && steps.every((step) => step.asExpected) ? 'held' : 'inconclusive';
}
