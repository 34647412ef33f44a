// The only module that writes to Razorpay. Each activity takes an id and nothing else, and does nothing unless
// the database holds the row that authorizes it.
import type { BlockProgress, Progress } from '../../domain/orchestration';
import type { Refund } from '../../domain/refund';
import type { Dependencies } from '../dependencies';
import { capturePayment } from './capture';
import { checkBlock } from './check-block';
import { debitBlock } from './debit';
import { closeLink } from './link';
import { createOrder } from './order';
import { sendRefund } from './refund';
import { registerBlock } from './register-block';

export interface RazorpayActivities {
  /** Needs a live hold and a mandate that verifies. An order cannot be undone; an unused one is watched instead. */
  createOrder: (purchaseId: string) => Promise<Progress>;
  /** Needs an accepted payment, a live hold and authority that has not been withdrawn. */
  capturePayment: (purchaseId: string) => Promise<Progress>;
  /** Needs a live hold, its mandate, authority that has not been withdrawn, and an active block. */
  debitBlock: (purchaseId: string) => Promise<Progress>;
  /** Undoes a Payment Link that `createOrder` made in place of an order. Needs a purchase that has no use for it. */
  closeLink: (purchaseId: string) => Promise<Progress>;
  /** Needs an owner's request for the block. */
  registerBlock: (blockId: string) => Promise<void>;
  /** Reads the block's token, and cancels it if the block has ended here. */
  checkBlock: (blockId: string) => Promise<BlockProgress>;
  /** Needs an open refund row. Sends it if Razorpay does not have it, and returns its status; null without a row. */
  sendRefund: (refundId: string) => Promise<Refund['status'] | null>;
}

export function razorpayActivities(dependencies: Dependencies): RazorpayActivities {
  return {
    createOrder: (purchaseId) => createOrder(dependencies, purchaseId),
    capturePayment: (purchaseId) => capturePayment(dependencies, purchaseId),
    debitBlock: (purchaseId) => debitBlock(dependencies, purchaseId),
    closeLink: (purchaseId) => closeLink(dependencies, purchaseId),
    registerBlock: (blockId) => registerBlock(dependencies, blockId),
    checkBlock: (blockId) => checkBlock(dependencies, blockId),
    sendRefund: (refundId) => sendRefund(dependencies, refundId),
  };
}
