import { followUpIfDue } from '../../db/authority/approvals/follow-up';
import { authorize } from '../../db/purchases/authorize';
import { changePurchase, peekPurchase, progressOf, step } from '../../db/purchases/change';
import { cancelIfUnpaid, expireIfUnanswered } from '../../db/purchases/end';
import { issueMandate } from '../../db/purchases/mandate-steps';
import { readBrief } from '../../db/purchases/search';
import { recordTrouble } from '../../db/purchases/trouble';
import { cancelIfWithdrawn } from '../../db/purchases/withdrawal';
import { SYSTEM } from '../../domain/audit/event';
import type { Progress } from '../../domain/purchases/orchestration';
import type { Brief } from '../../domain/shopping/plan';
import type { Dependencies } from '../basics/dependencies';

/** Short steps that touch only our own database. Workflows run them as local activities. */
export interface LedgerActivities {
  readProgress: (purchaseId: string) => Promise<Progress>;
  readBrief: (purchaseId: string) => Promise<Brief>;
  /** The planner's worker has no database, so the workflow reports its failures for it. */
  notePlannerFailure: (purchaseId: string, code: string | undefined) => Promise<Progress>;
  /** Reads a person's answer. Without one it reminds, escalates or expires the question, as each falls due. */
  checkAnswer: (purchaseId: string) => Promise<Progress>;
  /** Runs the policy, and places the budget hold if it allows. Ending the purchase is what releases the hold. */
  authorizeCart: (purchaseId: string) => Promise<Progress>;
  signMandate: (purchaseId: string, revision: number) => Promise<Progress>;
  cancelUnpaid: (purchaseId: string) => Promise<Progress>;
}

export function ledgerActivities({ db, keyring, trust }: Dependencies): LedgerActivities {
  return {
    readProgress: async (purchaseId) => progressOf(await peekPurchase(db, purchaseId)),

    readBrief: (purchaseId) => readBrief(db, purchaseId),

    notePlannerFailure: (purchaseId, code) =>
      recordTrouble(
        db,
        purchaseId,
        'planCart',
        code === 'merchant_unavailable'
          ? { code, detail: 'The merchant did not answer.' }
          : { code: 'planner_unavailable', detail: 'The planner did not answer.' },
      ),

    checkAnswer: (purchaseId) =>
      changePurchase(db, purchaseId, SYSTEM, async (change) => {
        await cancelIfWithdrawn(change);
        await expireIfUnanswered(change);
        followUpIfDue(change);
        return progressOf(change.purchase);
      }),

    authorizeCart: (purchaseId) => authorize(db, keyring, purchaseId, trust.linePaise),

    signMandate: (purchaseId, revision) =>
      step(db, purchaseId, { state: 'ordering' }, (change) => issueMandate(change, revision, keyring, trust)),

    cancelUnpaid: (purchaseId) =>
      changePurchase(db, purchaseId, SYSTEM, async (change) => {
        await cancelIfUnpaid(change, {
          code: 'workflow_cancelled',
          detail: 'Its workflow was cancelled in Temporal.',
        });
        return progressOf(change.purchase);
      }),
  };
}
