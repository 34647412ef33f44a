// What Temporal clients and workflows must agree on. Workflow code loads this file, so it stays free of libraries.
import type { BlockStatus } from '../payments/blocks/block';
import type { PayableState } from '../payments/payables/payable';
import type { PurchaseState } from './states';

export const PURCHASE_SIGNALS = ['productFit', 'approval', 'payment', 'cancel'] as const;
export type PurchaseSignal = (typeof PURCHASE_SIGNALS)[number];

export const REFUND_SIGNAL = 'refundChanged';
export const BLOCK_SIGNAL = 'blockChanged';
export const LANE_SIGNAL = 'noticeDue';
export const ORDER_SIGNAL = 'order';
export const PAYABLE_SIGNAL = 'payableChanged';

export const SEARCH_ATTRIBUTES = {
  state: 'CountersignState',
  agent: 'CountersignAgent',
  merchant: 'CountersignMerchant',
} as const;

export interface PurchaseInput {
  purchaseId: string;
}

export interface BlockInput {
  blockId: string;
}

export interface BlockProgress {
  status: BlockStatus;
  /** Until the next check; null once there is nothing left to watch for. */
  pauseMs: number | null;
}

export interface PayableProgress {
  state: PayableState;
  /** Whether a person wants its order cancelled. */
  cancelling: boolean;
  /** Whether it was ever released, so that RazorpayX may have something to say. */
  released: boolean;
  /** Until the next check; null once there is nothing left to watch for. */
  pauseMs: number | null;
}

export interface RecoveryInput {
  purchaseId: string;
}

export interface LaneInput {
  /** A channel, and the id of a person, a merchant or an endpoint. */
  lane: string;
}

export interface RecurringInput {
  recurringId: string;
}

export interface RefundInput {
  refundId: string;
}

export interface ReconcileInput {
  /** Absent for a scheduled run, which makes its own. */
  reconciliationId?: string;
}

/** Where a purchase stands in Postgres. Every step returns one, and it is all the workflow knows. */
export interface Progress {
  state: PurchaseState;
  /** The current cart revision; 0 until there is a cart. */
  revision: number;
  merchantId: string | null;
  agentId: string;
  /** Whether a planner chooses the items. */
  planned: boolean;
  /** Whether a block pays for it, and Razorpay has yet to show that debit. */
  debiting: boolean;
  /** Whether its payer gets a Payment Link. */
  linked: boolean;
  /** Time until this stage's deadline, or an earlier reminder or escalation, by the database's clock. */
  remainingMs: number;
  /** Why it ended, once it has. */
  code: string | null;
}

export type Outcome = Pick<Progress, 'state' | 'code'>;

export function purchaseWorkflowId(purchaseId: string): string {
  return `purchase-${purchaseId}`;
}

export function refundWorkflowId(refundId: string): string {
  return `refund-${refundId}`;
}

export function plannerTaskQueue(taskQueue: string): string {
  return `${taskQueue}-planner`;
}
