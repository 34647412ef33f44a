import express, { type Request, Router } from 'express';
import { z } from 'zod';
import { merchantId } from '../../domain/basics/fields';
import { parseInput } from '../../domain/basics/refusal';
import {
  type ConsoleLink,
  shopTermsChangeSchema,
  type Storefront,
  storefrontChangeSchema,
  variantChangesSchema,
  type VariantsChanged,
} from '../../domain/merchants/merchant-admin';
import type { Store } from '../store/connect';
import { issueSecret } from '../store/console-secrets';
import { changeVariants } from '../store/inventory';
import type { Scope } from '../store/scopes';
import { changeShop, countOnSale, readShop, type Shop } from '../store/shops';
import { consolePath, shopPath } from '../web/paths';
import { authorize, requireMerchant } from './authorize';

export function adminRoutes(store: Store, publicUrl: string): Router {
  const router = Router();

  async function shopInPath(request: Request, scope: Scope): Promise<Shop> {
    const grant = await authorize(store, request, scope);
    const params = parseInput(z.object({ merchantId }), request.params);
    requireMerchant(grant, params.merchantId);
    return readShop(store, params.merchantId);
  }

  router.post('/v1/merchants/:merchantId/console-links', async (request, response) => {
    const { id } = await shopInPath(request, 'console:sign-in');
    const { secret, expiresAt } = await issueSecret(store, 'link', id);
    const url = `${publicUrl}${consolePath(id, 'sign-in')}?link=${secret}`;
    response.json({ url, expiresAt: expiresAt.toISOString() } satisfies ConsoleLink);
  });

  router.post(
    '/v1/merchants/:merchantId/product-changes',
    express.json({ limit: '256kb' }),
    async (request, response) => {
      const { id } = await shopInPath(request, 'catalog:write');
      const { changes } = parseInput(variantChangesSchema, request.body);
      await changeVariants(store, id, changes);
      response.json({ changed: changes.length } satisfies VariantsChanged);
    },
  );

  router.patch('/v1/merchants/:merchantId', express.json({ limit: '4kb' }), async (request, response) => {
    const { id } = await shopInPath(request, 'catalog:write');
    await changeShop(store, id, parseInput(shopTermsChangeSchema, request.body));
    response.json({});
  });

  async function storefrontOf({ id, isPublic }: Shop): Promise<Storefront> {
    return { isPublic, url: publicUrl + shopPath(id), onSale: await countOnSale(store, id) };
  }

  router
    .route('/v1/merchants/:merchantId/storefront')
    .get(async (request, response) => {
      response.json(await storefrontOf(await shopInPath(request, 'catalog:read')));
    })
    .put(express.json({ limit: '4kb' }), async (request, response) => {
      const shop = await shopInPath(request, 'catalog:write');
      const change = parseInput(storefrontChangeSchema, request.body);
      await changeShop(store, shop.id, change);
      response.json(await storefrontOf({ ...shop, ...change }));
    });

  return router;
}
