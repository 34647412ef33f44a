// An agent, or Countersign itself, asks a person to do what only a person may.
import { z } from 'zod';
import { text } from '../basics/fields';
import { proofSchema } from './passkeys/statement';

export const INBOX_STATUSES = ['pending', 'approved', 'rejected', 'expired'] as const;
export type InboxStatus = (typeof INBOX_STATUSES)[number];

export const inboxRequestSchema = z
  .object({
    id: z.string(),
    kind: z.string(),
    status: z.enum(INBOX_STATUSES),
    agentId: z.string().nullable(),
    requestedBy: z.object({ id: z.string(), name: z.string() }),
    summary: z.string().describe('What approving would do, in words that Countersign wrote.'),
    reason: z.string().nullable().describe("The asker's own words. Nothing has checked them."),
    terms: z.record(z.string(), z.unknown()).describe('Exactly what approving applies. They never change.'),
    decidableBy: z.array(z.string()).describe('The roles that may decide it.'),
    decision: z
      .object({
        personId: z.string(),
        personName: z.string(),
        comment: z.string().nullable(),
        at: z.string(),
      })
      .nullable(),
    result: z
      .record(z.string(), z.unknown())
      .nullable()
      .describe('What approving made, such as `envelopeId`.'),
    expiresAt: z.string(),
    createdAt: z.string(),
  })
  .meta({ id: 'InboxRequest' });
export type InboxRequest = z.infer<typeof inboxRequestSchema>;

export const inboxDecisionSchema = z.strictObject({
  approve: z.boolean(),
  comment: text(2_000).or(z.string().trim().max(0)).optional(),
  passkey: proofSchema.optional(),
});
export type InboxDecision = z.infer<typeof inboxDecisionSchema>;
