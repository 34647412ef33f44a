import type { Request, Response } from 'express';
import { z } from 'zod';
import type { Row } from '../../db/basics/schema';
import { readDocument, storeDocument } from '../../db/purchases/documents';
import { text } from '../../domain/basics/fields';
import { notFound, Refusal } from '../../domain/basics/refusal';
import { DOCUMENT_EXTENSIONS, documentSchema, MAXIMUM_DOCUMENT_BYTES } from '../../domain/merchants/bill';
import { route } from '../basics/route';
import { viewPurchase } from './purchasing';

export const documentRoutes = [
  route({
    method: 'post',
    path: '/v1/documents',
    summary: "Upload a bill's or an invoice's PDF or image, of at most 10 MB",
    permission: 'invoice',
    upload: true,
    query: z.strictObject({ name: text(200).default('bill') }),
    status: 201,
    reply: documentSchema,
    handle: async ({ db }, { caller, query, request }) =>
      storeDocument(db, caller.id, query.name, await readFile(request)),
  }),
  route({
    method: 'get',
    path: '/v1/purchases/:id/document',
    summary: "Download a bill's document",
    permission: 'readOwn',
    async handle(context, { caller, id, response }) {
      const { bill } = await viewPurchase(context, caller, id);
      if (!bill?.document) throw notFound('document');
      sendDocument(response, await readDocument(context.db, bill.document.id));
    },
  }),
];

export function sendDocument(response: Response, { name, type, content }: Row<'documents'>): void {
  // The extension is ours, so that a file cannot be saved as something that runs.
  const file = `${name.replace(/\.[^.]*$/, '').replace(/[\p{C}/\\]/gu, '_')}.${DOCUMENT_EXTENSIONS[type]}`;
  response.attachment(file).type(type).set('content-security-policy', 'sandbox').send(Buffer.from(content));
}

async function readFile(request: Request): Promise<Buffer> {
  const tooLarge = new Refusal(413, 'body_too_large', 'The document must be at most 10 MB.');
  if (Number(request.get('content-length')) > MAXIMUM_DOCUMENT_BYTES) throw tooLarge;
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((length += chunk.length) > MAXIMUM_DOCUMENT_BYTES) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
