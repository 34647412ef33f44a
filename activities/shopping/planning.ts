import { plannerWith } from '../../agent/planner';
import { findNeeds, readNeeds } from '../../agent/planner/needs';
import type { Outside } from '../../domain/merchants/outside';
import type { Shelf } from '../../domain/requisitions/needs';
import type { Reading, SearchBrief, Sought } from '../../domain/requisitions/search';
import type { Brief, Plan } from '../../domain/shopping/plan';
import type { Knowledge, Reader } from '../../domain/shopping/request';
import type { CombinedCatalog } from '../../gateways/sellers/catalog';

/** These run on their own task queue, where a worker needs a catalog key and no other secret. */
export interface PlannerActivities {
  planCart: (brief: Brief) => Promise<Plan>;
  readNeeds: (brief: SearchBrief & { outside: Outside }) => Promise<Reading>;
  findNeeds: (
    sought: Sought[],
    merchantId: string,
    known: Knowledge & { outside: Outside },
  ) => Promise<Shelf>;
}

export function plannerActivities(reader: Reader, catalog: CombinedCatalog): PlannerActivities {
  const planner = plannerWith(reader);
  return {
    readNeeds: ({ outside, ...brief }) => readNeeds(reader, brief, catalog.forTask({ outside })),

    // The workflow keeps the deadline.
    findNeeds: (sought, merchantId, { outside, ...known }) =>
      findNeeds(sought, merchantId, catalog.forTask({ insistOn: merchantId, outside }), known),

    planCart: ({ outside, ...brief }) =>
      planner.plan(brief, catalog.forTask({ insistOn: brief.merchantId, outside })),
  };
}
