import { type Cart, cartHash } from '../../merchants/cart';
import type { AuditEvent } from '../event';
import { demand } from './checklist';
import { type Fact, factsOf } from './facts';
import type { Receipt } from './format';

interface Authorization {
  hold: Fact<'hold.placed'>;
  /** The events that came before the hold. */
  before: AuditEvent[];
  cart: Cart;
  policyVersion: number;
}

/** The last hold, which is the only one that can have been spent. Null if the purchase never held budget. */
export function authorizationOf(events: AuditEvent[]): Authorization | null {
  const hold = factsOf(events, 'hold.placed').at(-1);
  if (!hold) return null;
  const before = events.slice(0, events.indexOf(hold.event));
  const decision = factsOf(before, 'policy.evaluated').at(-1);
  demand(
    decision?.verdict === 'allow' && decision.cartHash === hold.cartHash,
    'Budget was held for a cart that the policy had not allowed.',
  );
  return { hold, before, cart: pricedCart(before, hold.cartHash), policyVersion: decision.policyVersion };
}

/** The events in which approval was asked for and given: a requisition asks for its purchases. */
export function askedIn({ requisition }: Receipt, before: AuditEvent[]): AuditEvent[] {
  return requisition?.events ?? before;
}

export function pricedCart(events: AuditEvent[], hash: string): Cart {
  const priced = factsOf(events, 'cart.priced').find(({ cart }) => cartHash(cart) === hash);
  demand(priced, `No event prices the cart ${hash}.`);
  return priced.cart;
}
