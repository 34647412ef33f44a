import type { ProviderOrder } from '../../domain/payments/payment';
import type { StateReader } from '../../domain/preflight/order-state';
import { asOutage, attempt, type Connection, isRejection } from './connection';
import { orderEntity, providerId } from './entities';
import { RazorpayReader } from './reader';

/** All that preflight can ask of Razorpay. */
export function orderStateReader(connection: Connection, isSimulated: boolean): StateReader {
  const reader = new RazorpayReader(connection);
  return {
    source: isSimulated ? 'simulator' : 'razorpay',
    async read(orderId) {
      const order = await findOrder(connection, orderId);
      if (!order) return null;
      // Payments come second: they are the first to show that the customer has paid.
      const payments = await reader.paymentsOf(orderId);
      const refunds = await Promise.all(
        payments.filter(({ captured }) => captured).map(({ id }) => reader.refundsOf(id)),
      );
      const { status, currency, amountPaise, amountDuePaise } = order;
      return {
        status,
        currency,
        amountPaise,
        amountDuePaise,
        payments: payments.map(brief),
        refunds: refunds.flat().map(brief),
      };
    },
  };
}

function brief<Status>(record: { id: string; status: Status; amountPaise: number }): typeof record {
  return { id: record.id, status: record.status, amountPaise: record.amountPaise };
}

/** Razorpay answers 400 both for an unknown id and for much else, so only its words tell them apart. */
async function findOrder({ sdk }: Connection, orderId: string): Promise<ProviderOrder | null> {
  const action = 'fetch an order';
  const answer = await attempt(action, orderEntity, () => sdk.orders.fetch(providerId.parse(orderId)));
  if (!isRejection(answer)) return answer;
  if (answer.status === 400 && /does not exist|not a valid id/i.test(answer.refused)) return null;
  throw asOutage(action, answer);
}
