import { overdueBlockIds, postponeBlock } from '../../db/blocks/watch';
import { dueLinks, postponeLink } from '../../db/payments/links';
import type { Dependencies } from '../dependencies';
import { closeLink } from '../razorpay/link';
import { sweepEach } from './each';
import { wakeOnce } from './workflows';

export async function wakeBlocks({ db, workflows, log }: Dependencies): Promise<number> {
  return sweepEach(log, await overdueBlockIds(db), async (blockId) => {
    await workflows.attendBlock(blockId);
    await postponeBlock(db, blockId);
    return true;
  });
}

export async function watchLinks(dependencies: Dependencies): Promise<number> {
  const { db, log } = dependencies;
  return sweepEach(log, await dueLinks(db), async (purchaseId) => {
    const { state } = await closeLink(dependencies, purchaseId);
    await postponeLink(db, purchaseId);
    if (state === 'finalizing') await wakeOnce(dependencies, purchaseId);
    return true;
  });
}
