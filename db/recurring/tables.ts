import type { Generated } from 'kysely';
import type { Item } from '../../domain/cart';
import type { NewPurchase } from '../../domain/purchase';
import type { Cadence, Recurring, RecurringRun } from '../../domain/recurring';
import type { Json } from '../schema';

export interface Title {
  sku: string;
  title: string;
}

export interface RecurringTables {
  recurringPurchases: {
    id: string;
    version: Generated<1>;
    name: string;
    agentId: string;
    merchantId: string;
    requestedBy: string;
    idempotencyKey: string;
    bodyHash: string;
    items: Json<Item[]>;
    /** What the merchant called each item when it was listed. Only for showing. */
    titles: Json<Title[]>;
    cadence: Json<Cadence>;
    budgetPaise: number | null;
    addressId: string | null;
    status: Recurring['status'];
    /** The one occurrence that may run next; null unless it is active. */
    nextRunAt: Date | null;
    skipNext: Generated<boolean>;
    revision: Generated<number>;
    /** The revision that Temporal's Schedule was last told about. */
    scheduledRevision: Generated<number>;
    createdAt: Generated<Date>;
  };
  recurringRuns: {
    id: string;
    version: Generated<1>;
    recurringId: string;
    /** Made from the list's id and the nominal time, or a person's own key. Its purchase has the same key. */
    idempotencyKey: string;
    trigger: RecurringRun['trigger'];
    nominalAt: Date;
    status: RecurringRun['status'];
    note: string | null;
    requestedBy: string;
    /** Fixed when the run falls due, so that an edit cannot turn a retry into a second purchase. */
    request: Json<NewPurchase>;
  };
}
