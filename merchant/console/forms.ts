// Turns what a merchant types into values, and keeps it on the page when it is wrong.
import { z } from 'zod';
import { formatRupees, parseRupees } from '../../domain/basics/money';
import { parsePercent, stockCount } from '../../domain/merchants/merchant-admin';
import type { Field } from '../web/parts';
import type { Visit } from './visit';

export interface Mistakes {
  typed: Record<string, unknown>;
  errors: Record<string, string>;
}

function box(read: (text: string) => number | null, message: string): z.ZodType<number, string> {
  return z.string(message).transform(read).pipe(z.number(message));
}

export const rupeesBox = box(parseRupees, 'Give an amount in rupees, such as 1,250 or 19.99.');
export const marginBox = box(parsePercent, 'Give a percentage from 0 to 99, such as 15 or 12.5.');
export const countBox = box(
  (text) =>
    /^(?:\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})$/.test(text.trim())
      ? (stockCount.safeParse(Number(text.replaceAll(',', ''))).data ?? null)
      : null,
  'Give a whole number from 0 to 100 crore.',
);

export function readForm<T>(
  { request, response }: Visit,
  schema: z.ZodType<T>,
  typed = (request.body ?? {}) as Mistakes['typed'],
): { values: T } | Mistakes {
  const result = schema.safeParse(typed);
  if (result.success) return { values: result.data };
  response.status(400);
  return {
    typed,
    errors: Object.fromEntries(result.error.issues.map(({ path, message }) => [String(path[0]), message])),
  };
}

export function asTyped(field: Field, mistakes: Mistakes | undefined): Field {
  const typed = mistakes?.typed[field.name];
  return {
    ...field,
    value: typeof typed === 'string' ? typed : field.value,
    error: mistakes?.errors[field.name],
  };
}

export const rupeesText = (paise: number | null): string =>
  paise === null ? '' : formatRupees(paise).slice(1);

export const marginText = (basisPoints: number | null): string =>
  basisPoints === null ? '' : String(basisPoints / 100);
