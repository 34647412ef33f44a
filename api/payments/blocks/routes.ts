import { changeBlock } from '../../../db/payments/blocks/change';
import { createBlock } from '../../../db/payments/blocks/create';
import { beginRelease } from '../../../db/payments/blocks/release';
import { listBlocks, readBlock } from '../../../db/payments/blocks/views';
import { id, pageOf, pageQuery } from '../../../domain/basics/fields';
import { blockSchema, newBlockSchema } from '../../../domain/payments/blocks/block';
import { route } from '../../basics/route';
import { tellTemporal } from '../../basics/tell-temporal';

export const blockRoutes = [
  route({
    method: 'post',
    path: '/v1/blocks',
    summary: 'Fund an envelope by a UPI Reserve Pay block, which a person then authorizes once',
    permission: 'manage',
    body: newBlockSchema,
    status: 202,
    reply: blockSchema,
    async handle(context, { caller, body }) {
      const { db, links, windows, workflows } = context;
      const blockId = await createBlock(db, caller.id, body, windows.approvalWindowMs);
      await tellTemporal(context, blockId, workflows.attendBlock(blockId));
      return readBlock(db, links, caller, blockId);
    },
  }),
  route({
    method: 'get',
    path: '/v1/blocks',
    summary: 'List blocks, newest first',
    permission: 'readAsPerson',
    query: pageQuery.extend({ envelopeId: id.optional() }),
    reply: pageOf(blockSchema),
    handle: ({ db, links }, { caller, query }) => listBlocks(db, links, caller, query),
  }),
  route({
    method: 'get',
    path: '/v1/blocks/:id',
    summary: 'Read a block and its balance',
    permission: 'readAsPerson',
    reply: blockSchema,
    handle: ({ db, links }, { caller, id }) => readBlock(db, links, caller, id),
  }),
  route({
    method: 'post',
    path: '/v1/blocks/:id/release',
    summary: "Stop debiting a block and free the payer's money. The envelope stays",
    permission: 'manage',
    reply: blockSchema,
    async handle(context, { caller, id }) {
      const { db, links, workflows } = context;
      const reason = { code: 'released_by_owner', detail: `${caller.name} released the block.` };
      await changeBlock(db, id, caller.id, (change) => beginRelease(change, reason));
      await tellTemporal(context, id, workflows.attendBlock(id));
      return readBlock(db, links, caller, id);
    },
  }),
];
