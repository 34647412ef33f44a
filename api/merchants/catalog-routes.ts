import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { merchantOf } from '../../db/merchants/register';
import { merchantId, pageQuery, text } from '../../domain/basics/fields';
import { MAXIMUM_PAISE } from '../../domain/basics/money';
import { conflict, parseInput } from '../../domain/basics/refusal';
import { type ProductSearch, productSearchSchema, searchResultSchema } from '../../domain/merchants/catalog';
import { fileTooLarge, importQuerySchema, MAXIMUM_IMPORT_BYTES } from '../../domain/merchants/catalog-import';
import { route } from '../basics/route';

const pricePaise = z.coerce.number().int().min(0).max(MAXIMUM_PAISE).optional();

const flag = z.enum(['true', 'false']).optional();
const BOUND = /^([^<>=]+)(>=|<=|=)\s*(-?\d+(?:\.\d+)?)$/;

function toBounds(list: string): ProductSearch['attributes'] {
  return list.split(',').map((bound) => {
    const [, name = '', relation, value] = BOUND.exec(bound.trim()) ?? [];
    return {
      name,
      ...(relation !== '<=' && { min: Number(value) }),
      ...(relation !== '>=' && { max: Number(value) }),
    };
  });
}

export const catalogRoutes = [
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
      inStock: flag,
      attributes: text(1_000)
        .refine(
          (list) => list.split(',').every((bound) => BOUND.test(bound.trim())),
          'must be like "ram_gb>=16,weight_kg<=1.5"',
        )
        .optional(),
      sort: productSearchSchema.shape.sort,
      match: productSearchSchema.shape.match,
      facets: flag,
      cursor: z.coerce.number().int().min(0).max(1_000_000).default(0),
    }),
    reply: searchResultSchema.extend({ nextCursor: z.string().nullable() }),
    async handle({ catalog }, { query }) {
      const { q, category, brand, inStock, attributes, facets, cursor: offset, ...filters } = query;
      const result = await catalog.forTask({ insistOn: filters.merchantId }).search(
        parseInput(productSearchSchema, {
          ...filters,
          offset,
          query: q || undefined,
          categories: category ? [category] : undefined,
          brands: brand ? [brand] : undefined,
          minAvailable: inStock === 'true' ? 1 : undefined,
          attributes: attributes && toBounds(attributes),
          facets: facets === 'true',
        }),
      );
      const next = offset + filters.limit;
      return { ...result, nextCursor: next < result.total ? String(next) : null };
    },
  }),
  route({
    method: 'post',
    path: '/v1/merchants/:id/imports',
    summary: 'Import a catalog file, creating the merchant if it is new',
    permission: 'manage',
    upload: true,
    query: importQuerySchema,
    async handle({ db, merchant }, { id, query, request, response }) {
      if ((await merchantOf(db, id)).kind !== 'hosted')
        throw conflict('merchant_exists', `The merchant ${id} has no price list here. Choose another id.`);
      if (Number(request.get('content-length')) > MAXIMUM_IMPORT_BYTES) throw fileTooLarge();
      const { status, stream } = await merchant.importCatalog(id, new URLSearchParams(query), request);
      await pipeline(stream, response.status(status).type(stream.headers['content-type'] ?? 'json'));
    },
  }),
];
