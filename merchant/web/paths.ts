import { z } from 'zod';
import { isStorable } from '../../domain/basics/fields';

export const shopPath = (merchantId: string, ...rest: string[]): string => join('shops', merchantId, ...rest);

export const consolePath = (merchantId: string, ...rest: string[]): string =>
  join('console', merchantId, ...rest);

/** Browsers resolve the segments "." and "..", however they are encoded, so those get a "~" in front. */
function join(...segments: string[]): string {
  return segments.map((segment) => `/${encodeURIComponent(segment.replace(/^~*\.\.?$/, '~$&'))}`).join('');
}

/** Reads back a segment that `join` wrote. */
export const pathSegment = z
  .string()
  .refine(isStorable, 'must not contain NUL')
  .transform((segment) => segment.replace(/^~(~*\.\.?)$/, '$1'));

export type Query = Record<string, string | number | undefined>;

/** Adds the parameters that have a value. */
export function withParameters(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value === undefined || (name === 'page' && value === 1) ? [] : [[name, String(value)]],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given).toString()}` : path;
}

/** A form sends an empty box as "", which means the same as leaving it out. */
export function optionalBox<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return z.preprocess(
    (value) => (typeof value === 'string' && !value.trim() ? undefined : value),
    schema.optional(),
  );
}

export const pageNumber = z.coerce.number().int().min(1).max(20_000).default(1);
