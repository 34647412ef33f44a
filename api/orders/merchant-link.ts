// The link in a purchase order. It opens that one order to its merchant, with no account.
import express, { type Request } from 'express';
import { z } from 'zod';
import { changeOrder, type OrderChange } from '../../db/orders/change';
import { recordInvoice } from '../../db/orders/invoices';
import { acceptOrder, declineOrder, findLinkedOrder, markShipped } from '../../db/orders/merchant-answers';
import { readOrder, readPurchaseOrder } from '../../db/orders/views';
import { storeDocument } from '../../db/purchases/documents';
import { fieldErrorInWords } from '../../domain/basics/field-words';
import { text } from '../../domain/basics/fields';
import { parseRupees } from '../../domain/basics/money';
import { invalidField, parseInput, Refusal } from '../../domain/basics/refusal';
import { MAXIMUM_DOCUMENT_BYTES } from '../../domain/merchants/bill';
import { day, newInvoiceSchema } from '../../domain/orders/invoice';
import type { ApiContext } from '../basics/context';
import { type Call, route } from '../basics/route';
import { tellTemporal } from '../basics/tell-temporal';
import { merchantPage, type Typed } from './merchant-page';

const answerSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('accept'), expectedOn: day.optional() }),
  z.object({ action: z.literal('decline'), reason: text(500) }),
  z.object({
    action: z.literal('ship'),
    carrier: text(100).optional(),
    trackingNumber: text(100).optional(),
  }),
  z.object({ action: z.literal('invoice'), number: z.string(), date: z.string(), total: z.string() }),
]);

export const merchantLinkRoutes = [
  route({
    method: 'get',
    path: '/orders/:id',
    summary: "A merchant's page for one purchase order",
    permission: 'anyone',
    unlisted: true,
    handle: (context, call) => show(context, call),
  }),
  route({
    method: 'post',
    path: '/orders/:id',
    summary: "A merchant's answer to a purchase order",
    permission: 'anyone',
    unlisted: true,
    // Nothing large is read from someone without the link.
    middleware: ({ db }) => [
      async (request: Request, _: express.Response, next: express.NextFunction) => {
        await findLinkedOrder(db, parseInput(text(64), request.params.id));
        next();
      },
      express.raw({ type: () => true, limit: MAXIMUM_DOCUMENT_BYTES + 65_536 }),
    ],
    async handle(context, call) {
      const { purchaseId, merchantId } = await findLinkedOrder(context.db, call.id);
      const actor = `merchant:${merchantId}`;
      const { typed, file } = await readForm(call.request);
      try {
        await changeOrder(context.db, purchaseId, actor, (open) => answer(open, typed, file));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        call.response.status(error.status);
        return show(
          context,
          call,
          error.errors?.map((field) => fieldErrorInWords(field)).join(' ') ?? error.message,
          typed,
        );
      }
      await tellTemporal(context, purchaseId, context.workflows.attendOrder(purchaseId));
      call.response.redirect(303, call.id);
    },
  }),
];

async function show(
  { db }: ApiContext,
  { id, response }: Call<unknown, unknown, null>,
  problem?: string,
  typed?: Typed,
): Promise<void> {
  const { purchaseId } = await findLinkedOrder(db, id);
  const page = merchantPage(
    await readPurchaseOrder(db, purchaseId),
    await readOrder(db, purchaseId),
    problem,
    typed,
  );
  response.set('x-robots-tag', 'noindex').type('html').send(page.text);
}

async function readForm(request: Request): Promise<{ typed: Typed; file?: File }> {
  const headers = { 'content-type': request.get('content-type') ?? '' };
  const form = await new Response(request.body as Uint8Array<ArrayBuffer>, { headers })
    .formData()
    .catch(() => {
      throw invalidField('body', 'must be a form');
    });
  const entries = [...form].filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string' && entry[1] !== '',
  );
  const document = form.get('document');
  return {
    typed: Object.fromEntries(entries),
    ...(document instanceof File && document.size > 0 && { file: document }),
  };
}

async function answer(open: OrderChange, typed: Typed, file?: File): Promise<void> {
  const said = parseInput(answerSchema, typed);
  if (said.action === 'accept') return acceptOrder(open, said.expectedOn);
  if (said.action === 'decline') return declineOrder(open, said.reason);
  if (said.action === 'ship') return markShipped(open, said.carrier ?? null, said.trackingNumber ?? null);

  const totalPaise = parseRupees(said.total);
  if (totalPaise === null) throw invalidField('total', 'must be in rupees, such as 2,360 or 2360.50');
  const invoice = parseInput(newInvoiceSchema, { number: said.number, date: said.date, totalPaise });
  const document =
    file &&
    (await storeDocument(
      open.transaction,
      open.change.actor,
      `${open.number} invoice`,
      Buffer.from(await file.arrayBuffer()),
    ));
  await recordInvoice(open, 'The merchant', { ...invoice, documentId: document?.id });
}
