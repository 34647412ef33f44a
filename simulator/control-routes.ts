// What Razorpay does not have: routes that play the payer and the bank, script faults, and show everything.
import { type Request, Router } from 'express';
import { z } from 'zod';
import type { Account } from './account';
import { behaviourSchema } from './behaviour';
import type { Payment } from './entities';
import { parse } from './errors';
import { faultSchema } from './faults';
import { attemptSchema } from './payments';
import { hmac } from './webhooks';

export function controlRoutes(account: Account): Router {
  const { orders, payments, refunds, faults, behaviour, webhooks, writes } = account;
  const router = Router();

  function route(
    method: 'get' | 'post' | 'put' | 'delete',
    path: string,
    handle: (request: Request<{ id: string }>) => object | void,
  ): void {
    router[method](path, (request: Request<{ id: string }>, response) => {
      response.json(account.transact(() => handle(request)) ?? {});
    });
  }

  /** What Checkout hands to the page: three signed fields, or an error. */
  function checkoutResult({
    id,
    order_id: orderId,
    status,
    error_code: code,
    error_description: description,
  }: Payment): object {
    if (status === 'failed')
      return { error: { code, description, metadata: { order_id: orderId, payment_id: id } } };
    const signature = hmac(account.settings.keySecret, `${orderId}|${id}`);
    return { razorpay_payment_id: id, razorpay_order_id: orderId, razorpay_signature: signature };
  }

  route('post', '/orders/catch-up', () => orders.listAll());
  route('get', '/orders/:id', ({ params }) => orders.find(params.id).order);
  route('post', '/orders/:id/pay', ({ params, body }) =>
    checkoutResult(payments.attempt(params.id, parse(attemptSchema, body))),
  );
  route('post', '/payments/:id/authorize', ({ params }) => checkoutResult(payments.authorizeLate(params.id)));
  route('post', '/payments/:id/lapse', ({ params }) => payments.lapse(params.id));
  route('post', '/refunds/:id/settle', ({ params, body }) =>
    refunds.settle(
      params.id,
      parse(z.strictObject({ status: z.enum(['processed', 'failed']) }), body).status,
    ),
  );

  route('post', '/faults', ({ body }) => void faults.script.push(parse(faultSchema, body)));
  route('delete', '/faults', () => void (faults.script = []));
  route('put', '/behaviour', ({ body }) => behaviour.replace(parse(behaviourSchema, body)));

  route('get', '/stats', ({ query }) => {
    const { receipt } = parse(z.object({ receipt: z.string().optional() }), query);
    return { writes: writes.get(receipt ? `receipt:${receipt}` : 'all') ?? 0 };
  });
  route('get', '/state', () => ({
    orders: orders.all(),
    payments: payments.all(),
    refunds: refunds.all(),
    faults: faults.script,
    undeliveredWebhooks: webhooks.undelivered,
  }));
  return router;
}
