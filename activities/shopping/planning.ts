import type { Brief, Plan, Planner } from '../../domain/shopping/plan';
import type { CombinedCatalog } from '../../gateways/sellers/catalog';

/** These run on their own task queue, where a worker needs a catalog key and no other secret. */
export interface PlannerActivities {
  planCart: (brief: Brief) => Promise<Plan>;
}

export function plannerActivities(planner: Planner, catalog: CombinedCatalog): PlannerActivities {
  return {
    planCart: ({ outside, ...brief }) =>
      planner.plan(brief, catalog.forTask({ insistOn: brief.merchantId, outside })),
  };
}
