import type { LabRun } from '../../../domain/operations/lab/run';
import { appendAudit } from '../../audit/events';
import type { Db } from '../../basics/connect';

/** The one event of a run that reports show, so that an auditor can see the lab was used. */
export function recordLabRun(db: Db, actor: string, run: LabRun): Promise<void> {
  const { id, experiment, outcome, purchases, writes } = run;
  return db.transaction().execute(async (transaction) => {
    await transaction
      .insertInto('labRuns')
      .values({ id, experiment, result: JSON.stringify(run) })
      .execute();
    await appendAudit(transaction, {
      type: 'lab.ran',
      actor,
      summary: `The safety lab ran ${experiment}: ${outcome}.`,
      data: { runId: id, experiment, outcome, writes, purchaseIds: purchases.map((purchase) => purchase.id) },
    });
  });
}

/** The latest run of each experiment. */
export async function lastLabRuns(db: Db): Promise<LabRun[]> {
  const latest = db.selectFrom('labRuns').distinctOn('experiment').select('result');
  return (await latest.orderBy('experiment').orderBy('id', 'desc').execute()).map((row) => row.result);
}
