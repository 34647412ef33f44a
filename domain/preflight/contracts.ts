// What each action needs, whatever its message says.
import { hasPayment, type OrderState } from './order-state';

export const ACTIONS = ['send_recovery_message', 'retry_payment', 'send_customer_message'] as const;
export type Action = (typeof ACTIONS)[number];

interface Precondition {
  name: string;
  meaning: string;
  holds: (state: OrderState) => boolean;
}

const STILL_OWED: Precondition[] = [
  {
    name: 'no_captured_payment',
    meaning: 'no payment is captured',
    holds: (state) => !hasPayment(state, 'captured'),
  },
  {
    name: 'no_authorized_payment',
    meaning: 'no payment is authorized',
    holds: (state) => !hasPayment(state, 'authorized'),
  },
  { name: 'order_unpaid', meaning: 'the order is unpaid', holds: ({ status }) => status !== 'paid' },
];

export const CONTRACTS: Record<Action, Precondition[]> = {
  send_recovery_message: STILL_OWED,
  retry_payment: STILL_OWED,
  send_customer_message: [],
};
