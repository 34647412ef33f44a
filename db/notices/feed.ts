// Ids are handed out before their transactions commit, so a cursor of ids would skip a slow one. An event gets its
// place in the Merkle log only once it has committed, and those places have no gaps: they are the cursor.
import { invalidField } from '../../domain/basics/refusal';
import { eventOf, type Feed, type FeedQuery } from '../../domain/notices/webhooks';
import { toAuditEvent } from '../audit/events';
import { type LogKeys, sequenceLog } from '../audit/log/sequence';
import { latestCheckpoint } from '../audit/log/tree';
import type { Db } from '../basics/connect';
import { ofListedAgent } from '../basics/listed';

export async function readFeed(db: Db, keys: LogKeys, { cursor, limit }: FeedQuery): Promise<Feed> {
  await sequenceLog(db, keys);
  const size = (await latestCheckpoint(db))?.size ?? 0;
  const start = cursor === 'now' ? size : Number(cursor);
  if (start > size) throw invalidField('cursor', 'is past the end of the log: was a backup restored?');
  const end = Math.min(start + limit, size);
  const rows = await db
    .selectFrom('logLeaves')
    .innerJoin('auditEvents', 'auditEvents.id', 'eventId')
    .selectAll('auditEvents')
    .where('position', '>=', start)
    .where('position', '<', end)
    .where(ofListedAgent('agentId'))
    .orderBy('position')
    .execute();
  return { items: rows.map(toAuditEvent).map(eventOf), nextCursor: String(end), hasMore: end < size };
}
