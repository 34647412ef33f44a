import { Html, html } from '../../domain/basics/html';
import { formatRupees } from '../../domain/basics/money';
import { lineTotal, taxText } from '../../domain/merchants/cart';
import { gstText } from '../../domain/merchants/gst';
import { INVOICE_STATUS_TEXT, isUnmatched } from '../../domain/orders/invoice';
import { type Order, ORDER_STATUS_TEXT } from '../../domain/orders/order';
import { addressLines, paymentText, type PurchaseOrder } from '../../domain/orders/purchase-order';

/** A form's fields as they were sent, so that a refusal loses none of them. */
export type Typed = Record<string, string>;

const STYLE = new Html(`
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
  main { max-width: 40rem; margin: 0 auto; padding: 0 1rem 2rem; overflow-wrap: anywhere; }
  table { width: 100%; border-collapse: collapse; }
  th, td { padding: 0.4rem 0; border-bottom: 1px solid #8886; text-align: left; }
  tr > :last-child { text-align: right; white-space: nowrap; padding-left: 1rem; }
  form, [role='alert'] { margin-top: 1rem; padding: 1rem; border: 1px solid #8886; border-radius: 0.5rem; }
  [role='alert'] { border: 2px solid #d33; }
  form h2 { margin: 0; font-size: 1.1rem; }
  label, input { display: block; box-sizing: border-box; width: 100%; margin-top: 0.4rem; font: inherit; }
  input, button { min-height: 2.75rem; }
  button { margin-top: 0.8rem; padding: 0 1rem; font: inherit; }`);

export function merchantPage(sent: PurchaseOrder, order: Order, problem?: string, typed: Typed = {}): Html {
  const { number, date, buyer, merchant, delivery, lines, charges, tax, totalPaise } = sent;
  const row = (label: string, paise: number): Html =>
    html`<tr>
      <td>${label}</td>
      <td>${formatRupees(paise)}</td>
    </tr>`;
  const isOn = order.isOpen && order.status !== 'declined';
  const status = order.isOpen || order.status === 'declined' ? ORDER_STATUS_TEXT[order.status] : 'Cancelled';
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Purchase order ${number}</title>
        <style>
          ${STYLE}
        </style>
      </head>
      <body>
        <main>
          <h1>Purchase order ${number}</h1>
          ${problem && html`<p role="alert">${problem}</p>`}
          <p>
            <strong>${status}.</strong> From ${buyer.name} to ${merchant.name}, on ${date}.
            ${isOn && paymentText(sent)}
            ${order.isOpen && !isOn && 'Please send back what you are paid for it.'}
          </p>
          <table>
            <tr>
              <th>Item</th>
              <th>Amount</th>
            </tr>
            ${lines.map((line) => row(`${line.quantity} × ${line.title}, at ${formatRupees(line.unitPricePaise)}${gstText(line.gst)}`, lineTotal(line)))}
            ${charges.map(({ label, amountPaise }) => row(label, amountPaise))} ${row('Total', totalPaise)}
          </table>
          <p>${taxText(tax)}</p>
          <p>Deliver to ${addressLines(delivery).join(', ')}.</p>
          ${order.invoices.map(
            (invoice) =>
              html`<p>
                <strong>Invoice ${invoice.number}: ${INVOICE_STATUS_TEXT[invoice.status]}.</strong>
                ${isUnmatched(invoice) && invoice.match.differences.map(({ detail }) => detail).join(' ')}
              </p>`,
          )}
          ${isOn && forms(order, sent, typed)}
        </main>
      </body>
    </html>`;
}

function forms({ status, lines }: Order, { rail }: PurchaseOrder, typed: Typed): (Html | false)[] {
  const field = (label: string, name: string, attributes = html``): Html =>
    html`<label>${label}<input name="${name}" value="${typed[name]}" ${attributes} /></label>`;
  const form = (action: string, title: string, ...fields: Html[]): Html =>
    html`<form method="post" enctype="multipart/form-data">
      <h2>${title}</h2>
      ${fields}
      <button name="action" value="${action}">${title}</button>
    </form>`;
  const isUnshipped = status === 'placed' || status === 'accepted';
  return [
    status === 'placed' &&
      form(
        'accept',
        'Accept the order',
        field('To be delivered by (optional)', 'expectedOn', html`type="date"`),
      ),
    isUnshipped &&
      form(
        'ship',
        'Mark it shipped',
        field('Carrier (optional)', 'carrier'),
        field('Tracking number (optional)', 'trackingNumber'),
      ),
    (status !== 'received' ||
      lines.some(({ received, returned, invoiced }) => received - returned > invoiced)) &&
      form(
        'invoice',
        'Send the invoice',
        field('Invoice number', 'number', html`required`),
        field('Invoice date', 'date', html`type="date" required`),
        field('Total in rupees, with tax', 'total', html`inputmode="decimal" required`),
        field(
          'Its PDF or photo, of at most 10 MB',
          'document',
          html`type="file" accept=".pdf,.png,.jpg,.jpeg,.webp"`,
        ),
      ),
    isUnshipped &&
      rail !== 'shop' &&
      form(
        'decline',
        'Decline the order',
        field('Why? This cannot be undone.', 'reason', html`required maxlength="500"`),
      ),
  ];
}
