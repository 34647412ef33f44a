// Only the checkout rail's activities may import this file; a lint rule sees to it.
import { z } from 'zod';
import { unixSeconds } from '../../domain/basics/jws';
import { CURRENCY } from '../../domain/basics/money';
import type { Payer } from '../../domain/payments/blocks/block';
import type {
  ProviderLink,
  ProviderOrder,
  ProviderPayment,
  ProviderRefund,
  ProviderRefusal,
} from '../../domain/payments/payment';
import { asOutage, attempt, type Connection, isRejection, type Rejection } from './connection';
import { linkEntity, orderEntity, paymentEntity, providerId, refundEntity } from './entities';

/** Razorpay's longest wait for a manual capture, after which it returns the money by itself. */
const CAPTURE_PERIOD_MINUTES = 7_200;

interface Terms {
  amountPaise: number;
  receipt: string;
  notes: Record<string, string>;
}

/** A payment on an order, in a customer's name. */
interface Charge {
  orderId: string;
  amountPaise: number;
  customerId: string;
  payer: Payer;
}

const registrationReply = z
  .object({ razorpay_payment_id: providerId, next: z.array(z.object({ url: z.string() })) })
  .transform(({ razorpay_payment_id: paymentId, next }) => ({
    paymentId,
    intentUrl: next.find(({ url }) => url.startsWith('upi://'))?.url,
  }))
  .pipe(z.object({ paymentId: z.string(), intentUrl: z.string() }));

export class RazorpayWriter {
  constructor(private readonly connection: Connection) {}

  /** Has no idempotency key: look for the receipt before calling it a second time. */
  createOrder(
    { amountPaise, receipt, notes }: Terms,
    { autoCapture = false } = {},
  ): Promise<ProviderOrder | Rejection> {
    const captureOptions = {
      automatic_expiry_period: 12,
      manual_expiry_period: CAPTURE_PERIOD_MINUTES,
      refund_speed: 'normal',
    } as const;
    const payment = { capture: 'manual', capture_options: captureOptions } as const;
    const capture = autoCapture ? { payment_capture: true } : { payment };
    return attempt('create an order', orderEntity, () =>
      this.connection.sdk.orders.create({
        amount: amountPaise,
        currency: CURRENCY,
        receipt,
        notes,
        ...capture,
      }),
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
    const answer = await attempt(action, refundEntity, () => {
      const path = `/v1/payments/${providerId.parse(paymentId)}/refund`;
      const body = { amount: amountPaise, speed: 'normal', receipt: key };
      return this.post(path, body, { 'X-Refund-Idempotency': key });
    });
    return unlessBadKeys(action, answer);
  }

  /** Safe to repeat: the same details give the same customer. */
  createCustomer(payer: Payer): Promise<{ id: string } | Rejection> {
    return attempt('create a customer', z.object({ id: providerId }), () =>
      this.post('/v1/customers', { ...payer, fail_existing: '0' }),
    );
  }

  /** The order that carries a block's terms. Like any order, it has no idempotency key. */
  createBlockOrder(
    { amountPaise: amount, receipt, notes }: Terms,
    customerId: string,
    expiresAt: Date,
  ): Promise<ProviderOrder | Rejection> {
    const token = {
      max_amount: amount,
      expire_at: unixSeconds(expiresAt),
      frequency: 'as_presented',
      type: 'single_block_multiple_debit',
    };
    const order = {
      amount,
      currency: CURRENCY,
      receipt,
      notes,
      customer_id: customerId,
      method: 'upi',
      token,
    };
    return attempt('create an order', orderEntity, () => this.post('/v1/orders', order));
  }

  /** Blocks nothing by itself: the payer has to open the returned link in their UPI app. */
  requestBlock(charge: Charge): Promise<z.infer<typeof registrationReply> | Rejection> {
    return attempt('request a block', registrationReply, () =>
      this.charge(charge, { method: 'upi', upi: { flow: 'intent' } }),
    );
  }

  /** Has no idempotency key, and captures by itself: look at the order's payments before calling it again. */
  async debit(charge: Charge, tokenId: string): Promise<object | ProviderRefusal> {
    const action = 'debit a block';
    const reply = z.object({ razorpay_payment_id: providerId });
    return unlessBadKeys(action, await attempt(action, reply, () => this.charge(charge, { token: tokenId })));
  }

  /** The SDK has no method for this, and deleting a token releases nothing. */
  cancelToken(customerId: string, tokenId: string): Promise<object | Rejection> {
    return attempt('release a block', z.object({ status: z.string() }), async () => {
      const path = `/v1/customers/${providerId.parse(customerId)}/tokens/${providerId.parse(tokenId)}/cancel`;
      return (await this.connection.transport.put(path)).data;
    });
  }

  /** The receipt is the link's reference, which Razorpay accepts only once. Razorpay sends the link to nobody. */
  createLink(
    { amountPaise, receipt, notes }: Terms,
    description: string,
    expiresAt: Date,
  ): Promise<ProviderLink | Rejection> {
    const link = {
      amount: amountPaise,
      currency: CURRENCY,
      reference_id: receipt,
      description,
      notes,
      expire_by: unixSeconds(expiresAt),
      accept_partial: false,
      reminder_enable: false,
      notify: { sms: false, email: false },
    };
    return attempt('create a payment link', linkEntity, () => this.post('/v1/payment_links', link), {
      hasQuota: true,
    });
  }

  /** Refused unless the link is still unpaid and open. */
  cancelLink(linkId: string): Promise<ProviderLink | Rejection> {
    return attempt('cancel a payment link', linkEntity, () =>
      this.connection.sdk.paymentLink.cancel(providerId.parse(linkId)),
    );
  }

  private charge({ orderId, amountPaise, customerId, payer }: Charge, means: object): Promise<unknown> {
    return this.post('/v1/payments/create/json', {
      amount: amountPaise,
      currency: CURRENCY,
      order_id: orderId,
      customer_id: customerId,
      email: payer.email,
      contact: payer.contact,
      recurring: true,
      ...means,
    });
  }

  /** Also serves bodies that Razorpay documents and the SDK's types refuse. */
  private async post(path: string, body: object, headers: Record<string, string> = {}): Promise<unknown> {
    return (await this.connection.transport.post(path, body, { headers })).data;
  }
}

/** With a payer's money at stake, rejected keys are something to mend and retry, not a verdict on the payment. */
function unlessBadKeys<T>(action: string, answer: T | Rejection): T | Rejection {
  if (isRejection(answer) && answer.status === 401) throw asOutage(action, answer);
  return answer;
}
