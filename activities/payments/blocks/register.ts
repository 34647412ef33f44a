import type { BlockRow } from '../../../db/payments/blocks/change';
import {
  awaitAuthorization,
  blockOrderIds,
  blockOrderTerms,
  isBlockOrder,
  recordBlockOrders,
  registrationStep,
} from '../../../db/payments/blocks/registration';
import { Outage } from '../../../domain/basics/outage';
import { asOutage, isRejection, mayBeDuplicate, type Rejection } from '../../../gateways/razorpay/connection';
import { RazorpayReader } from '../../../gateways/razorpay/reader';
import { RazorpayWriter } from '../../../gateways/razorpay/writer';
import type { Dependencies } from '../../basics/dependencies';

export async function registerBlock(dependencies: Dependencies, blockId: string): Promise<void> {
  const { db } = dependencies;
  const block = await registrationStep(db, blockId, async (change) => {
    if (change.block.now < change.block.authorizeBy) return;
    await change.end('failed', { code: 'razorpay_unavailable', detail: 'Razorpay did not answer in time.' });
  });
  if (block.status !== 'registering') return;

  const answer = await askRazorpay(dependencies, block);
  await registrationStep(db, blockId, (change) =>
    isRejection(answer)
      ? change.end('failed', {
          code: 'razorpay_refused',
          detail: `Razorpay would not register the block: ${answer.refused}`,
        })
      : awaitAuthorization(change, answer),
  );
}

/** A repeat can leave a second request behind. Nobody is shown its link, and it is cancelled if it is ever confirmed. */
async function askRazorpay(
  dependencies: Dependencies,
  block: BlockRow,
): Promise<{ paymentId: string; intentUrl: string } | Rejection> {
  const writer = new RazorpayWriter(dependencies.razorpay);
  const customer = block.customerId ? { id: block.customerId } : await writer.createCustomer(block.payer);
  if (isRejection(customer)) return customer;
  const order = await ensureOrder(dependencies, block, customer.id);
  if (isRejection(order)) return order;
  const { amountPaise, payer } = block;
  return writer.requestBlock({ orderId: order.id, customerId: customer.id, amountPaise, payer });
}

async function ensureOrder(
  dependencies: Dependencies,
  block: BlockRow,
  customerId: string,
): Promise<{ id: string } | Rejection> {
  const { db, razorpay } = dependencies;
  const [known] = await findBlockOrders(dependencies, block);
  if (known) return { id: known };

  await registrationStep(db, block.id, (change) =>
    change.set({ customerId, orderAttempts: change.block.orderAttempts + 1 }),
  );
  const answer = await new RazorpayWriter(razorpay).createBlockOrder(
    blockOrderTerms(block),
    customerId,
    block.expiresAt,
  );
  if (isRejection(answer)) {
    if (block.orderAttempts > 0 && mayBeDuplicate(answer)) throw asOutage('create an order', answer);
    return answer;
  }
  if (!isBlockOrder(answer, block))
    throw new Outage('razorpay', 'Razorpay answered with an order that is not the one asked for.');
  await recordBlockOrders(db, block.id, [answer]);
  return answer;
}

/** The block's registration orders, after a search for any whose reply was lost. */
export async function findBlockOrders({ db, razorpay }: Dependencies, block: BlockRow): Promise<string[]> {
  const known = await blockOrderIds(db, block.id);
  if (known.length >= block.orderAttempts) return known;
  const found = await new RazorpayReader(razorpay).ordersWithReceipt(block.id);
  await recordBlockOrders(
    db,
    block.id,
    found.filter((order) => isBlockOrder(order, block)),
  );
  return blockOrderIds(db, block.id);
}
