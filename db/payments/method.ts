import { sql } from 'kysely';
import { formatRupees } from '../../domain/basics/money';
import { prepare } from '../basics/prepared';
import { currentCart } from '../merchants/carts';
import type { PurchaseChange } from '../purchases/change';
import { lockBlock } from './blocks/change';
import { blockBalance } from './blocks/views';
import { hasLapsed } from './blocks/watch';

/** Decides, once, how a purchase is paid: from its envelope's block if that covers it, else as the setting says. */
export async function choosePayMethod(change: PurchaseChange, amountPaise: number): Promise<void> {
  const { transaction, purchase } = change;
  const [means] = await selectMeans(transaction, purchase.id);
  if (!means) throw new Error('The payment settings are missing.');
  const { paymentLinks, blockId } = means;

  // A block is on the installation's account, and would pay that instead of the merchant's own.
  const mayDebit = blockId && !(await currentCart(transaction, purchase)).cart.account;
  if (mayDebit && (await reserveInBlock(change, blockId, amountPaise))) return;
  if (!paymentLinks) return;
  change.set({ payMethod: 'link' });
  await transaction
    .insertInto('paymentLinks')
    .values({ purchaseId: purchase.id, nextCheckAt: purchase.now })
    .execute();
}

const selectMeans = prepare<[string], { paymentLinks: boolean; blockId: string | null }>(
  (purchaseId) => sql`
    select payment_links, (select blocks.id from holds join blocks using (envelope_id)
      where purchase_id = ${purchaseId} and holds.status = 'held' and blocks.status = 'active') as block_id
    from payment_settings`,
);

/** Under the block's lock, so that purchases which race for its last rupees cannot both count on them. */
async function reserveInBlock(
  change: PurchaseChange,
  blockId: string,
  amountPaise: number,
): Promise<boolean> {
  const { block } = await lockBlock(change.transaction, blockId, change.actor);
  if (block.status !== 'active' || hasLapsed(block)) return false;
  const { debitedPaise, reservedPaise } = await blockBalance(change.transaction, blockId);
  const remainingPaise = Math.max(0, block.amountPaise - debitedPaise - reservedPaise);
  if (remainingPaise < amountPaise) {
    const summary = `The block has only ${formatRupees(remainingPaise)} left, so a person has to pay.`;
    change.record('debit.skipped', summary, { blockId, remainingPaise });
    return false;
  }
  change.set({ payMethod: 'debit', blockId });
  return true;
}
