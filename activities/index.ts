import type { Dependencies } from './basics/dependencies';
import { supervise } from './basics/supervise';
import { type LaneActivities, laneActivities } from './notices/lane';
import { type RecoveryActivities, recoveryActivities } from './notices/reminders';
import { type ReconciliationActivities, reconciliationActivities } from './operations/reconciliation';
import { unlessPaused } from './operations/restore/pause';
import { type SweepActivities, sweepActivities } from './operations/sweep';
import { type CancellationActivities, cancellationActivities } from './orders/cancellation';
import { type OrderActivities, orderActivities } from './orders/following';
import { type StockActivities, stockActivities } from './orders/stock';
import { type BlockActivities, blockActivities } from './payments/blocks';
import { type LinkActivities, linkActivities } from './payments/checkout';
import { type PayableActivities, payableActivities } from './payments/payables';
import { type RailActivities, railActivities } from './payments/rails';
import { type LedgerActivities, ledgerActivities } from './purchases/ledger';
import { type PricingActivities, pricingActivities } from './purchases/pricing';
import { type RecurringActivities, recurringActivities } from './recurring/runs';
import {
  type QuotingActivities,
  requisitionActivities,
  type RequisitionLedgerActivities,
} from './requisitions';
import { type ShortcutActivities, shortcutActivities } from './shortcuts';

/** Steps in our own database. */
export type LocalActivities = LedgerActivities & RequisitionLedgerActivities;

/** Steps that call another service. */
export type RemoteActivities = PricingActivities &
  QuotingActivities &
  StockActivities &
  RailActivities &
  OrderActivities &
  PayableActivities &
  LinkActivities &
  BlockActivities &
  RecurringActivities &
  CancellationActivities;

export function createActivities(
  dependencies: Dependencies,
): LocalActivities &
  RemoteActivities &
  ShortcutActivities &
  SweepActivities &
  LaneActivities &
  RecoveryActivities &
  ReconciliationActivities {
  const activities = {
    ...ledgerActivities(dependencies),
    ...pricingActivities(dependencies),
    ...requisitionActivities(dependencies),
    ...stockActivities(dependencies),
    ...recurringActivities(dependencies),
    ...railActivities(dependencies),
    ...orderActivities(dependencies),
    ...payableActivities(dependencies),
    ...linkActivities(dependencies),
    ...blockActivities(dependencies),
    ...cancellationActivities(dependencies),
    ...recoveryActivities(dependencies),
  };
  const evenAfterARestore = {
    ...sweepActivities(dependencies),
    ...laneActivities(dependencies),
    ...reconciliationActivities(dependencies),
  };
  const steps = supervise(
    { ...unlessPaused(dependencies.db, activities), ...evenAfterARestore },
    dependencies,
  );
  return { ...steps, ...shortcutActivities(steps) };
}
