// What needs a person's attention: purchases that are stuck, and records that disagree.
import { z } from 'zod';
import { differenceSchema } from '../payments/difference';
import { purchaseSchema } from '../purchases/purchase';
import { PURCHASE_STATES } from '../purchases/states';

export const stuckSchema = z
  .object({
    purchaseId: z.string(),
    stage: z.enum(PURCHASE_STATES),
    cause: z.enum([
      'step_failing',
      'workflow_task_failing',
      'workflow_gone',
      'no_worker',
      'temporal_unavailable',
      'refund_failed',
    ]),
    step: z.string().nullable().describe('The activity that is failing, if one is.'),
    lastError: z.string(),
    attempts: z.int(),
    nextTryAt: z.string().nullable().describe('Null if nothing is scheduled.'),
    since: z.string(),
    workflowUrl: z.string().nullable(),
  })
  .meta({ id: 'Stuck' });
export type Stuck = z.infer<typeof stuckSchema>;

export const retriedSchema = purchaseSchema.extend({
  actions: z.array(z.string()).describe('What the retry did, in sentences. Empty for a healthy purchase.'),
});
export type Retried = z.infer<typeof retriedSchema>;

export const newReconciliationSchema = z.strictObject({
  days: z
    .int()
    .min(1)
    .max(180)
    .default(30)
    .describe('How far back to compare. Razorpay forgets orders after 180 days.'),
});

export const reconciliationSchema = z
  .object({
    id: z.string(),
    startedAt: z.string(),
    finishedAt: z.string().nullable(),
    purchasesChecked: z.int(),
    differences: z.array(differenceSchema),
  })
  .meta({ id: 'Reconciliation' });
export type Reconciliation = z.infer<typeof reconciliationSchema>;
