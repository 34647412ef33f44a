import { listEnvelopes, readEnvelope } from '../../db/authority/envelope-views';
import { createEnvelope, extendEnvelope } from '../../db/authority/envelopes';
import { liveBlockId, revokeEnvelope } from '../../db/payments/blocks/release';
import { envelopeExtensionSchema, envelopeSchema, newEnvelopeSchema } from '../../domain/authority/envelope';
import { id, merchantId, pageOf, pageQuery } from '../../domain/basics/fields';
import { route } from '../basics/route';
import { tellTemporal } from '../basics/tell-temporal';
import { requireMerchant } from '../merchants/register';
import { applyRevocation } from '../purchases/purchasing';

export const envelopeRoutes = [
  route({
    method: 'post',
    path: '/v1/envelopes',
    summary: 'Grant an agent or a team a budget, at one merchant or any',
    permission: 'manage',
    body: newEnvelopeSchema,
    status: 201,
    reply: envelopeSchema,
    async handle(context, { caller, body }) {
      if (body.merchantId) await requireMerchant(context, body.merchantId);
      return createEnvelope(context.db, context.keyring, caller.id, body);
    },
  }),
  route({
    method: 'get',
    path: '/v1/envelopes',
    summary: 'List envelopes, newest first',
    permission: 'readOwn',
    query: pageQuery.extend({
      agentId: id.optional(),
      teamId: id.optional(),
      merchantId: merchantId.optional(),
    }),
    reply: pageOf(envelopeSchema),
    handle: ({ db }, { caller, query }) => listEnvelopes(db, caller, query),
  }),
  route({
    method: 'get',
    path: '/v1/envelopes/:id',
    summary: 'Read an envelope and its balance',
    permission: 'readOwn',
    reply: envelopeSchema,
    handle: ({ db }, { caller, id }) => readEnvelope(db, caller, id),
  }),
  route({
    method: 'post',
    path: '/v1/envelopes/:id/extend',
    summary: "Raise an envelope's limit, put off its expiry, or make it hard. One that renews can be cut too",
    permission: 'manage',
    body: envelopeExtensionSchema,
    reply: envelopeSchema,
    handle: ({ db, keyring }, { caller, id, body }) => extendEnvelope(db, keyring, caller.id, id, body),
  }),
  route({
    method: 'post',
    path: '/v1/envelopes/:id/revoke',
    summary: 'Revoke an envelope, cancel the unpaid purchases that draw on it, and release its block',
    permission: 'manage',
    reply: envelopeSchema,
    async handle(context, { caller, id }) {
      const { db } = context;
      const blockId = await liveBlockId(db, id);
      await db.transaction().execute((transaction) => revokeEnvelope(transaction, caller.id, id));
      await applyRevocation(context, id);
      if (blockId) await tellTemporal(context, blockId, context.workflows.attendBlock(blockId));
      return readEnvelope(db, caller, id);
    },
  }),
];
