import { addMerchant, changeMerchant, listMerchants } from '../../db/merchants/register';
import { pageOf, pageQuery } from '../../domain/basics/fields';
import { Outage } from '../../domain/basics/outage';
import { invalidField } from '../../domain/basics/refusal';
import {
  merchantChangeSchema,
  newMerchantSchema,
  registeredMerchantSchema,
} from '../../domain/merchants/register';
import { route } from '../basics/route';
import { readMerchant, refreshRegister } from './register';

export const registerRoutes = [
  route({
    method: 'get',
    path: '/v1/merchants',
    summary: 'List merchants',
    permission: 'readOwn',
    query: pageQuery,
    reply: pageOf(registeredMerchantSchema),
    async handle(context) {
      // While the merchant service is down the register stands in for it, unless it has never heard from it.
      await refreshRegister(context).catch(async (error: unknown) => {
        if (!(error instanceof Outage) || (await listMerchants(context.db)).length === 0) throw error;
      });
      return { items: await listMerchants(context.db), nextCursor: null };
    },
  }),
  route({
    method: 'get',
    path: '/v1/merchants/:id',
    summary: 'Read a merchant',
    permission: 'readAsPerson',
    reply: registeredMerchantSchema,
    handle: (context, { id }) => readMerchant(context, id),
  }),
  route({
    method: 'post',
    path: '/v1/merchants',
    summary: 'Add a merchant that has no price list here',
    permission: 'manage',
    body: newMerchantSchema,
    status: 201,
    reply: registeredMerchantSchema,
    async handle(context, { caller, body }) {
      await refreshRegister(context);
      if (body.kind !== 'ucp') return addMerchant(context.db, caller.id, body);
      if (body.shipping) throw invalidField('shipping', 'can be set only for a price list');
      const url = await context.sellers.outside.locate(body.url);
      return addMerchant(context.db, caller.id, { ...body, url, name: body.name ?? new URL(url).host });
    },
  }),
  route({
    method: 'patch',
    path: '/v1/merchants/:id',
    summary: "Change a merchant's details",
    permission: 'manage',
    body: merchantChangeSchema,
    reply: registeredMerchantSchema,
    current: (context, { id }) => readMerchant(context, id),
    async handle(context, { caller, id, body }) {
      const { name, gstin, shipping } = body;
      const isPricedHere = (await readMerchant(context, id)).kind === 'hosted';
      if (isPricedHere) await context.merchant.changeTerms(id, { name, gstin, shipping });
      else if (shipping) throw invalidField('shipping', 'can be set only for a price list');
      return changeMerchant(context.db, caller.id, id, body);
    },
  }),
];
