import type { RegisteredMerchant } from '../../domain/merchants/register';
import type { Refused, Seller } from '../../domain/merchants/seller';

/** Someone who has no catalog, so there is nothing to find, reserve or order. */
export function payeeSeller({ name }: RegisteredMerchant): Seller {
  const refuse = (): Promise<Refused> =>
    Promise.resolve({ outcome: 'refused', code: 'no_catalog', detail: `${name} sells no goods here.` });
  return {
    search: () => Promise.resolve({ items: [], total: 0 }),
    quote: refuse,
    reserve: refuse,
    release: () => Promise.resolve(),
    place: refuse,
    cancel: refuse,
    read: () => Promise.resolve({ order: null, reservedRevisions: [] }),
  };
}
