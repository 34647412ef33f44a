import { z } from 'zod';
import { changeOrder } from '../../db/orders/change';
import { decideInvoice } from '../../db/orders/invoices';
import { findInvoice, readPurchaseOrder, toInvoice } from '../../db/orders/views';
import { readDocument } from '../../db/purchases/documents';
import { requireVisiblePurchase } from '../../db/purchases/views';
import { id } from '../../domain/basics/fields';
import { notFound } from '../../domain/basics/refusal';
import { readEInvoice } from '../../domain/orders/e-invoice';
import { invoiceSchema, newInvoiceSchema } from '../../domain/orders/invoice';
import { route } from '../basics/route';
import { sendDocument } from '../purchases/document-routes';
import { submitInvoice } from './invoicing';

export const invoiceRoutes = [
  route({
    method: 'post',
    path: '/v1/purchases/:id/invoices',
    summary: "Record the merchant's invoice, and match it with the order and what came",
    permission: 'invoice',
    body: newInvoiceSchema,
    status: 201,
    reply: invoiceSchema,
    handle: (context, { caller, id, body }) => submitInvoice(context, caller, id, body),
  }),
  route({
    method: 'post',
    path: '/v1/purchases/:id/e-invoices',
    summary: 'Record an invoice from its GST e-invoice JSON (INV-01)',
    permission: 'invoice',
    query: z.strictObject({ documentId: id.optional() }),
    body: z.union([z.looseObject({}), z.array(z.looseObject({})).length(1, 'must hold one invoice')]),
    status: 201,
    reply: invoiceSchema,
    async handle(context, { caller, id, body, query }) {
      await requireVisiblePurchase(context.db, caller, id);
      const { lines } = await readPurchaseOrder(context.db, id);
      // The portal's bulk format is a list.
      const invoice = readEInvoice(Array.isArray(body) ? body[0] : body, lines);
      return submitInvoice(context, caller, id, { ...invoice, ...query });
    },
  }),
  route({
    method: 'post',
    path: '/v1/invoices/:id/decision',
    summary: 'Accept an invoice despite its differences, or reject it',
    permission: 'pay',
    body: z.strictObject({ accept: z.boolean() }),
    reply: invoiceSchema,
    async handle({ db }, { caller, id, body }) {
      const invoice = await findInvoice(db, id);
      if (!invoice) throw notFound('invoice');
      return toInvoice(
        await changeOrder(db, invoice.purchaseId, caller.id, (open) =>
          decideInvoice(open, caller, id, body.accept),
        ),
      );
    },
  }),
  route({
    method: 'get',
    path: '/v1/invoices/:id/document',
    summary: "Download an invoice's document",
    permission: 'readAsPerson',
    async handle({ db }, { caller, id, response }) {
      const invoice = await findInvoice(db, id);
      if (!invoice?.documentId) throw notFound('document');
      await requireVisiblePurchase(db, caller, invoice.purchaseId);
      sendDocument(response, await readDocument(db, invoice.documentId));
    },
  }),
];
