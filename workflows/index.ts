export { block } from './block';
export { purchase } from './purchase';
export { reconcile } from './reconcile';
export { refund } from './refund';
export { sweep } from './sweep';
