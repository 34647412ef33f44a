import { changeBlock } from '../../db/blocks/change';
import { createBlock } from '../../db/blocks/create';
import { beginRelease } from '../../db/blocks/release';
import { listBlocks, readBlock } from '../../db/blocks/views';
import { readPaymentSettings, setPaymentLinks } from '../../db/payments/settings';
import { blockSchema, newBlockSchema } from '../../domain/block';
import { id, pageOf, pageQuery } from '../../domain/fields';
import { paymentSettingsChangeSchema, paymentSettingsSchema } from '../../domain/payment-settings';
import { route } from '../http/route';
import { tellTemporal } from '../purchasing';

export const handsFreeRoutes = [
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
  route({
    method: 'get',
    path: '/v1/payment-settings',
    summary: 'Read whether payers get Razorpay Payment Links',
    permission: 'readAsPerson',
    reply: paymentSettingsSchema,
    handle: ({ db }) => readPaymentSettings(db),
  }),
  route({
    method: 'put',
    path: '/v1/payment-settings',
    summary: 'Choose between our checkout page and Razorpay Payment Links',
    permission: 'manage',
    body: paymentSettingsChangeSchema,
    reply: paymentSettingsSchema,
    handle: ({ db }, { caller, body }) => setPaymentLinks(db, caller.id, body.paymentLinks),
  }),
];
