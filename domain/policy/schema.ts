import { z } from 'zod';
import { paise, text } from '../fields';

/** Null switches a rule off. Keys added later are optional, and off when absent. */
export const policySchema = z
  .strictObject({
    maxBasketPaise: paise.nullable(),
    hourlySpendPaise: paise.nullable(),
    checkoutsPerHour: z.int().min(0).max(1_000_000_000).nullable(),
    allowedCategories: z.array(text(200)).max(500).nullable(),
    approvalAbovePaise: paise.nullable(),
  })
  .meta({ id: 'Policy' });
export type Policy = z.infer<typeof policySchema>;

export const DEFAULT_POLICY: Policy = {
  maxBasketPaise: 250_000,
  hourlySpendPaise: 500_000,
  checkoutsPerHour: 4,
  allowedCategories: ['office', 'it', 'supplies'],
  approvalAbovePaise: 100_000,
};

export const policyVersionSchema = z
  .object({
    agentId: z.string(),
    version: z.int(),
    policy: policySchema,
    createdBy: z.string(),
    createdAt: z.string(),
  })
  .meta({ id: 'PolicyVersion' });
export type PolicyVersion = z.infer<typeof policyVersionSchema>;

export const ruleResultSchema = z.object({
  rule: z.string(),
  outcome: z.enum(['pass', 'gate', 'deny']),
  code: z.string(),
  detail: z.string(),
});
export type RuleResult = z.infer<typeof ruleResultSchema>;

export const decisionSchema = z
  .object({
    verdict: z.enum(['allow', 'needs_approval', 'deny']),
    code: z.string(),
    detail: z.string(),
    policyVersion: z.int(),
    rules: z.array(ruleResultSchema),
  })
  .meta({ id: 'Decision' });
export type Decision = z.infer<typeof decisionSchema>;
