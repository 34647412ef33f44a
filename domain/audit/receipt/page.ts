// A receipt for people: one page with no script and no outside file, to print or to keep.
import { Html, html } from '../../basics/html';
import type { TrustedKeys } from '../../basics/jws';
import { formatRupees } from '../../basics/money';
import { type Cart, lineTotal, taxText } from '../../merchants/cart';
import type { AuditEvent } from '../event';
import { endOf, factsOf, sumOf } from './facts';
import { checkReceipt, type Receipt, type Verification } from './verify';

export const RECEIPT_STYLE = `
body { font: 15px/1.5 system-ui, sans-serif; color: #1b1f24; background: #fff; max-width: 46rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.6rem; margin: 0 } h2 { font-size: 1.05rem; margin: 1.8rem 0 .4rem; break-after: avoid }
table { width: 100%; border-collapse: collapse } tr { break-inside: avoid }
th, td { text-align: left; vertical-align: top; padding: .3rem .6rem .3rem 0; border-bottom: 1px solid #d8dce1 }
.amount { text-align: right; white-space: nowrap } .quiet, .when { color: #555d66 }
ol, ul { padding-left: 1.8rem } li { margin: .3rem 0; break-inside: avoid } .when { display: block; font-size: .8rem }
.verdict { border: 2px solid #17663a; border-radius: 6px; padding: .6rem .9rem } .verdict.failed { border-color: #b3261e }
pre { white-space: pre-wrap; font-size: .75rem }
@media print { body { margin: 0; max-width: none; font-size: 10.5pt } }`;

const TIME = new Intl.DateTimeFormat('en-IN', {
  dateStyle: 'medium',
  timeStyle: 'medium',
  timeZone: 'Asia/Kolkata',
});

export function receiptPage(receipt: Receipt, keys: TrustedKeys): string {
  const verification = checkReceipt(receipt, keys);
  const { purchaseId, events, checkpoint } = receipt;
  const cart = verification.valid && factsOf(events, 'cart.priced').at(-1)?.cart;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Receipt ${purchaseId}</title>
        ${new Html(`<style>${RECEIPT_STYLE}</style>`)}
      </head>
      <body>
        <main>
          <h1>Receipt</h1>
          <p class="quiet">Countersign purchase ${purchaseId}. This is not a tax invoice.</p>
          ${verdict(verification, events)} ${cart && cartTable(cart)}
          <h2>The money trail</h2>
          ${trail(events)}
          <h2>What was checked</h2>
          <ul>
            ${verification.checks.map(({ title, outcome, detail }) => html`<li>${title}: ${outcome}. ${detail}</li>`)}
          </ul>
          <h2>Check it yourself</h2>
          <p>
            Paper proves nothing. Get this receipt's JSON file, and the public keys from a source you trust,
            and run <code>countersign verify receipt.json --keys jwks.json</code>. It rests on this
            checkpoint:
          </p>
          <pre>${checkpoint}</pre>
        </main>
      </body>
    </html>`.text;
}

function verdict({ checks }: Verification, events: AuditEvent[]): Html {
  const failure = checks.find(({ outcome }) => outcome === 'failed');
  if (failure) {
    return html`<p class="verdict failed">
      <strong>This receipt does not verify.</strong> ${failure.detail} Do not rely on what follows.
    </p>`;
  }
  const [capture] = factsOf(events, 'hold.captured');
  const refundedPaise = sumOf(factsOf(events, 'hold.credited'));
  const money = capture
    ? `${formatRupees(capture.amountPaise)} was paid to ${capture.event.merchantId}.`
    : 'Nothing was spent.';
  return html`<p class="verdict">
    <strong>${money}</strong> ${refundedPaise > 0 && `${formatRupees(refundedPaise)} of it was refunded.`}
    ${(events.findLast(endOf) ?? events.at(-1))?.summary}
  </p>`;
}

function cartTable({ merchantId, lines, charges = [], tax, totalPaise }: Cart): Html {
  const rows = lines.map(
    (line) =>
      html`<tr>
        <td>${line.title} <span class="quiet">${line.sku}</span></td>
        <td class="amount">${line.quantity} × ${formatRupees(line.unitPricePaise)}</td>
        <td class="amount">${formatRupees(lineTotal(line))}</td>
      </tr>`,
  );
  return html`<h2>The cart at ${merchantId}</h2>
    <table>
      ${rows}
      ${charges.map(
        ({ label, amountPaise }) =>
          html`<tr>
            <td colspan="2">${label}</td>
            <td class="amount">${formatRupees(amountPaise)}</td>
          </tr>`,
      )}
      <tr>
        <th scope="row" colspan="2">Total</th>
        <td class="amount"><strong>${formatRupees(totalPaise)}</strong></td>
      </tr>
    </table>
    ${tax && html`<p class="quiet">${taxText(tax)}</p>`}`;
}

function trail(events: AuditEvent[]): Html {
  const steps = events.map(
    ({ at, summary }) => html`<li>${summary} <span class="when">${TIME.format(new Date(at))} IST</span></li>`,
  );
  return html`<ol>
    ${steps}
  </ol>`;
}
