import { z } from 'zod';
import { unixSeconds } from '../../domain/basics/jws';
import { Outage } from '../../domain/basics/outage';
import type {
  ProviderLink,
  ProviderOrder,
  ProviderPayment,
  ProviderRefund,
  ProviderToken,
} from '../../domain/payments/payment';
import { asOutage, attempt, type Connection, isRejection } from './connection';
import {
  collectionOf,
  linkEntity,
  orderEntity,
  paymentEntity,
  providerId,
  refundEntity,
  tokenEntity,
} from './entities';

const PAGE_SIZE = 100;
const MOST_PAGES = 500;
const orderList = collectionOf(orderEntity);
const paymentList = collectionOf(paymentEntity);
const refundList = collectionOf(refundEntity);
const refundedList = collectionOf(
  z.object({ payment_id: providerId }).transform((refund) => refund.payment_id),
);

/** Reads from Razorpay, and can do nothing else. */
export class RazorpayReader {
  constructor(private readonly connection: Connection) {}

  order(orderId: string): Promise<ProviderOrder> {
    return read('fetch an order', orderEntity, () =>
      this.connection.sdk.orders.fetch(providerId.parse(orderId)),
    );
  }

  /** This lookup lags behind creation, so an empty answer does not prove that there is no such order. */
  ordersWithReceipt(receipt: string): Promise<ProviderOrder[]> {
    return read('look up an order', orderList, () =>
      this.connection.sdk.orders.all({ receipt, count: PAGE_SIZE }),
    );
  }

  ordersSince(from: Date): AsyncGenerator<ProviderOrder[]> {
    return pages('orders', orderList, from, (query) => this.connection.sdk.orders.all(query));
  }

  paymentsRefundedSince(from: Date): AsyncGenerator<string[]> {
    return pages('refunds', refundedList, from, (query) => this.connection.sdk.refunds.all(query));
  }

  paymentsOf(orderId: string): Promise<ProviderPayment[]> {
    return read("list an order's payments", paymentList, () =>
      this.connection.sdk.orders.fetchPayments(providerId.parse(orderId)),
    );
  }

  payment(paymentId: string): Promise<ProviderPayment> {
    return read('fetch a payment', paymentEntity, () =>
      this.connection.sdk.payments.fetch(providerId.parse(paymentId)),
    );
  }

  token(customerId: string, tokenId: string): Promise<ProviderToken> {
    return read('fetch a block', tokenEntity, () =>
      this.connection.sdk.customers.fetchToken(providerId.parse(customerId), providerId.parse(tokenId)),
    );
  }

  link(linkId: string): Promise<ProviderLink> {
    return read('fetch a payment link', linkEntity, () =>
      this.connection.sdk.paymentLink.fetch(providerId.parse(linkId)),
    );
  }

  async linksWithReference(reference: string): Promise<ProviderLink[]> {
    // The SDK's types lack this filter, which it passes on all the same.
    const query = { reference_id: reference, count: PAGE_SIZE };
    const list = await read('look up a payment link', z.object({ payment_links: z.array(linkEntity) }), () =>
      this.connection.sdk.paymentLink.all(query),
    );
    return list.payment_links;
  }

  async refundsOf(paymentId: string, skip = 0): Promise<ProviderRefund[]> {
    const page = await read("list a payment's refunds", refundList, () =>
      this.connection.sdk.payments.fetchMultipleRefund(providerId.parse(paymentId), {
        count: PAGE_SIZE,
        skip,
      }),
    );
    return page.length < PAGE_SIZE ? page : [...page, ...(await this.refundsOf(paymentId, skip + PAGE_SIZE))];
  }
}

/** Lists are newest first, so whatever is made meanwhile repeats an item and hides none. */
async function* pages<T>(
  what: string,
  schema: z.ZodType<T[]>,
  since: Date,
  list: (query: { from: number; count: number; skip: number }) => Promise<unknown>,
): AsyncGenerator<T[]> {
  for (let skip = 0; skip < MOST_PAGES * PAGE_SIZE; skip += PAGE_SIZE) {
    const page = await read(`list ${what}`, schema, () =>
      list({ from: unixSeconds(since), count: PAGE_SIZE, skip }),
    );
    yield page;
    if (page.length < PAGE_SIZE) return;
  }
  throw new Outage(
    'razorpay',
    `It lists more than ${MOST_PAGES * PAGE_SIZE} ${what}. Ask for a shorter period.`,
  );
}

/** A refused read tells us nothing about the money, so it is as good as no answer. */
export async function read<T>(
  action: string,
  schema: z.ZodType<T>,
  call: () => Promise<unknown>,
): Promise<T> {
  const answer = await attempt(action, schema, call);
  if (isRejection(answer)) throw asOutage(action, answer);
  return answer;
}
