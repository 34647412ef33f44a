// The part of Razorpay's API that the simulator implements.
import { type Request, Router } from 'express';
import type { Account } from './account';
import { collection } from './entities';
import { ApiError, parse } from './errors';
import { pagingSchema } from './orders';

type Handler = (request: Request<{ id: string }>) => object;

export function apiRoutes(account: Account): Router {
  const { orders, payments, refunds, faults, settings } = account;
  const router = Router();
  const credentials = `Basic ${Buffer.from(`${settings.keyId}:${settings.keySecret}`).toString('base64')}`;

  function operation(name: string, method: 'get' | 'post', path: string, handle: Handler): void {
    router[method](path, async (request: Request<{ id: string }>, response) => {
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

  /** The receipt of the order that a write concerns. */
  function receiptOf({ params, body }: Request<{ id?: string }>): string | null {
    if (!params.id) return (body as { receipt?: string } | undefined)?.receipt ?? null;
    try {
      return orders.find(payments.find(params.id).order_id).order.receipt;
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
  operation('refunds.fetch', 'get', '/refunds/:id', ({ params }) => refunds.find(params.id));
  return router;
}
