import { z } from 'zod';
import { readRoutes } from '../../../../db/authority/approvals/routes';
import { readLimits } from '../../../../db/authority/budgets';
import { findEnvelopes, heldBy } from '../../../../db/authority/envelope-views';
import { readFacts } from '../../../../db/authority/facts';
import { readHeadroom } from '../../../../db/authority/headroom';
import { currentPolicy } from '../../../../db/authority/policies';
import { readCartParties } from '../../../../db/merchants/deal';
import { chooseAddress } from '../../../../db/people/addresses';
import { teamFor } from '../../../../db/people/teams';
import { chooseRoute, subjectOf } from '../../../../domain/authority/approvals/route';
import { limitSchema } from '../../../../domain/authority/budget';
import { envelopeSchema } from '../../../../domain/authority/envelope';
import { headroomSchema } from '../../../../domain/authority/headroom';
import { evaluatePolicy } from '../../../../domain/authority/policy/evaluate';
import { type Decision, decisionSchema, policySchema } from '../../../../domain/authority/policy/schema';
import { merchantId, positivePaise } from '../../../../domain/basics/fields';
import { formatRupees, MINIMUM_CHARGE_PAISE } from '../../../../domain/basics/money';
import { conflict } from '../../../../domain/basics/refusal';
import {
  type Cart,
  type Item,
  itemsSchema,
  makeCart,
  pricingOf,
  pricingSchema,
} from '../../../../domain/merchants/cart';
import { cartEmpty, draftAt } from '../../draft-carts';
import { adviceOnDenial } from './progress';
import { type Session, tool } from './session';

/** The cart and the verdict that a purchase would get now. Nothing is reserved or recorded. */
export async function tryCart(
  { context: { db, sellers, keyring, trust }, agent, caller }: Session,
  wanted: { merchantId: string; items: Item[]; addressId?: string; budgetPaise?: number },
): Promise<{ cart: Cart; decision: Decision }> {
  const { merchantId, items, addressId, budgetPaise = null } = wanted;
  const requestedBy = (caller.lentBy ?? caller).id;
  const team = await teamFor(db, requestedBy, agent.id);
  const asker = { requestedBy, teamId: team?.id ?? null };
  const chosenId = await chooseAddress(db, addressId, team);
  const { merchant, account, delivery, address } = await readCartParties(db, merchantId, chosenId);
  const quote = await sellers.of(merchant).quote({ items, delivery });
  if (quote.outcome === 'refused') throw conflict(quote.code, quote.detail);
  const cart = makeCart(merchantId, quote, address, account);
  if (cart.totalPaise < MINIMUM_CHARGE_PAISE)
    throw conflict(
      'below_minimum_charge',
      `A purchase must come to at least ${formatRupees(MINIMUM_CHARGE_PAISE)}.`,
    );

  const { facts, policy } = await readFacts(db, keyring, {
    purchaseId: '',
    agentId: agent.id,
    teamId: asker.teamId,
    policy: await currentPolicy(db, agent.id),
    cart,
    budgetPaise,
    requestedBy,
    given: [],
    route: chooseRoute(await readRoutes(db), subjectOf([cart], asker)),
  });
  return { cart, decision: evaluatePolicy(policy, { ...facts, linePaise: trust.linePaise }) };
}

export const quoteCart = tool({
  name: 'quote_cart',
  title: 'Price a cart and try it against the policy',
  description:
    "A dry run: gives the merchant's prices, and the verdict that a purchase would get now with every rule's result. It reserves nothing and counts against no limit.",
  effect: 'reads',
  input: z.strictObject({
    merchantId,
    items: itemsSchema.optional().describe("The cart's lines from this merchant, if absent."),
    budgetPaise: positivePaise.optional(),
  }),
  output: z.object({
    ...pricingSchema.shape,
    decision: decisionSchema,
    headroom: headroomSchema,
    next: z.string(),
  }),
  async run(session, { merchantId, items: given, budgetPaise }) {
    const { context, agent, cartId } = session;
    const { items, addressId } = given
      ? { items: given, addressId: undefined }
      : await draftAt(context, cartId, merchantId);
    if (items.length === 0) throw cartEmpty(merchantId);
    const { cart, decision } = await tryCart(session, { merchantId, items, addressId, budgetPaise });
    const headroom = await readHeadroom(context.db, agent.id, cart.totalPaise);
    const next = {
      allow: 'This cart needs no approval.',
      needs_approval: `A person would be asked to approve this cart. ${decision.detail}`,
      deny: adviceOnDenial(decision, headroom),
    }[decision.verdict];
    return { ...pricingOf(cart), decision, headroom, next };
  },
});

export const getBudget = tool({
  name: 'get_budget',
  title: 'Read the remaining budget',
  description:
    "Gives this agent's policy, and what is spent, held and left of every cap and envelope that applies to it or its team.",
  effect: 'reads',
  input: z.strictObject({}),
  output: z.object({
    policy: policySchema,
    headroom: headroomSchema,
    envelopes: z.array(envelopeSchema.omit({ grant: true, agentId: true })),
    limits: z.array(limitSchema),
  }),
  async run({ context: { db }, agent, caller }) {
    const team = await teamFor(db, (caller.lentBy ?? caller).id, agent.id);
    const [{ policy }, headroom, envelopes] = await Promise.all([
      currentPolicy(db, agent.id),
      readHeadroom(db, agent.id, MINIMUM_CHARGE_PAISE),
      findEnvelopes(db, heldBy(agent.id, team?.id ?? null)),
    ]);
    return { policy, headroom, envelopes, limits: await readLimits(db, envelopes, [agent]) };
  },
});
