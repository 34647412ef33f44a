import { type Bill, BILL_CATEGORY } from '../../domain/merchants/bill';
import type { RegisteredMerchant } from '../../domain/merchants/register';
import type { Ordered, Refused, Seller, SellerOrder } from '../../domain/merchants/seller';

/** Someone with no catalog. A bill of theirs prices itself, and there is nothing to reserve or deliver. */
export function payeeSeller({ name, category }: RegisteredMerchant, bill?: Bill | null): Seller {
  const refuse = (): Promise<Refused> =>
    Promise.resolve({ outcome: 'refused', code: 'no_catalog', detail: `${name} sells no goods here.` });
  const withoutGoods: Seller = {
    search: () => Promise.resolve({ items: [], total: 0 }),
    quote: refuse,
    reserve: refuse,
    release: () => Promise.resolve(),
    place: refuse,
    cancel: refuse,
    read: () => Promise.resolve({ order: null, reservedRevisions: [] }),
  };
  if (!bill) return withoutGoods;

  const { number, description: title, amountPaise: totalPaise } = bill;
  const line = {
    sku: number,
    title,
    category: category ?? BILL_CATEGORY,
    quantity: 1,
    unitPricePaise: totalPaise,
  };
  const order = (status: SellerOrder['status']): Promise<Ordered> =>
    Promise.resolve({ outcome: 'done', order: { id: number, status, totalPaise, paymentId: null } });

  return {
    ...withoutGoods,
    quote: () => Promise.resolve({ outcome: 'quoted', lines: [line], charges: [], tax: null, totalPaise }),
    reserve: () => Promise.resolve({ outcome: 'held' }),
    place: () => order('placed'),
    cancel: () => order('cancelled'),
  };
}
