// Why a purchase is not moving, from what Postgres and Temporal each know.
import pMap from 'p-map';
import {
  type UnclosedPurchase,
  unclosedPurchases,
  type UnfinishedRefund,
  unfinishedRefunds,
} from '../../db/operations/unfinished';
import { Outage } from '../../domain/basics/outage';
import type { Stuck } from '../../domain/operations/attention';
import { purchaseWorkflowId, refundWorkflowId } from '../../domain/purchases/orchestration';
import type { Trouble } from '../../domain/purchases/purchase';
import { type Attempt, describeRun, type Run, runningAmong } from '../../gateways/temporal/runs';
import type { ApiContext } from '../basics/context';

/** A start or a step may be on its way for this long before anything is said about it. */
const GRACE_MS = 2_000;
const UNATTENDED_MS = 30_000;

/** Besides the suspects, this many recently changed purchases are looked at: a failing task shows only in Temporal. */
const RECENT = 50;

type Diagnosis = Pick<Stuck, 'cause' | 'step'> & Attempt;

export async function listStuck(context: ApiContext): Promise<Stuck[]> {
  const { db, workflows } = context;
  const [purchases, refunds] = await Promise.all([unclosedPurchases(db), unfinishedRefunds(db)]);
  // Refunds are asked about too, so that an outage is found here once, and not by each of them.
  const running = await runningAmong(workflows, [
    ...purchases.map(({ id }) => purchaseWorkflowId(id)),
    ...refunds.map(({ id }) => refundWorkflowId(id)),
  ]).catch(asOutage);
  const look = (workflowId: string): Promise<Run | Outage | undefined> =>
    running instanceof Outage ? Promise.resolve(running) : describeRun(workflows, workflowId).catch(asOutage);
  const isSuspect = ({ id, trouble, dueForMs }: UnclosedPurchase, index: number): boolean =>
    index < RECENT ||
    trouble !== null ||
    dueForMs > GRACE_MS ||
    (running instanceof Set && !running.has(purchaseWorkflowId(id)));

  const inspectPurchase = async ({
    id,
    state,
    stateSince,
    trouble,
    dueForMs,
  }: UnclosedPurchase): Promise<Stuck[]> => {
    const diagnosis = diagnose(await look(purchaseWorkflowId(id)), trouble, dueForMs);
    // It may simply have finished since the list was read.
    if (!diagnosis || (await unclosedPurchases(db, id)).length === 0) return [];
    return [
      toStuck(
        context,
        purchaseWorkflowId(id),
        { purchaseId: id, stage: state, since: stateSince.toISOString() },
        diagnosis,
      ),
    ];
  };
  const inspectRefund = async (refund: UnfinishedRefund): Promise<Stuck[]> => {
    const { id, purchaseId, state, createdAt } = refund;
    const diagnosis = await diagnoseRefund(refund, look);
    return diagnosis
      ? [
          toStuck(
            context,
            refundWorkflowId(id),
            { purchaseId, stage: state, since: createdAt.toISOString() },
            diagnosis,
          ),
        ]
      : [];
  };
  const found = [
    ...(await pMap(purchases.filter(isSuspect), inspectPurchase, { concurrency: 8 })),
    ...(await pMap(refunds, inspectRefund, { concurrency: 8 })),
  ];
  return found.flat().sort((first, second) => first.since.localeCompare(second.since));
}

function diagnose(
  run: Run | Outage | undefined,
  trouble: Trouble | null,
  dueForMs: number,
): Diagnosis | null {
  const unscheduled = (cause: Stuck['cause'], lastError: string): Diagnosis => ({
    cause,
    lastError,
    step: null,
    attempts: 0,
    nextTryAt: null,
  });
  if (run instanceof Outage)
    return dueForMs > GRACE_MS ? unscheduled('temporal_unavailable', run.message) : null;
  if (!run)
    return Math.abs(dueForMs) > GRACE_MS
      ? unscheduled('workflow_gone', 'Temporal has no workflow for it.')
      : null;
  if (run.status !== 'RUNNING')
    return unscheduled('workflow_gone', `Its workflow is ${run.status.toLowerCase()}, with work left to do.`);
  if (run.failingTask) return { ...run.failingTask, cause: 'workflow_task_failing', step: null };
  if (run.failingActivity)
    return { ...run.failingActivity, cause: 'step_failing', step: run.failingActivity.name };
  if (trouble)
    return {
      cause: 'step_failing',
      step: trouble.step,
      lastError: trouble.detail,
      attempts: trouble.attempts,
      nextTryAt: null,
    };
  return dueForMs > UNATTENDED_MS
    ? unscheduled('no_worker', 'No worker has finished its next step. Check that one is running.')
    : null;
}

async function diagnoseRefund(
  refund: UnfinishedRefund,
  look: (workflowId: string) => Promise<Run | Outage | undefined>,
): Promise<Diagnosis | null> {
  if (refund.status === 'failed')
    return {
      cause: 'refund_failed',
      step: 'sendRefund',
      lastError: refund.failure ?? '',
      attempts: 1,
      nextTryAt: null,
    };
  const run = await look(refundWorkflowId(refund.id));
  // A run completes when its refund does, which may have been since the list was read.
  if (run && !(run instanceof Outage) && run.status === 'COMPLETED') return null;
  return diagnose(
    run,
    null,
    refund.status === 'requested' ? Date.now() - refund.createdAt.getTime() : -Infinity,
  );
}

function toStuck(
  { links }: ApiContext,
  workflowId: string,
  subject: Pick<Stuck, 'purchaseId' | 'stage' | 'since'>,
  diagnosis: Diagnosis,
): Stuck {
  const { cause, step, lastError, attempts, nextTryAt } = diagnosis;
  return {
    ...subject,
    cause,
    step,
    lastError,
    attempts,
    nextTryAt: nextTryAt?.toISOString() ?? null,
    workflowUrl: links.workflowUrl(workflowId),
  };
}

function asOutage(error: unknown): Outage {
  if (error instanceof Outage) return error;
  throw error;
}
