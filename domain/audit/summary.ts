import { withLocalTimes } from '../basics/field-words';
import type { AuditEvent } from './event';

/** One of our own ids, with the space before it. Razorpay's are shorter, and stay: people look them up there. */
const OUR_ID = / ?\b([a-z]+)_(?:lab_)?[0-9a-z]{26}\b/g;

/** The log names things by id and speaks UTC, and cannot be rewritten. This says the same with names and local time. */
export function summaryInWords(
  { summary, merchantId }: Pick<AuditEvent, 'summary' | 'merchantId'>,
  nameOf: (id: string) => string,
): string {
  const named = summary.replace(OUR_ID, (match, kind: string) => {
    const id = match.trim();
    if (kind === 'per' || kind === 'agt')
      return match.replace(id, () => (nameOf(id) === id ? 'someone' : nameOf(id)));
    // An order's id is its number, which the merchant knows it by.
    return kind === 'ord' ? match : '';
  });
  return withLocalTimes(
    merchantId ? named.replace(` at ${merchantId} `, () => ` at ${nameOf(merchantId)} `) : named,
  );
}
