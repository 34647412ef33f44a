export { block } from './payments/block';
export { deliverNotices } from './notices/lane';
export { purchase } from './purchases/purchase';
export { reconcile } from './operations/reconcile';
export { recovery } from './notices/recovery';
export { recurringRun } from './recurring/recurring-run';
export { refund } from './payments/refund';
export { sweep } from './operations/sweep';
