// A purchase, in lines for a terminal.
import type { AuditEvent } from '../../domain/audit/event';
import { formatRupees } from '../../domain/basics/money';
import { lineTotal, taxText } from '../../domain/merchants/cart';
import type { Purchase } from '../../domain/purchases/purchase';
import type { Summaries } from '../audit/summaries';
import { table } from '../basics/output';

const indent = (line: string): string => `  ${line}`;

export function cartText({ cart, unfilled, merchantId }: Purchase): string[] {
  const rows =
    cart?.lines.map((line) => [
      `${line.quantity} ×`,
      shorten(line.title, 80),
      formatRupees(lineTotal(line)),
    ]) ?? [];
  const charges =
    cart?.charges.map(({ label, amountPaise }) => ['', shorten(label, 80), formatRupees(amountPaise)]) ?? [];
  return [
    ...(cart
      ? table([...rows, ...charges, ['', `Total at ${merchantId}`, formatRupees(cart.totalPaise)]])
      : []),
    ...[taxText(cart?.tax) ?? []].flat(),
    ...unfilled.map(({ wanted, reason }) => `Not in the cart: ${wanted}. ${reason}`),
  ].map(indent);
}

export function statusText({ id, state, reason, trouble, payment, shop }: Purchase): string[] {
  return [
    `${id} is ${state}${payment?.simulated ? ' (simulated payment)' : ''}.${reason ? ` ${reason.detail} (${reason.code})` : ''}`,
    ...(shop?.detail ? [`${shop.detail} Say what happened with "countersign purchases outcome ${id}".`] : []),
    ...(shop?.differences ?? []),
    ...(trouble
      ? [`Delayed at ${trouble.step}, attempt ${trouble.attempts}: ${trouble.detail} (${trouble.code})`]
      : []),
  ];
}

export function purchaseText(purchase: Purchase, trail: string[]): string[] {
  const { state, decision, payment, workflowUrl } = purchase;
  const rules = decision?.rules.map(({ outcome, rule, detail }) => [outcome, rule, detail]) ?? [];
  return [
    ...statusText(purchase),
    ...cartText(purchase),
    ...(decision
      ? ['', `Policy version ${decision.policyVersion}: ${decision.verdict}`, ...table(rules).map(indent)]
      : []),
    '',
    'Trail',
    ...trail,
    '',
    ...(payment && state === 'awaiting_payment' && purchase.shop?.isPayable !== false
      ? [`Pay at ${payment.url}`]
      : []),
    ...(workflowUrl ? [`Workflow: ${workflowUrl}`] : []),
  ];
}

export function trailText(events: AuditEvent[], inWords: Summaries): string[] {
  return table(events.map((event) => [event.at, event.type, inWords(event)])).map(indent);
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
