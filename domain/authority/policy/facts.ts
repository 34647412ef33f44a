import type { Cart } from '../../merchants/cart';
import type { FixedRoute } from '../approvals/route';
import type { Given } from '../approvals/seat';
import type { FreezeTerms } from './freeze';
import type { Spending } from './periods';
import type { OrganizationPolicy } from './schema';

export interface EnvelopeFacts {
  id: string;
  limitPaise: number;
  remainingPaise: number;
  hard: boolean;
  bills: boolean;
  maxPerPurchasePaise: number | null;
  expired: boolean;
  /** Whether its stored terms match its signed grant. */
  authentic: boolean;
}

/** What the agent's own policy looks at. Usage leaves out the purchase being judged, and is read only for rules that are on. */
export interface PolicyFacts {
  cart: Cart;
  spentPaise: Spending;
  /** Purchases that first placed a hold in the last hour. */
  hourlyCheckouts: number;
  /** Held or spent at this merchant within the window for split orders. */
  recentAtMerchantPaise: number;
  /** In the agent's carts at this merchant that a person rejected within that rule's window. */
  rejectedSkus: string[];
}

/** Everything a rule may look at. */
export interface Facts extends PolicyFacts {
  budgetPaise: number | null;
  agentEnabled: boolean;
  freeze: FreezeTerms | null;
  organization: { policy: OrganizationPolicy; spentPaise: Spending };
  /** The agent's and the team's that apply at this cart's merchant, narrowest first. */
  envelopes: EnvelopeFacts[];
  hasEnvelopeElsewhere: boolean;
  requestedBy: string;
  /** Who approved this cart. Enough of them satisfy gates, and never a deny. */
  given: Given[];
  route: FixedRoute | null;
  /** The passkey line, from the environment. */
  linePaise?: number | null;
}

/** The facts that the agent's next cart at this merchant meets, once this much more is held. */
export function afterHold(facts: Facts, amountPaise: number, envelopeId: string | null): Facts {
  const { envelopes, organization } = facts;
  const added = (spending: Spending): Spending =>
    Object.fromEntries(Object.entries(spending).map(([period, paise]) => [period, paise + amountPaise]));
  return {
    ...facts,
    spentPaise: added(facts.spentPaise),
    hourlyCheckouts: facts.hourlyCheckouts + 1,
    recentAtMerchantPaise: facts.recentAtMerchantPaise + amountPaise,
    organization: { ...organization, spentPaise: added(organization.spentPaise) },
    envelopes: envelopes.map((envelope) =>
      envelope.id === envelopeId || (envelope.hard && !envelope.expired)
        ? { ...envelope, remainingPaise: envelope.remainingPaise - amountPaise }
        : envelope,
    ),
  };
}
