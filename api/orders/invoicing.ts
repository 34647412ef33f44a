import { changeOrder } from '../../db/orders/change';
import { recordInvoice } from '../../db/orders/invoices';
import { toInvoice } from '../../db/orders/views';
import { ownDocument } from '../../db/purchases/documents';
import { requireVisiblePurchase } from '../../db/purchases/views';
import type { Invoice, NewInvoice } from '../../domain/orders/invoice';
import type { Caller } from '../../domain/people/access';
import type { ApiContext } from '../basics/context';

export async function submitInvoice(
  { db }: ApiContext,
  caller: Caller,
  purchaseId: string,
  invoice: NewInvoice,
): Promise<Invoice> {
  await requireVisiblePurchase(db, caller, purchaseId);
  if (invoice.documentId) await ownDocument(db, caller.id, invoice.documentId, 'documentId');
  return toInvoice(
    await changeOrder(db, purchaseId, caller.id, (open) => recordInvoice(open, caller.name, invoice)),
  );
}
