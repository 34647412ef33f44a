import { overdueBlockIds, postponeBlock } from '../../../db/payments/blocks/watch';
import type { Dependencies } from '../../basics/dependencies';
import { sweepEach } from '../../basics/each';

export async function wakeBlocks({ db, workflows, log }: Dependencies): Promise<number> {
  return sweepEach(log, await overdueBlockIds(db), async (blockId) => {
    await workflows.attendBlock(blockId);
    await postponeBlock(db, blockId);
    return true;
  });
}
