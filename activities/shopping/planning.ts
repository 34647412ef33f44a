import type { Catalog } from '../../domain/merchants/catalog';
import type { Brief, Plan, Planner } from '../../domain/shopping/plan';

/** These run on their own task queue, where a worker needs a catalog key and no other secret. */
export interface PlannerActivities {
  planCart: (brief: Brief) => Promise<Plan>;
}

export function plannerActivities(planner: Planner, catalog: Catalog): PlannerActivities {
  return { planCart: (brief) => planner.plan(brief, catalog) };
}
