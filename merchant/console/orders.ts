import { z } from 'zod';
import { html, type Html } from '../../domain/basics/html';
import { formatRupees } from '../../domain/basics/money';
import { lineTotal, taxText } from '../../domain/merchants/cart';
import { declineReason, onAccount } from '../../domain/merchants/merchant-orders';
import { DECLINED, listOrders, ORDER_STATUSES, type OrderRecord, readOrder } from '../store/activity';
import { declineOrder, refundedPaise, shipOrder } from '../store/orders';
import { taxDocumentsOf } from '../store/tax-documents';
import { badge, count, facts, field, notice, table, time } from '../web/parts';
import { asTyped, type Mistakes, readForm } from './forms';
import { showList } from './list-page';
import { taxDocumentRoutes } from './tax-documents';
import type { ConsoleRoute, Visit } from './visit';

const TONES = { placed: 'warning', shipped: 'good', cancelled: 'plain' } as const;

const declineForm = z.object({ reason: z.string().trim().min(1, 'Tell the buyer why.').pipe(declineReason) });

export const orderRoutes: ConsoleRoute[] = [
  { method: 'get', path: '/orders', handle: showOrders },
  { method: 'get', path: '/orders/:id', handle: showOrder },
  { method: 'post', path: '/orders/:id/shipment', handle: ship },
  { method: 'post', path: '/orders/:id/decline', handle: decline },
  ...taxDocumentRoutes,
];

function showOrders(visit: Visit): Promise<void> {
  return showList(visit, {
    section: 'orders',
    title: 'Orders',
    about: 'What buyers have ordered, newest first.',
    searches: 'Order, product or recipient',
    filters: ORDER_STATUSES,
    empty: 'There are no orders yet.',
    read: listOrders,
    columns: [
      {
        heading: 'Order',
        cell: ({ id, lines: [first, ...others] }) =>
          html`<a href="${visit.path('orders', id)}"
              >${first?.quantity} ×
              ${first?.title}${others.length > 0 && ` and ${count(others.length, 'other line')}`}</a
            ><small>${id}</small>`,
      },
      { heading: 'For', cell: ({ delivery }) => `${delivery.recipient}, ${delivery.city}` },
      {
        heading: 'Total',
        numeric: true,
        cell: ({ totalPaise, refunds }) =>
          html`${formatRupees(totalPaise)}${refunds.length > 0 && html`<small>${formatRupees(refundedPaise(refunds))} refunded</small>`}`,
      },
      { heading: 'Placed', cell: ({ createdAt }) => time(createdAt) },
      { heading: 'Status', cell: statusBadge },
    ],
  });
}

async function showOrder(visit: Visit, problem?: string, mistakes?: Mistakes): Promise<void> {
  const order = await readOrder(visit.store, visit.shop.id, visit.id);
  const [invoice] = await taxDocumentsOf(visit.store, order.id);
  const { recipient, line1, line2, city, state, postalCode, phone } = order.delivery;
  const address = [recipient, line1, line2, `${city}, ${state} ${postalCode}`, phone];
  visit.show({
    title: `Order ${order.id}`,
    content: html`${problem && notice(problem, 'bad')}
      <h1>Order for ${recipient}</h1>
      <p class="muted">${statusBadge(order)} ${order.id}</p>
      ${table(order.lines, [
        { heading: 'Product', cell: ({ sku, title }) => html`${title}<small>${sku}</small>` },
        { heading: 'Quantity', numeric: true, cell: ({ quantity }) => quantity },
        { heading: 'Each', numeric: true, cell: ({ unitPricePaise }) => formatRupees(unitPricePaise) },
        { heading: 'Amount', numeric: true, cell: (line) => formatRupees(lineTotal(line)) },
      ])}
      ${order.charges.length > 0 && facts(order.charges.map(({ label, amountPaise }) => [label, formatRupees(amountPaise)]))}
      ${order.tax && html`<p class="muted">${taxText(order.tax)}</p>`}
      <div class="columns">
        <section class="card">
          <h2>Delivery</h2>
          <address>${address.map((line) => line && html`<div>${line}</div>`)}</address>
          ${order.shippedAt && html`<p>Shipped on ${time(order.shippedAt)}.</p>`}
          ${
            order.status === 'placed' &&
            html`<form method="post" action="${visit.path('orders', order.id, 'shipment')}">
                <p class="muted">The buyer cannot cancel an order once it has shipped.</p>
                <button class="primary">Mark as shipped</button>
              </form>
              <form method="post" action="${visit.path('orders', order.id, 'decline')}">
                <h2>Cannot supply it?</h2>
                ${field(asTyped({ name: 'reason', label: 'Reason', hint: 'The buyer sees this, and is refunded in full.' }, mistakes))}
                <button class="danger">Decline the order</button>
              </form>`
          }
          ${order.declineReason && html`<p>You declined it: ${order.declineReason}</p>`}
        </section>
        <section class="card">
          <h2>Payment</h2>
          ${invoice && html`<p><a href="${visit.path('orders', order.id, 'invoice')}">Tax invoice ${invoice.number}</a></p>`}
          ${facts([
            ['Total', html`<strong>${formatRupees(order.totalPaise)}</strong>`],
            ['Placed', time(order.createdAt)],
            ...order.refunds.map(({ amountPaise, toldAt }): [string, Html] => [
              'Refunded',
              html`${formatRupees(amountPaise)} on ${time(new Date(toldAt))}`,
            ]),
            [
              'Payment',
              order.paymentId === onAccount(order.purchaseId)
                ? html`On account: the buyer pays by bank transfer`
                : html`<code>${order.paymentId}</code>`,
            ],
            ['Purchase', html`<code>${order.purchaseId}</code>`],
          ])}
        </section>
      </div>`,
  });
}

async function ship(visit: Visit): Promise<void> {
  const { id, merchantId, purchaseId } = await readOrder(visit.store, visit.shop.id, visit.id);
  const answer = await shipOrder(visit.store, merchantId, purchaseId);
  if (answer.outcome === 'done') return visit.finish('shipped', 'orders', id);
  visit.response.status(409);
  return showOrder(visit, answer.detail);
}

async function decline(visit: Visit): Promise<void> {
  const form = readForm(visit, declineForm);
  if ('errors' in form) return showOrder(visit, 'The order is not declined. See the marked box.', form);
  const { id, merchantId, purchaseId } = await readOrder(visit.store, visit.shop.id, visit.id);
  const answer = await declineOrder(visit.store, merchantId, purchaseId, form.values.reason);
  if (answer.outcome === 'done') return visit.finish('declined', 'orders', id);
  visit.response.status(409);
  return showOrder(visit, answer.detail);
}

function statusBadge({ status, declineReason }: OrderRecord): Html {
  return badge(declineReason ? DECLINED : ORDER_STATUSES[status], TONES[status]);
}
