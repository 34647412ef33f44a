export { block } from './block';
export { purchase } from './purchase';
export { reconcile } from './reconcile';
export { recovery } from './recovery';
export { recurringRun } from './recurring-run';
export { refund } from './refund';
export { sweep } from './sweep';
