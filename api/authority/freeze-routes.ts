import { z } from 'zod';
import { liftFreeze, listFreezes, placeFreeze } from '../../db/authority/freezes';
import { cancelFrozenPurchases } from '../../db/purchases/withdrawal';
import { freezeSchema, newFreezeSchema, placedFreezeSchema } from '../../domain/authority/policy/freeze';
import { pageOf, pageQuery } from '../../domain/basics/fields';
import { route } from '../basics/route';
import { tellTemporal } from '../basics/tell-temporal';
import { requireMerchant } from '../merchants/register';
import { stopRequisitions } from '../purchases/purchasing';

export const freezeRoutes = [
  route({
    method: 'post',
    path: '/v1/freezes',
    summary: 'Freeze everything, an agent or a merchant, and cancel the unpaid purchases in flight',
    permission: 'freeze',
    body: newFreezeSchema,
    status: 201,
    reply: placedFreezeSchema,
    async handle(context, { caller, body }) {
      const { db, workflows } = context;
      // A mistyped name must not pass for a freeze, and the merchant being down must not prevent one.
      if (body.merchantId) await requireMerchant(context, body.merchantId, { trustDuringOutage: true });
      const freeze = await placeFreeze(db, caller, body);
      const cancelledPurchaseIds = await cancelFrozenPurchases(db, freeze);
      await Promise.all(
        cancelledPurchaseIds.map((id) => tellTemporal(context, id, workflows.wakePurchase(id, 'cancel'))),
      );
      if (!freeze.merchantId) await stopRequisitions(context, freeze.agentId);
      return { ...freeze, cancelledPurchaseIds };
    },
  }),
  route({
    method: 'get',
    path: '/v1/freezes',
    summary: 'List the freezes in force, or all there have been, newest first',
    permission: 'readOwn',
    query: pageQuery.extend({ status: z.enum(['active', 'all']).default('active') }),
    reply: pageOf(freezeSchema),
    handle: ({ db }, { caller, query }) => listFreezes(db, caller, query),
  }),
  route({
    method: 'delete',
    path: '/v1/freezes/:id',
    summary: 'Lift a freeze',
    permission: 'manage',
    reply: freezeSchema,
    handle: ({ db }, { caller, id }) => liftFreeze(db, caller, id),
  }),
];
