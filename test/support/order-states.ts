import type { OrderState, StateReader } from '../../domain/preflight/order-state';

const AMOUNT_PAISE = 149_900;

function order(status, paymentStatuses = [], refundStatuses = []): OrderState {
  const record = (prefix) => (state, index) => ({
    id: `${prefix}_${index}`,
    status: state,
    amountPaise: AMOUNT_PAISE,
  });
  return {
    status,
    currency: 'INR',
    amountPaise: AMOUNT_PAISE,
    amountDuePaise: status === 'paid' ? 0 : AMOUNT_PAISE,
    payments: paymentStatuses.map(record('pay')),
    refunds: refundStatuses.map(record('rfnd')),
  };
}

/** An order of ₹1,499 at each point of its life. */
export const ORDERS = {
  unpaid: order('created'),
  failed: order('attempted', ['failed']),
  authorized: order('attempted', ['authorized', 'failed']),
  paid: order('paid', ['captured', 'failed']),
  refund_pending: order('paid', ['captured'], ['pending']),
  refunded: order('paid', ['refunded'], ['processed']),
};

/** Reads the order whose id is its name above. */
export const fixedOrders: StateReader = { source: 'simulator', read: async (name) => ORDERS[name] ?? null };
