// What the package exports: a typed client for the API, and the verifiers of receipts and webhooks.
export type { AuditEvent } from '../domain/audit/event';
export type { Merchant, Product } from '../domain/merchants/catalog';
export type { Envelope, NewEnvelope } from '../domain/authority/envelope';
export type { Page } from '../domain/basics/fields';
export type { Policy } from '../domain/authority/policy/schema';
export type { ApprovalAnswer, FitAnswer, NewPurchase, Purchase } from '../domain/purchases/purchase';
export {
  type Check,
  type PublicKey,
  readKeys,
  type Receipt,
  type Verification,
  verifyReceipt,
} from '../domain/audit/receipt/verify';
export type { Refund } from '../domain/payments/refund';
export { Refusal } from '../domain/basics/refusal';
export type { PurchaseState } from '../domain/purchases/states';
export type { Event } from '../domain/notices/webhooks';
export { Countersign } from './countersign';
export type { components, paths } from './openapi';
export { verifyWebhook } from './verify-webhook';
