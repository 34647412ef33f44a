import { requireVisiblePurchase } from '../db/purchases/views';
import { issueReceipt } from '../db/receipts';
import type { Caller } from '../domain/access';
import type { Receipt } from '../domain/receipt/format';
import type { ApiContext } from './context';

/** Waits for a checkpoint that covers the purchase's events so far. */
export async function viewReceipt({ db, keyring }: ApiContext, caller: Caller, id: string): Promise<Receipt> {
  await requireVisiblePurchase(db, caller, id);
  return issueReceipt(db, keyring, id);
}
