import { z } from 'zod';

/** The actor of whatever Countersign does by itself. Any other actor is a person's or an agent's id. */
export const SYSTEM = 'system';

/** What a change says about itself. `summary` is a sentence for people; `data` is for programs. */
export interface AuditEntry {
  type: string;
  summary: string;
  data: Record<string, unknown>;
}

export const auditEventSchema = z
  .object({
    version: z.literal(1),
    id: z.int(),
    at: z.string(),
    type: z.string(),
    actor: z.string(),
    agentId: z.string().nullable(),
    merchantId: z.string().nullable(),
    purchaseId: z.string().nullable(),
    number: z.int().nullable().describe("Its place among its purchase's events, from 1."),
    summary: z.string(),
    data: z.record(z.string(), z.unknown()),
  })
  .meta({ id: 'AuditEvent' });
export type AuditEvent = z.infer<typeof auditEventSchema>;
