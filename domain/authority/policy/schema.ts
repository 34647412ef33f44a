import { z } from 'zod';
import { id, merchantId, paise, text } from '../../basics/fields';
import { fixedRouteSchema } from '../approvals/route';

const MINUTES_IN_30_DAYS = 43_200;
const minutes = z.number().positive().max(MINUTES_IN_30_DAYS);

const longerCaps = {
  dailySpendPaise: paise.nullish().describe('Over any 24 hours.'),
  weeklySpendPaise: paise.nullish().describe('Over any 7 days.'),
  monthlySpendPaise: paise.nullish().describe('Over any 30 days.'),
};

/** Null switches a rule off. Keys added later are optional, and off when absent. */
export const policySchema = z
  .strictObject({
    maxBasketPaise: paise.nullable(),
    hourlySpendPaise: paise.nullable(),
    checkoutsPerHour: z.int().min(0).max(1_000_000_000).nullable(),
    allowedCategories: z.array(text(200)).max(500).nullable(),
    approvalAbovePaise: paise.nullable(),
    ...longerCaps,
    allowedMerchants: z.array(merchantId).max(500).nullish(),
    splitWindowMinutes: minutes
      .nullish()
      .describe('Purchases at one merchant within this time add up against `approvalAbovePaise`.'),
    rejectedCartWindowMinutes: minutes
      .nullish()
      .describe('For this long, a product from a cart that a person rejected needs approval.'),
    secondApprovalAbovePaise: paise.nullish().describe('Above this, two different people must approve.'),
    forbidSelfApproval: z.boolean().nullish().describe('Nobody may approve what they asked for.'),
    remindAfterMinutes: minutes.nullish().describe('When to remind the approvers of an open approval.'),
    escalateAfterMinutes: minutes.nullish().describe('When to ask the stand-in.'),
    standInId: id.nullish().describe('The owner or approver who is asked when the others do not answer.'),
  })
  .refine((policy) => !policy.escalateAfterMinutes || policy.standInId, {
    path: ['standInId'],
    error: 'is required with escalateAfterMinutes',
  })
  .refine((policy) => (policy.remindAfterMinutes ?? 0) < (policy.escalateAfterMinutes ?? Infinity), {
    path: ['escalateAfterMinutes'],
    error: 'must be later than remindAfterMinutes',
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

/** Caps on what all agents spend together. */
export const organizationPolicySchema = z
  .strictObject({ hourlySpendPaise: paise.nullish().describe('Over any 60 minutes.'), ...longerCaps })
  .meta({ id: 'OrganizationPolicy' });
export type OrganizationPolicy = z.infer<typeof organizationPolicySchema>;

export const organizationLimitsSchema = z
  .object({
    version: z.int().describe('0 until an owner sets a policy.'),
    policy: organizationPolicySchema,
    spentPaise: z
      .partialRecord(z.enum(['hourly', 'daily', 'weekly', 'monthly']), z.int())
      .describe('What counts against each period now.'),
  })
  .meta({ id: 'OrganizationLimits' });
export type OrganizationLimits = z.infer<typeof organizationLimitsSchema>;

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
    quorum: z.int().optional().describe('How many different people must approve, if more than one.'),
    route: fixedRouteSchema.optional().describe('Who must approve, in order, if a route applies.'),
    rules: z.array(ruleResultSchema),
  })
  .meta({ id: 'Decision' });
export type Decision = z.infer<typeof decisionSchema>;
