import { z } from 'zod';
import { readOrder } from '../../../../db/orders/views';
import { requireVisiblePurchase } from '../../../../db/purchases/views';
import { claimKey } from '../../../../db/shopping/tool-keys';
import { id } from '../../../../domain/basics/fields';
import { parseInput } from '../../../../domain/basics/refusal';
import { invoiceSchema, newInvoiceSchema } from '../../../../domain/orders/invoice';
import { orderSchema } from '../../../../domain/orders/order';
import { submitInvoice } from '../../../orders/invoicing';
import { idempotencyKey, tool } from './session';

const { number, date, totalPaise, lines, documentId } = newInvoiceSchema.shape;

export const getOrderTool = tool({
  name: 'track_order',
  title: "Follow a confirmed purchase's goods",
  description:
    'Says what has shipped, and how much of each line a person has received, returned and been invoiced for.',
  effect: 'reads',
  input: z.strictObject({ purchaseId: id }),
  output: orderSchema.pick({ number: true, status: true, expectedAt: true, lines: true }),
  async run({ context: { db }, caller }, { purchaseId }) {
    await requireVisiblePurchase(db, caller, purchaseId);
    return readOrder(db, purchaseId);
  },
});

export const submitInvoiceTool = tool({
  name: 'submit_invoice',
  title: "Submit a merchant's invoice",
  description:
    'Records the invoice for a confirmed purchase, and says how it differs from the order and from what a person received. It pays nothing. For an invoice with no purchase, use pay_bill.',
  effect: 'adds',
  input: z.strictObject({ purchaseId: id, number, date, totalPaise, lines, documentId, idempotencyKey }),
  output: invoiceSchema.pick({ id: true, status: true, match: true }),
  async run({ context, caller }, { purchaseId, idempotencyKey, ...invoice }) {
    await claimKey(context.db, `${caller.id} invoice`, idempotencyKey, { purchaseId, ...invoice });
    return submitInvoice(context, caller, purchaseId, parseInput(newInvoiceSchema, invoice));
  },
});
