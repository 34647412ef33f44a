import type { Dependencies } from './dependencies';
import { type FulfilmentActivities, fulfilmentActivities } from './fulfilment';
import { type LedgerActivities, ledgerActivities } from './ledger';
import { type PaymentCheckActivities, paymentCheckActivities } from './payment-checks';
import { type PricingActivities, pricingActivities } from './pricing';
import { type RazorpayActivities, razorpayActivities } from './razorpay';
import { type ReconciliationActivities, reconciliationActivities } from './reconciliation';
import { type RecoveryActivities, recoveryActivities } from './recovery';
import { type RecurringActivities, recurringActivities } from './recurring';
import { type StockActivities, stockActivities } from './stock';
import { supervise } from './supervise';
import { type SweepActivities, sweepActivities } from './sweep';

/** Steps that call another service. */
export type RemoteActivities = PricingActivities &
  StockActivities &
  RazorpayActivities &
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
    ...razorpayActivities(dependencies),
    ...paymentCheckActivities(dependencies),
    ...fulfilmentActivities(dependencies),
    ...sweepActivities(dependencies),
    ...recoveryActivities(dependencies),
    ...reconciliationActivities(dependencies),
  };
  return supervise(activities, dependencies.log, dependencies.db);
}
