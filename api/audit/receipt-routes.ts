import { createHash } from 'node:crypto';
import { receiptSchema } from '../../domain/audit/receipt/format';
import { RECEIPT_STYLE, receiptPage } from '../../domain/audit/receipt/page';
import { route } from '../basics/route';
import { viewReceipt } from './receipts';

const STYLE_HASH = createHash('sha256').update(RECEIPT_STYLE).digest('base64');
const PAGE_POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; frame-ancestors 'none'`;

export const receiptRoutes = [
  route({
    method: 'get',
    path: '/v1/purchases/:id/receipt',
    summary: "Get a purchase's receipt, which verifies offline",
    permission: 'readOwn',
    reply: receiptSchema,
    handle: (context, { caller, id }) => viewReceipt(context, caller, id),
  }),
  route({
    method: 'get',
    path: '/v1/purchases/:id/receipt.html',
    summary: "Get a purchase's receipt as a page to print",
    permission: 'readOwn',
    async handle(context, { caller, id, response }) {
      const page = receiptPage(await viewReceipt(context, caller, id), context.keyring);
      response.set('content-security-policy', PAGE_POLICY).type('html').send(page);
    },
  }),
];
