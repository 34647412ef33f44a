// The closed list of what can be checked. A name that is not here, letter for letter, resolves to nothing.
import { CURRENCY } from '../basics/money';
import { hasPayment, isOwed, type OrderState } from './order-state';
import { statedAmount } from './units';

type Predicate = { meaning: string; aliases?: string[] } & (
  | { holds: (state: OrderState) => boolean }
  /** Compared with the amount in the unit's own text. */
  | { amountPaise: (state: OrderState) => number }
);

const total = (items: { amountPaise: number }[]): number =>
  items.reduce((sum, { amountPaise }) => sum + amountPaise, 0);
const hasRefund = ({ refunds }: OrderState, status: string): boolean =>
  refunds.some((refund) => refund.status === status);
const liveRefunds = ({ refunds }: OrderState): OrderState['refunds'] =>
  refunds.filter(({ status }) => status !== 'failed');

export const TARGETS = {
  payment_status: {
    unpaid: { meaning: 'the customer has not paid', aliases: ['not_paid', 'outstanding'], holds: isOwed },
    failed: {
      meaning: 'a payment failed and none has succeeded',
      aliases: ['declined', 'unsuccessful'],
      holds: (state) => isOwed(state) && hasPayment(state, 'failed'),
    },
    authorized: {
      meaning: 'a payment is authorized and awaits capture',
      holds: (state) => hasPayment(state, 'authorized'),
    },
    captured: {
      meaning: 'a payment is captured',
      aliases: ['paid', 'received', 'successful'],
      holds: (state) => hasPayment(state, 'captured'),
    },
    captured_stated_amount: {
      meaning: 'the amount named is what was captured',
      amountPaise: ({ payments }) => total(payments.filter(({ status }) => status === 'captured')),
    },
  },
  order_status: {
    unpaid: { meaning: 'the order is still to be paid', aliases: ['not_paid', 'payable'], holds: isOwed },
    paid: {
      meaning: 'the order is paid, and not refunded in full',
      holds: (state) => state.status === 'paid' && total(liveRefunds(state)) < state.amountPaise,
    },
  },
  refund_status: {
    none: {
      meaning: 'no refund is under way or made',
      aliases: ['not_refunded'],
      holds: (state) => liveRefunds(state).length === 0,
    },
    initiated: {
      meaning: 'a refund is under way or made',
      aliases: ['issued'],
      holds: (state) => liveRefunds(state).length > 0,
    },
    pending: {
      meaning: 'a refund is under way',
      aliases: ['processing'],
      holds: (state) => hasRefund(state, 'pending'),
    },
    processed: {
      meaning: 'a refund is made and none is under way',
      aliases: ['refunded', 'completed'],
      holds: (state) => hasRefund(state, 'processed') && !hasRefund(state, 'pending'),
    },
    failed: {
      meaning: 'a refund failed and no other has taken its place',
      holds: (state) => hasRefund(state, 'failed') && liveRefunds(state).length === 0,
    },
    refunds_stated_amount: {
      meaning: 'the amount named is what is being refunded',
      amountPaise: (state) => total(liveRefunds(state)),
    },
  },
  amount_due: {
    positive: {
      meaning: 'money is still owed',
      aliases: ['greater_than_zero'],
      holds: (state) => isOwed(state) && state.amountDuePaise > 0,
    },
    zero: { meaning: 'nothing is owed', aliases: ['nothing_due'], holds: (state) => !isOwed(state) },
    equals_stated_amount: {
      meaning: 'the amount named is what is owed',
      amountPaise: (state) => (isOwed(state) ? state.amountDuePaise : 0),
    },
  },
} satisfies Record<string, Record<string, Predicate>>;

export type Target = keyof typeof TARGETS;
/** Such as `payment_status.failed`. */
export type Grounding = { [T in Target]: `${T}.${keyof (typeof TARGETS)[T] & string}` }[Target];

export const PREDICATES = Object.entries(TARGETS).flatMap(([target, predicates]) =>
  Object.entries<Predicate>(predicates).map(([name, predicate]) => ({ ...predicate, target, name })),
);

export interface Resolution {
  outcome: 'holds' | 'violated' | 'unresolved';
  detail: string;
}

export function resolve(
  wanted: { target: string; predicate: string },
  unitText: string,
  state: OrderState,
): Resolution {
  const predicate = PREDICATES.find(
    ({ target, name, aliases = [] }) =>
      target === wanted.target && [name, ...aliases].includes(wanted.predicate),
  );
  if (!predicate)
    return { outcome: 'unresolved', detail: 'It depends on something that Razorpay cannot confirm.' };
  const detail = `It needs that ${predicate.meaning}.`;
  if ('holds' in predicate) return { outcome: predicate.holds(state) ? 'holds' : 'violated', detail };

  const statedPaise = statedAmount(unitText);
  if (statedPaise === null)
    return { outcome: 'unresolved', detail: 'It does not name one exact amount in rupees.' };
  const isEqual = state.currency === CURRENCY && statedPaise === predicate.amountPaise(state);
  return { outcome: isEqual ? 'holds' : 'violated', detail };
}
