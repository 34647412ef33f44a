// The part of Razorpay's API that the simulator implements.
import { type Request, Router } from 'express';
import { z } from 'zod';
import type { Account } from './account';
import { collection } from './entities';
import { ApiError, parse } from './errors';
import { pagingSchema } from './orders';

type ApiRequest = Request<{ id: string; customerId: string }>;
type Handler = (request: ApiRequest) => object;

export function apiRoutes(account: Account): Router {
  const { orders, payments, refunds, blocks, links, payouts, faults, settings } = account;
  const router = Router();
  const credentials = `Basic ${Buffer.from(`${settings.keyId}:${settings.keySecret}`).toString('base64')}`;

  function operation(
    name: string,
    method: 'get' | 'post' | 'put',
    path: string,
    handle: Handler,
    applies = (_request: ApiRequest): boolean => true,
  ): void {
    router[method](path, async (request: ApiRequest, response, next) => {
      if (!applies(request)) return next();
      if (request.get('authorization') !== credentials) throw new ApiError('Authentication failed', 401);
      if (method !== 'get') account.countWrite(receiptOf(request));
      await faults.answer(name, response, () => {
        try {
          // A copy, so that a delayed reply shows the entity as it was.
          return { status: 200, body: structuredClone(account.transact(() => handle(request))) };
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
          return { status: error.status, body: error.toBody() };
        }
      });
    });
  }

  /** The receipt of the order that a write concerns, or the reference of its link. */
  function receiptOf({ params: { id }, body }: Request<{ id?: string }>): string | null {
    const given = (body ?? {}) as { receipt?: string; reference_id?: string; order_id?: string };
    try {
      if (id?.startsWith('plink_')) return links.find(id).reference_id;
      if (id?.startsWith('pout_')) return payouts.find(id).reference_id;
      const orderId = id ? payments.find(id).order_id : given.order_id;
      return orderId ? orders.find(orderId).order.receipt : (given.receipt ?? given.reference_id ?? null);
    } catch {
      return null;
    }
  }

  operation('orders.create', 'post', '/orders', ({ body }) => orders.create(body));
  operation('orders.list', 'get', '/orders', ({ query }) => collection(orders.list(query)));
  operation('orders.fetch', 'get', '/orders/:id', ({ params }) => orders.find(params.id).order);
  operation('orders.payments', 'get', '/orders/:id/payments', ({ params }) =>
    collection(payments.ofOrder(params.id)),
  );
  operation('payments.fetch', 'get', '/payments/:id', ({ params }) => payments.find(params.id));
  operation('payments.capture', 'post', '/payments/:id/capture', ({ params, body }) =>
    payments.capture(params.id, body),
  );
  operation('refunds.create', 'post', '/payments/:id/refund', (request) =>
    refunds.create(request.params.id, request.body, request.get('x-refund-idempotency')),
  );
  operation('refunds.list', 'get', '/payments/:id/refunds', ({ params, query }) => {
    const { count, skip } = parse(pagingSchema, query);
    return collection(refunds.ofPayment(payments.find(params.id).id).slice(skip, skip + count));
  });
  operation('refunds.all', 'get', '/refunds', ({ query }) => {
    const { from, count, skip } = parse(pagingSchema.extend({ from: z.coerce.number().default(0) }), query);
    const since = refunds.all().filter((refund) => refund.created_at >= from);
    return collection(since.reverse().slice(skip, skip + count));
  });
  operation('refunds.fetch', 'get', '/refunds/:id', ({ params }) => refunds.find(params.id));

  operation('customers.create', 'post', '/customers', ({ body }) => blocks.createCustomer(body));
  // One endpoint does both. They have two names so that a fault can be aimed at either.
  const namesToken = ({ body }: ApiRequest): boolean => 'token' in ((body ?? {}) as object);
  operation(
    'debits.create',
    'post',
    '/payments/create/json',
    ({ body }) => account.signedResult(blocks.debit(body)),
    namesToken,
  );
  operation('blocks.register', 'post', '/payments/create/json', ({ body }) => blocks.register(body));
  operation('blocks.fetch', 'get', '/customers/:customerId/tokens/:id', ({ params }) =>
    blocks.token(params.id, params.customerId),
  );
  operation('blocks.cancel', 'put', '/customers/:customerId/tokens/:id/cancel', ({ params }) =>
    blocks.cancel(params.id, params.customerId),
  );

  operation('links.create', 'post', '/payment_links', (request) =>
    links.create(request.body, `${request.protocol}://${request.host}`),
  );
  operation('links.list', 'get', '/payment_links', ({ query }) => {
    const { reference_id: reference } = parse(z.object({ reference_id: z.string().optional() }), query);
    return { payment_links: reference ? links.withReference(reference) : links.all() };
  });
  operation('links.fetch', 'get', '/payment_links/:id', ({ params }) => links.find(params.id));
  operation('links.cancel', 'post', '/payment_links/:id/cancel', ({ params }) => links.cancel(params.id));

  operation('contacts.create', 'post', '/contacts', ({ body }) => payouts.createContact(body));
  operation('fundAccounts.create', 'post', '/fund_accounts', ({ body }) => payouts.createFundAccount(body));
  operation('fundAccounts.fetch', 'get', '/fund_accounts/:id', ({ params }) =>
    payouts.fundAccount(params.id),
  );
  operation('payouts.create', 'post', '/payouts', (request) =>
    payouts.create(request.body, request.get('x-payout-idempotency')),
  );
  operation('payouts.list', 'get', '/payouts', ({ query }) => collection(payouts.list(query)));
  operation('payouts.fetch', 'get', '/payouts/:id', ({ params }) => payouts.find(params.id));
  operation('payouts.cancel', 'post', '/payouts/:id/cancel', ({ params }) =>
    payouts.move(params.id, 'cancelled'),
  );
  return router;
}
