import { type BlockRow, changeBlock, peekBlock } from '../../../db/payments/blocks/change';
import { oweBlockRefunds, recordBlockRefund } from '../../../db/payments/blocks/refunds';
import { hasLapsed, recordToken, scheduleCheck } from '../../../db/payments/blocks/watch';
import { SYSTEM } from '../../../domain/audit/event';
import { holdsFunds, isLive } from '../../../domain/payments/blocks/block';
import type { ProviderPayment, ProviderToken } from '../../../domain/payments/payment';
import type { BlockProgress } from '../../../domain/purchases/orchestration';
import { asOutage, isRejection } from '../../../gateways/razorpay/connection';
import { RazorpayReader } from '../../../gateways/razorpay/reader';
import { RazorpayWriter } from '../../../gateways/razorpay/writer';
import type { Dependencies } from '../../basics/dependencies';
import { askRazorpay } from '../checkout/refund';
import { findBlockOrders } from './register';

export async function checkBlock(dependencies: Dependencies, blockId: string): Promise<BlockProgress> {
  const { db, razorpay } = dependencies;
  const block = await peekBlock(db, blockId);
  if (block.status === 'registering') return { status: block.status, pauseMs: 0 };

  const reader = new RazorpayReader(razorpay);
  const payments: ProviderPayment[] = [];
  for (const orderId of await findBlockOrders(dependencies, block))
    payments.push(...(await reader.paymentsOf(orderId)));

  // The registration payment fails even when the payer says yes, so only its token is believed.
  let ownToken: ProviderToken | undefined;
  for (const { id, tokenId } of payments) {
    const isOwn = id === block.paymentId;
    const token = tokenId
      ? await settleToken(dependencies, block, tokenId, isOwn && isLive(block.status))
      : undefined;
    if (isOwn) ownToken = token;
  }
  await changeBlock(db, blockId, SYSTEM, (change) => recordToken(change, block, ownToken));

  const owesMoney = await returnPayments(dependencies, blockId, payments);
  return changeBlock(db, blockId, SYSTEM, async (change) => ({
    status: change.block.status,
    pauseMs: await scheduleCheck(change, owesMoney),
  }));
}

/** Fetches a token, and cancels it if it keeps a payer's money blocked for nothing. */
async function settleToken(
  { razorpay }: Dependencies,
  block: BlockRow,
  tokenId: string,
  isWanted: boolean,
): Promise<ProviderToken | undefined> {
  const { customerId } = block;
  if (!customerId || hasLapsed(block)) return undefined;
  const reader = new RazorpayReader(razorpay);
  const token = await reader.token(customerId, tokenId);
  if (isWanted || !holdsFunds(token)) return token;

  const answer = await new RazorpayWriter(razorpay).cancelToken(customerId, tokenId);
  const after = await reader.token(customerId, tokenId);
  if (isRejection(answer) && holdsFunds(after)) throw asOutage('release a block', answer);
  return after;
}

/** Says whether any money was still owed when it looked. */
async function returnPayments(
  dependencies: Dependencies,
  blockId: string,
  payments: ProviderPayment[],
): Promise<boolean> {
  const { db } = dependencies;
  const refunds = await changeBlock(db, blockId, SYSTEM, (change) => oweBlockRefunds(change, payments));
  for (const refund of refunds) {
    const outcome = await askRazorpay(dependencies, refund);
    await changeBlock(db, blockId, SYSTEM, (change) => recordBlockRefund(change, refund.id, outcome));
  }
  return refunds.length > 0;
}
