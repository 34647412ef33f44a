// What every activity gets: heartbeats, errors that are safe for history, and faults that show on the purchase.
import { ApplicationFailure, Context } from '@temporalio/activity';
import { isDatabaseOutage } from '../../db/basics/connect';
import { findRefund } from '../../db/payments/refunds';
import { clearTrouble, recordTrouble } from '../../db/purchases/trouble';
import { Outage } from '../../domain/basics/outage';
import { Refusal } from '../../domain/basics/refusal';
import { loggable } from '../../domain/basics/service';
import type { Progress } from '../../domain/purchases/orchestration';
import type { Reason } from '../../domain/purchases/purchase';
import { isRequisitionId } from '../../domain/requisitions/states';
import { traceStep } from '../../gateways/tracing';
import type { Dependencies } from './dependencies';

const HEARTBEAT_MS = 2_000;
const LONGEST_PAUSES = 20;

type Activity = (...args: never[]) => Promise<unknown>;

type Supervision = Pick<Dependencies, 'log' | 'retryPauseMs'> & Partial<Pick<Dependencies, 'db'>>;

export function supervise<T extends object>(activities: T, { log, retryPauseMs, db }: Supervision): T {
  const supervised = Object.entries(activities as Record<string, Activity>).map(([step, activity]) => [
    step,
    async (...args: never[]): Promise<unknown> => {
      const context = Context.current();
      // Lets Temporal notice a dead worker in seconds, long before the attempt would time out.
      const heartbeats = context.info.isLocal
        ? undefined
        : setInterval(() => context.heartbeat(), HEARTBEAT_MS);
      const workflowId = context.info.workflowExecution?.workflowId;
      const fields = {
        step,
        purchaseId: /pur_\w+/.exec(workflowId ?? '')?.[0],
        workflowId,
        attempt: context.info.attempt,
      };
      try {
        const result = await traceStep(fields.purchaseId, step, context.info, () => activity(...args));
        if (fields.purchaseId)
          log.info({ ...fields, state: (result as Partial<Progress> | null)?.state }, 'step done');
        // Even the first attempt of an ordinary activity may follow a local try that failed.
        if (db && (context.info.attempt > 1 || !context.info.isLocal))
          await onPurchase(db, args[0], (id) => clearTrouble(db, id, step));
        return result;
      } catch (error) {
        if (error instanceof Refusal) throw ApplicationFailure.nonRetryable(error.message, error.code);
        const reason = explain(error);
        if (reason.code === 'internal_error') log.error({ ...fields, ...loggable(error) }, 'activity failed');
        else log.warn({ ...fields, code: reason.code }, reason.detail);
        if (db) await onPurchase(db, args[0], (id) => recordTrouble(db, id, step, reason));
        const usualPauseMs = retryPauseMs * Math.min(2 ** (context.info.attempt - 1), LONGEST_PAUSES);
        const nextRetryDelay = (error instanceof Outage && error.retryAfterMs) || usualPauseMs;
        throw ApplicationFailure.create({ message: reason.detail, type: reason.code, nextRetryDelay });
      } finally {
        clearInterval(heartbeats);
      }
    },
  ]);
  return Object.fromEntries(supervised) as T;
}

/** Only our own words reach history: a driver's error can quote credentials or row contents. */
function explain(error: unknown): Reason {
  if (error instanceof Outage) return { code: error.code, detail: error.message };
  if (isDatabaseOutage(error))
    return { code: 'database_unavailable', detail: 'The database did not answer.' };
  return { code: 'internal_error', detail: "A step failed unexpectedly; the worker's log has the cause." };
}

/** An activity's first argument names its purchase or refund. This is best effort: the database may be the fault. */
async function onPurchase(
  db: Dependencies['db'],
  subject: unknown,
  note: (purchaseId: string) => Promise<unknown>,
): Promise<void> {
  if (typeof subject !== 'string' || isRequisitionId(subject)) return;
  try {
    const purchaseId = subject.startsWith('ref_') ? (await findRefund(db, subject))?.purchaseId : subject;
    if (purchaseId) await note(purchaseId);
  } catch {
    return;
  }
}
