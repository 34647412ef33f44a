// Only activities/razorpay may import this file; a lint rule sees to it.
import { CURRENCY } from '../../domain/money';
import type { ProviderOrder, ProviderPayment, ProviderRefund, ProviderRefusal } from '../../domain/payment';
import { asOutage, attempt, type Connection, isRejection, type Rejection } from './connection';
import { orderEntity, paymentEntity, providerId, refundEntity } from './entities';

/** Razorpay's longest wait for a manual capture, after which it returns the money by itself. */
const CAPTURE_PERIOD_MINUTES = 7_200;

export class RazorpayWriter {
  constructor(private readonly connection: Connection) {}

  /** Has no idempotency key: look for the receipt before calling it a second time. */
  createOrder({
    amountPaise,
    receipt,
    notes,
  }: {
    amountPaise: number;
    receipt: string;
    notes: Record<string, string>;
  }): Promise<ProviderOrder | Rejection> {
    const captureOptions = {
      automatic_expiry_period: 12,
      manual_expiry_period: CAPTURE_PERIOD_MINUTES,
      refund_speed: 'normal',
    } as const;
    const payment = { capture: 'manual', capture_options: captureOptions } as const;
    return attempt('create an order', orderEntity, () =>
      this.connection.sdk.orders.create({ amount: amountPaise, currency: CURRENCY, receipt, notes, payment }),
    );
  }

  /** Refused if the payment is captured already: fetch it before believing a refusal. */
  async capture(paymentId: string, amountPaise: number): Promise<ProviderPayment | ProviderRefusal> {
    const action = 'capture a payment';
    const answer = await attempt(action, paymentEntity, () =>
      this.connection.sdk.payments.capture(providerId.parse(paymentId), amountPaise, CURRENCY),
    );
    return unlessBadKeys(action, answer);
  }

  /** `key` is both the idempotency key and the receipt, so a repeat is harmless and a lost reply can be found. */
  async refund(
    paymentId: string,
    amountPaise: number,
    key: string,
  ): Promise<ProviderRefund | ProviderRefusal> {
    const action = 'refund a payment';
    // The SDK's own refund method drops the idempotency header.
    const answer = await attempt(action, refundEntity, async () => {
      const path = `/v1/payments/${providerId.parse(paymentId)}/refund`;
      const body = { amount: amountPaise, speed: 'normal', receipt: key };
      return (await this.connection.transport.post(path, body, { headers: { 'X-Refund-Idempotency': key } }))
        .data;
    });
    return unlessBadKeys(action, answer);
  }
}

/** With a payer's money at stake, rejected keys are something to mend and retry, not a verdict on the payment. */
function unlessBadKeys<T>(action: string, answer: T | Rejection): T | Rejection {
  if (isRejection(answer) && answer.status === 401) throw asOutage(action, answer);
  return answer;
}
