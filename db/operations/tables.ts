import type { Generated } from 'kysely';
import type { Difference } from '../../domain/attention';

export interface ReconciliationTables {
  reconciliations: {
    id: string;
    since: Date;
    /** The last purchase id compared, so that an interrupted run carries on from there. */
    checkedThrough: Generated<string>;
    purchasesChecked: Generated<number>;
    startedAt: Generated<Date>;
    finishedAt: Date | null;
  };
  differences: Difference & { id: Generated<number>; reconciliationId: string };
}
