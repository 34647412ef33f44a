// The other direction: what each Razorpay account has, and our books lack.
import { listCheckoutAccounts } from '../../../db/merchants/accounts';
import { purchasesPaidBy } from '../../../db/operations/restores';
import { orderIdsOf } from '../../../db/operations/watch';
import { isOurOrder, readOrderTerms, unwatchedOrders } from '../../../db/payments/orders';
import { firstPurchasePossibleAt } from '../../../db/payments/payables/payouts';
import { existingPurchaseIds } from '../../../db/purchases/views';
import { formatRupees } from '../../../domain/basics/money';
import { type Difference, orUncompared, unmended } from '../../../domain/payments/difference';
import type { ProviderOrder } from '../../../domain/payments/payment';
import { connectRazorpay } from '../../../gateways/razorpay/connection';
import { RazorpayReader } from '../../../gateways/razorpay/reader';
import type { Dependencies } from '../../basics/dependencies';
import { checkLink } from './checks';
import { bookOutsideRefunds } from './outside-refunds';

type Look = (dependencies: Dependencies) => Promise<Difference[]>;

async function onEveryAccount(dependencies: Dependencies, what: string, look: Look): Promise<Difference[]> {
  const differences = await look(dependencies).catch(orUncompared(null, `Razorpay's ${what}`));
  const seen = new Set<string | undefined>();
  // Newest first, so each key is tried with its latest secret.
  for (const account of await listCheckoutAccounts(dependencies.db)) {
    const { keyId } = account.details;
    if (seen.has(keyId)) continue;
    seen.add(keyId);
    const there = async (): Promise<Difference[]> =>
      look({ ...dependencies, razorpay: connectRazorpay(dependencies.accounts.settingsOf(account)) });
    differences.push(...(await there().catch(orUncompared(null, `The ${what} of ${keyId}`))));
  }
  // Two keys may open one account.
  return [...new Map(differences.map((found) => [found.detail, found])).values()];
}

/** Paid orders that carry a purchase's id. An account's other orders are not ours. Their money is never touched. */
export async function findUnbookedOrders(dependencies: Dependencies, since: Date): Promise<Difference[]> {
  const { db } = dependencies;
  const from = await firstPurchasePossibleAt(db, since);
  if (!from) return [];
  return onEveryAccount(dependencies, 'orders', async (onAccount) => {
    const differences: Difference[] = [];
    for await (const page of new RazorpayReader(onAccount.razorpay).ordersSince(from)) {
      const paid = page.filter(
        ({ status, receipt }) => status === 'paid' && /^pur_\w{26}$/.test(receipt ?? ''),
      );
      for (const order of await unwatchedOrders(db, paid))
        differences.push(...(await describe(onAccount, order)));
    }
    return differences;
  });
}

async function describe(dependencies: Dependencies, order: ProviderOrder): Promise<Difference[]> {
  const { db } = dependencies;
  const [purchaseId = null] = await existingPurchaseIds(db, [order.receipt ?? '']);
  if (purchaseId) {
    // It may have been paid since its purchase was compared.
    await checkLink(dependencies, purchaseId);
    const terms = await readOrderTerms(db, purchaseId);
    if ((await orderIdsOf(db, purchaseId)).includes(order.id) || (terms && isOurOrder(order, terms)))
      return [];
  }
  const detail = `${formatRupees(order.amountPaise)} was paid on the Razorpay order ${order.id} for ${order.receipt}, which our books lack.`;
  const action =
    'If the database was restored, do not buy it again. Ask the merchant about the goods, and refund it at Razorpay if they will not come.';
  return [unmended('unbooked_order', purchaseId, detail, action)];
}

/** Books refunds of purchases too old to be compared one by one. */
export function adoptRefundsSince(dependencies: Dependencies, since: Date): Promise<Difference[]> {
  return onEveryAccount(dependencies, 'refunds', async (onAccount) => {
    for await (const paymentIds of new RazorpayReader(onAccount.razorpay).paymentsRefundedSince(since))
      for (const { id, paymentId } of await purchasesPaidBy(dependencies.db, paymentIds))
        await bookOutsideRefunds(onAccount, id, paymentId);
    return [];
  });
}
