// Schemas for the values that many requests share.
import { z } from 'zod';
import { MAXIMUM_PAISE } from './money';

export const MAXIMUM_LINES = 100;
export const MAXIMUM_QUANTITY = 9_999;

/** Postgres stores neither NUL nor half a surrogate pair. */
export function isStorable(value: string): boolean {
  return !value.includes('\0') && value.isWellFormed();
}

export function text(maxLength: number): z.ZodString {
  return z.string().trim().min(1).max(maxLength).refine(isStorable, 'must not contain NUL or broken Unicode');
}

export const id = text(64);
export const sku = text(200);
export const merchantId = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,63}$/, 'must be up to 64 letters, digits, ".", "_" or "-"');
export const paise = z.int().min(0).max(MAXIMUM_PAISE);
export const positivePaise = z.int().min(1).max(MAXIMUM_PAISE);
export const quantity = z.int().min(1).max(MAXIMUM_QUANTITY);
/** An offset can carry a time out of the four-digit years, where ISO 8601 has no agreed spelling. */
export const timestamp = z.iso
  .datetime({ offset: true })
  .refine((value) => !/^[+-]/.test(new Date(value).toJSON()), 'must not be beyond the year 9999');
export const futureTimestamp = timestamp.refine(
  (value) => Date.parse(value) > Date.now(),
  'must be in the future',
);

/** A comma-separated query parameter. */
export function commaList<T>(item: z.ZodType<T, string>): z.ZodType<T[], string> {
  return z
    .string()
    .transform((value) => value.split(','))
    .pipe(z.array(item));
}

export const pageQuery = z.strictObject({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: text(200).optional(),
});
export type PageQuery = z.infer<typeof pageQuery>;

export interface Page<T> {
  items: T[];
  nextCursor: string | null;
}

export function pageOf<T>(item: z.ZodType<T>): z.ZodType<Page<T>> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

export const email = z.string().trim().toLowerCase().max(254).pipe(z.email('must be an email address'));

/** Gives a zone's name as Temporal spells it. Bare offsets, which it does not take, are refused. */
export const timeZone = text(64).transform((name, context) => {
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
    if (/^[A-Z]/.test(known)) return known === 'Asia/Calcutta' ? 'Asia/Kolkata' : known;
  } catch {
    // Reported below.
  }
  context.addIssue('must be an IANA time zone, such as Asia/Kolkata');
  return z.NEVER;
});
