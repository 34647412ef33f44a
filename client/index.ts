// What `require('countersign')` gives: a typed client for the API, and the offline receipt verifier.
export type { AuditEvent } from '../domain/audit';
export type { Merchant, Product } from '../domain/catalog';
export type { Envelope, NewEnvelope } from '../domain/envelope';
export type { Page } from '../domain/fields';
export type { Policy } from '../domain/policy/schema';
export type { ApprovalAnswer, FitAnswer, NewPurchase, Purchase } from '../domain/purchase';
export {
  type Check,
  type PublicKey,
  readKeys,
  type Receipt,
  type Verification,
  verifyReceipt,
} from '../domain/receipt/verify';
export type { Refund } from '../domain/refund';
export { Refusal } from '../domain/refusal';
export type { PurchaseState } from '../domain/states';
export { Countersign } from './countersign';
