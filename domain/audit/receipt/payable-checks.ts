// Was what the purchase owed paid once, for no more than its mandate, and to an account that was authorized?
import type { Verifier } from '../../basics/jws';
import { formatRupees } from '../../basics/money';
import type { Cart } from '../../merchants/cart';
import { isSameAccount } from '../../merchants/payment-details';
import { openRedirection } from '../../payments/payables/redirection';
import type { AuditEvent } from '../event';
import { demand } from './checklist';
import { dataOf } from './facts';

export function checkPayable(
  events: AuditEvent[],
  cart: Cart,
  keysAt: (event: AuditEvent) => Verifier,
): string {
  let authorized = cart.account;
  let paid: { amountPaise: number; reference: string | null } | null = null;
  let isVoid = false;
  for (const event of events) {
    if (event.type === 'payable.redirected') {
      const claims = openRedirection(
        dataOf(event, event.type).redirection,
        event.purchaseId ?? '',
        keysAt(event),
      );
      demand(
        claims?.approvedBy === event.actor,
        `No trusted key signed the new account in event ${event.number}.`,
      );
      authorized = claims.account;
    } else if (event.type === 'payable.paid') {
      const payment = dataOf(event, event.type);
      demand(!paid, 'It was paid twice.');
      demand(payment.amountPaise <= cart.totalPaise, 'More was paid than the mandate allows.');
      demand(isSameAccount(payment.account, authorized), 'It was paid to an account that nobody authorized.');
      paid = payment;
    } else if (event.type === 'payable.failed') paid = null;
    else if (event.type === 'payable.voided') isVoid = true;
  }
  if (!paid) return isVoid ? 'Nothing was paid, and nothing is owed.' : 'It is owed, and has not been paid.';
  const reference = paid.reference ? `, with the reference ${paid.reference}` : '';
  return `${formatRupees(paid.amountPaise)} was paid to "${authorized?.label}"${reference}.`;
}
