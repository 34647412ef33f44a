import type { PaymentSettings } from '../../domain/payments/settings';
import { appendAudit } from '../audit/events';
import type { Db } from '../basics/connect';

export function readPaymentSettings(db: Db): Promise<PaymentSettings> {
  return db.selectFrom('paymentSettings').select(['paymentLinks', 'linkRefusal']).executeTakeFirstOrThrow();
}

/** Applies to purchases that have not reached Razorpay yet. */
export function setPaymentLinks(db: Db, actor: string, paymentLinks: boolean): Promise<PaymentSettings> {
  return db.transaction().execute(async (transaction) => {
    await transaction.updateTable('paymentSettings').set({ paymentLinks, linkRefusal: null }).execute();
    await appendAudit(transaction, {
      type: 'payment_settings.changed',
      actor,
      summary: `Payers now get ${paymentLinks ? 'a Razorpay Payment Link' : 'the checkout page'}.`,
      data: { paymentLinks },
    });
    return { paymentLinks, linkRefusal: null };
  });
}
