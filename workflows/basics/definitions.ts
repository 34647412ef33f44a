import { defineQuery, defineSignal } from '@temporalio/workflow';
import {
  BLOCK_SIGNAL,
  ORDER_SIGNAL,
  PAYABLE_SIGNAL,
  type Progress,
  PURCHASE_SIGNALS,
  REFUND_SIGNAL,
} from '../../domain/purchases/orchestration';

/** Anyone who reaches Temporal can send these, so they carry nothing. Each only says "look at the database". */
export const purchaseSignals = PURCHASE_SIGNALS.map((name) => defineSignal(name));
export const refundSignal = defineSignal(REFUND_SIGNAL);
export const blockSignal = defineSignal(BLOCK_SIGNAL);
export const orderSignal = defineSignal(ORDER_SIGNAL);
export const payableSignal = defineSignal(PAYABLE_SIGNAL);

export const statusQuery = defineQuery<Progress | null>('status');
