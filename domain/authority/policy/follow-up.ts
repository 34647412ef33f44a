// What happens between asking for an approval and giving up on it.
import { z } from 'zod';

export const followUpSchema = z
  .object({
    version: z.literal(1),
    reminder: z.object({ dueAt: z.string(), done: z.boolean() }).nullable(),
    escalation: z
      .object({ dueAt: z.string(), done: z.boolean(), standInId: z.string(), standInName: z.string() })
      .nullable(),
  })
  .meta({ id: 'FollowUp' });
export type FollowUp = z.infer<typeof followUpSchema>;

/** When the next step falls due, in epoch milliseconds; Infinity if none is left. */
export function nextFollowUpMs(followUp: FollowUp | null): number {
  const steps = [followUp?.reminder, followUp?.escalation];
  return Math.min(...steps.map((step) => (step && !step.done ? Date.parse(step.dueAt) : Infinity)));
}
