import { isLive, LIVE_BLOCK_STATUSES } from '../../../domain/payments/blocks/block';
import type { Reason } from '../../../domain/purchases/purchase';
import { closeEnvelope } from '../../authority/envelopes';
import type { Db } from '../../basics/connect';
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

/** Revokes an envelope, and begins to release the block that funds it. Pass a transaction. */
export async function revokeEnvelope(transaction: Db, actor: string, envelopeId: string): Promise<void> {
  await closeEnvelope(transaction, actor, envelopeId);
  const id = await liveBlockId(transaction, envelopeId);
  if (!id) return;
  const reason = { code: 'envelope_revoked', detail: "The block's envelope was revoked." };
  await beginRelease(await lockBlock(transaction, id, actor), reason);
}
