export { block } from './block';
export { purchase } from './purchase';
export { reconcile } from './reconcile';
export { recovery } from './recovery';
export { refund } from './refund';
export { sweep } from './sweep';
