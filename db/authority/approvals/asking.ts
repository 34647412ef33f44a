import type { AuditEntry } from '../../../domain/audit/event';
import type { FollowUp } from '../../../domain/authority/policy/follow-up';
import type { Db } from '../../basics/connect';

/** What approvals need of a locked purchase or requisition. */
export interface Asking {
  transaction: Db;
  subject: {
    id: string;
    state: string;
    revision: number;
    now: Date;
    deadlineAt: Date;
    followUp: FollowUp | null;
  };
  kind: 'purchase' | 'requisition';
  enter(state: 'awaiting_approval' | 'authorizing'): void;
  set(patch: { followUp: FollowUp | null }): void;
  record(type: string, summary: string, data: AuditEntry['data']): void;
}
