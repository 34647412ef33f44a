import { ActivityFailure, ApplicationFailure } from '@temporalio/workflow';
import type { Plan } from '../../domain/shopping/plan';
import { local, planner } from '../basics/steps';
import type { PurchaseRun } from './purchase-run';

const LONGEST_PAUSE_MS = 20_000;

/** Asks the planner until it answers. Null if the purchase ended first. */
export async function planRequest(run: PurchaseRun): Promise<Plan | null> {
  const brief = await local('Read the request').readBrief(run.id);
  for (let pauseMs = 1_000; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    try {
      return await planner('Search the catalog').planCart(brief);
    } catch (error) {
      if (!(error instanceof ActivityFailure)) throw error;
      const code = error.cause instanceof ApplicationFailure ? (error.cause.type ?? undefined) : undefined;
      const { state } = await local('Note that the planner failed').notePlannerFailure(run.id, code);
      if (state !== 'searching') return null;
      await run.alarm.sleep(pauseMs, 'Pause before asking the planner again');
    }
  }
}
