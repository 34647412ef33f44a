// The page a payer opens. Holding its URL lets someone pay, and nothing else: paying is never approving.
import express, { type RequestHandler } from 'express';
import helmet from 'helmet';
import { join } from 'node:path';
import { checkoutAccountOf } from '../../../db/merchants/accounts';
import { merchantOf } from '../../../db/merchants/register';
import { type Checkout, findCheckout, startPaymentWindow } from '../../../db/payments/checkout';
import { isStorable } from '../../../domain/basics/fields';
import { type Html, html } from '../../../domain/basics/html';
import { formatRupees } from '../../../domain/basics/money';
import { notFound } from '../../../domain/basics/refusal';
import { lineTotal, taxText } from '../../../domain/merchants/cart';
import type { ApiContext } from '../../basics/context';
import { route } from '../../basics/route';
import { tellTemporal } from '../../basics/tell-temporal';

export const checkoutFiles = express.static(join(__dirname, 'public'));

const RETURNED = 'Any money paid for it goes back to the payer, which can take up to two weeks.';

function pageHeaders({ links: { simulatorUrl } }: ApiContext): RequestHandler[] {
  const provider = simulatorUrl ? new URL(simulatorUrl).origin : 'https://*.razorpay.com';
  const ours = ["'self'", provider];
  const directives = {
    scriptSrc: ours,
    frameSrc: ours,
    connectSrc: ours,
    formAction: ours,
    imgSrc: [...ours, 'data:'],
    upgradeInsecureRequests: null,
  };
  // Checkout opens the bank's page in a window that must be able to answer it.
  return [
    helmet({ contentSecurityPolicy: { directives }, crossOriginOpenerPolicy: { policy: 'unsafe-none' } }),
  ];
}

export const checkoutRoutes = [
  route({
    method: 'get',
    path: '/pay/:token',
    summary: 'The page on which a purchase is paid',
    permission: 'anyone',
    unlisted: true,
    middleware: pageHeaders,
    async handle({ db, razorpay, links }, { request, response }) {
      const token = String(request.params.token);
      const checkout = isStorable(token) ? await findCheckout(db, token) : undefined;
      if (!checkout) throw notFound('payment page');
      response.vary('accept');
      if (request.accepts('html', 'json') === 'json') return void response.json(statusOf(checkout));
      const { name: payee } = await merchantOf(db, checkout.cart.merchantId);
      const keyId = (await checkoutAccountOf(db, checkout.purchaseId))?.details.keyId ?? razorpay.keyId;
      response.type('html').send(render(checkout, payee, keyId, links.simulatorUrl).text);
    },
  }),
  route({
    method: 'post',
    path: '/pay/:token/open',
    summary: "Sent by the page's script, so that a chat's preview of the link does not start the time to pay",
    permission: 'anyone',
    unlisted: true,
    async handle(context, { request, response }) {
      const token = String(request.params.token);
      const checkout = isStorable(token) ? await findCheckout(context.db, token) : undefined;
      if (!checkout) throw notFound('payment page');
      const { purchaseId } = checkout;
      if (await startPaymentWindow(context.db, purchaseId))
        await tellTemporal(context, purchaseId, context.workflows.wakePurchase(purchaseId, 'payment'));
      response.status(204).end();
    },
  }),
];

function statusOf({ state, reason, deadlineAt, isBeingChecked }: Checkout): {
  state: string;
  payable: boolean;
  secondsLeft: number;
  message: string;
} {
  const secondsLeft = Math.max(0, Math.ceil((deadlineAt.getTime() - Date.now()) / 1_000));
  const payable = state === 'awaiting_payment' && secondsLeft > 0 && !isBeingChecked;
  const unpayable = isBeingChecked
    ? 'Checking your payment… Do not pay again.'
    : `The time to pay has run out. ${RETURNED}`;
  const messages: Partial<Record<Checkout['state'], string>> = {
    awaiting_payment: payable ? 'Waiting for your payment.' : unpayable,
    finalizing: 'Payment received. Placing the order…',
    confirmed: 'Paid. The order is confirmed.',
  };
  const ended = `This purchase ${state === 'failed' || state === 'expired' ? 'has' : 'was'} ${state}. ${reason?.detail ?? ''} ${RETURNED}`;
  return { state, payable, secondsLeft, message: messages[state] ?? ended };
}

function modeNotice(keyId: string, simulatorUrl: string | null): string {
  if (simulatorUrl) return 'Simulated payment: no money moves.';
  return keyId.startsWith('rzp_live_')
    ? 'Live payment: this is real money.'
    : 'Razorpay test mode: no money moves.';
}

function render(checkout: Checkout, payee: string, keyId: string, simulatorUrl: string | null): Html {
  const { cart, orderId, purchaseId } = checkout;
  const { payable, message } = statusOf(checkout);
  const total = formatRupees(cart.totalPaise);
  const script = simulatorUrl
    ? `${simulatorUrl}/checkout.js`
    : 'https://checkout.razorpay.com/v1/checkout.js';
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Pay ${total} · Countersign</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href="/pay/assets/checkout.css" />
      </head>
      <body>
        <main>
          <p class="notice">${modeNotice(keyId, simulatorUrl)}</p>
          <h1><span>${total}</span> to ${payee}</h1>
          <table>
            ${cart.lines.map(
              (line) =>
                html`<tr>
                  <td>${line.quantity} × ${line.title}</td>
                  <td>${formatRupees(lineTotal(line))}</td>
                </tr>`,
            )}
            ${(cart.charges ?? []).map(
              ({ label, amountPaise }) =>
                html`<tr>
                  <td>${label}</td>
                  <td>${formatRupees(amountPaise)}</td>
                </tr>`,
            )}
            <tr>
              <th scope="row">Total</th>
              <td><strong>${total}</strong></td>
            </tr>
          </table>
          ${cart.tax && html`<p class="reference">${taxText(cart.tax)}</p>`}
          <p id="status" role="status" data-state="${checkout.state}">${message}</p>
          ${payable && html`<button id="pay" data-key="${keyId}" data-order="${orderId}" data-amount="${cart.totalPaise}" data-merchant="${payee}">Pay ${total}</button>`}
          <p class="reference"><a href="/purchases/${purchaseId}">Back to the purchase</a></p>
        </main>
        ${payable && html`<script src="${script}"></script>`}
        <script src="/pay/assets/checkout.js"></script>
      </body>
    </html>`;
}
