import type { Quote } from '../../domain/merchants/seller';
import type { Brief, Plan } from '../../domain/shopping/plan';
import type { Db } from '../basics/connect';
import { currentCart } from '../merchants/carts';
import { readOutside } from '../merchants/outside';
import { wordsIn } from '../shopping/words';
import { proposeCart, reviseCart } from './carts';
import { peekPurchase, type PurchaseChange } from './change';
import { endPurchase } from './end';
import { endIfFrozen } from './withdrawal';

/** What a planner needs to know, since it cannot read the database. */
export async function readBrief(db: Db, purchaseId: string): Promise<Brief> {
  const { request, requestedMerchantId, budgetPaise } = await peekPurchase(db, purchaseId);
  const rejections = await db
    .selectFrom('fitAnswers')
    .innerJoin('carts', (join) =>
      join
        .onRef('carts.purchaseId', '=', 'fitAnswers.purchaseId')
        .onRef('carts.revision', '=', 'fitAnswers.revision'),
    )
    .select(['wanted as lines', 'feedback'])
    .where('carts.purchaseId', '=', purchaseId)
    .where('accept', '=', false)
    .orderBy('carts.revision')
    .execute();
  return {
    request: request ?? '',
    merchantId: requestedMerchantId,
    budgetPaise,
    rejections,
    words: await wordsIn(db, [request, ...rejections.map(({ feedback }) => feedback)].join(' ')),
    outside: await readOutside(db),
  };
}

export function recordPlan(change: PurchaseChange, { planner, reading, unfilled, items }: Plan): void {
  change.set({ planning: { planner, reading }, unfilled });
  const summary = `The ${planner} planner filled ${items.length} of ${items.length + unfilled.length} wanted lines.`;
  change.record('plan.proposed', summary, { planner, reading, items, unfilled });
}

export function endWithoutMatch(change: PurchaseChange): Promise<void> {
  const detail = change.purchase.unfilled.map(({ wanted, reason }) => `${wanted}: ${reason}`).join(' ');
  return endPurchase(change, 'no_match', {
    code: 'nothing_found',
    detail: detail || 'The request names nothing to buy.',
  });
}

export async function recordQuote(
  change: PurchaseChange,
  merchantId: string,
  quote: Quote,
  plan: Plan | null,
): Promise<void> {
  if (quote.outcome === 'refused') return endPurchase(change, 'failed', quote);
  const { transaction, purchase } = change;
  const wanted = purchase.keptItems ? (await currentCart(transaction, purchase)).wanted : (plan?.items ?? []);
  await reviseCart(
    change,
    merchantId,
    quote,
    wanted
      .filter(({ sku }) => quote.lines.some((line) => line.sku === sku))
      .map(({ sku, wanted }) => ({ sku, wanted })),
  );
  proposeCart(change);
  await endIfFrozen(change);
}
