import { isLive, LIVE_BLOCK_STATUSES } from '../../domain/block';
import type { Reason } from '../../domain/purchase';
import type { Db } from '../connect';
import { type BlockChange, lockBlock } from './change';

export async function liveBlockId(db: Db, envelopeId: string): Promise<string | undefined> {
  const block = await db
    .selectFrom('blocks')
    .select('id')
    .where('envelopeId', '=', envelopeId)
    .where('status', 'in', LIVE_BLOCK_STATUSES)
    .executeTakeFirst();
  return block?.id;
}

/** No debit starts after this commits. The block's workflow then has Razorpay free the money. */
export async function beginRelease(change: BlockChange, reason: Reason): Promise<void> {
  if (isLive(change.block.status)) await change.end('releasing', reason);
}

/** Pass the transaction that revokes the envelope. */
export async function releaseBlockOf(transaction: Db, actor: string, envelopeId: string): Promise<void> {
  const id = await liveBlockId(transaction, envelopeId);
  if (!id) return;
  const reason = { code: 'envelope_revoked', detail: "The block's envelope was revoked." };
  await beginRelease(await lockBlock(transaction, id, actor), reason);
}
