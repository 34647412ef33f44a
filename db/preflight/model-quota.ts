import { sql } from 'kysely';
import { AnalyzerFailure, type ModelAllowance } from '../../domain/preflight/analysis';
import type { PreflightLimits } from '../../domain/preflight/api';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';

const TODAY = sql<Date>`(now() at time zone 'utc')::date`;
const LIMITS = ['modelEnabled', 'modelCallsPerCallerPerDay', 'modelCallsPerDay'] as const;

export function modelAllowance(db: Db, callerId: string): ModelAllowance {
  return {
    isEnabled: async () => (await readLimits(db)).modelEnabled,
    spend: () => db.transaction().execute((transaction) => spendCall(transaction, callerId)),
  };
}

/** The settings row is the lock, so that callers in any number of processes cannot overshoot together. */
async function spendCall(transaction: Db, callerId: string): Promise<void> {
  const limits = await transaction
    .selectFrom('preflightSettings')
    .select(LIMITS)
    .forUpdate()
    .executeTakeFirstOrThrow();
  const { calls } = await transaction
    .insertInto('preflightModelCalls')
    .values({ day: TODAY, callerId, calls: 1 })
    .onConflict((conflict) =>
      conflict.columns(['day', 'callerId']).doUpdateSet({ calls: sql`preflight_model_calls.calls + 1` }),
    )
    .returning('calls')
    .executeTakeFirstOrThrow();
  const usedUp = (whose: string, limit: number): Error =>
    new AnalyzerFailure(
      'model_quota_exceeded',
      `${whose} daily quota of ${limit} model calls is used up. It starts afresh at 00:00 UTC.`,
    );
  if (calls > limits.modelCallsPerCallerPerDay)
    throw usedUp("This caller's", limits.modelCallsPerCallerPerDay);
  if ((await modelCallsToday(transaction)) > limits.modelCallsPerDay)
    throw usedUp('The shared', limits.modelCallsPerDay);
}

export async function modelCallsToday(db: Db): Promise<number> {
  const { calls } = await db
    .selectFrom('preflightModelCalls')
    .select(sql<number>`coalesce(sum(calls), 0)`.as('calls'))
    .where('day', '=', TODAY)
    .executeTakeFirstOrThrow();
  return calls;
}

export function readLimits(db: Db): Promise<PreflightLimits> {
  return db.selectFrom('preflightSettings').select(LIMITS).executeTakeFirstOrThrow();
}

export async function changeLimits(db: Db, actor: string, change: Partial<PreflightLimits>): Promise<void> {
  if (Object.keys(change).length === 0) return;
  await db.transaction().execute(async (transaction) => {
    const limits = await transaction
      .updateTable('preflightSettings')
      .set(change)
      .returning(LIMITS)
      .executeTakeFirstOrThrow();
    await appendAudit(transaction, {
      type: 'preflight.settings_changed',
      actor,
      summary: `Preflight's model is ${limits.modelEnabled ? 'on' : 'off'}, with ${limits.modelCallsPerDay} calls a day and ${limits.modelCallsPerCallerPerDay} for each caller.`,
      data: limits,
    });
  });
}
