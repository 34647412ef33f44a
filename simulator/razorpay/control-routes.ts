// What Razorpay does not have: routes that play the payer and the bank, script faults, and show everything.
import { type Request, Router } from 'express';
import { z } from 'zod';
import type { Account } from './account';
import { behaviourSchema } from './behaviour';
import type { Payment } from './entities';
import { parse } from './errors';
import { faultSchema } from './faults';
import { attemptSchema } from './payments';
import { payoutMoveSchema } from './payouts';

export function controlRoutes(account: Account): Router {
  const { orders, payments, refunds, blocks, links, payouts, faults, behaviour, webhooks, writes } = account;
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
  function checkoutResult(payment: Payment): object {
    const { id, order_id: orderId, status, error_code: code, error_description: description } = payment;
    return status === 'failed'
      ? { error: { code, description, metadata: { order_id: orderId, payment_id: id } } }
      : account.signedResult(payment);
  }

  route('post', '/orders/catch-up', () => orders.listAll());
  route('post', '/orders', ({ body }) => orders.create(body));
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

  // A request to block funds is named by its registration payment, as it is in the link to the payer's UPI app.
  route('get', '/blocks/:id', ({ params }) => blocks.ofRegistration(params.id));
  route('post', '/blocks/:id/answer', ({ params, body }) =>
    blocks.answer(params.id, parse(attemptSchema.pick({ outcome: true }), body).outcome === 'success'),
  );
  route('post', '/tokens/:id/cancel', ({ params }) => blocks.cancel(params.id));
  route('get', '/links/:id', ({ params }) => links.find(params.id));
  route('post', '/links/:id/pay', ({ params, body }) => {
    const attempt = parse(attemptSchema, body);
    return checkoutResult(payments.attempt(links.open(params.id, attempt.force), attempt));
  });
  route('post', '/payouts/:id/move', ({ params, body }) =>
    payouts.move(params.id, parse(payoutMoveSchema, body).status),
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
    blocks: blocks.all(),
    debits: blocks.allDebits(),
    links: links.all(),
    payouts: payouts.all(),
    fundAccounts: payouts.fundAccounts.all(),
    faults: faults.script,
    undeliveredWebhooks: webhooks.undelivered,
  }));
  return router;
}
