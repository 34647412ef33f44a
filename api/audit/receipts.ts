import { issueReceipt } from '../../db/audit/receipt/receipts';
import { requireVisiblePurchase } from '../../db/purchases/views';
import type { Receipt } from '../../domain/audit/receipt/format';
import type { Caller } from '../../domain/people/access';
import type { ApiContext } from '../basics/context';

/** Waits for a checkpoint that covers the purchase's events so far. */
export async function viewReceipt({ db, keyring }: ApiContext, caller: Caller, id: string): Promise<Receipt> {
  await requireVisiblePurchase(db, caller, id);
  return issueReceipt(db, keyring, id);
}
