import { addMerchant, changeMerchant, listMerchants } from '../../db/merchants/register';
import { pageOf, pageQuery } from '../../domain/basics/fields';
import { Outage } from '../../domain/basics/outage';
import { invalidField } from '../../domain/basics/refusal';
import {
  merchantChangeSchema,
  type MerchantWithTerms,
  merchantWithTermsSchema,
  newMerchantSchema,
  registeredMerchantSchema,
} from '../../domain/merchants/register';
import { route } from '../basics/route';
import { readMerchant, refreshRegister, saveMerchant, viewMerchant } from './register';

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
    reply: merchantWithTermsSchema,
    handle: (context, { id }) => viewMerchant(context, id),
  }),
  route({
    method: 'post',
    path: '/v1/merchants',
    summary: 'Add a merchant that has no price list here',
    permission: 'manage',
    body: newMerchantSchema,
    status: 201,
    reply: merchantWithTermsSchema,
    async handle(context, { caller, body: { payment, ...body } }) {
      await refreshRegister(context);
      const add = (merchant: Parameters<typeof addMerchant>[2]): Promise<MerchantWithTerms> =>
        saveMerchant(context, caller, payment, (transaction) =>
          addMerchant(transaction, caller.id, merchant),
        );
      if (body.kind !== 'ucp') return add(body);
      if (body.shipping) throw invalidField('shipping', 'can be set only for a price list');
      const url = await context.sellers.outside.locate(body.url);
      return add({ ...body, url, name: body.name ?? new URL(url).host });
    },
  }),
  route({
    method: 'patch',
    path: '/v1/merchants/:id',
    summary: "Change a merchant's details",
    permission: 'manage',
    body: merchantChangeSchema,
    reply: merchantWithTermsSchema,
    current: (context, { id }) => viewMerchant(context, id),
    async handle(context, { caller, id, body: { payment, ...change } }) {
      const { name, gstin, shipping } = change;
      const isPricedHere = (await readMerchant(context, id)).kind === 'hosted';
      if (isPricedHere) await context.merchant.changeTerms(id, { name, gstin, shipping });
      else if (shipping) throw invalidField('shipping', 'can be set only for a price list');
      return saveMerchant(context, caller, payment, (transaction) =>
        changeMerchant(transaction, caller.id, id, change),
      );
    },
  }),
];
