import pMap from 'p-map';
import {
  blocksToCompare,
  failedBlockRefunds,
  type FundedBlock,
  readBlockBooks,
} from '../../../db/payments/blocks/books';
import { formatRupees } from '../../../domain/basics/money';
import { Outage } from '../../../domain/basics/outage';
import { debitsAgree } from '../../../domain/payments/blocks/block';
import { type Difference, unmended } from '../../../domain/payments/difference';
import { RazorpayReader } from '../../../gateways/razorpay/reader';
import type { Dependencies } from '../../basics/dependencies';

/** Run it after the purchases, whose comparison books any debit that was missed. */
export async function compareBlocks(dependencies: Dependencies, since: Date): Promise<Difference[]> {
  const { db } = dependencies;
  const compare = (block: FundedBlock): Promise<Difference[]> =>
    compareBlock(dependencies, block).catch((error: unknown) => {
      if (!(error instanceof Outage)) throw error;
      const detail = `The block ${block.id} could not be compared. ${error.message}`;
      return [unmended(error.code, null, detail, 'Reconcile again once the service answers.')];
    });
  const balances = await pMap(await blocksToCompare(db, since), compare, { concurrency: 5 });
  const refunds = (await failedBlockRefunds(db)).map(({ blockId, paymentId, failure }) =>
    unmended(
      'refund_failed',
      null,
      `The refund of ${paymentId}, paid to the block ${blockId}, failed: ${failure}`,
      'Mend the cause. The refund is tried again by itself.',
    ),
  );
  return [...balances.flat(), ...refunds];
}

async function compareBlock({ db, razorpay }: Dependencies, block: FundedBlock): Promise<Difference[]> {
  const before = await readBlockBooks(db, block);
  const token = await new RazorpayReader(razorpay).token(block.customerId, block.tokenId);
  const after = await readBlockBooks(db, block);
  const blockedPaise = token.blockedPaise ?? block.amountPaise;
  if (blockedPaise === block.amountPaise && debitsAgree(token.debitedPaise, before, after)) return [];

  const ours = `${formatRupees(after.debitedPaise)} of ${formatRupees(block.amountPaise)}`;
  const theirs = `${formatRupees(token.debitedPaise)} of ${formatRupees(blockedPaise)}`;
  const detail = `Our books have ${ours} debited from the block ${block.id}; Razorpay has ${theirs}.`;
  return [
    unmended(
      'block_balance',
      null,
      detail,
      `Release the block, and look up the payments of ${block.tokenId} at Razorpay.`,
    ),
  ];
}
