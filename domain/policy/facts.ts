import type { Cart } from '../cart';

export interface EnvelopeFacts {
  remainingPaise: number;
  maxPerPurchasePaise: number | null;
  expired: boolean;
  /** Whether its stored terms match its signed grant. */
  authentic: boolean;
}

/** Everything a rule may look at. Usage leaves out the purchase being judged. */
export interface Facts {
  cart: Cart;
  budgetPaise: number | null;
  agentEnabled: boolean;
  /** Live holds, plus what was captured in the last hour and not refunded. */
  hourlySpendPaise: number;
  /** Purchases that first placed a hold in the last hour. */
  hourlyCheckouts: number;
  /** The agent's envelope at this cart's merchant. */
  envelope: EnvelopeFacts | null;
  hasEnvelopeElsewhere: boolean;
  /** Whether a person approved this cart. That satisfies gates, and never a deny. */
  approved: boolean;
}
