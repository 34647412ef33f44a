// The receipt file. docs/receipts.md describes it for those who write their own verifier.
import { z } from 'zod';
import { auditEventSchema } from '../event';
import { inclusionProofSchema } from '../log/checkpoint';

export const STATEMENT_TYPE = 'countersign-receipt+jws';
export const MAXIMUM_RECEIPT_BYTES = 8 * 1024 * 1024;
const MAXIMUM_EVENTS = 5_000;

/** Proofs show that events are in the log. Only this signed count shows that none was left out. */
export const statementSchema = z.object({
  version: z.literal(1),
  iat: z.int(),
  purchaseId: z.string(),
  state: z.string(),
  eventCount: z.int().min(1),
  checkpointDigest: z.string(),
});
export type Statement = z.infer<typeof statementSchema>;

const proved = {
  events: z.array(z.strictObject(auditEventSchema.shape)).max(MAXIMUM_EVENTS),
  proofs: z.array(inclusionProofSchema).max(MAXIMUM_EVENTS).describe('One for each event, in order.'),
};

export const receiptSchema = z
  .strictObject({
    version: z.literal([1, 2]).describe('Only version 2 has `requisition`.'),
    purchaseId: z.string(),
    statement: z.string().describe('A compact JWS over the state, the count of events and the checkpoint.'),
    ...proved,
    requisition: z
      .strictObject(proved)
      .optional()
      .describe('The events of the requisition that opened it: every quote, the sum and its approvals.'),
    checkpoint: z.string().max(4_096),
    mandate: z.string().nullable().describe('The compact JWS signed for the last hold.'),
    envelope: z.string().nullable().describe('The signed grant that the last hold drew on.'),
    approvals: z
      .array(z.strictObject({ id: z.string(), personId: z.string(), cartHash: z.string() }))
      .describe('The approvals behind the last hold.'),
  })
  .refine(({ version, requisition }) => (version === 2) === (requisition !== undefined), {
    path: ['version'],
    error: 'must be 2 with a requisition, and 1 without',
  })
  .meta({ id: 'Receipt' });
export type Receipt = z.infer<typeof receiptSchema>;
