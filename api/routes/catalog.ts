import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { merchantSchema, productSchema } from '../../domain/catalog';
import { MAXIMUM_PAISE } from '../../domain/money';
import { merchantId, pageOf, pageQuery, text } from '../../domain/fields';
import { route } from '../http/route';

const pricePaise = z.coerce.number().int().min(0).max(MAXIMUM_PAISE).optional();

export const catalogRoutes = [
  route({
    method: 'get',
    path: '/v1/merchants',
    summary: 'List merchants',
    permission: 'readOwn',
    query: pageQuery,
    reply: pageOf(merchantSchema),
    handle: async ({ merchant }) => ({ items: await merchant.listMerchants(), nextCursor: null }),
  }),
  route({
    method: 'get',
    path: '/v1/products',
    summary: 'Search products, best first',
    permission: 'readOwn',
    query: pageQuery.extend({
      merchantId: merchantId.optional(),
      q: text(2_000).or(z.string().trim().max(0)).optional(),
      category: text(200).optional(),
      brand: text(200).optional(),
      minPricePaise: pricePaise,
      maxPricePaise: pricePaise,
      cursor: z.coerce.number().int().min(0).max(1_000_000).default(0),
    }),
    reply: pageOf(productSchema),
    async handle({ merchant }, { query: { q, category, brand, cursor: offset, ...filters } }) {
      const { items, total } = await merchant.search({
        ...filters,
        offset,
        query: q || undefined,
        categories: category ? [category] : undefined,
        brands: brand ? [brand] : undefined,
      });
      return { items, nextCursor: offset + items.length < total ? String(offset + items.length) : null };
    },
  }),
  route({
    method: 'post',
    path: '/v1/merchants/:id/imports',
    summary: 'Import a catalog file, creating the merchant if it is new',
    permission: 'manage',
    upload: true,
    query: z.strictObject({ name: text(120).optional() }),
    async handle({ merchant }, { id, query, request, response }) {
      const reply = await merchant.importCatalog(id, new URLSearchParams(query), request);
      response.status(reply.status).type(reply.headers.get('content-type') ?? 'json');
      await pipeline(reply.body ? Readable.fromWeb(reply.body) : [], response);
    },
  }),
];
