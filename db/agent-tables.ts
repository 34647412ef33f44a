import type { Generated } from 'kysely';
import type { Json, OptionalJson } from './schema';

export interface AgentTables {
  inboxRequests: {
    id: string;
    version: Generated<1>;
    kind: string;
    agentId: string | null;
    requestedBy: string;
    idempotencyKey: string;
    bodyHash: string;
    summary: string;
    reason: string | null;
    terms: Json<Record<string, unknown>>;
    /** A `pending` request past `expiresAt` is shown as expired, and cannot be decided. */
    status: Generated<'pending' | 'approved' | 'rejected'>;
    decidedBy: string | null;
    decidedAt: Date | null;
    comment: string | null;
    result: OptionalJson<Record<string, unknown> | null>;
    expiresAt: Date;
    createdAt: Generated<Date>;
  };
}
