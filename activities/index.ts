import type { Dependencies } from './basics/dependencies';
import { supervise } from './basics/supervise';
import { type RecoveryActivities, recoveryActivities } from './notices/reminders';
import { type ReconciliationActivities, reconciliationActivities } from './operations/reconciliation';
import { type SweepActivities, sweepActivities } from './operations/sweep';
import { type FulfilmentActivities, fulfilmentActivities } from './orders/fulfilment';
import { type StockActivities, stockActivities } from './orders/stock';
import { type BlockActivities, blockActivities } from './payments/blocks';
import { type CheckoutActivities, checkoutActivities } from './payments/checkout';
import { type PaymentCheckActivities, paymentCheckActivities } from './payments/checks';
import { type LedgerActivities, ledgerActivities } from './purchases/ledger';
import { type PricingActivities, pricingActivities } from './purchases/pricing';
import { type RecurringActivities, recurringActivities } from './recurring/runs';

/** Steps that call another service. */
export type RemoteActivities = PricingActivities &
  StockActivities &
  CheckoutActivities &
  BlockActivities &
  PaymentCheckActivities &
  RecurringActivities &
  FulfilmentActivities;

export function createActivities(
  dependencies: Dependencies,
): LedgerActivities & RemoteActivities & SweepActivities & RecoveryActivities & ReconciliationActivities {
  const activities = {
    ...ledgerActivities(dependencies),
    ...pricingActivities(dependencies),
    ...stockActivities(dependencies),
    ...recurringActivities(dependencies),
    ...checkoutActivities(dependencies),
    ...blockActivities(dependencies),
    ...paymentCheckActivities(dependencies),
    ...fulfilmentActivities(dependencies),
    ...sweepActivities(dependencies),
    ...recoveryActivities(dependencies),
    ...reconciliationActivities(dependencies),
  };
  return supervise(activities, dependencies);
}
