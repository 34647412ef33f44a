import type { BlockProgress, Progress } from '../../../domain/purchases/orchestration';
import type { Dependencies } from '../../basics/dependencies';
import { checkBlock } from './check';
import { debitBlock } from './debit';
import { registerBlock } from './register';

export interface BlockActivities {
  /** Needs a live hold, its mandate, authority that has not been withdrawn, and an active block. */
  debitBlock: (purchaseId: string) => Promise<Progress>;
  /** Needs an owner's request for the block. */
  registerBlock: (blockId: string) => Promise<void>;
  /** Reads the block's token, and cancels it if the block has ended here. */
  checkBlock: (blockId: string) => Promise<BlockProgress>;
}

export function blockActivities(dependencies: Dependencies): BlockActivities {
  return {
    debitBlock: (purchaseId) => debitBlock(dependencies, purchaseId),
    registerBlock: (blockId) => registerBlock(dependencies, blockId),
    checkBlock: (blockId) => checkBlock(dependencies, blockId),
  };
}
