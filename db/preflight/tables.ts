import type { Generated } from 'kysely';
import type { PreflightCheck, PreflightLimits } from '../../domain/preflight/api';
import type { Evidence, Verdict } from '../../domain/preflight/evidence';
import type { Json } from '../schema';

export interface PreflightTables {
  preflightChecks: {
    id: string;
    origin: PreflightCheck['origin'];
    callerId: string;
    /** The same for every check of one caller's one action. */
    subjectHash: string;
    message: string | null;
    verdict: Verdict;
    code: string;
    reason: string;
    evidence: Json<Evidence>;
    requestId: string | null;
    createdAt: Generated<Date>;
  };
  actionLedger: {
    key: string;
    checkId: string;
    status: 'claimed' | 'done' | 'refused';
    claimedAt: Generated<Date>;
  };
  preflightSettings: PreflightLimits;
  preflightModelCalls: { day: Date; callerId: string; calls: number };
  recoveries: { purchaseId: string; ensureAt: Date | null };
  reminders: {
    id: string;
    purchaseId: string;
    number: number;
    orderId: string;
    amountPaise: number;
    message: string;
    status: Generated<'waiting' | 'sent' | 'blocked' | 'dropped'>;
    sendAt: Date;
    attempts: Generated<number>;
    /** The question that a person was asked about it, if any. */
    requestId: string | null;
    /** When it reached the payer's dashboard inbox. */
    shownAt: Date | null;
    createdAt: Generated<Date>;
  };
  reminderWebhook: { onlyRow: Generated<boolean>; url: string; secret: string; createdAt: Generated<Date> };
}
