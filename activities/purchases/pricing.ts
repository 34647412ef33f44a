import { readCartParties } from '../../db/merchants/deal';
import { peekPurchase, progressOf, step } from '../../db/purchases/change';
import { endPurchase } from '../../db/purchases/end';
import { endWithoutMatch, recordPlan, recordQuote } from '../../db/purchases/search';
import { type Item, itemsSchema } from '../../domain/merchants/cart';
import type { Quote } from '../../domain/merchants/seller';
import type { Progress } from '../../domain/purchases/orchestration';
import { quoteWhatIsThere } from '../../domain/recurring/restock';
import { type Plan, planSchema, type Unfilled } from '../../domain/shopping/plan';
import type { Dependencies } from '../basics/dependencies';

export interface PricingActivities {
  /** Has the merchant price the plan, or the items or offer the purchase was given. A plan only ever names SKUs. */
  priceCart: (purchaseId: string, revision: number, plan: Plan | null) => Promise<Progress>;
}

export function pricingActivities({ db, sellers }: Dependencies): PricingActivities {
  return {
    async priceCart(purchaseId, revision, proposal) {
      const purchase = await peekPurchase(db, purchaseId);
      if (purchase.state !== 'searching') return progressOf(purchase);
      const searching = { state: 'searching', revision } as const;

      const given = purchase.keptItems ?? purchase.items;
      const plan = given ? null : checkPlan(proposal);
      if (plan === undefined) {
        const reason = { code: 'plan_invalid', detail: "The planner's answer was not a valid plan." };
        return step(db, purchaseId, searching, (change) => endPurchase(change, 'failed', reason));
      }
      const merchantId = given ? purchase.merchantId : (purchase.requestedMerchantId ?? plan?.merchantId);
      const items = given ?? plan?.items.map(({ sku, quantity }) => ({ sku, quantity })) ?? [];

      let quote: Quote | null = null;
      let unfilled: Unfilled[] | undefined;
      if (merchantId && items.length > 0) {
        const { merchant, delivery } = await readCartParties(db, merchantId, purchase.addressId);
        const seller = sellers.of(merchant, purchase.bill);
        const quoteOf = (some: Item[]): Promise<Quote> => seller.quote({ items: some, delivery, purchase });
        if (purchase.recurringRunId && !purchase.keptItems)
          ({ quote, unfilled } = await quoteWhatIsThere(items, quoteOf));
        else quote = await quoteOf(items);
      }

      return step(db, purchaseId, searching, (change) => {
        if (plan) recordPlan(change, plan);
        if (unfilled) change.set({ unfilled });
        return merchantId && quote ? recordQuote(change, merchantId, quote, plan) : endWithoutMatch(change);
      });
    },
  };
}

/** A plan has passed through Temporal, where anyone could have written it. */
function checkPlan(proposal: unknown): Plan | undefined {
  const plan = planSchema.safeParse(proposal).data;
  const items = plan?.items.map(({ sku, quantity }) => ({ sku, quantity }));
  return items?.length === 0 || itemsSchema.safeParse(items).success ? plan : undefined;
}
