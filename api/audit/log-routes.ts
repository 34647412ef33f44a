import { base64 } from '@scure/base';
import { z } from 'zod';
import { dumpLog } from '../../db/audit/log/dump';
import { sequenceLog } from '../../db/audit/log/sequence';
import { latestCheckpoint, logDamaged, positionOf, readProof } from '../../db/audit/log/tree';
import { searchAudit } from '../../db/audit/search';
import { auditEventSchema } from '../../domain/audit/event';
import {
  checkpointSchema,
  type CheckpointView,
  consistencyProofSchema,
  inclusionProofSchema,
  openCheckpoint,
} from '../../domain/audit/log/checkpoint';
import { consistencySpans, inclusionSpans } from '../../domain/audit/log/merkle';
import { id, merchantId, pageOf, pageQuery, text, timestamp } from '../../domain/basics/fields';
import { invalidField, notFound } from '../../domain/basics/refusal';
import { loggable } from '../../domain/basics/service';
import type { ApiContext } from '../basics/context';
import { download, JSON_LINES, jsonLines } from '../basics/download';
import { route } from '../basics/route';

const count = z.coerce.number().int().min(1);

async function currentCheckpoint({ db, keyring }: ApiContext): Promise<CheckpointView> {
  await sequenceLog(db, keyring);
  const { note = '' } = (await latestCheckpoint(db)) ?? {};
  const signed = openCheckpoint(note, keyring);
  if (!signed) throw logDamaged('its last checkpoint does not verify');
  return { ...signed, root: base64.encode(signed.root), checkpoint: note };
}

/** The size of the tree that a proof is asked for: by default the latest. */
async function treeSize(context: ApiContext, field: string, asked: number | undefined): Promise<number> {
  const { size } = await currentCheckpoint(context);
  if (asked !== undefined && asked > size)
    throw invalidField(field, `must be at most ${size}, the log's size`);
  return asked ?? size;
}

export const logRoutes = [
  route({
    method: 'get',
    path: '/v1/audit',
    summary: 'Search the audit log, newest first',
    permission: 'readAll',
    query: pageQuery.extend({
      cursor: z.coerce.number().int().min(1).optional(),
      q: text(200)
        .optional()
        .describe("Words that must all be in an event's summary, type, purchase id or data."),
      type: text(100).optional().describe('A type such as `hold.placed`, or a family such as `hold`.'),
      actor: id.optional(),
      agentId: id.optional(),
      merchantId: merchantId.optional(),
      purchaseId: id.optional(),
      from: timestamp.optional(),
      to: timestamp.optional().describe('Exclusive.'),
    }),
    reply: pageOf(auditEventSchema),
    handle: ({ db }, { query }) => searchAudit(db, query),
  }),
  route({
    method: 'get',
    path: '/v1/log/checkpoint',
    summary: 'Get a signed checkpoint that covers every event so far',
    permission: 'readOwn',
    reply: checkpointSchema,
    handle: currentCheckpoint,
  }),
  route({
    method: 'get',
    path: '/v1/log/proofs/inclusion',
    summary: 'Prove that an event is in the log at some size, by default the latest',
    permission: 'readAll',
    query: z.strictObject({ eventId: count, size: count.optional() }),
    reply: z.object({ ...inclusionProofSchema.shape, size: z.int() }),
    async handle(context, { query }) {
      const size = await treeSize(context, 'size', query.size);
      const index = await positionOf(context.db, query.eventId);
      if (index === undefined) throw notFound('event');
      if (index >= size) throw invalidField('size', `must be at least ${index + 1} to hold this event`);
      return { index, size, hashes: await readProof(context.db, inclusionSpans(index, size)) };
    },
  }),
  route({
    method: 'get',
    path: '/v1/log/proofs/consistency',
    summary: 'Prove that the log at one size extends the log at an earlier size',
    permission: 'readOwn',
    query: z.strictObject({ from: count, to: count.optional() }),
    reply: consistencyProofSchema,
    async handle(context, { query: { from, to: asked } }) {
      const to = await treeSize(context, 'to', asked);
      if (from > to) throw invalidField('from', `must be at most ${to}`);
      return { from, to, hashes: await readProof(context.db, consistencySpans(from, to)) };
    },
  }),
  route({
    method: 'get',
    path: '/v1/log/dump',
    summary: 'Stream the whole log, with the holds and envelopes that must agree with it, as JSON Lines',
    permission: 'readAll',
    async handle({ db, keyring, log }, { response }) {
      // A log too damaged to extend is the one that most needs auditing.
      await sequenceLog(db, keyring).catch((error: unknown) =>
        log.warn(loggable(error), 'the log was not extended'),
      );
      const file = { name: 'countersign-log.jsonl', type: JSON_LINES };
      await download(db, response, file, (snapshot) => jsonLines(dumpLog(snapshot)));
    },
  }),
];
