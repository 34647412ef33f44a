import { appendAudit } from '../../db/audit/events';
import {
  consoleLinkSchema,
  storefrontChangeSchema,
  storefrontSchema,
  variantChangesSchema,
  variantsChangedSchema,
} from '../../domain/merchants/merchant-admin';
import { route } from '../basics/route';
import { readMerchant } from './register';

export const shopRoutes = [
  route({
    method: 'get',
    path: '/v1/merchants/:id/storefront',
    summary: "Read whether a merchant's price list is public",
    permission: 'readAsPerson',
    reply: storefrontSchema,
    handle: ({ merchant }, { id }) => merchant.storefront(id),
  }),
  route({
    method: 'put',
    path: '/v1/merchants/:id/storefront',
    summary: "Make a merchant's price list public or private",
    permission: 'manage',
    body: storefrontChangeSchema,
    reply: storefrontSchema,
    async handle(context, { caller, id, body }) {
      const { name } = await readMerchant(context, id);
      const storefront = await context.merchant.storefront(id, body);
      await appendAudit(context.db, {
        type: 'merchant.changed',
        actor: caller.id,
        merchantId: id,
        summary: `The price list of "${name}" was made ${body.isPublic ? 'public' : 'private'}.`,
        data: body,
      });
      return storefront;
    },
  }),
  route({
    method: 'post',
    path: '/v1/merchants/:id/console-links',
    summary: "Get a single-use link that signs in to a merchant's console",
    permission: 'manage',
    status: 201,
    reply: consoleLinkSchema,
    async handle({ db, merchant }, { caller, id }) {
      const link = await merchant.consoleLink(id);
      await appendAudit(db, {
        type: 'merchant.console_link_issued',
        actor: caller.id,
        merchantId: id,
        summary: `${caller.name} got a link to the console of ${id}.`,
        data: { expiresAt: link.expiresAt },
      });
      return link;
    },
  }),
  route({
    method: 'post',
    path: '/v1/merchants/:id/product-changes',
    summary: "Change prices, costs, margins or stock in a merchant's catalog, all or none",
    permission: 'manage',
    body: variantChangesSchema,
    reply: variantsChangedSchema,
    handle: ({ merchant }, { id, body }) => merchant.changeProducts(id, body.changes),
  }),
];
