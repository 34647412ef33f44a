// After a restore, every step waits until the rails' own records have been compared with ours.
import type { Db } from '../../../db/basics/connect';
import { beginReconciliation } from '../../../db/operations/reconciliations';
import {
  isRestoring,
  noteStillLive,
  readRestore,
  recentComparison,
  resumePayments,
} from '../../../db/operations/restores';
import { SYSTEM } from '../../../domain/audit/event';
import { Outage } from '../../../domain/basics/outage';
import { PAUSED_BY_RESTORE } from '../../../domain/operations/restore';
import type { Dependencies } from '../../basics/dependencies';

/** No restore is this quick, and it keeps the question from costing each step a statement. */
const TRUSTED_FOR_MS = 1_000;

const trustedUntil = new WeakMap<Db, number>();

export async function isPaused(db: Db): Promise<boolean> {
  const now = performance.now();
  if (now < (trustedUntil.get(db) ?? 0)) return false;
  if (await isRestoring(db)) return true;
  trustedUntil.set(db, now + TRUSTED_FOR_MS);
  return false;
}

export function unlessPaused<T extends object>(db: Db, activities: T): T {
  const steps = Object.entries(activities as Record<string, (...args: never[]) => Promise<unknown>>);
  return Object.fromEntries(
    steps.map(([name, activity]) => [
      name,
      async (...args: never[]): Promise<unknown> => {
        if (await isPaused(db)) throw new Outage('payments', PAUSED_BY_RESTORE);
        return activity(...args);
      },
    ]),
  ) as T;
}

/** A chore of the sweeper: has the comparison made, again if it must be, and resumes if it leaves nothing to read. */
export async function tendRestore({ db, workflows }: Dependencies): Promise<number> {
  const restore = (await isRestoring(db)) && (await readRestore(db));
  if (!restore) {
    await noteStillLive(db);
    return 0;
  }
  const { reconciliationId, differences, uncompared } = restore;
  if (reconciliationId && differences === 0) {
    await resumePayments(db, SYSTEM, { reconciliationId, uncompared: false });
    await workflows.startSweep();
    return 1;
  }
  const recent = await recentComparison(db);
  if (recent ? recent.isOver : reconciliationId && uncompared === 0) return 0;
  await workflows.startReconciliation(recent?.id ?? (await beginReconciliation(db, 0)));
  return 1;
}
